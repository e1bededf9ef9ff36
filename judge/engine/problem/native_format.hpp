#pragma once

#include "problem/problem.hpp"

namespace judge {

inline constexpr std::string_view kProblemFile = "problem.yaml";

/// Reads a folder that has our problem.yaml; docs/problems.md describes it. A program is recognised by
/// its role's name and one of `source_extensions`. Throws InputError.
Problem read_native_problem(const fs::path& folder, const Strings& source_extensions);

/// The same for a problem that awaits its unit tests, given their framework's names for them.
Problem read_with_unit_tests(const fs::path& folder, const Strings& source_extensions, const Strings& names);

/// reference.EXT, checker.EXT and the like.
std::map<Role, fs::path> find_programs(const fs::path& folder, const Strings& source_extensions);

/// statement.md or statement.LANGUAGE.md, and the same in other forms.
std::vector<Statement> find_statements(const fs::path& folder);

/// prepend.EXT and append.EXT, as HUSTOJ names them too.
std::map<std::string, Wrapping> find_wrappings(const fs::path& folder, const Strings& source_extensions);

}  // namespace judge
