#pragma once

// Answers as they are handed in: a YAML map from the ids of questions, and from the site a second file that
// says how their author was asked.

#include "problem/questions.hpp"
#include "toolchain/submission.hpp"

namespace judge::grade {

inline constexpr const char* kAnswersFile = "answers.yaml";
inline constexpr const char* kAskedFile = "as-asked.yaml";
inline constexpr Bytes kLongestAnswer = kibibytes(8);

/// By the ids of questions. Each has one text, or the choices that were ticked. One that was left empty is
/// absent.
using Answers = std::map<std::string, Strings>;

std::string answers_text(const Answers& answers);
/// `file` is for errors. Throws InputError.
Answers parse_answers(const std::string& text, const fs::path& file);

/// Of a problem's own questions it keeps what a later edit could change the meaning of: the choices in the
/// file's order with their key, and the drawn values. Questions about the student's own work are kept whole.
/// So it is not for students' eyes.
std::string asked_text(const QuestionSet& set, const std::vector<Question>& asked);
/// Throws InputError.
std::vector<Question> parse_asked(const std::string& text);

/// The questions as the author of answers with this `asked_text` is to be marked on them. It may be empty.
std::vector<Question> questions_for(const QuestionSet& set, const std::string& asked,
                                    const std::string& reader);

/// Answers, and what they are to.
struct AnswerSheet {
  std::vector<Question> questions{};
  Answers answers{};
  /// The ids of those whose answer names no choice, and may yet have meant one.
  Strings unclear{};
};

/// Choices that have been reworded since are named as they are now. Throws InputError.
AnswerSheet read_sheet_of(const toolchain::Submission& submission, const QuestionSet& set);

}  // namespace judge::grade
