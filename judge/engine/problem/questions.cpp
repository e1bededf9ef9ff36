#include "problem/questions.hpp"

#include <regex>
#include <set>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/yaml.hpp"
#include "problem/problem.hpp"
#include "problem/test_plan.hpp"

namespace judge {
namespace {

constexpr std::size_t kMostChoices = 50;
constexpr std::size_t kMostDraws = 16;
constexpr std::size_t kMostDrawnNames = 10;
constexpr Bytes kLargestShownProgram = kibibytes(64);

std::uint64_t number_from(const Strings& parts) {
  return first_bits_of(Fingerprint().add_all(parts).hex());
}

std::string placeholder_for(const std::string& name) {
  return "{{" + name + "}}";
}

Message words_of(const Yaml& value) {
  const Message words = value.is_map() ? value.message() : Message{value.literal()};
  return {std::string(trim(words.en)), std::string(trim(words.zh))};
}

bool is_about_those_above(const std::string& choice) {
  return has_text(lowercase(choice), "of the above") || choice.starts_with("以上") ||
         choice.starts_with("上述");
}

/// As in "Both A and B".
bool names_other_choices(const std::string& choice) {
  static const std::regex pattern("[Bb]oth [A-J] and [A-J]\\b.*|[A-J] *(和|与|、) *[A-J].*(都|均).*");
  return choice.size() < 100 && std::regex_match(choice, pattern);
}

/// A lone NULL is an item too.
std::vector<Yaml> listed_in(const Yaml& value) {
  return value.is_list() ? value.items() : std::vector{value};
}

void read_choices(const Yaml& item, Question& question) {
  const Yaml list = item.at("choices");
  if (list.items().size() < 2 || list.items().size() > kMostChoices)
    list.fail(fmt::format("list from 2 to {} choices", kMostChoices));
  Strings names;
  for (const Yaml& each : list.items()) {
    const Message& choice = question.choices.emplace_back(words_of(each));
    if (choice.en.empty()) each.fail("a choice is empty; put one that starts with #, & or ! in quotes");
    if (contains(names, choice.en)) each.fail(in_quotes(choice.en) + " is a choice twice");
    if (names_other_choices(choice.en) || names_other_choices(choice.zh))
      each.fail("choices are shuffled and have no letters, so put " + in_quotes(choice.en) +
                " in other words");
    names.push_back(choice.en);
  }
  const Yaml answer = item.at("answer");
  question.kind = answer.is_list() ? Question::Kind::several_choices : Question::Kind::one_choice;
  for (const Yaml& each : listed_in(answer)) {
    const std::string typed = words_of(each).en;
    auto right = std::ranges::find(question.choices, typed, &Message::en);
    if (right == question.choices.end()) right = std::ranges::find(question.choices, typed, &Message::zh);
    if (right == question.choices.end() || typed.empty())
      each.fail("write the right choice as it is listed" + suggestion(typed, names));
    if (!contains(question.key, right->en)) question.key.push_back(right->en);
  }
  if (question.key.empty()) answer.fail("list at least one right choice");
}

void read_accepted(const Yaml& item, Question& question) {
  for (const Yaml& each : listed_in(item.at("accept"))) {
    const Message accepted = words_of(each);
    if (accepted.en.empty()) each.fail("an answer is empty; put one that starts with #, & or ! in quotes");
    question.key.push_back(accepted.en);
    if (!accepted.zh.empty()) question.key.push_back(accepted.zh);
  }
  if (question.key.empty()) item.at("accept").fail("list at least one answer");
  if (const auto forgives = item.filled("ignore_case"); forgives && !forgives->boolean())
    question.leniency = Question::Leniency::none;
}

void read_program(const Yaml& name, const fs::path& folder, const Strings& extensions, Question& question) {
  const fs::path file = folder / name.text();
  if (!fs::is_regular_file(file) || !is_within(fs::weakly_canonical(file), fs::weakly_canonical(folder)))
    name.fail("the problem's folder has no file " + in_quotes(name.text()));
  if (!contains(extensions, lowercase(file.extension().native())))
    name.fail("name a source file, which ends in one of " + join(extensions, " "));
  question.code_file = file.filename();
  question.code = valid_utf8(with_unix_newlines(to_utf8(read_file(file, kLargestShownProgram))));
}

void read_printing(const Yaml& item, Question& question) {
  question.kind = Question::Kind::prints;
  question.leniency = Question::Leniency::none;
  if (question.text.en.empty()) question.text = tr("What does this program print?");
  if (const auto input = item.filled("input")) question.input = with_last_newline(input->text());
  for (const Yaml& entry : item.entries_at("draw")) {
    if (!has_text(question.code + question.input, placeholder_for(entry.key())))
      entry.fail("the program has no " + placeholder_for(entry.key()));
    question.draw[entry.key()] = read_range(entry);
    if (question.draw.size() > kMostDrawnNames) entry.fail(fmt::format("draw at most {}", kMostDrawnNames));
  }
}

Question read_question(const Yaml& item, const fs::path& folder, const Strings& extensions) {
  item.allow_keys(words("id text points choices answer accept ignore_case prints input draw code"));
  Question question{.id = item.at("id").text()};
  if (!is_plain_name(question.id)) item.at("id").fail(kPlainNameRule);
  if (const auto text = item.filled("text")) question.text = words_of(*text);
  const auto has = [&](const std::string& key) { return item.find(key).has_value(); };
  if (std::ranges::count_if(words("choices accept prints"), has) != 1)
    item.fail("give one of choices (with answer), accept and prints");
  for (const auto& [key, owner] :
       FileSet{{"answer", "choices"}, {"ignore_case", "accept"}, {"input", "prints"}, {"draw", "prints"}}) {
    if (has(key) && !has(owner)) item.at(key).fail("this goes only with " + owner);
  }
  if (has("code") && has("prints")) item.at("code").fail("prints shows its program already");
  if (const auto name = has("prints") ? item.find("prints") : item.filled("code"))
    read_program(*name, folder, extensions, question);
  if (has("choices")) read_choices(item, question);
  if (has("accept")) read_accepted(item, question);
  if (has("prints")) read_printing(item, question);
  if (question.text.en.empty()) item.fail("\"text\" is missing");
  const std::optional<Yaml> points = item.filled("points");
  question.points = points ? points->real(0, 1e6) : 1;
  return question;
}

}  // namespace

std::string Question::drawn(std::string text_with_names) const {
  for (const auto& [name, value] : values)
    text_with_names = replace_all(std::move(text_with_names), placeholder_for(name), std::to_string(value));
  return text_with_names;
}

QuestionSet read_questions(const fs::path& folder, const Strings& source_extensions) {
  const Yaml root = Yaml::load(folder / kQuestionsFile);
  if (!root.is_list() || root.items().empty() || root.items().size() > kMostQuestionsInASet)
    root.fail(fmt::format("list from 1 to {} questions, each after \"- \"", kMostQuestionsInASet));
  QuestionSet set;
  std::set<std::string> ids;
  double all = 0;
  for (const Yaml& item : root.items()) {
    const Question& question = set.questions.emplace_back(read_question(item, folder, source_extensions));
    if (!ids.insert(lowercase(question.id)).second) item.at("id").fail("an earlier question has this id");
    all += question.points;
  }
  if (all == 0) root.fail("no question is worth anything");
  for (Question& question : set.questions) question.points *= 100 / all;
  return set;
}

std::vector<DrawnValues> draws_of(const Question& question) {
  std::vector<DrawnValues> draws;
  // Far more tries than there are places, so that a small range is found whole.
  for (std::size_t turn = 0; turn < 40 * kMostDraws && draws.size() < kMostDraws; ++turn) {
    DrawnValues values;
    for (const auto& [name, range] : question.draw) {
      const std::uint64_t width =
          static_cast<std::uint64_t>(range.high) - static_cast<std::uint64_t>(range.low);
      const std::uint64_t step =
          turn < 2 ? turn * width : number_from({name, std::to_string(turn)}) % std::max(width + 1, width);
      values[name] = static_cast<std::int64_t>(static_cast<std::uint64_t>(range.low) + step);
    }
    if (!contains(draws, values)) draws.push_back(std::move(values));
    if (question.draw.empty()) break;
  }
  return draws;
}

std::vector<Question> as_asked_of(std::vector<Question> questions, const std::string& reader) {
  for (Question& question : questions) {
    std::map<std::string, std::pair<bool, std::uint64_t>> places;
    for (const Message& choice : question.choices)
      places[choice.en] = {is_about_those_above(choice.en), number_from({reader, question.id, choice.en})};
    std::ranges::sort(question.choices, {}, [&](const Message& choice) { return places.at(choice.en); });
    const std::vector<DrawnValues> draws = draws_of(question);
    question.values = draws[reader.empty() ? 0 : number_from({reader, question.id}) % draws.size()];
  }
  return questions;
}

}  // namespace judge
