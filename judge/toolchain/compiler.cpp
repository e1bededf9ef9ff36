#include "toolchain/compiler.hpp"

#include <fmt/format.h>

namespace judge::toolchain {
namespace {

constexpr std::size_t kLongestLog = 16000;
constexpr sandbox::Limits kLimits{.cpu = std::chrono::seconds(30),
                                  .wall = std::chrono::seconds(40),
                                  .memory = mebibytes(2048),
                                  .errors = mebibytes(4),
                                  .scratch = mebibytes(384),
                                  .tasks = 512};

Strings in_program_folder(Strings names) {
  for (std::string& name : names) name.insert(0, sandbox::kProgramFolder);
  return names;
}

/// Removes white space and plain comments from the front. A comment with a line splice stays.
std::string_view skip_comments(std::string_view source) {
  while (true) {
    source = trim(source);
    const std::size_t end = source.starts_with("//") ? source.find_first_of("\r\n") : source.find("*/", 2);
    if ((!source.starts_with("//") && !source.starts_with("/*")) || end == std::string_view::npos ||
        has_text(source.substr(0, end), "\\") || has_text(source.substr(0, end), "?\?/")) {
      return source;
    }
    source.remove_prefix(end + (source.starts_with("//") ? 1 : 2));
  }
}

}  // namespace

bool Shortcuts::has_mold() {
  return fs::exists("/usr/bin/ld.mold");
}

std::string leading_include(std::string_view source) {
  source = skip_comments(source);
  source = source.substr(0, source.find_first_of("\r\n"));
  for (const std::string_view word : {"#", "include", "<"}) {
    if (!source.starts_with(word)) return "";
    source = trim(source.substr(word.size()));
  }
  return has_text(source, ">") ? std::string(source.substr(0, source.find('>'))) : "";
}

Strings compile_command(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                        const Strings& shortcuts) {
  Placeholders values = toolchain.placeholders();
  values["{sources}"] = in_program_folder(sources.compiled);
  values["{main}"] = in_program_folder({sources.main});
  values["{shortcuts}"] = shortcuts;
  return expand(pattern, values);
}

Compilation::Compilation(const sandbox::Host& host, const Toolchain& toolchain, const Strings& pattern,
                         const Sources& sources, const Shortcuts& shortcuts)
    : box_(host, {.readable = toolchain.readable, .endless_devices = false, .huge_pages = true}) {
  box_.install(sources.files);
  for (const auto& [name, text] : toolchain.language.support) box_.install({{".support/" + name, text}});

  Placeholders values = toolchain.placeholders();
  values["{heap_mib}"] = {std::to_string(kLimits.memory.mib() / 2)};
  sandbox::Run run{.environment = environment_for(toolchain, box_, values), .limits = kLimits};
  run.environment.emplace_back("GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
  Strings flags;
  if (shortcuts.fast_linker) append(flags, {"-fuse-ld=mold", "-Wl,--no-fork,--thread-count=4"});
  // GCC loads HEADER.gch for the first include of HEADER. A second include finds this file, which forwards to
  // the real header.
  Fd forwarder;
  if (shortcuts.precompiled) {
    forwarder = Fd::in_memory("#include_next <" + shortcuts.header + ">\n");
    // The header alone nearly fills the heap at which GCC would start to collect garbage.
    append(flags, {"-isystem", "precompiled", "--param=ggc-min-heapsize=524288"});
    run.attachments = {{"precompiled/" + shortcuts.header + ".gch", &shortcuts.precompiled},
                       {"precompiled/" + shortcuts.header, &forwarder}};
  }
  run.command = compile_command(toolchain, pattern, sources, flags);
  if (shortcuts.warm_cache) run.attachments.push_back({Shortcuts::kCacheFile, &shortcuts.warm_cache});
  if (shortcuts.warm_cache || shortcuts.saves_cache) {
    const char* const script =
        shortcuts.saves_cache ? R"("$@" && tar -cf "$0" .cache)" : R"(tar -xmf "$0" && exec "$@")";
    run.command.insert(run.command.begin(), {"/bin/sh", "-c", script, Shortcuts::kCacheFile});
  }
  if (shortcuts.saves_cache) run.limits.cpu = run.limits.wall = std::chrono::minutes(3);
  report_ = box_.run(run);
}

std::string Compilation::log() const {
  std::string text = printable(without_box_paths(report_.errors, box_));
  if (text.size() > kLongestLog) {
    std::size_t end = kLongestLog;
    while ((text[end] & 0xc0) == 0x80) --end;
    text = text.substr(0, end) + "\n[more messages left out]\n";
  }
  // A huge initialised array makes the assembler exceed the file size limit, which GCC reports as its own
  // crash.
  if (has_text(report_.errors, "File size limit exceeded") ||
      has_text(report_.errors, "No space left on device") || report_.breach == sandbox::Breach::scratch) {
    return fmt::format(
        "error: compiling it takes more than judge's limit of {} of files; a large array with an initial "
        "value, as "
        "in a[200000000] = {{1}}, is stored whole in the program\n",
        to_string(kLimits.scratch));
  }
  if (report_.breach != sandbox::Breach::none || (text.empty() && !report_.succeeded())) {
    text += fmt::format("compiler: {}\n", describe_failure(report_, kLimits).en);
  }
  return text;
}

}  // namespace judge::toolchain
