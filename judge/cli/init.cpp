#include <fmt/format.h>

#include "cli/session.hpp"
#include "report/result_json.hpp"
#include "testgen/manifest.hpp"
#include "testgen/optional_tools.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view kIgnored = "/testdata/*/*\n!/testdata/*/manifest.yaml\n";
constexpr std::string_view kLibraryNote =
    "Headers in this folder can be included by every generator, validator and checker of this workspace;\n"
    "testlib.h goes here if you use it. judge's own library, <judge/...>, comes with the program.\n";

FileSet example_workspace() {
  const Workspace examples = Workspace::open(Installation::of_this_program().data());
  FileSet files{{"generators/README.md", std::string(kLibraryNote)}};
  const auto add = [&](const fs::path& file) {
    files[file.lexically_relative(examples.root())] = read_file(file, mebibytes(16));
  };
  for (const std::string& id : examples.problem_ids()) {
    for (const fs::path& folder : {examples.problem(id), examples.known_solutions(id)}) {
      for (const fs::path& name : list_files(folder)) add(folder / name);
    }
    const fs::path manifest = examples.test_data(id) / testgen::kManifestFile;
    if (fs::exists(manifest)) add(manifest);
  }
  return files;
}

/// Those that the folder may have already.
FileSet loose_files() {
  FileSet files{{".gitignore", std::string(kIgnored)}};
  const fs::path course = Installation::of_this_program().data() / "examples/course";
  for (const fs::path& name : list_files(course)) files[name] = read_file(course / name, mebibytes(1));
  for (const char* name : {"course.yaml", "contest.yaml"}) {
    if (Options().chinese())
      files[name] += "encoding: gbk    # of the accounts file and uploads, if they are not UTF-8\n";
  }
  return files;
}

/// Takes out a problem that this machine cannot run, and its assignment, so that the rest of the course
/// starts.
std::string leave_out(FileSet& files, const std::string& problem, const std::string& activity,
                      const std::string& packages) {
  std::erase_if(files, [&](const auto& file) {
    return has_text(file.first, "/" + problem + "/") || file.first == activity + ".yaml";
  });
  if (const auto course = files.find("course.yaml"); course != files.end()) {
    const std::size_t line = course->second.find("  - {id: " + activity + ",");
    course->second.erase(line, course->second.find('\n', line) + 1 - line);
  }
  return fmt::format("The example {} is left out; it needs: sudo apt install {}\n", problem, packages);
}

}  // namespace

ExitStatus init_command(Arguments& arguments) {
  std::string typed;
  bool json = false;
  arguments.required("DIR", typed, "A new folder, or one that is not a workspace yet");
  arguments.flag("--json", json, "Print one JSON document");
  arguments.parse();

  const fs::path folder = typed;
  std::error_code unreachable;
  if (folder.empty()) throw InputError("DIR is empty; name a folder");
  if (fs::exists(folder / "problems", unreachable)) throw InputError(typed + " is a workspace already");
  FileSet files = example_workspace();
  for (const auto& [name, bytes] : loose_files()) {
    if (!fs::exists(folder / name, unreachable)) files[name] = bytes;
  }
  std::string left_out;
  if (!testgen::has_make()) left_out += leave_out(files, "league-table", "week-4", "make");
  if (!testgen::has_junit_5())
    left_out += leave_out(files, "move-history", "java", "default-jdk-headless junit5");
  create_files(folder, files);

  const Workspace workspace = Workspace::open(folder);
  Terminal().print(
      json ? report::serialise({{"format", report::kJsonFormat},
                                {"workspace", workspace.root().string()},
                                {"problems", workspace.problem_ids()}})
           : fmt::format("Made the workspace {}, with {}.\n{}In that folder, try:\n"
                         "  judge serve course.yaml --data course-data\n"
                         "  judge run safe-king reference/safe-king/wrong_answer/no_blocking.cpp\n"
                         "  judge new my-problem\n"
                         "  judge serve contest.yaml --data contest-data\n",
                         printable(typed), join(workspace.problem_ids(), ", "), left_out));
  return ExitStatus::done;
}

}  // namespace judge::cli
