#pragma once

#include "grade/result.hpp"
#include "testgen/test_data.hpp"
#include "testgen/workbench.hpp"

namespace judge::grade {

/// The problem's limits with the language's time factor and memory allowance.
Limits limits_for(const Problem& problem, const toolchain::Language& language);

/// One thread's boxes for judging one submission, a test at a time.
class Station {
 public:
  struct Trial {
    TestResult result;
    /// Whether it ran out of time so plainly that it was stopped.
    bool far_too_slow = false;
  };

  /// An interactive problem's two programs run on `cpu`.
  Station(testgen::ProblemPrograms& programs, const toolchain::Program& solution, int cpu);

  /// Runs the submission once. Throws Error if anything but the submission fails, after which the
  /// station must not be used again.
  Trial run(const testgen::Test& test);

 private:
  /// The verdict that a run earns by how it ended, whatever it printed.
  std::optional<Judgement> failure_of(const sandbox::Report& report) const;
  Judgement check(const testgen::Test& test, const Fd& input, const Fd& output);
  Judgement converse(const testgen::Test& test, const Fd& input, sandbox::Report& report);

  const Problem& problem_;
  testgen::Workbench bench_;
  toolchain::Runner solution_;
  int cpu_;
  /// As stated to the contestant, and as enforced: a run may go on past its time to show how close it is.
  sandbox::Limits stated_;
  sandbox::Limits enforced_;
};

}  // namespace judge::grade
