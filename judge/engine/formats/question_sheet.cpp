// A sheet with a row for each question: its text, its choices in columns A, B and so on, and its answer.

#include <cmath>

#include "base/names.hpp"
#include "base/unicode.hpp"
#include "formats/question_drafts.hpp"
#include "sheet/sheet.hpp"

namespace judge::formats {
namespace {

enum class Column : std::uint8_t { text, answer, choices, id, points, problem, tags, level, type };

std::optional<Column> column_named(std::string_view heading) {
  constexpr std::array kNames{
      "question text questiontext stem 题目 题干 问题 题目内容",
      "answer answers key accept rightanswer correctanswer correct 答案 正确答案 参考答案 标准答案",
      "choices options 选项",
      "id 编号",
      "points score marks 分值 分数",
      "problem set 题组 题集",
      "tags tag 标签 知识点",
      "level difficulty 难度",
      "type kind 题型 类型"};
  const std::string key = key_of(heading);
  for (std::size_t at = 0; at < kNames.size(); ++at) {
    if (contains(words(kNames[at]), key)) return static_cast<Column>(at);
  }
  return std::nullopt;
}

/// From 0 for a heading such as "A", "Option B" or "选项3".
std::optional<std::size_t> choice_named_by(std::string_view heading) {
  std::string key = key_of(heading);
  const std::size_t length = key.size();
  for (const char* word : {"option", "choice", "选项"}) key = replace_all(key, word, "");
  if (key.size() != 1) return std::nullopt;
  if (key[0] >= 'a' && key[0] <= 'j') return key[0] - 'a';
  return length > 1 && key[0] >= '1' && key[0] <= '9' ? std::optional<std::size_t>(key[0] - '1')
                                                      : std::nullopt;
}

Strings alternatives_in(const std::string& cell, std::string_view separators) {
  Strings found;
  // || is an answer, and not two.
  for (const std::string& piece : split(replace_all(replace_all(cell, "||", "\1"), "｜", "|"), separators)) {
    if (!trim(piece).empty()) found.push_back(replace_all(std::string(trim(piece)), "\1", "||"));
  }
  return found.empty() && !cell.empty() ? Strings{cell} : found;
}

/// Outside backquotes, a sheet's 2*3*4 and __init__ are meant as they stand. A gap of underscores is kept.
std::string as_markdown(std::string_view line) {
  std::string text;
  bool is_code = false;
  const bool has_gap = has_text(line, "___");
  for (const char sign : line) {
    is_code = is_code != (sign == '`');
    if (!is_code && has_text(has_gap ? "*\\<[&~" : "*\\<[&~_", {&sign, 1})) text += '\\';
    text += sign;
  }
  return text;
}

class QuestionSheet {
 public:
  explicit QuestionSheet(const fs::path& file)
      : file_(file), sheet_(read_sheet(file, [](std::string_view cell) {
          return column_named(cell) || choice_named_by(cell);
        })) {
    for (std::size_t at = 0; sheet_.has_header && at < sheet_.headings().size(); ++at) {
      if (const auto column = column_named(sheet_.headings()[at])) columns_.emplace(*column, at);
      if (const auto choice = choice_named_by(sheet_.headings()[at])) choices_.emplace(*choice, at);
    }
    if (!columns_.contains(Column::text) || !columns_.contains(Column::answer))
      throw InputError(file.string() + " needs the columns question (题目) and answer (答案)");
  }

  struct Set {
    std::string name;
    std::vector<const Table::Row*> rows{};
  };

  std::vector<Set> sets() const {
    std::vector<Set> found;
    std::map<std::string, std::size_t> places;
    for (const Table::Row& row : std::span(sheet_.rows).subspan(sheet_.header + 1)) {
      if (cell(row, Column::text).empty() && cell(row, Column::answer).empty()) continue;
      std::string name = cell(row, Column::problem);
      // A merged cell is filled only in its first row.
      if (name.empty()) name = found.empty() ? file_.stem().string() : found.back().name;
      if (places.emplace(name, found.size()).second) found.push_back({name});
      found[places[name]].rows.push_back(&row);
    }
    return found;
  }

  NativeDraft draft_of(const Set& set) const {
    BankLabels labels;
    std::string items;
    for (std::size_t number = 1; const Table::Row* row : set.rows) {
      items += question_item(question_in(*row, number++));
      for (const std::string& tag :
           alternatives_in(replace_all(plain_width(cell(*row, Column::tags)), "、", ","), ",;\n")) {
        if (!labels.has_tag(tag)) labels.tags.push_back(tag);
      }
      const int level = parse_number<int>(plain_width(cell(*row, Column::level))).value_or(0);
      labels.level = std::max(labels.level, std::clamp(level, 0, kHighestLevel));
    }
    return {settings_with(set.name, labels), {{kQuestionsFile, items}}};
  }

 private:
  std::string cell(const Table::Row& row, Column column) const {
    return columns_.contains(column) ? std::string(trim(with_unix_newlines(row.at(columns_.at(column)))))
                                     : "";
  }

  [[noreturn]] void fail(const Table::Row& row, std::string_view what) const {
    throw InputError(fmt::format("{}, row {}: {}", file_.string(), row.number, what));
  }

  /// By their letters' places.
  std::map<std::size_t, std::string> choices_in(const Table::Row& row) const {
    std::map<std::size_t, std::string> found;
    for (const auto& [place, column] : choices_) {
      if (!trim(row.at(column)).empty()) found[place] = trim(with_unix_newlines(row.at(column)));
    }
    const std::string joined = cell(row, Column::choices);
    for (const std::string& each :
         found.empty() ? alternatives_in(joined, has_text(joined, "\n") ? "\n" : "|") : Strings())
      found.emplace(found.size(), each);
    return found;
  }

  /// Empty unless the answer is only the letters of choices.
  static Strings by_letters(const std::string& answer, const std::map<std::size_t, std::string>& choices) {
    Strings key;
    for (const char letter : join(split(replace_all(folded(answer), "、", ","), " ,;|\n"), "")) {
      const auto place = static_cast<std::size_t>(letter - 'a');
      if (!choices.contains(place) || contains(key, choices.at(place))) return {};
      key.push_back(choices.at(place));
    }
    return key;
  }

  void add_choices(const Table::Row& row, const std::map<std::size_t, std::string>& choices,
                   Question& question) const {
    const std::string answer = cell(row, Column::answer);
    Strings texts;
    for (const auto& [place, text] : choices)
      texts.push_back(question.choices.emplace_back(Message{text}).en);
    const Strings lettered = by_letters(answer, choices);
    Strings worded = contains(texts, answer) ? Strings{answer} : alternatives_in(answer, "|\n");
    if (!std::ranges::all_of(worded, [&](const std::string& each) { return contains(texts, each); }))
      worded.clear();
    if (!lettered.empty() && !worded.empty() && lettered != worded)
      fail(row, "the answer " + in_quotes(answer) +
                    " could be a letter or the words of a choice; write the letter in the other case");
    question.key = lettered.empty() ? worded : lettered;
    if (question.key.empty())
      fail(row, "the answer " + in_quotes(answer) + " is neither the letters of choices nor their words");
    const std::string type = lowercase(cell(row, Column::type));
    const bool takes_several = question.key.size() > 1 || has_text(type, "多") || has_text(type, "several");
    question.kind = takes_several ? Question::Kind::several_choices : Question::Kind::one_choice;
  }

  Question question_in(const Table::Row& row, std::size_t number) const {
    const std::string answer = cell(row, Column::answer);
    // A cell's lines are meant as lines, and may be code.
    const std::string text = cell(row, Column::text);
    const std::size_t first_end = has_text(text, "```") ? std::string::npos : text.find('\n');
    Question question{.id = plain_id(cell(row, Column::id), fmt::format("q{}", number)), .text = {text}};
    if (!has_text(text, "```")) question.text.en = as_markdown(text.substr(0, first_end));
    if (first_end != std::string::npos)
      question.text.en += fmt::format("\n\n```{}\n```", text.substr(first_end));
    if (text.empty() || answer.empty())
      fail(row, text.empty() ? "the question is empty" : "the answer is empty");
    if (const std::string points = cell(row, Column::points); !points.empty()) {
      question.points = parse_number<double>(plain_width(points)).value_or(0);
      if (!(question.points > 0) || std::isinf(question.points))
        fail(row, "the points must be a number above 0, not " + in_quotes(points));
    }
    const std::map<std::size_t, std::string> choices = choices_in(row);
    const std::string type = lowercase(cell(row, Column::type));
    const bool is_true = contains(words("true t yes 对 正确 是 √"), folded(answer));
    const bool is_claim =
        has_text(type, "判断") || has_text(type, "true") || contains(words("对 正确 √ 错 错误 ×"), answer);
    if (!choices.empty()) {
      add_choices(row, choices, question);
    } else if (is_claim) {
      if (!is_true && !contains(words("false f no 错 错误 否 × x"), folded(answer)))
        fail(row, "the answer must be true (对) or false (错)");
      question.kind = Question::Kind::one_choice;
      question.choices = {{"true", "正确"}, {"false", "错误"}};
      question.key = {is_true ? "true" : "false"};
    } else {
      question.key = alternatives_in(answer, "|");
    }
    return question;
  }

  fs::path file_;
  Sheet sheet_;
  std::map<Column, std::size_t> columns_;
  /// Columns, by their letters' places.
  std::map<std::size_t, std::size_t> choices_;
};

}  // namespace

bool has_sheet_name(const fs::path& file) {
  return contains(words(".csv .tsv .xlsx .xls .ods"), lowercase(file.extension().native()));
}

std::vector<Listed> list_question_sheet(const fs::path& file, const fs::path& scratch,
                                        const Extensions& extensions) {
  const auto sheet = std::make_shared<const QuestionSheet>(file);
  std::vector<Listed> listed;
  for (const QuestionSheet::Set& set : sheet->sets()) {
    const std::string id = plain_id(set.name, fmt::format("questions-{}", listed.size() + 1));
    listed.push_back(
        {.id = id,
         .read = [sheet, set, id, scratch,
                  extensions] { return read_draft(sheet->draft_of(set), id, scratch, extensions); },
         .drafted_from = "sheet"});
  }
  return listed;
}

}  // namespace judge::formats
