#pragma once

#include "base/yaml.hpp"
#include "problem/problem.hpp"

namespace judge {

/// "3..9", a list of its two ends, or one number. Throws InputError.
Range read_range(const Yaml& value);

/// Fills in the groups and tests from the keys `bounds`, `tests` and `groups` and the folders samples/
/// and cases/. The problem's programs must be known. `unit_tests` are the names that their framework gave.
/// Throws InputError.
void read_test_plan(const Yaml& root, Problem& problem, const std::optional<Strings>& unit_tests);

/// Gives a problem in our own format the tests and the weights that were chosen for it, in place of any
/// earlier ones. Whatever problem.yaml has since settled for itself is left out.
void adopt(Problem& problem, Choice choice);
std::string chosen_name(std::size_t index);

}  // namespace judge
