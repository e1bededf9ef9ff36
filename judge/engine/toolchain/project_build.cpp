#include "toolchain/project_build.hpp"

#include <fmt/format.h>

#include <set>

namespace judge::toolchain {
namespace {

constexpr Duration kProjectsTime = std::chrono::minutes(2);
constexpr int kMostMissingFolders = 4;

Strings folders_of_build_tools() {
  Strings folders;
  for (const fs::path& folder : fs::directory_iterator("/usr/share")) {
    if (folder.filename().native().starts_with("cmake")) folders.push_back(folder);
  }
  std::ranges::sort(folders);
  return folders;
}

void require_build_tools(const std::string& command) {
  for (const std::string& word : split(command, " \t\n;&|()")) {
    if (contains(words("make cmake"), word) && !fs::exists("/usr/bin/" + word))
      throw MissingToolchain(fmt::format("{0} is not installed. To get it: sudo apt install {0}", word));
  }
}

/// The folder from which the class can be loaded, with its slash; nothing if there is none.
std::optional<std::string> root_of_class(const std::string& name, const FileSet& products) {
  const std::string file = replace_all(name, ".", "/") + ".class";
  for (const auto& [path, bytes] : products) {
    if (path == file || path.ends_with("/" + file)) return path.substr(0, path.size() - file.size());
  }
  return std::nullopt;
}

std::string path_of_shared_libraries(const FileSet& products) {
  std::set<std::string> folders;
  for (const auto& [path, bytes] : products) {
    if (path.ends_with(".so") || has_text(path, ".so."))
      folders.insert(std::string(sandbox::kProgramFolder) + fs::path(path).parent_path().string());
  }
  return join({folders.begin(), folders.end()}, ":");
}

/// The folder in which a build wanted to write, and that is not among the files; empty if there is none.
fs::path missing_folder(const std::string& log, const FileSet& files) {
  for (const std::string& line : split(log, "\n")) {
    const std::size_t end = line.find(": No such file or directory");
    const bool changes_folder = has_text(line, "can't cd to ");
    if (end == std::string::npos && !changes_folder) continue;
    const Strings before = split(line.substr(0, end), " '\"");
    const fs::path named = fs::path(before.empty() ? "" : before.back()).lexically_normal();
    const fs::path folder = changes_folder ? named : named.parent_path();
    if (folder.empty() || folder.is_absolute() || *folder.begin() == ".." || is_header(named)) continue;
    if (std::ranges::none_of(files, [&](const auto& file) { return is_within(file.first, folder); }))
      return folder;
  }
  return {};
}

Compiled build_once(const sandbox::Host& host, const Toolchain& toolchain, const std::string& command,
                    const FileSet& files) {
  sandbox::View view = compilers_view(toolchain);
  append(view.readable, folders_of_build_tools());
  // CMake names its temporary files by /dev/urandom.
  view.endless_devices = true;
  const sandbox::BoxPool::Lease box(host, view);
  Placeholders values = toolchain.placeholders();
  values["{heap_mib}"] = {std::to_string(kCompilingLimits.memory.mib() / 2)};
  sandbox::Run run{.command = {"/bin/sh", "-ec", command},
                   .environment = environment_for(toolchain, *box, values),
                   .limits = kCompilingLimits,
                   .files = files};
  run.limits.cpu = run.limits.wall = kProjectsTime;
  run.limits.count_address_space = false;
  // Left alone, javac would size itself for the whole machine, and read sources by its locale.
  if (toolchain.language.entry_is_java_class) {
    run.environment.emplace_back(
        "JAVA_TOOL_OPTIONS=-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData "
        "-XX:ActiveProcessorCount=1");
  }
  const sandbox::Report report = box->run(run);
  Compiled compiled{std::nullopt,
                    log_from(replace_all(report.errors, box->work_folder().native() + "/", ""), *box),
                    report.cpu};
  if (!report.succeeded()) {
    compiled.log += fmt::format("{}: {}\n", first_line(command), describe_failure(report, run.limits).en);
    return compiled;
  }
  compiled.products = box->collect({""});
  const Language& language = toolchain.language;
  std::erase_if(*compiled.products, [&](const auto& file) {
    const bool is_compiled_in =
        !language.products.empty() && (language.owns(file.first) || is_header(file.first));
    return is_compiled_in || file.first.ends_with(".o") || has_text(file.first, "CMakeFiles/");
  });
  return compiled;
}

}  // namespace

Compiled run_build_command(const sandbox::Host& host, const Toolchain& toolchain, const Sources& sources) {
  const std::string& command = sources.project->command;
  if (command.empty()) return {sources.files, ""};
  require_build_tools(command);
  FileSet files = sources.files;
  // A folder such as obj/ is empty or holds only products, so it is lost on the way here.
  for (int added = 0;; ++added) {
    Compiled compiled = build_once(host, toolchain, command, files);
    const fs::path folder = compiled.products ? "" : missing_folder(compiled.log, files);
    if (folder.empty() || added == kMostMissingFolders) return compiled;
    files.try_emplace(folder / ".keep");
  }
}

std::optional<Program> program_of_project(const Toolchain& toolchain, const Sources& sources,
                                          FileSet products) {
  const std::string& name = sources.project->program;
  // As a Makefile that was written on Windows names it.
  if (auto for_windows = products.extract(name + ".exe"))
    products.try_emplace(name, std::move(for_windows.mapped()));
  const auto own = std::make_shared<Toolchain>(toolchain);
  Language& language = own->language;
  Program program{own, std::move(products), std::string(sandbox::kProgramFolder) + name, sources.harness};
  if (language.entry_is_java_class && !program.files.contains(name)) {
    const std::optional<std::string> root = root_of_class(name, program.files);
    if (!root) return std::nullopt;
    program.main = name;
    program.launch.class_path = {std::string(sandbox::kProgramFolder) + *root};
    return program;
  }
  if (!program.files.contains(name)) return std::nullopt;
  if (language.entry_is_java_class && name.ends_with(".jar")) {
    language.run.insert(std::ranges::find(language.run, "{main}"), "-jar");
  } else if (!language.owns(name)) {
    language.run = {"{main}"};
    // A message of its usage then reads as it does for its author.
    program.launch.name = "./" + name;
    language.environment.push_back("LD_LIBRARY_PATH=" + path_of_shared_libraries(program.files));
  }
  language.forks_at_main = false;
  return program;
}

}  // namespace judge::toolchain
