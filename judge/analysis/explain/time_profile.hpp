#pragma once

#include "grade/grader.hpp"
#include "variants/editable_submission.hpp"

namespace judge::explain {

/// For a program that ran out of time on `test`: the line that runs most, and how its work grows beside the
/// reference's, on generated inputs that double in size. Nothing unless it grows faster, as an endless loop's
/// does not. It quotes no input.
std::optional<grade::Finding> time_profile(grade::Grader& grader,
                                           const variants::EditableSubmission& editable,
                                           const toolchain::Program& program, const TestSource& test);

}  // namespace judge::explain
