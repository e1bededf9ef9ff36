#include "toolchain/builder.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "toolchain/java.hpp"
#include "toolchain/tokens.hpp"

namespace judge::toolchain {
namespace {

/// The name under which a cache entry keeps the compiler's warnings; no file can have it.
constexpr const char* kLogEntry = "";
constexpr const char* kObjectFile = ".teacher.o";

std::string bytecode_name(const std::string& source) {
  return source + "c";
}

/// `file`, and all that it includes.
FileSet included_from(const std::string& file, const FileSet& files) {
  FileSet found;
  Strings pending{file};
  while (!pending.empty()) {
    const fs::path name = fs::path(pending.back()).lexically_normal();
    pending.pop_back();
    const auto known = files.find(name);
    if (known == files.end() || !found.insert(*known).second) continue;
    for (const std::string& included : quoted_includes(tokenise(known->second))) {
      pending.push_back(name.parent_path() / included);
      pending.push_back(included);
    }
  }
  return found;
}

std::string cache_key(const Toolchain& toolchain, const Strings& pattern, const Sources& sources) {
  const Language& language = toolchain.language;
  return Fingerprint()
      .add(toolchain.identity)
      .add_all(compile_command(toolchain, pattern, sources))
      .add_all(language.environment)
      .add_all(language.support)
      .add_all(language.products)
      .add_all(language.large_data_flags)
      .add(language.linker)
      .add(sources.harness.main_file)
      .add_all(sources.files)
      .hex();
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

std::string Builder::fingerprint(const Language& language, const Sources& sources) {
  return cache_key(*toolchain(language), language.compile, sources);
}

Build Builder::build(const Language& language, const Sources& sources) {
  const std::shared_ptr<const Toolchain> tools = toolchain(language);
  const std::string key = cache_key(*tools, language.compile, sources);
  if (std::optional<FileSet> cached = cache_.load(key)) {
    std::string log = std::move(cached->extract(kLogEntry).mapped());
    return assemble(tools, sources, {std::move(cached), std::move(log)});
  }
  Compiled compiled = compile(*tools, sources);
  if (compiled.products) {
    compiled.products->emplace(kLogEntry, compiled.log);
    cache_.store(key, *compiled.products);
    compiled.products->erase(kLogEntry);
  } else {
    require_working(language);
  }
  return assemble(tools, sources, std::move(compiled));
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

Builder::Compiled Builder::compile(const Toolchain& toolchain, const Sources& sources) {
  const Language& language = toolchain.language;
  if (language.compile.empty()) return {FileSet(), ""};
  const std::optional<std::string> apart = compile_apart(toolchain, sources);
  if (!apart) return compile(toolchain, language.compile, sources);
  // The author's code is compiled with the teacher's main file empty, so that it can neither include nor
  // embed it.
  const std::string& main = sources.harness.main_file;
  Sources rest = sources;
  rest.files[main].clear();
  std::erase(rest.compiled, main);
  Strings pattern = language.compile;
  if (language.products.empty()) {
    Compiled compiled = compile(toolchain, pattern, rest);
    if (compiled.products) compiled.products->emplace(bytecode_name(main), *apart);
    return compiled;
  }
  if (rest.compiled.empty()) rest.compiled = {main};
  rest.main = rest.compiled.front();
  rest.files[kObjectFile] = *apart;
  pattern.insert(pattern.begin() + 1, std::string("{folder}") + kObjectFile);
  return compile(toolchain, pattern, rest);
}

Builder::Compiled Builder::compile(const Toolchain& toolchain, const Strings& pattern,
                                   const Sources& sources) {
  const Language& language = toolchain.language;
  Shortcuts shortcuts{.fast_linker = language.linker == "mold" && Shortcuts::has_mold(),
                      .header = leading_include(sources.files.at(sources.main)),
                      .warm_cache = warm_cache(toolchain)};
  // A file of the author's with the name of a standard header would change what the header means.
  const bool may_shadow = std::ranges::any_of(sources.files, [&](const auto& file) {
    return !language.owns(file.first) && !file.first.starts_with("judge/");
  });
  if (sources.compiled.size() == 1 && !may_shadow &&
      contains(language.precompiled_headers, shortcuts.header)) {
    shortcuts.precompiled = precompiled(toolchain, shortcuts.header);
  }
  std::optional<Compilation> compilation(std::in_place, host_, toolchain, pattern, sources, shortcuts);
  // If a build with shortcuts fails, build again without them, so that a compile error is never a shortcut's
  // fault.
  if (shortcuts.any() && !compilation->report().succeeded() &&
      compilation->report().breach == sandbox::Breach::none) {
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
  if (!compilation->report().succeeded()) return {std::nullopt, compilation->log()};
  return {compilation->box().collect(language.products), compilation->log()};
}

Fd Builder::precompiled(const Toolchain& toolchain, const std::string& header) {
  const Sources sources{{{"header.hpp", "#include <" + header + ">\n"}}, {"header.hpp"}, "header.hpp"};
  return made_once(toolchain, toolchain.language.precompile, sources, {}, "main");
}

Fd Builder::warm_cache(const Toolchain& toolchain) {
  const Language& language = toolchain.language;
  if (language.warm_up.empty()) return {};
  const std::string name = "warm-up" + language.extensions.front();
  return made_once(toolchain, language.compile, {{{name, language.warm_up}}, {name}, name},
                   {.saves_cache = true}, Shortcuts::kCacheFile);
}

Fd Builder::made_once(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                      const Shortcuts& shortcuts, const std::string& product) {
  const std::string key = cache_key(toolchain, pattern, sources);
  const std::lock_guard lock(precompiling_);
  if (Fd file = cache_.open(key)) return file;
  // Making one costs several plain compilations, which is wasted if the cache cannot keep it.
  if (pattern.empty() || !cache_.has_room_for(mebibytes(256)) || !attempted_.insert(key).second) return {};
  const Compilation compilation(host_, toolchain, pattern, sources, shortcuts);
  if (compilation.report().succeeded()) cache_.store(key, compilation.box().open_result(product));
  return cache_.open(key);
}

Build Builder::assemble(const std::shared_ptr<const Toolchain>& toolchain, const Sources& sources,
                        Compiled compiled) {
  const Language& language = toolchain->language;
  Build build{std::nullopt, sources.harness.for_author(compiled.log),
              compile_command(*toolchain, language.compile, sources)};
  if (!compiled.products) return build;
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
  const std::optional<std::string> main = language.entry_is_java_class
                                              ? java_main_class(program.files, fs::path(sources.main).stem())
                                              : program.main;
  if (!main) {
    build.log += "error: no class has a method public static void main(String[])\n";
  } else if (program.files.empty() ||
             (program.files.contains("main") && program.files["main"].starts_with("!<arch>"))) {
    build.log += "error: the source is a library, not a program\n";
  } else {
    program.main = *main;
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
  const sandbox::Limits limits{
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
