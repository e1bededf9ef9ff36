#pragma once

#include <vector>

#include "problem/problem.hpp"

namespace judge {

/// Every NAME.in, NAME.args and NAME.files/ beneath `folder`, with any NAME.ans or NAME.out, in natural order
/// and in any letter case. InputError for an answer with no input, or for two that disagree.
std::vector<TestSource> find_test_files(const fs::path& folder);

/// The encoding of these tests' files, detected from all of them together. Empty if they are Unicode or it
/// cannot be detected. One file is often too short to detect, and converting only some would fail right
/// programs.
std::string shared_encoding(const std::vector<TestSource>& tests);

}  // namespace judge
