#pragma once

// The working problems from which `judge new` starts.

#include "base/files.hpp"
#include "problem/problem.hpp"

namespace judge::cli {

inline constexpr std::string_view kTemplateKinds =
    "program simple function calls unit-tests java project questions blanks";

/// The files of a new problem, by their paths in a workspace.
FileSet template_files(const std::string& kind, const std::string& id);

/// A warning for each statement or checker that is still a template's, in a problem whose reference is not.
Strings leftovers_in(const Problem& problem);

}  // namespace judge::cli
