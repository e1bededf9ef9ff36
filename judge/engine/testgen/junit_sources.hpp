#pragma once

#include "toolchain/sources.hpp"

namespace judge::testgen {

enum class JUnit : std::uint8_t { four, five };

/// Where Debian's packages put them.
Strings jars_of(JUnit version);
/// Throws MissingToolchain, with the command that installs it, if one of these jars is not here.
void require_jars(const Strings& jars);

/// Adds the teacher's classes, and a main that runs their tests. Those with no package join the author's.
void add_junit_tests(toolchain::Sources& sources, FileSet tests, const toolchain::Language& language);

}  // namespace judge::testgen
