#pragma once

#include "grade/answer_sheet.hpp"
#include "grade/result.hpp"
#include "report/result_json.hpp"

namespace judge::report {

/// Questions as one person is asked them, with as much as the reader may see.
struct AnswerForm {
  std::vector<Question> questions{};
  grade::Answers answers{};
  /// May be null.
  const grade::Result* result = nullptr;
  /// The right answers that are to be shown. It never looks at a question's own key.
  grade::Answers keys{};
  bool is_editable = false;
  /// What all the questions together are worth.
  double points = 100;
};

/// For the template answer_form.html.
Json answer_form_view(const Problem& problem, const AnswerForm& form);

/// A question's text as HTML, in each language that it has.
std::string question_html(const Problem& problem, const Message& text);

/// For scripts. It has no key.
Json to_json(const Question& question);

/// An answers.yaml for a student to fill in.
std::string blank_answers(const std::vector<Question>& questions, bool chinese);

}  // namespace judge::report
