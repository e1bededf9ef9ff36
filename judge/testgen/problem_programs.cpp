#include "testgen/problem_programs.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"

namespace judge::testgen {
namespace {

/// Adds what a problem's program may include or import: the library, and headers beside the program.
void add_library(toolchain::Sources& sources, const toolchain::Language& language, const Engine& engine,
                 const Problem& problem) {
  FileSet files;
  const auto add = [&](const fs::path& folder, const fs::path& name) {
    files[name] = to_utf8(read_file(folder / name, toolchain::kLargestSource));
  };
  for (const fs::path& folder : engine.library) {
    for (const fs::path& name : list_files(folder)) {
      if (language.products.empty() ? language.owns(name) : toolchain::is_header(name)) add(folder, name);
    }
  }
  for (const fs::path& file : fs::directory_iterator(problem.folder)) {
    if (toolchain::is_header(file)) add(problem.folder, file.filename());
  }
  sources.files.merge(files);
}

}  // namespace

ProblemPrograms::ProblemPrograms(Engine& engine, Problem problem, const toolchain::Language* preferred)
    : engine_(engine), problem_(std::move(problem)) {
  for (const auto& [name, path] : problem_.grader_files)
    grader_[name] = read_file(path, toolchain::kLargestSource);
  for (const auto& [role, path] : problem_.programs) {
    toolchain::Submission submission =
        read_submission(path, engine.languages, preferred && preferred->owns(path) ? preferred : nullptr);
    Entry& entry = entries_[role];
    entry.language = submission.language;
    if (role == Role::reference) {
      entry.sources = arrange(submission);
    } else {
      submission.keeps_name = true;
      entry.sources = toolchain::arrange(submission, engine.languages, {}, problem_.raw_bytes);
      add_library(entry.sources, *entry.language, engine, problem_);
    }
  }
}

const toolchain::Program& ProblemPrograms::get(Role role) {
  Entry& entry = entries_.at(role);
  const std::lock_guard lock(entry.building);
  if (!entry.program) {
    toolchain::Build build = engine_.builder.build(*entry.language, entry.sources);
    if (!build.program) {
      const bool lacks_testlib =
          has_text(build.log, "testlib.h") && !entry.sources.files.contains("testlib.h");
      throw Error(fmt::format(
          "{} does not compile{}:\n{}", problem_.programs.at(role).string(),
          lacks_testlib ? " (put a copy of testlib.h in the workspace's generators/)" : "", trim(build.log)));
    }
    entry.program = std::move(build.program);
  }
  return *entry.program;
}

void ProblemPrograms::prepare(const std::vector<Role>& roles) {
  parallel_for(engine_.jobs, roles.size(), [&](std::size_t, std::size_t index) {
    if (!problem_.has(roles[index])) return;
    engine_.progress("compiling the problem's programs", index, roles.size());
    get(roles[index]);
  });
}

std::string ProblemPrograms::fingerprint(Role role) const {
  const auto entry = entries_.find(role);
  if (entry == entries_.end()) return "";
  const toolchain::Language& language = *entry->second.language;
  return Fingerprint()
      .add_all(language.tools)
      .add(language.standard)
      .add_all(language.flags)
      .add_all(language.compile)
      .add_all(entry->second.sources.files)
      .hex();
}

toolchain::Sources ProblemPrograms::arrange(const toolchain::Submission& submission) const {
  return toolchain::arrange(submission, engine_.languages, grader_, problem_.raw_bytes);
}

}  // namespace judge::testgen
