#pragma once

#include "testgen/engine.hpp"

namespace judge::testgen {

/// What only some problems need.
struct OptionalTool {
  std::string name;
  /// Debian's.
  std::string packages;
  bool is_installed = false;
};

bool has_make();
/// With a JDK.
bool has_junit_5();

std::vector<OptionalTool> optional_tools(Engine& engine);

}  // namespace judge::testgen
