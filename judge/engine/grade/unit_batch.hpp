#pragma once

#include "grade/result.hpp"
#include "testgen/test_data.hpp"

namespace judge::grade {

/// Python and Java take far longer to start a framework than to run a test. So this runs the `wanted` tests
/// in one process, which keeps them apart as unit_run.hpp says. It has a result only for a test that ends
/// well within every limit, and any other must be run alone.
std::map<std::size_t, TestResult> run_unit_batch(testgen::ProblemPrograms& programs,
                                                 const testgen::TestData& data,
                                                 const toolchain::Program& solution,
                                                 std::vector<std::size_t> wanted);

}  // namespace judge::grade
