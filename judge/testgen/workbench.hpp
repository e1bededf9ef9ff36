#pragma once

#include <map>
#include <optional>
#include <string>

#include "check/verdict.hpp"
#include "testgen/problem_programs.hpp"

namespace judge::testgen {

/// One of a problem's own programs crashed, broke a limit or broke its convention.
class ProgramFailure : public Error {
 public:
  using Error::Error;
};

/// One thread's boxes for a problem's own programs. Files given to it and returned by it are sealed and
/// in memory. When one of those programs fails, it throws ProgramFailure.
class Workbench {
 public:
  explicit Workbench(ProblemPrograms& programs) : programs_(programs), problem_(programs.problem()) {}

  Fd generate(const Recipe& recipe, std::uint64_t seed);

  struct Recording {
    Fd input;
    /// The draws behind the input; nothing if the generator does not use the library.
    std::optional<std::string> record;
  };
  Recording record(const Recipe& recipe, std::uint64_t seed);
  /// Runs the generator on an edited record, under the problem's widest bounds.
  Recording replay(const Recipe& recipe, const std::string& record);

  /// The least and greatest value that a valid input has for each bound. Empty unless the validator uses
  /// the library.
  Bounds reach_of(const Fd& input);
  /// The validator's objection to an input; nothing if it has none, or if there is no validator.
  std::optional<std::string> objection_to(const Fd& input, const Bounds& bounds);
  /// The reference solution's output; empty for an interactive problem.
  Fd answer(const Fd& input);
  /// By the checker, or else by the problem's comparison.
  Judgement check(const Fd& input, const Fd& output, const Fd& answer);

  /// For a checker or an interactor: the run that calls it, less its streams, and what its ending means.
  sandbox::Run judging_run(const Fd& input, const Fd& answer) const;
  Judgement judgement_of(Role role, const sandbox::Report& report, const sandbox::Limits& limits);

  toolchain::Runner& runner(Role role);

 private:
  [[noreturn]] static void fail(Role role, const sandbox::Report& report, const sandbox::Limits& limits);
  Fd run_generator(const Recipe& recipe, std::uint64_t seed, sandbox::Run run);
  Recording run_recording(const Recipe& recipe, std::uint64_t seed, sandbox::Run run);
  std::optional<std::string> run_validator(const Fd& input, const Bounds& bounds, Strings environment);
  bool crashed(Role role, const sandbox::Report& report);

  ProblemPrograms& programs_;
  const Problem& problem_;
  std::map<Role, toolchain::Runner> runners_;
};

}  // namespace judge::testgen
