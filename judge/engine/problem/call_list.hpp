#pragma once

#include "base/yaml.hpp"
#include "problem/problem.hpp"

namespace judge {

/// The language of a problem's calls, from its rules or its reference; `other` if it has no calls. Throws
/// InputError.
syntax::Grammar grammar_of_calls(const Yaml& root, Problem& problem);

/// The tests under `calls`. Those that name a group have it before a slash in their name.
std::vector<TestSource> read_calls(const Yaml& root, const Problem& problem);

/// Takes the file of a test in cases/ or samples/ for a call.
void read_call_file(TestSource& test);

}  // namespace judge
