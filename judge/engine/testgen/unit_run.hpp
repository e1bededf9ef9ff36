#pragma once

// What judge and the main of a unit-test program say to each other.
//
// The main reads these lines from standard input, before any of the author's code runs:
//
//   key KEY        a secret of this run
//   count N        how many tests there should be, which a main may check
//   each N         the microseconds that a test may take; with it, the tests are run one after another
//   NAME           a test to run; with none, it lists them all
//
// For each test it adds "KEY KIND MICROSECONDS LENGTH", a newline and that many bytes to kOutcomeFile. Where
// it runs several, each starts as it would alone, and it stops at the first for which it cannot promise that.

#include "testgen/problem_programs.hpp"

namespace judge::testgen {

inline constexpr const char* kOutcomeFile = ".outcome";

struct UnitOutcome {
  enum class Kind : std::uint8_t {
    passed,
    failed,
    /// It ended in an exception.
    error,
    skipped,
    /// The tests are not those that were planned.
    unknown,
    /// Only the teacher can mend it.
    broken,
    forged,
    /// The names of all the tests, a line each.
    listed,
  };

  Kind kind = Kind::unknown;
  std::string text{};
  Duration cpu{};
};

/// If anything in the file lacks the key, the one outcome is `forged`. A main that was given no key writes
/// "-".
std::vector<UnitOutcome> read_unit_outcomes(std::string_view file, std::string_view key);

struct UnitRun {
  sandbox::Report report;
  Fd output;
  /// In the order of the names, for as many as ended.
  std::vector<UnitOutcome> outcomes;
};

/// `each` must be given for more than one name.
UnitRun run_unit_tests(toolchain::Runner& solution, const ProblemPrograms& programs, const Strings& names,
                       const sandbox::RunLimits& limits, std::optional<Duration> each = {});

/// Has the framework name the tests of a problem that awaits them, and reads it again with those. Any other
/// problem is returned as it is. Throws InputError.
Problem with_unit_tests(Engine& engine, Problem problem);

}  // namespace judge::testgen
