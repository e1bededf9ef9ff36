#pragma once

#include <vector>

#include "problem/problem.hpp"

namespace judge {

/// Every NAME.in beneath `folder`, with its NAME.ans or NAME.out if it has one, in natural order and in
/// any letter case. InputError for an answer with no input, or for two that disagree.
std::vector<TestSource> find_test_files(const fs::path& folder);

/// The encoding that these tests' files show when taken together; empty if they need none or show none.
/// One line of Chinese is too little to go by, and a half-converted folder would fail right programs.
std::string shared_encoding(const std::vector<TestSource>& tests);

}  // namespace judge
