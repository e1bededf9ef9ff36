#include "toolchain/builder.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "toolchain/arrangement.hpp"
#include "toolchain/java.hpp"
#include "toolchain/mentions.hpp"
#include "toolchain/project_build.hpp"

namespace judge::toolchain {
namespace {

/// The name under which a cache entry keeps the compiler's warnings; no file can have it.
constexpr const char* kLogEntry = "";
constexpr const char* kObjectFile = ".teacher.o";

std::string bytecode_name(const std::string& source) {
  return source + "c";
}

Language with_flags(Language language, const Strings& flags) {
  append(language.flags, flags);
  // Installing the toolchain again would not mend a problem's flags.
  if (!flags.empty()) language.install = "check the flags in problem.yaml";
  return language;
}

/// An assignment may give students other flags than the problem's own programs have.
std::string variant_of(const Language& language) {
  return language.id + " " + join(language.flags, " ");
}

}  // namespace

std::shared_ptr<const Toolchain> Builder::toolchain(const Language& language) {
  const std::lock_guard lock(locating_);
  std::shared_ptr<const Toolchain>& found = toolchains_[variant_of(language)];
  if (!found) found = std::make_shared<Toolchain>(locate(language, host_));
  return found;
}

std::shared_ptr<const Toolchain> Builder::toolchain(const Language& language, const Sources& sources) {
  return sources.flags.empty() ? toolchain(language) : toolchain(with_flags(language, sources.flags));
}

std::string Builder::fingerprint(const Language& language, const Sources& sources) {
  const std::string key = cache_key(*toolchain(language, sources), language.compile, sources);
  return takes_shortcuts_ ? key : sha256(key + " without shortcuts");
}

Compiled Builder::compile_cached(const Language& language, const Sources& sources, OnFailure on_failure) {
  const std::string key = fingerprint(language, sources);
  if (std::optional<FileSet> cached = cache_.load(key)) {
    std::string log = std::move(cached->extract(kLogEntry).mapped());
    return {std::move(cached), std::move(log)};
  }
  Compiled compiled = compile(*toolchain(language, sources), sources, on_failure);
  if (compiled.products) {
    compiled.products->emplace(kLogEntry, compiled.log);
    cache_.store(key, *compiled.products);
    compiled.products->erase(kLogEntry);
  }
  return compiled;
}

Build Builder::build(const Language& language, const Sources& sources) {
  Compiled compiled = compile_cached(language, sources, OnFailure::try_again);
  std::optional<Sources> plainer;
  for (const auto& [text, replacement] : sources.fallbacks) {
    if (compiled.products) break;
    std::string& wrapped =
        (plainer ? *plainer : plainer.emplace(sources)).files.at(sources.harness.wrapped_file);
    if (const std::size_t at = wrapped.find(text); at != std::string::npos)
      wrapped.replace(at, text.size(), replacement);
    if (Compiled other = compile_cached(language, *plainer, OnFailure::give_up); other.products)
      compiled = std::move(other);
  }
  if (!compiled.products) require_working(with_flags(language, sources.flags));
  return assemble(toolchain(language, sources), sources, std::move(compiled));
}

Build Builder::build_quickly(const Language& language, const Sources& sources, Reuse reuse) {
  const std::shared_ptr<const Toolchain> tools = toolchain(language, sources);
  return assemble(tools, sources,
                  reuse == Reuse::likely ? compile_cached(language, sources, OnFailure::give_up)
                                         : compile(*tools, sources, OnFailure::give_up));
}

void Builder::screen(const Language& language, const std::vector<Sources>& programs) {
  if (!takes_shortcuts_ || language.screen.empty() || !language.products.empty()) return;
  constexpr std::size_t kAtOnce = 200;
  for (std::size_t first = 0; first < programs.size(); first += kAtOnce) {
    Sources together;
    std::map<std::string, std::string> keys;
    for (std::size_t index = first; index < std::min(first + kAtOnce, programs.size()); ++index) {
      const Sources& sources = programs[index];
      if (sources.files.size() != 1 || sources.project || !sources.harness.main_file.empty()) continue;
      together.main = std::to_string(index) + language.extensions.front();
      together.files[together.main] = sources.files.begin()->second;
      together.compiled.push_back(together.main);
      keys[std::string(sandbox::kProgramFolder) + together.main] = fingerprint(language, sources);
    }
    if (keys.size() < 2) continue;
    const Compilation screening(host_, *toolchain(language), language.screen, together);
    if (!screening.report().succeeded()) continue;
    for (const std::string& sound : words(screening.report().errors)) {
      if (keys.contains(sound)) cache_.store(keys.at(sound), FileSet{{kLogEntry, ""}});
    }
  }
}

std::optional<std::string> Builder::compile_apart(const Toolchain& toolchain, const Sources& sources) {
  const Language& language = toolchain.language;
  const std::string& main = sources.harness.main_file;
  Strings pattern = language.object_flags.empty() ? language.compile_bytecode : language.compile;
  append(pattern, language.object_flags);
  if (pattern.empty() || !contains(sources.compiled, main)) return std::nullopt;
  const Sources own{included_from(main, sources.files), {main}, main};
  const std::string key = cache_key(toolchain, pattern, own);
  if (const std::optional<FileSet> cached = cache_.load(key)) return cached->at("main");
  const Compilation compilation(host_, toolchain, pattern, own);
  const Fd file = compilation.report().succeeded() ? compilation.box().open_result("main") : Fd();
  if (!file) return std::nullopt;
  const FileSet products{{"main", file.contents()}};
  cache_.store(key, products);
  return products.at("main");
}

std::optional<Symbols> Builder::symbols(const Language& language, const Sources& sources,
                                        const std::string& file) {
  const std::shared_ptr<const Toolchain> tools = toolchain(language, sources);
  Strings pattern{"/bin/sh", "-c", R"("$@" && nm -gP main > symbols)", "sh"};
  append(pattern, language.compile);
  append(pattern, language.object_flags);
  pattern.emplace_back("-O0");
  const Sources alone{sources.files, {file}, file};
  const std::string key = cache_key(*tools, pattern, alone);
  std::optional<FileSet> listed = cache_.load(key);
  if (!listed) {
    const Compilation compilation(host_, *tools, pattern, alone);
    if (!compilation.report().succeeded()) return std::nullopt;
    listed = compilation.box().collect({"symbols"});
    cache_.store(key, *listed);
  }
  return Symbols::parse(listed->at("symbols"));
}

Compiled Builder::compile(const Toolchain& toolchain, const Sources& sources, OnFailure on_failure) {
  const Language& language = toolchain.language;
  if (sources.project) return run_build_command(host_, toolchain, sources);
  if (language.compile.empty()) return {FileSet(), ""};
  const std::optional<std::string> apart = compile_apart(toolchain, sources);
  if (!apart) return compile(toolchain, language.compile, sources, on_failure);
  // The author's code is compiled with the teacher's main file empty, so that it can neither include nor
  // embed it.
  const std::string& main = sources.harness.main_file;
  Sources rest = sources;
  rest.files[main].clear();
  std::erase(rest.compiled, main);
  const Strings& pattern = language.compile;
  if (language.products.empty()) {
    Compiled compiled = compile(toolchain, pattern, rest, on_failure);
    if (compiled.products) compiled.products->emplace(bytecode_name(main), *apart);
    return compiled;
  }
  if (rest.compiled.empty()) rest.compiled = {main};
  if (rest.main == main) rest.main = rest.compiled.front();
  rest.files[kObjectFile] = *apart;
  rest.objects.emplace_back(kObjectFile);
  return compile(toolchain, pattern, rest, on_failure);
}

Compiled Builder::compile(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                          OnFailure on_failure) {
  const Language& language = toolchain.language;
  if (takes_shortcuts_ && pattern == language.compile) {
    std::optional<Compiled> warm = warm_compilers_.compile(toolchain, sources);
    if (warm && (warm->products || on_failure == OnFailure::give_up)) return std::move(*warm);
  }
  const Shortcuts shortcuts = takes_shortcuts_ ? shortcuts_.for_sources(toolchain, pattern, sources)
                                               : Shortcuts{.warm_cache = shortcuts_.warm_cache(toolchain)};
  std::optional<Compilation> compilation(std::in_place, host_, toolchain, pattern, sources, shortcuts);
  // If a build with shortcuts fails, build again without them, so that a compile error is never a shortcut's
  // fault.
  const sandbox::Breach breach = compilation->report().breach;
  if (on_failure == OnFailure::try_again && shortcuts.any() && !compilation->report().succeeded() &&
      (breach == sandbox::Breach::none || breach == sandbox::Breach::scratch ||
       breach == sandbox::Breach::output)) {
    compilation.emplace(host_, toolchain, pattern, sources);
  }
  if (!language.large_data_flags.empty() &&
      has_text(compilation->report().errors, "relocation truncated to fit")) {
    // Globals of over 2 GiB fail to link with the usual flags. That should be MLE and not CE, so try the
    // large-data flags.
    Strings command = pattern;
    append(command, language.large_data_flags);
    const Compilation second(host_, toolchain, command, sources);
    // If the second try fails too, keep the first log: this processor may not have those flags.
    if (second.report().succeeded()) return {second.box().collect(language.products), second.log()};
  }
  if (!compilation->report().succeeded())
    return {std::nullopt, compilation->log(), compilation->report().cpu};
  return {compilation->box().collect(language.products), compilation->log(), compilation->report().cpu};
}

Build Builder::assemble(const std::shared_ptr<const Toolchain>& toolchain, const Sources& sources,
                        Compiled compiled) {
  const Language& language = toolchain->language;
  Build build{std::nullopt, sources.harness.for_author(compiled.log),
              compile_command(*toolchain, language.compile, sources), compiled.cpu};
  if (sources.project) build.command = {sources.project->command};
  if (!compiled.products) return build;
  if (sources.project) {
    build.program = program_of_project(*toolchain, sources, std::move(*compiled.products));
    if (!build.program)
      build.log += fmt::format("error: the build has left no {}\n", sources.project->program);
    return build;
  }
  Program program{toolchain, std::move(*compiled.products),
                  std::string(sandbox::kProgramFolder) + sources.main, sources.harness};
  if (language.products.empty()) {
    const bool has_bytecode = program.files.contains(bytecode_name(sources.main));
    program.files.insert(sources.files.begin(), sources.files.end());
    if (has_bytecode) {
      program.files.erase(sources.main);
      program.main = bytecode_name(program.main);
    }
  }
  std::optional<std::string> main = program.main;
  if (language.entry_is_java_class)
    main = sources.start_class.empty() ? java_main_class(program.files, fs::path(sources.main).stem())
                                       : sources.start_class;
  if (!main) {
    build.log += "error: no class has a method public static void main(String[])\n";
  } else if (program.files.empty() ||
             (program.files.contains("main") && program.files["main"].starts_with("!<arch>"))) {
    build.log += "error: the source is a library, not a program\n";
  } else {
    program.main = *main;
    program.launch = sources.launch;
    if (takes_shortcuts_) program.archive = shortcuts_.archive(*toolchain);
    build.program = std::move(program);
  }
  return build;
}

void Builder::require_working(const Language& language) {
  const std::lock_guard lock(testing_);
  if (working_.contains(variant_of(language))) return;
  const auto broken = [&](const std::string& cause) {
    return Error(fmt::format("{} fails its self-test, so nobody can be judged in it: {}{}", language.name,
                             trim(cause),
                             language.install.empty() ? "" : "\nTo repair it: " + language.install));
  };
  const std::shared_ptr<const Toolchain> tools = toolchain(language);
  const Sources sources = arrange({&language, {{"test", language.self_test}}}, Languages({}));
  const Build build = assemble(tools, sources, compile(*tools, sources));
  if (!build.program) throw broken("a right program does not compile:\n" + build.log);

  const Fd input = Fd::sealed("19 23\n");
  const Fd output = Fd::in_memory();
  const sandbox::RunLimits limits{
      .cpu = std::chrono::seconds(20), .wall = std::chrono::seconds(30), .memory = mebibytes(64)};
  const sandbox::Report report =
      Runner(host_, *build.program).run({.limits = limits, .input = &input, .output = &output});
  const std::string printed = output.head(kibibytes(1));
  if (!report.succeeded()) {
    input.rewind();
    const Strings denied =
        Runner(host_, *build.program, /*audit=*/true).run({.limits = limits, .input = &input}).denied_calls;
    throw broken(fmt::format("a right program failed: {}\n{}{}", describe_failure(report, limits).en,
                             denied.empty() ? ""
                                            : "It tried system calls that the sandbox does not offer: " +
                                                  join(denied, ", ") + "\n",
                             printable(report.errors + printed, 1000)));
  }
  if (trim(printed) != "42") throw broken("adding 19 and 23 printed " + in_quotes(printed));
  working_.insert(variant_of(language));
}

}  // namespace judge::toolchain
