#pragma once

#include <vector>

#include "problem/problem.hpp"

namespace judge {

/// Every NAME.in beneath `folder`, with its NAME.ans or NAME.out if it has one, in natural order and in
/// any letter case. InputError for an answer with no input, or for two that disagree.
std::vector<TestSource> find_test_files(const fs::path& folder);

}  // namespace judge
