#pragma once

#include "grade/result.hpp"
#include "testgen/problem_tools.hpp"
#include "testgen/test_data.hpp"

namespace judge::grade {

/// The problem's limits with the language's time factor and memory allowance.
Limits limits_for(Limits limits, const toolchain::Language& language);

/// Short enough to keep: the start for Java, which puts the exception first, and the end for the rest.
std::string both_ends(std::string_view errors);

/// Runs one submission on one test at a time, and decides the verdict of each: first by how the run ended
/// (failure_of), and then by its output (check). It owns its sandboxes, and is for one thread.
class TestRunner {
 public:
  struct Execution {
    TestResult result;
    /// Empty if it did not write the named output file, or is interactive.
    Fd output;
    sandbox::Report report;

    /// Whether it was stopped for its time, or took half as long again as it may.
    bool is_far_too_slow = false;
    /// Whether it ran out of time, and nothing else on the machine can have been the reason.
    bool is_surely_too_slow = false;

    /// A failure that needs no repeat. A run just over the time limit may have been slowed by its neighbours.
    bool surely_failed() const {
      return result.judgement.verdict != Verdict::AC &&
             (result.judgement.verdict != Verdict::TLE || is_far_too_slow);
    }
  };

  /// `limits` are the problem's, or others in their place. A `stack` of zero may use all of the memory.
  TestRunner(testgen::ProblemPrograms& programs, const toolchain::Program& solution, const Limits& limits,
             Bytes stack = {});

  /// How long a run may go on past its time limit.
  enum class Overtime : std::uint8_t {
    usual,
    /// Longer than other work on the machine could make a small program take.
    telling,
  };

  /// Runs the submission once. Throws Error if anything but the submission fails, after which the runner must
  /// not be used again.
  Execution run(const testgen::Test& test, Overtime overtime = Overtime::usual);
  /// Runs it on sealed files that are not one of the tests. Output that equals the answer is accepted without
  /// the checker.
  Execution run(const Fd& input, const Fd& answer);

  /// Runs it on an input that has no answer, and judges only how the run ends. Not for interactive problems.
  Execution run_unchecked(const Fd& input);

  const toolchain::Language& language() const { return solution_.language(); }

  /// A file that the last run left in its working folder; empty if there is none.
  Fd file_left(const std::string& name) { return solution_.box().open_result(name); }

 private:
  /// The verdict that a run earns by how it ended, whatever it printed.
  std::optional<Judgement> failure_of(const sandbox::Report& report) const;
  /// If `stored`, the answer is a test's file on disk, which has yet to go through load_test_file.
  Execution judge(const Fd& input, const Fd& answer, bool stored);
  Execution judge_pass(const Fd& input, const Fd& answer, bool stored);
  void select_test(const TestSource* test, Overtime overtime = Overtime::usual);
  Judgement run_plain(const Fd& input, const Fd& answer, bool stored, Execution& execution);
  void weigh_time(Execution& execution) const;
  Judgement check(const Fd& input, const Fd& output, const Fd& answer, bool stored);
  Judgement run_unit_test(const Fd& input, Execution& execution);
  Judgement run_interactive(const Fd& input, const Fd& answer, sandbox::Report& report);

  const testgen::ProblemPrograms& programs_;
  const Problem& problem_;
  testgen::ProblemTools tools_;
  toolchain::Runner solution_;
  Machine& machine_;
  Limits limits_;
  Bytes stack_;
  bool stops_endless_runs_;
  /// The limits that the student is told, and those that the sandbox enforces. A run may go on past its time
  /// limit, to show how close it was.
  sandbox::RunLimits stated_;
  sandbox::RunLimits enforced_;
};

}  // namespace judge::grade
