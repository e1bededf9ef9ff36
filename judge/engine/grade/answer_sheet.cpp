#include "grade/answer_sheet.hpp"

#include <ranges>

#include "base/encoding.hpp"
#include "base/unicode.hpp"
#include "base/yaml.hpp"
#include "problem/question_fields.hpp"

namespace judge::grade {
namespace {

const Question* question_with(const std::vector<Question>& questions, const std::string& id) {
  const auto found = std::ranges::find(questions, id, &Question::id);
  return found == questions.end() ? nullptr : &*found;
}

bool has_choice(const Question& question, const std::string& english) {
  return std::ranges::count(question.choices, english, &Message::en) > 0;
}

/// The English of the one choice that has these words; empty if none or several have.
std::string choice_named(const Question& question, const std::string& typed) {
  if (has_choice(question, std::string(trim(typed)))) return std::string(trim(typed));
  const auto plain = [](const std::string& text) { return std::string(trim(folded(text))); };
  Strings found;
  for (const Message& choice : question.choices) {
    if (plain(choice.en) == plain(typed) || plain(choice.zh) == plain(typed)) found.push_back(choice.en);
  }
  return found.size() == 1 ? found.front() : "";
}

/// What has become of a choice that the question had, and has no longer: its new words, or the old ones if it
/// was only taken out. Nothing if that cannot be told.
std::optional<std::string> successor_of(const std::string& choice, const Question& then,
                                        const Question& now) {
  const auto is_new = [&](const Message& each) { return !has_choice(then, each.en); };
  if (std::ranges::none_of(now.choices, is_new)) return choice;
  if (then.choices.size() != now.choices.size()) return std::nullopt;
  std::string successor;
  for (std::size_t at = 0; at < now.choices.size(); ++at) {
    if (!is_new(now.choices[at]) && now.choices[at].en != then.choices[at].en) return std::nullopt;
    if (then.choices[at].en == choice) successor = now.choices[at].en;
  }
  // If only one of the two is right, the choice was replaced and not reworded.
  if (contains(then.key, choice) != contains(now.key, successor)) return std::nullopt;
  return successor;
}

/// Returns whether it is clear what they mean. `then` may be null.
bool name_choices(Strings& typed, const Question& question, const Question* then) {
  if (typed.size() == 1 && question.kind == Question::Kind::several_choices && then == nullptr &&
      choice_named(question, typed.front()).empty())
    typed = split(plain_width(typed.front()), ",");
  for (std::string& each : typed) {
    const std::string earlier =
        then == nullptr || has_choice(question, each) ? "" : choice_named(*then, each);
    if (!earlier.empty() && !has_choice(question, earlier)) {
      const std::optional<std::string> successor = successor_of(earlier, *then, question);
      if (!successor) return false;
      each = *successor;
    } else if (const std::string named = choice_named(question, each); !named.empty()) {
      each = named;
    } else if (then == nullptr && trim(each).size() == 1 && has_text("abcdefgh", lowercase(trim(each)))) {
      return false;  // Choices have no letters, so nobody knows which order was meant.
    }
  }
  return true;
}

/// Quotes each typed answer that begins with a sign to which YAML gives a meaning, as [1], &x and #include
/// do.
std::string with_signs_quoted(const std::string& text, const std::vector<Question>& questions) {
  std::set<std::string> typed;
  for (const Question& question : questions) {
    if (!question.has_choices()) typed.insert(folded(question.id));
  }
  std::string quoted;
  for (std::string_view rest = text; !rest.empty(); quoted += '\n') {
    const std::string_view line = take_line(rest);
    const std::size_t colon = std::min(line.find(": "), line.size());
    const std::string_view value = trim(line.substr(std::min(colon + 1, line.size())));
    const bool is_misread = !value.empty() && has_text("[{&*!#%@`", value.substr(0, 1)) &&
                            !value.starts_with("# ") && typed.contains(folded(line.substr(0, colon)));
    quoted +=
        is_misread ? fmt::format("{}: {}", line.substr(0, colon), yaml_string(std::string(value))) : line;
  }
  return quoted;
}

}  // namespace

std::string answers_text(const Answers& answers) {
  std::string text;
  for (const auto& [id, given] : answers) {
    Strings items;
    for (const std::string& each : given) items.push_back(yaml_string(each));
    text += fmt::format(fmt::runtime(items.size() == 1 ? "{}: {}\n" : "{}: [{}]\n"), yaml_string(id),
                        join(items, ", "));
  }
  return text.empty() ? "{}\n" : text;
}

Answers parse_answers(const std::string& text, const fs::path& file) {
  Answers answers;
  for (const Yaml& entry : Yaml::from_text(with_unix_newlines(text), file).entries()) {
    Strings given;
    for (const Yaml& item : entry.is_list() ? entry.items() : std::vector{entry}) {
      if (item.is_map() || item.is_list()) item.fail("put this answer in quotes");
      if (item.literal().size() > kLongestAnswer.size())
        item.fail("an answer may have at most " + to_string(kLongestAnswer));
      if (!trim(item.literal()).empty()) given.push_back(item.literal());
    }
    if (!given.empty()) answers[entry.key()] = std::move(given);
  }
  return answers;
}

std::string asked_text(const QuestionSet& set, const std::vector<Question>& asked) {
  std::vector<Question> kept = set.origin == QuestionSet::Origin::own_work ? asked : std::vector<Question>();
  for (const Question& each : set.questions)
    kept.push_back({.id = each.id,
                    .choices = each.choices,
                    .key = each.has_choices() ? each.key : Strings(),
                    .values = question_with(asked, each.id)->values});
  return Record<QuestionFields>().write(kept).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<Question> parse_asked(const std::string& text) {
  std::vector<Question> asked;
  try {
    if (!text.empty()) Record<QuestionFields>().read(nlohmann::json::parse(text), asked);
  } catch (const nlohmann::json::exception&) {
    throw InputError(std::string(kAskedFile) + " is damaged");
  }
  return asked;
}

std::vector<Question> questions_for(const QuestionSet& set, const std::string& asked,
                                    const std::string& reader) {
  std::vector<Question> earlier = parse_asked(asked);
  if (set.origin == QuestionSet::Origin::own_work) return earlier;
  std::vector<Question> questions = as_asked_of(set.questions, reader);
  for (Question& question : questions) {
    const Question* const then = question_with(earlier, question.id);
    if (then != nullptr &&
        std::ranges::equal(std::views::keys(then->values), std::views::keys(question.draw)))
      question.values = then->values;
  }
  return questions;
}

AnswerSheet read_sheet_of(const toolchain::Submission& submission, const QuestionSet& set) {
  const std::string asked = submission.files.contains(kAskedFile) ? submission.files.at(kAskedFile) : "";
  Strings names = submission.sources();
  std::erase(names, kAskedFile);
  if (names.size() != 1)
    throw InputError("the answers must be in one file, and there are " + std::to_string(names.size()));
  const std::vector<Question> earlier = parse_asked(asked);
  AnswerSheet sheet{questions_for(set, asked, "")};
  Strings ids;
  for (const Question& question : sheet.questions) ids.push_back(question.id);
  const std::string text = with_unix_newlines(text_of(submission, names.front()));
  for (auto& [typed, given] :
       parse_answers(asked.empty() ? with_signs_quoted(text, sheet.questions) : text, names.front())) {
    const auto id =
        std::ranges::find(ids, folded(typed), [](const std::string& each) { return folded(each); });
    // The site takes only known ids, so there the teacher has since taken the question out.
    if (id == ids.end() && !asked.empty()) continue;
    if (id == ids.end())
      throw InputError(fmt::format("{}: no question has the id {}{}", names.front(), in_quotes(typed),
                                   suggestion(typed, ids)));
    // Its choices must be in the file's order, as those of `earlier` are.
    const Question& question = *question_with(set.questions.empty() ? sheet.questions : set.questions, *id);
    if (question.has_choices() && !name_choices(given, question, question_with(earlier, *id)))
      sheet.unclear.push_back(*id);
    // YAML reads an answer such as [1, 2] as a list.
    if (!question.has_choices() && given.size() > 1) given = {"[" + join(given, ", ") + "]"};
    if (!sheet.answers.emplace(*id, std::move(given)).second)
      throw InputError(fmt::format("{}: {} is answered twice", names.front(), in_quotes(*id)));
  }
  return sheet;
}

}  // namespace judge::grade
