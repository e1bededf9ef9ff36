#include "toolchain/compiler.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "toolchain/forked_compiler.hpp"

namespace judge::toolchain {
namespace {

constexpr const char* kRuntimeFile = "runtime.o";
constexpr std::size_t kLongestLog = 16000;

Strings in_program_folder(Strings names) {
  for (std::string& name : names) name.insert(0, sandbox::kProgramFolder);
  return names;
}

}  // namespace

sandbox::View compilers_view(const Toolchain& toolchain) {
  return {.readable = toolchain.readable, .endless_devices = false, .huge_pages = true};
}

std::string log_from(const std::string& messages, const sandbox::Box& box) {
  std::string text = printable(without_box_paths(messages, box));
  if (text.size() <= kLongestLog) return text;
  std::size_t end = kLongestLog;
  while ((text[end] & 0xc0) == 0x80) --end;
  return text.substr(0, end) + "\n[more messages left out]\n";
}

Strings compile_command(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                        const Shortcuts& shortcuts) {
  Placeholders values = toolchain.placeholders();
  values["{sources}"] = in_program_folder(sources.compiled);
  values["{main}"] = in_program_folder({sources.main});
  values["{linked}"] = sources.linked;
  Strings& flags = values["{shortcuts}"];
  if (!shortcuts.linker.empty()) append(flags, {"-fuse-ld=" + shortcuts.linker, "-Wl,--build-id=none"});
  // Clang has no such plugin, and would warn of the flag.
  if (!shortcuts.linker.empty() && !has_text(toolchain.version, "clang"))
    flags.emplace_back("-fno-use-linker-plugin");
  if (shortcuts.linker == "mold") flags.emplace_back("-Wl,--no-fork,--thread-count=4");
  // The header alone nearly fills the heap at which GCC would start to collect garbage.
  if (shortcuts.precompiled) append(flags, {"-isystem", "precompiled", "--param=ggc-min-heapsize=524288"});
  Strings command = expand(pattern, values);
  const Strings objects = in_program_folder(sources.objects);
  if (!objects.empty()) command.insert(command.begin() + 1, objects.begin(), objects.end());
  // It goes last, so that the program's own data and constructors come first, as they do in a plain build.
  if (shortcuts.runtime) command.push_back(fmt::format("-Wl,{}", kRuntimeFile));
  if (!contains(pattern, "{linked}")) append(command, sources.linked);
  return command;
}

std::string cache_key(const Toolchain& toolchain, const Strings& pattern, const Sources& sources) {
  const Language& language = toolchain.language;
  Fingerprint key;
  for (const Language::Runtime& runtime : language.runtimes)
    key.add_all(runtime.mentions).add(runtime.source);
  if (sources.project) key.add(sources.project->command).add(sources.project->program);
  if (!sources.launch.withheld.empty()) key.add_all(sources.launch.withheld);
  return key.add(toolchain.identity)
      .add_all(compile_command(toolchain, pattern, sources))
      .add_all(language.environment)
      .add_all(language.support)
      .add_all(language.products)
      .add_all(language.large_data_flags)
      .add_all(language.linkers)
      .add_all(language.prelink)
      .add(sources.harness.main_file)
      .add_all(sources.files)
      .hex();
}

Compilation::Compilation(const sandbox::Host& host, const Toolchain& toolchain, const Strings& pattern,
                         const Sources& sources, const Shortcuts& shortcuts, bool keeps_output)
    : box_(host, compilers_view(toolchain)) {
  box_->install(sources.files);
  for (const auto& [name, text] : toolchain.language.support) box_->install({{".support/" + name, text}});

  Placeholders values = toolchain.placeholders();
  values["{heap_mib}"] = {std::to_string(kCompilingLimits.memory.mib() / 2)};
  sandbox::Run run{.environment = environment_for(toolchain, *box_, values), .limits = kCompilingLimits};
  if (keeps_output) {
    output_ = Fd::in_memory();
    run.output = &output_;
  }
  // A heap gets huge pages only if it grows in large steps.
  run.environment.push_back(fmt::format("GLIBC_TUNABLES=glibc.malloc.hugetlb=1{}",
                                        shortcuts.steps.empty() ? "" : ":glibc.malloc.top_pad=8388608"));
  run.command = compile_command(toolchain, pattern, sources, shortcuts);
  // GCC loads HEADER.gch for the first include of HEADER. A second include finds this file, which forwards to
  // the real header.
  Fd forwarder;
  if (shortcuts.precompiled) {
    forwarder = Fd::in_memory("#include_next <" + shortcuts.header + ">\n");
    run.attachments = {{"precompiled/" + shortcuts.header + ".gch", &shortcuts.precompiled},
                       {"precompiled/" + shortcuts.header, &forwarder}};
  }
  if (shortcuts.runtime) run.attachments.push_back({kRuntimeFile, shortcuts.runtime.get()});
  if (shortcuts.warm_cache) run.attachments.push_back({Shortcuts::kCacheFile, &shortcuts.warm_cache});
  if (shortcuts.warm_cache || shortcuts.saves_cache) {
    const char* const script =
        shortcuts.saves_cache ? R"("$@" && tar -cf "$0" .cache)" : R"(tar -xmf "$0" && exec "$@")";
    run.command.insert(run.command.begin(), {"/bin/sh", "-c", script, Shortcuts::kCacheFile});
  }
  if (shortcuts.saves_cache) run.limits.cpu = run.limits.wall = std::chrono::minutes(3);
  std::vector<Strings> steps =
      shortcuts.steps.empty() ? std::vector<Strings>(1, run.command) : shortcuts.steps;
  if (!shortcuts.headers_read) {
    run_steps(steps, run);
    return;
  }
  const ForkedCompiler forked(toolchain.language, sources, *shortcuts.headers_read);
  const Fd assembly = Fd::in_memory();
  forked.adapt(steps);
  run.shared_start = forked.shared_start();
  run.shared_start->attachments = run.attachments;
  if (shortcuts.precompiled) run.shared_start->version = shortcuts.precompiled_key;
  std::erase_if(run.shared_start->attachments,
                [](const sandbox::Attachment& each) { return each.name == kRuntimeFile; });
  box_->install(forked.opening());
  run_steps(steps, run, &assembly);
  report_.errors = forked.as_if_plain(report_.errors);
}

void Compilation::run_steps(const std::vector<Strings>& steps, sandbox::Run run, const Fd* assembly) {
  std::string messages;
  Duration cpu{};
  for (const Strings& step : steps) {
    run.command = step;
    if (assembly != nullptr) {
      assembly->rewind();
      run.output = &step == &steps.front() ? assembly : nullptr;
      run.input = &step == &steps[1] ? assembly : nullptr;
    }
    report_ = box_->run(run);
    run.shared_start.reset();
    messages += report_.errors;
    cpu += report_.cpu - report_.saved_cpu;
    if (!report_.succeeded()) break;
    run.keeps_folder = true;
    run.limits.cpu -= report_.cpu;
    std::erase_if(run.attachments, [](const sandbox::Attachment& each) { return each.name != kRuntimeFile; });
  }
  report_.errors = std::move(messages);
  report_.cpu = cpu;
}

std::string Compilation::log() const {
  std::string text = log_from(report_.errors, *box_);
  // A huge initialised array makes the assembler exceed the file size limit, which GCC reports as its own
  // crash.
  if (has_text(report_.errors, "File size limit exceeded") ||
      has_text(report_.errors, "No space left on device") || report_.breach == sandbox::Breach::scratch) {
    return fmt::format(
        "error: compiling it takes more than judge's limit of {} of files; a large array with an initial "
        "value, as "
        "in a[200000000] = {{1}}, is stored whole in the program\n",
        to_string(kCompilingLimits.scratch));
  }
  if (report_.breach != sandbox::Breach::none || (text.empty() && !report_.succeeded())) {
    text += fmt::format("compiler: {}\n", describe_failure(report_, kCompilingLimits).en);
  }
  return text;
}

FileSet cached_products(const sandbox::Host& host, const Cache& cache, const Toolchain& toolchain,
                        const Strings& pattern, const Sources& sources, const std::string& ending) {
  const std::string key = cache_key(toolchain, pattern, sources);
  if (std::optional<FileSet> kept = cache.load(key)) return std::move(*kept);
  const Compilation compilation(host, toolchain, pattern, sources);
  if (!compilation.report().succeeded()) return {};
  FileSet products = compilation.box().collect({ending});
  if (!products.empty()) cache.store(key, products);
  return products;
}

}  // namespace judge::toolchain
