#include "authoring/question_editor.hpp"

#include "authoring/problem_editor.hpp"
#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "problem/native_format.hpp"

namespace judge::authoring {
namespace {

/// Stands for the end of a line within a choice.
constexpr std::string_view kLineBreak = "↵";
constexpr std::array kRowFields{".kind",   ".text_en", ".text_zh",   ".right", ".wrong",
                                ".points", ".program", ".extension", ".input", ".draw"};

Strings typed_lines(const Form& form, const std::string& field) {
  Strings lines;
  for (const std::string& line : split(file_text(form, field), "\n")) {
    if (!trim(line).empty()) lines.push_back(replace_all(std::string(trim(line)), kLineBreak, "\n"));
  }
  return lines;
}

std::string as_lines(const Strings& texts) {
  std::string lines;
  for (const std::string& text : texts) lines += replace_all(text, "\n", kLineBreak) + "\n";
  return lines;
}

/// A choice keeps its place, and a reworded one takes that of the one it replaces. By that, answers that have
/// been given keep their meaning.
std::vector<Message> ordered_choices(const Strings& right, const Strings& wrong, const Question& before) {
  const auto new_among = [&](Strings texts) {
    std::erase_if(texts, [&](const std::string& each) {
      return std::ranges::count(before.choices, each, &Message::en) > 0;
    });
    return texts;
  };
  std::array<Strings, 2> added{new_among(wrong), new_among(right)};
  std::vector<Message> choices;
  for (const Message& old : before.choices) {
    Strings& alike = added.at(contains(before.key, old.en) ? 1 : 0);
    if (contains(right, old.en) || contains(wrong, old.en)) {
      choices.push_back(old);
    } else if (!alike.empty()) {
      choices.push_back({alike.front()});
      alike.erase(alike.begin());
    }
  }
  for (const Strings& left : added) {
    for (const std::string& text : left) choices.push_back({text});
  }
  return choices;
}

fs::path program_file_for(const std::string& id, const std::string& extension) {
  return fs::path("programs") / id / ((extension == ".java" ? "Main" : "program") + extension);
}

/// The lines of an item that hold its choices or its answers.
std::string key_lines(const Form& typed, const std::string& row, const Question& before,
                      const Message& name) {
  const auto require = [&](bool holds, const Message& what) {
    refuse_unless(holds, Refusal::Kind::invalid, tr("{}: {}", name, what));
  };
  const std::string kind = field_of(typed, row + ".kind");
  const Strings right = typed_lines(typed, row + ".right");
  const Strings wrong = typed_lines(typed, row + ".wrong");
  require(!right.empty(), tr("give the right answer."));
  if (kind.starts_with("typed"))
    return fmt::format("  accept: {}\n{}", yaml_strings(right),
                       kind == "typed" ? "" : "  ignore_case: false\n");
  require(kind == "several" || right.size() == 1, tr("it takes one choice, but several are right."));
  require(right.size() + wrong.size() > 1, tr("give at least two choices."));
  std::set all(right.begin(), right.end());
  all.insert(wrong.begin(), wrong.end());
  require(all.size() == right.size() + wrong.size(), tr("a choice is there twice."));
  Strings choices;
  for (const Message& choice : ordered_choices(right, wrong, before)) choices.push_back(yaml_message(choice));
  return fmt::format("  choices: [{}]\n  answer: {}\n", join(choices, ", "),
                     kind == "several" ? yaml_strings(right) : yaml_string(right.front()));
}

/// From such as "n: 3..9, m = 1..4".
std::string draw_line(const std::string& typed) {
  Strings entries;
  for (const std::string& piece : split(plain_width(typed), ",;")) {
    const Strings parts = split(piece, ":=");
    refuse_unless(parts.size() == 2, Refusal::Kind::invalid,
                  tr("Write the numbers to draw as n: 3..9, m: 1..4."));
    entries.push_back(fmt::format("{}: {}", yaml_scalar(std::string(trim(parts[0]))),
                                  yaml_scalar(std::string(trim(parts[1])))));
  }
  return entries.empty() ? "" : fmt::format("  draw: {{{}}}\n", join(entries, ", "));
}

/// The text of each item, or if they do not start their lines, each on one line.
Strings sources_of(const std::string& text, const std::vector<Yaml>& items) {
  Strings lines;
  for (std::string_view rest = text; !rest.empty();) lines.emplace_back(take_line(rest));
  std::vector<std::size_t> starts;
  for (const Yaml& item : items) {
    auto start = static_cast<std::size_t>(item.line() - 1);
    if (start >= lines.size() || !lines[start].starts_with("- ")) break;
    while (start > 0 && lines[start - 1].starts_with('#')) --start;
    starts.push_back(starts.empty() ? 0 : start);
  }
  Strings sources(items.size());
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (starts.size() < items.size()) {
      sources[at] = fmt::format("- {}\n", items[at].one_line());
      continue;
    }
    for (std::size_t line = starts[at]; line < (at + 1 < starts.size() ? starts[at + 1] : lines.size());
         ++line)
      sources[at] += lines[line] + "\n";
  }
  return sources;
}

}  // namespace

QuestionEditor::QuestionEditor(fs::path folder, Strings source_extensions)
    : folder_(std::move(folder)),
      extensions_(std::move(source_extensions)),
      version_(version_of(folder_)),
      settings_(fs::exists(folder_ / kProblemFile) ? read_file(folder_ / kProblemFile, mebibytes(1))
                                                   : "format: 1\n",
                folder_.filename() / kProblemFile) {
  read_message(settings_.root(), "title", form_);
  read_label_fields(settings_.root(), form_);
  if (version_.empty()) return;
  const QuestionSet set = read_questions(folder_, extensions_);
  const std::string text = with_unix_newlines(to_utf8(read_file(folder_ / kQuestionsFile, mebibytes(1))));
  const std::vector<Yaml> items = Yaml::from_text(text, kQuestionsFile).items();
  const Strings sources = sources_of(text, items);
  for (std::size_t at = 0; at < items.size(); ++at)
    show(stored_.emplace_back(
        Stored{set.questions[at], items[at], sources[at], fmt::format("questions.{}", at)}));
}

void QuestionEditor::show(const Stored& stored) {
  const Question& question = stored.question;
  const Message text = stored.item.filled("text") ? question.text : Message();
  const bool is_only_chinese = text.zh.empty() && !is_ascii_text(text.en);
  Strings wrong;
  for (const Message& choice : question.choices) {
    if (!contains(question.key, choice.en)) wrong.push_back(choice.en);
  }
  Strings draw;
  for (const auto& [name, range] : question.draw)
    draw.push_back(fmt::format("{}: {}..{}", name, range.low, range.high));
  const std::string extension = lowercase(fs::path(question.code_file).extension().native());
  for (const auto& [field, value] :
       FileSet{{".id", question.id},
               {".kind", std::array{"", "several",
                                    question.leniency == Question::Leniency::none ? "typed-exactly" : "typed",
                                    "prints"}
                             .at(static_cast<std::size_t>(question.kind))},
               {".text_en", is_only_chinese ? "" : text.en},
               {".text_zh", is_only_chinese ? text.en : text.zh},
               {".right", as_lines(question.key)},
               {".wrong", as_lines(wrong)},
               {".points", stored.item.filled("points") ? stored.item.at("points").text() : ""},
               {".program", question.code},
               {".extension", extension == ".c" ? "" : extension},
               {".input", question.input},
               {".draw", join(draw, ", ")}})
    form_[stored.row + field] = value;
}

std::string QuestionEditor::item_for(const Form& typed, const std::string& row, const std::string& id,
                                     const Stored* stored, FolderChanges& changes) const {
  const Message name = tr("Question {}", parse_number<int>(row.substr(row.find('.') + 1)).value_or(0) + 1);
  const bool is_printing = field_of(typed, row + ".kind") == "prints";
  const Message text{std::string(trim(file_text(typed, row + ".text_en"))),
                     std::string(trim(file_text(typed, row + ".text_zh")))};
  const std::string program = file_text(typed, row + ".program");
  refuse_unless(is_printing ? !program.empty() : !(text.en + text.zh).empty(), Refusal::Kind::invalid,
                tr("{}: {}", name, is_printing ? tr("give the program.") : tr("give its text.")));
  std::string item = fmt::format("- id: {}\n", yaml_scalar(id));
  if (!(text.en + text.zh).empty()) item += fmt::format("  text: {}\n", yaml_message(text));
  if (const std::string points = field_of(typed, row + ".points"); !points.empty())
    item += fmt::format("  points: {}\n", yaml_scalar(points));
  if (!program.empty()) {
    const std::string extension =
        field_of(typed, row + ".extension").empty() ? ".c" : field_of(typed, row + ".extension");
    refuse_unless(contains(extensions_, extension), Refusal::Kind::invalid,
                  tr("{}: {}", name, tr("choose the program's language.")));
    const std::optional<Yaml> old =
        stored == nullptr ? std::nullopt
                          : stored->item.filled(stored->item.find("prints") ? "prints" : "code");
    // Another question may show the same file.
    const bool is_same = old && file_text(form_, stored->row + ".program") == program &&
                         fs::path(old->text()).extension() == extension;
    const fs::path file = is_same ? fs::path(old->text()) : program_file_for(id, extension);
    if (!is_same) changes[file] = program;
    item += fmt::format("  {}: {}\n", is_printing ? "prints" : "code", yaml_scalar(file));
  }
  if (!is_printing)
    return item + key_lines(typed, row, stored == nullptr ? Question() : stored->question, name);
  if (const std::string input = file_text(typed, row + ".input"); !input.empty())
    item += fmt::format("  input: {}\n", yaml_string(input));
  return item + draw_line(field_of(typed, row + ".draw"));
}

FolderChanges QuestionEditor::changes_for(const Form& typed) const {
  FolderChanges changes;
  YamlText settings = settings_;
  write_message(form_, typed, "title", settings);
  write_label_fields(form_, typed, settings);
  if (version_.empty() || settings.text() != settings_.text()) changes[kProblemFile] = settings.text();
  // A new question must not inherit the answers to one that was ever taken out.
  const std::string suffix = stored_.empty() ? "" : "-" + random_token().substr(0, 4);
  std::size_t last_number = stored_.size();
  std::string text;
  std::string before;
  for (const Stored& each : stored_) before += each.source;
  for (const std::string& row : rows_of(typed, "questions")) {
    const auto found = std::ranges::find(stored_, field_of(typed, row + ".id"),
                                         [](const Stored& each) { return each.question.id; });
    const Stored* const stored = found == stored_.end() ? nullptr : &*found;
    const auto is_empty = [&](const char* field) { return field_of(typed, row + field).empty(); };
    if (is_empty(".text_en") && is_empty(".text_zh") && is_empty(".program") &&
        (stored != nullptr || is_empty(".right")))
      continue;
    const bool is_unchanged = stored != nullptr && std::ranges::all_of(kRowFields, [&](const char* field) {
                                return file_text(typed, row + field) == file_text(form_, stored->row + field);
                              });
    text += is_unchanged ? stored->source
                         : item_for(typed, row,
                                    stored != nullptr ? stored->question.id
                                                      : fmt::format("q{}{}", ++last_number, suffix),
                                    stored, changes);
  }
  refuse_unless(!text.empty(), Refusal::Kind::invalid, tr("Write a question."));
  if (text != before) changes[kQuestionsFile] = text;
  return changes;
}

void QuestionEditor::save(const Form& typed, const std::string& version) const {
  require_version(version_, version, folder_.filename());
  const FolderChanges changes = changes_for(typed);
  if (!changes.empty())
    change_folder(folder_, version, changes,
                  [&](const fs::path& copy) { read_native_problem(copy, extensions_); });
}

}  // namespace judge::authoring
