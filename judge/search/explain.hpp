#pragma once

#include "search/secrets.hpp"

namespace judge::search {

/// Adds a counterexample and findings to a result of `grader` for this submission. It never changes the
/// verdict or the score. If the problem's own programs fail meanwhile, that becomes a finding too.
/// Nothing that it adds is or quotes one of the `secrets`.
void explain(grade::Grader& grader, const toolchain::Submission& submission, grade::Result& result,
             std::uint64_t seed = 0, const Secrets& secrets = {});

/// The line at which a submission crashes or has undefined behaviour on one input, if that can be found.
std::vector<grade::Finding> diagnose(testgen::ProblemPrograms& programs,
                                     const toolchain::Submission& submission,
                                     const grade::Counterexample& example);

}  // namespace judge::search
