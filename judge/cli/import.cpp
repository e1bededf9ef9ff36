#include "formats/import.hpp"

#include <fmt/format.h>

#include "cli/session.hpp"
#include "report/result_json.hpp"
#include "report/statement.hpp"

namespace judge::cli {
namespace {

class ImportCommand {
 public:
  explicit ImportCommand(Arguments& arguments) {
    arguments.required("SOURCE", source_,
                       "A package; an FPS, LemonLime, Moodle or VPL file; a sheet of questions; or a folder "
                       "or archive of many");
    options_.declare_basics(arguments);
    options_.declare_limits(arguments);
    arguments.option("--id", "ID", "The id for a single problem", [this](const std::string& text) {
      if (!is_plain_name(text)) throw InputError(std::string(kPlainNameRule));
      id_ = text;
    });
    arguments.flag("--overwrite,--force", overwrite_, "Replace problems that have the same ids");
    arguments.flag("--skip-existing", skips_existing_, "Pass over such problems, with no error");
    arguments.parse();
  }

  ExitStatus run() {
    Session session(options_, {});
    session.workspace();
    const std::vector<formats::Listed> listed = session.list_problems(source_, formats::TestFolders::bank);
    if (!id_.empty() && listed.size() > 1)
      throw InputError(fmt::format("--id is for one problem, but {} holds {}", source_, listed.size()));
    Terminal& terminal = session.terminal();
    report::Json entries = report::Json::array();
    std::size_t imported = 0;
    bool ok = true;
    for (const formats::Listed& each : listed) {
      terminal.progress("importing", entries.size(), listed.size());
      const report::Json& entry = entries.emplace_back(import(each, session, listed.size() == 1));
      if (entry["ok"] == true) ++imported;
      if (entry["ok"] == false && (entry["exists"] == false || !skips_existing_)) ok = false;
      session.say(line_for(entry, terminal));
    }
    session.say(fmt::format("Imported {} of {}. `judge verify ID` tries a problem's solutions.\n", imported,
                            listed.size()));
    session.answer({{"ok", ok}, {"problems", entries}});
    return ok ? ExitStatus::done : ExitStatus::rejected;
  }

 private:
  report::Json import(const formats::Listed& listed, Session& session, bool is_alone) const {
    const std::string own_id = is_plain_name(listed.id) ? listed.id : formats::plain_id(listed.id, "problem");
    report::Json entry{
        {"problem", id_.empty() ? own_id : id_}, {"ok", false}, {"error", nullptr}, {"exists", false}};
    try {
      Problem problem = session.read_stated(listed);
      problem.id = entry["problem"];
      Strings missing;
      const auto safe_html = [&](const Statement& statement) {
        return "<meta charset=\"utf-8\">\n" + report::statement_html(problem, statement, missing);
      };
      for (const Statement& statement : problem.statements) safe_html(statement);
      const bool converted = formats::import_problem(problem, session.workspace(), safe_html,
                                                     session.languages().extensions(), overwrite_);
      Strings warnings = problem.package ? problem.package->warnings : Strings();
      if (!converted && (options_.time_limit || options_.memory_limit))
        warnings.emplace_back("it is copied as it is, with its own limits");
      for (const std::string& address : missing)
        warnings.push_back("the picture " + in_quotes(address) + " is not in the package");
      const std::string format =
          format_name(problem.package ? problem.package->format : ProblemFormat::native);
      entry.update({{"ok", true},
                    {"from", listed.drafted_from.empty() ? format : listed.drafted_from},
                    {"converted", converted || !listed.drafted_from.empty()},
                    {"title", problem.title.en},
                    {"tests", problem.result_count()},
                    {"warnings", warnings}});
    } catch (const formats::IdTaken& taken) {
      const std::string error = std::string(taken.what()) + "; --overwrite replaces it";
      if (is_alone && !skips_existing_) throw InputError(error);
      entry.update({{"error", error}, {"exists", true}});
    } catch (const InputError& error) {
      if (is_alone) throw;
      entry["error"] = error.what();
    }
    return entry;
  }

  std::string line_for(const report::Json& entry, const Terminal& terminal) const {
    const std::string id = entry["problem"];
    if (entry["exists"] == true && skips_existing_) return fmt::format("skip  {}: it exists already\n", id);
    if (entry["ok"] == false)
      return fmt::format("{}  {}: {}\n", terminal.paint(Colour::red, "FAIL"), id,
                         printable(entry["error"].get<std::string>()));
    std::string text = fmt::format("{}  {}: {} tests, {} {}\n", terminal.paint(Colour::green, "ok  "), id,
                                   entry["tests"].get<int>(),
                                   entry["converted"] == true ? "converted from" : "kept in the format of",
                                   entry["from"].get<std::string>());
    for (const report::Json& warning : entry["warnings"])
      text += indented(printable(warning.get<std::string>()), "        ");
    return text;
  }

  Options options_;
  std::string source_;
  std::string id_;
  bool overwrite_ = false;
  bool skips_existing_ = false;
};

}  // namespace

ExitStatus import_command(Arguments& arguments) {
  return ImportCommand(arguments).run();
}

}  // namespace judge::cli
