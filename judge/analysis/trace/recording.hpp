#pragma once

// A tracer runs in the program's sandbox. It finds `.own` in the program's folder, which has the file or
// class to start on its first line, and then "FIRST LAST NAME" for the lines of each file that are the
// author's. It leaves `.trace` in the working folder, with a JSON object on each line:
//
//   {"file", "line", "function", "depth", "printed", "read", "variables": [[name, value], ...]}
//   {"crash": N}     the program died in the step with that index
//   {"cut": true}    it went on unrecorded, after 10,000 steps, 8 MiB or 200 nested calls
//
// `printed` and `read` are positions in standard output and input. The program can write that file too, so
// nothing in it is trusted.

#include "grade/trace.hpp"
#include "testgen/problem_programs.hpp"

namespace judge::trace {

/// All the steps that a tracer wrote.
struct Recording {
  grade::Trace trace{};
  std::optional<std::size_t> crash{};
  /// As the problem would compare it.
  std::string output{};
  bool has_succeeded = false;
  /// Its standard error.
  std::string errors{};
};

inline bool can_be_traced(const Problem& problem) {
  return !problem.has_unit_tests() && !problem.has(Role::interactor) && !problem.project;
}

/// Runs a submission on one of its problem's inputs. Nothing if it cannot be traced, or has run none of its
/// author's lines. Throws Error if the machine fails.
std::optional<Recording> record(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
                                const std::string& input, testgen::HeldTests held = testgen::HeldTests::all);

/// With at most `most` steps, and fewer if they are large: its start, and those around its first wrong step.
grade::Trace shortened(grade::Trace trace, std::size_t most = 400);

}  // namespace judge::trace
