#pragma once

#include "grade/result.hpp"
#include "testgen/test_data.hpp"
#include "testgen/workbench.hpp"

namespace judge::grade {

/// The problem's limits with the language's time factor and memory allowance.
Limits limits_for(Limits limits, const toolchain::Language& language);

/// One thread's boxes for judging one submission, a test at a time.
class Station {
 public:
  struct Trial {
    TestResult result;
    /// Empty if it did not write the named output file, or is interactive.
    Fd output;
    sandbox::Report report;

    /// Whether it ran out of time so plainly that it was stopped.
    bool far_too_slow() const {
      return report.breach == sandbox::Breach::cpu || report.breach == sandbox::Breach::wall;
    }
    /// A failure that needs no repeat. A run just over the time limit may have been slowed by its neighbours.
    bool surely_failed() const {
      return result.judgement.verdict != Verdict::AC &&
             (result.judgement.verdict != Verdict::TLE || far_too_slow());
    }
  };

  /// `limits` are the problem's, or others in their place. A `stack` of zero may use all of the memory.
  Station(testgen::ProblemPrograms& programs, const toolchain::Program& solution, const Limits& limits,
          Bytes stack = {});

  /// Runs the submission once. Throws Error if anything but the submission fails, after which the
  /// station must not be used again.
  Trial run(const testgen::Test& test);
  /// The same for sealed files that are no test, where output identical to the answer needs no checker.
  Trial run(const Fd& input, const Fd& answer);

  /// The same for an input that has no answer: only how the run ends is judged. Not for interactive problems.
  Trial run_unchecked(const Fd& input);

 private:
  /// The verdict that a run earns by how it ended, whatever it printed.
  std::optional<Judgement> failure_of(const sandbox::Report& report) const;
  /// A `stored` answer is a test's file as it lies on disk.
  Trial judge(const Fd& input, const Fd& answer, bool stored);
  Trial judge_pass(const Fd& input, const Fd& answer, bool stored);
  void turn_to(const TestSource* test);
  Judgement check(const Fd& input, const Fd& output, const Fd& answer, bool stored);
  Judgement converse(const Fd& input, const Fd& answer, sandbox::Report& report);

  const Problem& problem_;
  testgen::Workbench bench_;
  toolchain::Runner solution_;
  Machine& machine_;
  Limits limits_;
  Bytes stack_;
  /// As stated to the contestant, and as enforced: a run may go on past its time to show how close it is.
  sandbox::Limits stated_;
  sandbox::Limits enforced_;
};

}  // namespace judge::grade
