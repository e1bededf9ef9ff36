#include <fmt/format.h>

#include "cli/session.hpp"
#include "grade/self_test.hpp"
#include "report/result_json.hpp"
#include "testgen/optional_tools.hpp"

namespace judge::cli {
namespace {

using report::Json;

class Doctor {
 public:
  explicit Doctor(Session& session) : session_(session) {}

  ExitStatus run() {
    const toolchain::Language* const only = session_.language();
    Json document{{"ok", true}, {"version", version()}};
    try {
      Engine& engine = session_.engine();
      document["sandbox"] = describe_sandbox(engine.host);
      document["machine"] = describe_machine(engine);
      document["verdicts"] = test_verdicts(engine);
      document["languages"] = test_languages(engine, only);
      if (only == nullptr) document["tools"] = look_for_tools(engine);
    } catch (const Error& error) {
      healthy_ = false;
      document["error"] = error.what();
      show(printable(error.what()) + "\n");
    }
    document["ok"] = healthy_;
    show("\n" +
         (healthy_ ? session_.terminal().paint(Colour::green, "Ready to judge.")
                   : session_.terminal().paint(Colour::red, "Something needs repair; see above.")) +
         "\n");
    session_.answer(document);
    return healthy_ ? ExitStatus::done : ExitStatus::rejected;
  }

 private:
  void show(const std::string& text) const { session_.say(text); }

  void show_heading(std::string_view name, const std::string& text) const {
    show(session_.terminal().paint(Colour::bold, padded(name, 11)) + text + "\n");
  }

  Json describe_sandbox(const sandbox::Host& host) const {
    const sandbox::IsolationFacts& kind = facts(host.isolation());
    show_heading("Sandbox", fmt::format("{}: {}", kind.name, host.mechanism()));
    if (!kind.weakness.empty()) show(fmt::format("  weaker: {}\n", kind.weakness));
    Json refusals = Json::array();
    for (const sandbox::Host::FailedIsolation& refusal : host.failed_isolations()) {
      const sandbox::IsolationFacts& stronger = facts(refusal.isolation);
      show(fmt::format("  {} is not available: {}\n    fix: {}\n", stronger.name, refusal.reason,
                       stronger.remedy));
      refusals.push_back({{"name", stronger.name}, {"reason", refusal.reason}, {"fix", stronger.remedy}});
    }
    if (!host.setup().filters.notifies) {
      show(
          "  seccomp cannot refer calls to the judge here: an allocation that the kernel refuses shows as "
          "RE, not MLE,\n"
          "  and a mapped input file counts as memory\n");
    }
    return {{"name", kind.name},
            {"mechanism", host.mechanism()},
            {"weaker", kind.weakness},
            {"unavailable", refusals}};
  }

  Json describe_machine(const Engine& engine) const {
    const bool cache_works = engine.cache.has_room_for(mebibytes(4));
    show_heading("Jobs", fmt::format("{}, on {} physical cores", engine.parallelism.jobs,
                                     engine.machine.core_count()));
    show_heading("Cache",
                 fmt::format("{}, up to {}{}", printable(engine.cache.folder().native()),
                             to_string(engine.cache.capacity()),
                             cache_works ? "" : "; it is full or cannot be written, so compiling is slower"));
    if (toolchain::installed_linker(engine.languages.named("c")) == "bfd")
      show_heading("Linker",
                   "C and C++ would compile sooner with the gold linker: sudo apt install binutils-gold");
    return {{"jobs", engine.parallelism.jobs},
            {"cache", engine.cache.folder().string()},
            {"cache_works", cache_works}};
  }

  Json test_verdicts(Engine& engine) {
    Json entries = Json::array();
    Strings codes;
    std::string faults;
    for (const auto& [expected, result] : grade::try_each_verdict(engine)) {
      const bool ok = result.verdict == expected;
      codes.push_back(session_.terminal().paint(ok ? Colour::green : Colour::red, to_string(expected)));
      entries.push_back({{"verdict", to_string(expected)}, {"ok", ok}, {"got", to_string(result.verdict)}});
      if (!ok)
        faults += indented(fmt::format("expected {}, got {} {}", to_string(expected),
                                       to_string(result.verdict), printable(result.error)),
                           "  ");
    }
    healthy_ = healthy_ && faults.empty();
    show_heading("Verdicts",
                 join(codes, " ") + (faults.empty() ? ": each was earned by a test program" : ""));
    show(faults);
    return entries;
  }

  Json test_languages(Engine& engine, const toolchain::Language* only) {
    show_heading("Languages", "");
    Json entries = Json::array();
    for (const toolchain::Language& language : engine.languages.all()) {
      if (only && only != &language) continue;
      engine.parallelism.progress("testing " + language.name, 0, 0);
      std::string status = "ok";
      std::string detail;
      try {
        detail = engine.builder.toolchain(language)->version;
        engine.builder.require_working(language);
      } catch (const Error& error) {
        const bool missing = dynamic_cast<const toolchain::MissingToolchain*>(&error) != nullptr;
        status = missing ? "missing" : "broken";
        detail = error.what();
        if (!missing || only) healthy_ = false;
      }
      const Colour trouble = status == "missing" ? Colour::yellow : Colour::red;
      show(fmt::format("  {:<11} {}  {}\n", language.id,
                       session_.terminal().paint(status == "ok" ? Colour::green : trouble, padded(status, 7)),
                       printable(detail)));
      entries.push_back({{"id", language.id}, {"status", status}, {"detail", detail}});
    }
    return entries;
  }

  Json look_for_tools(Engine& engine) const {
    show_heading("Tools", "for unit tests and projects");
    Json entries = Json::array();
    for (const testgen::OptionalTool& tool : testgen::optional_tools(engine)) {
      const std::string status = tool.is_installed ? "ok" : "missing";
      const std::string detail = tool.is_installed ? "" : "To get it: sudo apt install " + tool.packages;
      show(fmt::format(
          "  {:<11} {}  {}\n", tool.name,
          session_.terminal().paint(tool.is_installed ? Colour::green : Colour::yellow, padded(status, 7)),
          detail));
      entries.push_back({{"name", tool.name}, {"status", status}, {"detail", detail}});
    }
    return entries;
  }

  Session& session_;
  bool healthy_ = true;
};

}  // namespace

ExitStatus doctor_command(Arguments& arguments) {
  Options options;
  options.declare_running(arguments);
  options.declare_language(arguments, "Test only this language, and fail if it is missing");
  arguments.parse();

  Session session(options, {});
  return Doctor(session).run();
}

}  // namespace judge::cli
