// Moodle's own kinds of question. One whose marks judge could not keep is declined.

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "formats/question_drafts.hpp"
#include "markup/html.hpp"

namespace judge::formats {
namespace {

/// A choice is plain text, in which backquotes mark code.
std::string words_of_choice(pugi::xml_node answer, const std::string& name) {
  std::string text = moodle_field(answer, "text");
  const std::string_view format = answer.attribute("format").as_string("html");
  if (format == "plain_text" || format == "markdown") return std::string(trim(text));
  if (has_text(text, "<img")) decline(name, "a choice is a picture");
  for (const auto& [tag, sign] : FileSet{{"<code>", "`"},
                                         {"</code>", "`"},
                                         {"<sup>", "^"},
                                         {"<sub>", "_"},
                                         {"</p>", "\n"},
                                         {"<br", "\n<br"}})
    text = replace_all(std::move(text), tag, sign);
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t word = at + (text.substr(at, 2) == "</" ? 2 : 1);
    const bool is_tag =
        text[at] == '<' && markup::is_element(text.substr(word, text.find_first_of(" />\n", word) - word));
    if (is_tag) {
      at = std::min(text.find('>', at), text.size());
    } else {
      plain += text[at];
    }
  }
  pugi::xml_document entities;
  const std::string element = "<t>" + replace_all(replace_all(plain, "<", "&lt;"), "&nbsp;", " ") + "</t>";
  entities.load_string(element.c_str());
  return std::string(trim(entities.child("t").text().get()));
}

void read_moodle_choices(pugi::xml_node node, const std::string& name, Question& question) {
  const bool is_single = !contains(Strings{"false", "0"}, trim(moodle_field(node, "single")));
  question.kind = is_single ? Question::Kind::one_choice : Question::Kind::several_choices;
  for (const pugi::xml_node answer : node.children("answer")) {
    const double fraction = answer.attribute("fraction").as_double();
    const std::string text = words_of_choice(answer, name);
    question.choices.push_back({text});
    if (fraction > 0) question.key.push_back(text);
    if (is_single && fraction > 0 && (fraction < 100 || question.key.size() > 1))
      decline(name, "more than one of its choices earns something, and only one may be picked");
  }
  if (std::string_view(node.attribute("type").value()) == "truefalse") {
    for (Message& choice : question.choices) choice.zh = lowercase(choice.en) == "true" ? "正确" : "错误";
  }
}

void read_moodle_answers(pugi::xml_node node, const std::string& name, Question& question) {
  if (trim(moodle_field(node, "usecase")) == "1") question.leniency = Question::Leniency::none;
  const bool is_number = std::string_view(node.attribute("type").value()) == "numerical";
  for (const pugi::xml_node answer : node.children("answer")) {
    const double fraction = answer.attribute("fraction").as_double();
    const std::string text(trim(moodle_field(answer, "text")));
    if (fraction <= 0) continue;
    if (fraction < 100) decline(name, "an answer earns only a part of its marks");
    if (has_text(replace_all(text, "\\*", ""), "*")) decline(name, "an answer has the wildcard *");
    if (is_number && (answer.child("tolerance").text().as_double() != 0 || !parse_number<std::int64_t>(text)))
      decline(name, "its answer is not one whole number");
    question.key.push_back(replace_all(text, "\\*", "*"));
  }
}

}  // namespace

std::string question_item(const Question& question) {
  std::string item =
      fmt::format("- id: {}\n  text: {}\n", yaml_scalar(question.id), yaml_string(question.text.en));
  if (question.points > 0) item += fmt::format("  points: {}\n", question.points);
  if (!question.has_choices())
    return item + fmt::format("  accept: {}\n{}", yaml_strings(question.key),
                              question.leniency == Question::Leniency::none ? "  ignore_case: false\n" : "");
  Strings choices(question.choices.size());
  std::ranges::transform(question.choices, choices.begin(), yaml_message);
  return item + fmt::format("  choices: [{}]\n  answer: {}\n", join(choices, ", "),
                            question.kind == Question::Kind::one_choice ? yaml_string(question.key.at(0))
                                                                        : yaml_strings(question.key));
}

std::string settings_with(const std::string& title, const BankLabels& labels) {
  std::string text = fmt::format("format: 1\ntitle: {}\n", yaml_string(title));
  if (!labels.tags.empty()) text += fmt::format("tags: {}\n", yaml_strings(labels.tags));
  return labels.level == 0 ? text : text + fmt::format("level: {}\n", labels.level);
}

std::string moodle_field(pugi::xml_node owner, const char* name) {
  const pugi::xml_node node = owner.child(name);
  return with_unix_newlines(text_in(node.child("text").empty() ? node : node.child("text")));
}

std::string moodle_text(pugi::xml_node question, FileSet& files) {
  std::string text = moodle_field(question, "questiontext");
  for (const pugi::xml_node file : question.child("questiontext").children("file")) {
    const std::string name = file.attribute("name").value();
    const std::string own =
        plain_id(fs::path(name).stem().native(), "picture") + fs::path(name).extension().string();
    files["attachments/" + own] = from_base64(text_in(file)).value_or("");
    text = replace_all(std::move(text), fmt::format("@@PLUGINFILE@@/{}", percent_encoded(name)),
                       fmt::format("attachments/{}", own));
  }
  return text;
}

bool is_plain_question(pugi::xml_node question) {
  return contains(words("multichoice multichoiceset truefalse shortanswer numerical"),
                  question.attribute("type").value());
}

NativeDraft draft_of_plain_question(pugi::xml_node node, const std::string& category) {
  const std::string name(trim(moodle_field(node, "name")));
  const std::string_view type = node.attribute("type").value();
  NativeDraft draft;
  std::string text(trim(moodle_text(node, draft.files)));
  const std::string_view format = node.child("questiontext").attribute("format").as_string("html");
  // Markdown leaves a block of HTML alone, up to its first empty line.
  if (format == "plain_text") text = replace_all(markup::escape(text), "\n", "<br>");
  if (format != "markdown") text = "<div>" + replace_all(text, "\n", "&#10;") + "</div>";
  Question question{.id = "q", .text = {text}};
  if (type == "shortanswer" || type == "numerical") {
    read_moodle_answers(node, name, question);
  } else {
    read_moodle_choices(node, name, question);
  }
  if (type == "multichoiceset") question.kind = Question::Kind::several_choices;
  if (question.key.empty()) decline(name, "it has no right answer");
  BankLabels labels;
  const Strings path = split(category, "/");
  if (path.size() > 1 && path.back() != "top" && !path.back().starts_with("Default for "))
    labels.tags.push_back(path.back());
  for (const pugi::xml_node tag : node.child("tags").children("tag"))
    labels.tags.push_back(moodle_field(tag, "text"));
  draft.yaml = settings_with(name, labels);
  draft.files[kQuestionsFile] = question_item(question);
  return draft;
}

}  // namespace judge::formats
