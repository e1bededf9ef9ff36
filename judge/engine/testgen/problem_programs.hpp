#pragma once

#include <map>
#include <mutex>

#include "check/values.hpp"
#include "inputs/inference.hpp"
#include "problem/problem.hpp"
#include "testgen/call_sources.hpp"
#include "testgen/engine.hpp"
#include "testgen/memo.hpp"
#include "toolchain/arrangement.hpp"

namespace judge::testgen {

/// One of a problem's own programs crashed, broke a limit or broke its convention.
class ProgramFailure : public Error {
 public:
  using Error::Error;
};

/// A problem with its own programs, each compiled when it is first needed. Threads may share one.
class ProblemPrograms {
 public:
  /// Reads the sources of those that have a role. A `preferred` language builds those whose extension it has.
  /// Throws InputError if the problem's rules cannot be checked.
  ProblemPrograms(Engine& engine, Problem problem, const toolchain::Language* preferred = nullptr);

  Engine& engine() const { return engine_; }
  const Problem& problem() const { return problem_; }

  /// Throws Error if it does not compile.
  const toolchain::Program& get(const fs::path& program);
  const toolchain::Program& get(Role role) { return get(problem_.programs.at(role)); }

  /// Compiles the problem's programs for these roles, in parallel. It skips a role that has no program.
  void prepare(const std::vector<Role>& roles, const Parallelism& parallelism);
  void prepare(const std::vector<Role>& roles) { prepare(roles, engine_.parallelism); }

  /// Changes with the program's sources and flags; empty if the problem has no such program.
  std::string fingerprint(const fs::path& program);
  std::string fingerprint(Role role) {
    return problem_.has(role) ? fingerprint(problem_.programs.at(role)) : "";
  }

  const toolchain::Sources& sources(Role role) { return entry(problem_.programs.at(role)).sources; }

  /// One of the problem's own solutions, in the language that its package prefers. Throws InputError.
  toolchain::Submission read_solution(const fs::path& path) const;

  /// The teacher's solution may be in a language that students may not use.
  enum class Author : std::uint8_t { student, teacher };
  /// A submission's files as its reading lays them out, with what the problem adds to them. Throws Unsuitable
  /// or InputError.
  toolchain::Sources arrange(const toolchain::Submission& submission, Author author = Author::student,
                             HeldTests held = HeldTests::all) const;
  /// Whether a submission can be in this language.
  bool takes(const toolchain::Language& language) const;

  /// Null unless the problem has calls.
  const Calls* calls() const { return calls_ ? &*calls_ : nullptr; }
  /// Whether its unit tests or calls are part of each build. A call in Python is read as the program runs.
  bool builds_tests_in(const toolchain::Language& language) const {
    return problem_.has_unit_tests() || (calls_ && !language.is_python());
  }
  /// As runs get them.
  const FileSet& data_files() const { return data_files_; }
  const std::string& data_digest() const { return data_digest_; }

  /// As description_of gives it.
  const inputs::Inference& inference();
  /// Whether new inputs can be made by a description, its own or inferred, or by inferring calls.
  bool is_described();
  /// Those within which new inputs are made.
  const Bounds& bounds();
  /// The reference with sanitizers, or as it is if its language has none. Throws Error if it does not
  /// compile.
  const toolchain::Program& checked_reference();

  /// The words of the problem's answers, for comparing values. They are set when the test data is prepared,
  /// which must not overlap with judging.
  const Vocabulary& vocabulary() const { return vocabulary_; }
  void set_vocabulary(Vocabulary vocabulary) { vocabulary_ = std::move(vocabulary); }

  /// For what its programs have said of small inputs.
  Memo& memo() { return memo_; }

 private:
  struct Entry {
    const toolchain::Language* language = nullptr;
    toolchain::Sources sources;
    std::string fingerprint;
    std::mutex building;
    std::optional<toolchain::Program> program;
  };

  Entry& entry(const fs::path& program);
  void read(Entry& entry, const fs::path& program) const;
  toolchain::Submission read_program(const fs::path& path) const;
  std::string read_source(const fs::path& file) const;
  std::string with_constants(std::string text) const;
  toolchain::Sources wrap(const toolchain::Submission& submission, const Wrapping& wrapping,
                          HeldTests held) const;
  void include_files(toolchain::Sources& sources, const toolchain::Language& language) const;

  Engine& engine_;
  Problem problem_;
  const toolchain::Language* preferred_;
  toolchain::Language scripted_;
  toolchain::Surroundings around_;
  FileSet provided_;
  FileSet data_files_;
  std::string data_digest_;
  std::optional<Calls> calls_;
  Vocabulary vocabulary_;
  Memo memo_;
  std::mutex inferring_;
  std::optional<inputs::Inference> inference_;
  std::mutex checking_;
  std::optional<toolchain::Program> checked_reference_;
  std::mutex reading_;
  std::map<fs::path, Entry> entries_;
};

}  // namespace judge::testgen
