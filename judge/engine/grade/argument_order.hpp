#pragma once

#include <optional>

#include "syntax/tree.hpp"

namespace judge::grade {

/// C and C++ work out a call's arguments in any order. GCC and Clang differ in it, and no sanitizer tells.
/// Returns the line of a call in which one argument calls a function that changes what another uses.
std::optional<int> line_that_depends_on_order(const syntax::SyntaxTree& tree);

}  // namespace judge::grade
