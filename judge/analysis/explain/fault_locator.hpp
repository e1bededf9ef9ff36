#pragma once

#include "grade/test_runner.hpp"

namespace judge::explain {

/// Reruns a submission, with checks built in where its language has them, to find the line of a fault.
class FaultLocator {
 public:
  FaultLocator(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
               testgen::HeldTests held = testgen::HeldTests::all);

  /// What the compiler found suspicious.
  const std::vector<grade::Finding>& warnings() const { return warnings_; }

  /// `verdict` is what the submission itself got on this input.
  std::optional<grade::Finding> locate(Verdict verdict, const testgen::Test& test);
  std::optional<grade::Finding> locate(const grade::Counterexample& example);

 private:
  std::optional<grade::Finding> fault_in(const grade::TestRunner::Execution& execution,
                                         Verdict verdict) const;

  toolchain::Sources sources_;
  std::vector<grade::Finding> warnings_;
  std::optional<grade::TestRunner> runner_;
};

}  // namespace judge::explain
