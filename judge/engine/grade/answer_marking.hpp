#pragma once

#include "grade/answer_sheet.hpp"
#include "grade/grader.hpp"

namespace judge::grade {

/// Whether what was typed is as good as one right answer.
bool is_same_answer(std::string_view typed, std::string_view right, Question::Leniency leniency);

/// Fills in a result that has a test for each question or blank. Throws Blameless if the answers cannot be
/// read with certainty, and Error if the problem or the machine fails.
void mark_answers(Grader& grader, const toolchain::Submission& submission, const Parallelism& parallelism,
                  Result& result);

/// The ids of the blanks that earn their points with nothing of use in them.
Strings idle_blanks(Grader& grader);

}  // namespace judge::grade
