#pragma once

// Sources that a shell command builds, as `make` does.

#include "toolchain/compiler.hpp"

namespace judge::toolchain {

/// Runs the command in the sandbox, in a writable copy of the files. The products are what it leaves, less
/// sources and object files. Throws Error if this machine lacks the command.
Compiled run_build_command(const sandbox::Host& host, const Toolchain& toolchain, const Sources& sources);

/// Nothing if the products lack the program.
std::optional<Program> program_of_project(const Toolchain& toolchain, const Sources& sources,
                                          FileSet products);

}  // namespace judge::toolchain
