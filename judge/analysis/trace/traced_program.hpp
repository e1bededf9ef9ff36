#pragma once

#include "testgen/problem_programs.hpp"

namespace judge::trace {

/// Builds what ProblemPrograms::arrange laid out, so that a run leaves its steps as recording.hpp says.
/// Nothing if that cannot be done here for its language, or it does not compile.
std::optional<toolchain::Program> traced_program(Engine& engine, const toolchain::Language& language,
                                                 const toolchain::Sources& sources);

}  // namespace judge::trace
