#pragma once

#include "problem/test_text.hpp"
#include "testgen/problem_programs.hpp"

namespace judge::testgen {

/// One run of a solution on one input.
struct SolutionRun {
  /// Unless the exit status must be 0, an orderly exit is a success. A status that is compared is in
  /// `output`.
  sandbox::Report report;
  /// Sealed, in memory, and with all the parts that the problem compares. Empty if the solution was to write
  /// a named file and did not.
  Fd output;
};

/// Runs a solution with its input and output where the problem puts them. `input` must be sealed. Throws
/// ProgramFailure for a call that the solution has not been compiled for.
SolutionRun run_solution(toolchain::Runner& solution, const ProblemPrograms& programs, const Fd& input,
                         sandbox::RunLimits limits);

/// What the working folder starts with: the problem's data, and over that the test's own files.
FileSet working_files(const ProblemPrograms& programs, const Invocation& invocation);

/// The answer of a run that has just ended in `box`, in a problem that packs its answers. Nothing if a file
/// is larger than `most`.
std::optional<std::string> answer_left_in(const sandbox::Box& box, const Problem& problem, std::string output,
                                          int exit_status, Bytes most);

}  // namespace judge::testgen
