#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "problem/problem.hpp"
#include "testgen/engine.hpp"

namespace judge::testgen {

/// A problem with its own programs, each compiled when it is first needed. Threads may share one.
class ProblemPrograms {
 public:
  /// Reads the sources. A `preferred` language builds those whose extension it has.
  ProblemPrograms(Engine& engine, Problem problem, const toolchain::Language* preferred = nullptr);

  Engine& engine() const { return engine_; }
  const Problem& problem() const { return problem_; }

  /// Throws Error if it does not compile.
  const toolchain::Program& get(Role role);
  /// Compiles, side by side, those of these that the problem has.
  void prepare(const std::vector<Role>& roles);
  /// Changes with the program's sources and flags; empty if the problem has no such program.
  std::string fingerprint(Role role) const;

  /// A submission's files together with the problem's grader. Throws InputError.
  toolchain::Sources arrange(const toolchain::Submission& submission) const;

 private:
  struct Entry {
    const toolchain::Language* language = nullptr;
    toolchain::Sources sources;
    std::mutex building;
    std::optional<toolchain::Program> program;
  };

  Engine& engine_;
  Problem problem_;
  FileSet grader_;
  std::map<Role, Entry> entries_;
};

}  // namespace judge::testgen
