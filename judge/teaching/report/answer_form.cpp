#include "report/answer_form.hpp"

#include "base/yaml.hpp"
#include "marks/mark.hpp"
#include "report/listing.hpp"
#include "report/statement.hpp"
#include "report/view.hpp"

namespace judge::report {
namespace {

/// Markdown would take two gaps for the ends of bold text.
std::string with_plain_gaps(std::string text) {
  for (std::size_t at = text.find("___"); at != std::string::npos; at = text.find("___", at)) {
    const std::size_t length = std::min(text.find_first_not_of('_', at), text.size()) - at;
    text.replace(at, length, "＿＿＿");
  }
  return text;
}

Strings given_for(const grade::Answers& answers, const std::string& id) {
  return answers.contains(id) ? answers.at(id) : Strings();
}

Json choices_view(const Question& question, const AnswerForm& form) {
  Json list = Json::array();
  for (const Message& choice : question.choices)
    list.push_back({{"value", choice.en},
                    {"choice_en", with_code_marked(choice.en)},
                    {"choice_zh", with_code_marked(choice.in_chinese())},
                    {"chosen", contains(given_for(form.answers, question.id), choice.en)},
                    {"is_key", contains(given_for(form.keys, question.id), choice.en)}});
  return list;
}

/// What a question and a blank have in common.
Json answer_view(const Question& question, const AnswerForm& form) {
  Json view{{"question", question.id},
            {"typed", join(given_for(form.answers, question.id), ", ")},
            {"is_right", false},
            {"is_wrong", false}};
  if (form.result == nullptr) return view;
  const auto test = std::ranges::find(form.result->tests, question.id, &grade::TestResult::name);
  if (test == form.result->tests.end()) return view;
  const bool is_right = test->judgement.verdict == Verdict::AC;
  view.update(
      {{"is_right", is_right}, {"is_wrong", !is_right}, {"why_wrong", view_of(test->judgement.message)}});
  return view;
}

Json blanks_view(const QuestionSet& set, const AnswerForm& form) {
  Json boxes = Json::array();
  for (std::size_t at = 0; at < form.questions.size(); ++at)
    boxes.emplace_back(answer_view(form.questions[at], form))["before"] = set.around[at];
  return {{"boxes", boxes}, {"after", set.around.back()}};
}

}  // namespace

std::string question_html(const Problem& problem, const Message& text) {
  const auto html = [&](const std::string& markdown) {
    Strings missing;
    return statement_html(problem, {.language = "", .file = problem.folder / kQuestionsFile},
                          with_plain_gaps(markdown), missing);
  };
  if (text.in_chinese() == text.en) return html(text.en);
  return fmt::format(R"(<div lang="en">{}</div><div lang="zh">{}</div>)", html(text.en), html(text.zh));
}

Json answer_form_view(const Problem& problem, const AnswerForm& form) {
  Json view{{"is_read_only", !form.is_editable}, {"asked", Json::array()}, {"blanks", nullptr}};
  if (problem.has_blanks()) {
    view["blanks"] = blanks_view(problem.questions.value(), form);
    return view;
  }
  for (const Question& question : form.questions) {
    const std::string code = question.drawn(question.code);
    const std::string input = question.drawn(question.input);
    Json& each = view["asked"].emplace_back(answer_view(question, form));
    each.update(
        {{"position", view["asked"].size()},
         {"worth", marks::points_text(question.points * form.points / 100)},
         {"wording", question_html(problem, question.text)},
         {"listing", code.empty() ? "" : listing_html(code, syntax::grammar_of(question.code_file))},
         {"given", trim(input).empty() ? "" : input},
         {"options", choices_view(question, form)},
         {"takes_several", question.kind == Question::Kind::several_choices},
         {"is_typed", !question.has_choices()},
         {"is_output", !question.code.empty()},
         {"right_answer", question.has_choices() ? "" : join(given_for(form.keys, question.id), "\n")}});
  }
  return view;
}

Json to_json(const Question& question) {
  constexpr std::array kKinds{"one-choice", "several-choices", "typed", "prints", "blank"};
  Json choices = Json::array();
  for (const Message& choice : question.choices) choices.push_back(choice.en);
  return {{"id", question.id},
          {"kind", kKinds.at(static_cast<std::size_t>(question.kind))},
          {"text", question.text.en},
          {"text_zh", question.text.in_chinese()},
          {"choices", choices},
          {"code", question.drawn(question.code)},
          {"input", question.drawn(question.input)}};
}

std::string blank_answers(const std::vector<Question>& questions, bool chinese) {
  std::string text = fmt::format(
      "# {}\n",
      tr("Write each answer on the line after its |, and keep the two spaces before it.").in(chinese));
  for (const Question& question : questions) {
    text += '\n';
    if (!question.has_choices()) {
      text += fmt::format("{}: |\n  \n", yaml_scalar(question.id));
      continue;
    }
    const Message advice = question.kind == Question::Kind::one_choice
                               ? tr("Delete the # before the right choice.")
                               : tr("Delete the # before each right choice.");
    text += fmt::format("{}:    # {}\n", yaml_scalar(question.id), advice.in(chinese));
    for (const Message& choice : question.choices)
      text += fmt::format("#- {}\n", yaml_string(choice.in(chinese)));
  }
  return text;
}

}  // namespace judge::report
