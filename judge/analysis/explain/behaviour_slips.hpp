#pragma once

#include "explain/slips.hpp"
#include "grade/grader.hpp"
#include "search/hidden_tests.hpp"

namespace judge::explain {

/// Runs failed tests again, to see whether one slip accounts for the verdict: in the output's form, in
/// stopping at the end of the input, or in the exit status. The result must have a deciding test.
std::optional<grade::Finding> slip_in_behaviour(grade::Grader& grader, const toolchain::Program& program,
                                                const Tokens& source, const grade::Result& result,
                                                const search::HiddenTests& hidden);

}  // namespace judge::explain
