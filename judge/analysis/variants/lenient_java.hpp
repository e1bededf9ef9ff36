#pragma once

#include <string>

namespace judge::variants {

inline constexpr const char* kJavaDriverPrefix = "judge_driver.VariantDriver.";

/// javac rejects a whole method if one variant in it leaves a variable unset or returns nothing, and does not
/// say which. In this source every variable has a value and every method an end. Its loops also let the
/// driver stop them, which would otherwise take a new machine. No line moves.
std::string made_lenient(const std::string& source);

}  // namespace judge::variants
