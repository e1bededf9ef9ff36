#pragma once

#include "toolchain/sources.hpp"

namespace judge::testgen {

/// Adds the problem's unit tests that are in this language, and a main that runs one of them. `files` are in
/// UTF-8. Throws Unsuitable if there are none.
void add_unit_tests(toolchain::Sources& sources, const FileSet& files, const toolchain::Language& language);

}  // namespace judge::testgen
