#pragma once

#include "problem/problem.hpp"

namespace judge {

/// The files of a problem's unit_tests/, and with C++ tests the headers in the problem's own folder, by their
/// names. Empty if it has no unit tests.
std::map<std::string, fs::path> find_unit_test_files(const fs::path& problem_folder);

/// The reference, or else an accepted solution, on which their framework can be asked for the tests' names.
/// Empty if there is none in a language of theirs.
fs::path solution_for_unit_tests(const Problem& problem);

/// "Suite.Name-2" for a parameterised test that its framework knows as "Suite.Name/2" or "Suite/2.Name".
std::string plain_unit_name(std::string_view name);

/// For a problem with no such solution: the test cases that the text of those files shows, as "Suite.Name",
/// in order. Those that the teacher has switched off are left out. Throws InputError if there are none, if
/// some could be named only by running them, or if the C++ and the Python tests differ.
Strings unit_test_names(const std::map<std::string, fs::path>& files);

}  // namespace judge
