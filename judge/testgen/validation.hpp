#pragma once

#include "testgen/test_data.hpp"

namespace judge::testgen {

/// Runs each of a package's input validators on its tests. Returns, for each validator that objects or fails,
/// what it said of the first such test.
Strings validate_package(ProblemPrograms& programs, const TestData& data);

}  // namespace judge::testgen
