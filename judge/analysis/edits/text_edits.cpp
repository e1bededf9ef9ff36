// Edits of the text that a program prints, derived from how its output differs from the answer.

#include "edits/conversions.hpp"
#include "edits/pieces.hpp"

namespace judge::edits {
namespace {

constexpr std::size_t kLongestLine = 200;
constexpr std::size_t kMostLines = 12;

/// The first different lines of the answers.
Strings wanted_lines(const TextEvidence& evidence) {
  Strings lines;
  for (const WrongOutput& output : evidence.outputs) {
    const Strings printed = split(output.actual, "\n");
    std::size_t taken = 0;
    for (const std::string& line : split(output.expected, "\n")) {
      if (taken == 3 || lines.size() == kMostLines) break;
      if (line.size() > kLongestLine || contains(printed, line) ||
          line.find_first_of("\"'\\%{}") != std::string::npos)
        continue;
      ++taken;
      if (!contains(lines, line)) lines.emplace_back(trim(line));
    }
  }
  return lines;
}

/// What a program prints where the answer has something else, between two pieces that both have.
struct Hunk {
  std::string before;
  std::string printed;
  std::string wanted;
  std::string after;

  auto operator<=>(const Hunk&) const = default;
};

/// By the longest common subsequence of the two texts' pieces.
void add_hunks(const WrongOutput& output, std::set<Hunk>& hunks) {
  constexpr std::size_t kMostCompared = 160;
  const std::vector<std::string_view> got = pieces_of(trim(output.actual), kMostCompared);
  const std::vector<std::string_view> wanted = pieces_of(trim(output.expected), kMostCompared);
  std::vector common(got.size() + 1, std::vector<int>(wanted.size() + 1));
  for (std::size_t row = got.size(); row-- > 0;) {
    for (std::size_t column = wanted.size(); column-- > 0;) {
      const int both =
          got[row] == wanted[column] ? common[row + 1][column + 1] + (is_space(got[row].front()) ? 1 : 3) : 0;
      common[row][column] = std::max({both, common[row + 1][column], common[row][column + 1]});
    }
  }
  Hunk open;
  const auto close = [&](std::string_view next) {
    open.after = next;
    if (open.printed != open.wanted && hunks.size() < kMostLines) hunks.insert(open);
    open = {std::string(next), "", "", ""};
  };
  for (std::size_t row = 0, column = 0; row < got.size() || column < wanted.size();) {
    if (row < got.size() && column < wanted.size() && got[row] == wanted[column]) {
      close(got[row++]);
      ++column;
    } else if (row < got.size() &&
               (column == wanted.size() || common[row + 1][column] >= common[row][column + 1])) {
      open.printed += got[row++];
    } else {
      open.wanted += wanted[column++];
    }
  }
  close("");
}

class TextEditor {
 public:
  TextEditor(EditList& edits, const TextEvidence& evidence, const Strings& lines, ExpressionView literal)
      : edits_(edits),
        evidence_(evidence),
        lines_(lines),
        literal_(literal),
        start_(literal.text().find_first_of("\"'") + 1),
        text_(syntax::unquoted(literal.text())),
        conversions_(conversions_in(text_, edits.tree().grammar)) {}

  void add_all() {
    change_spacing();
    for (const std::string& line : lines_) {
      follow(line);
      change_pieces(line);
    }
    const bool is_prompt = literal_.parent() && literal_.parent()->callee() == "input";
    if (is_prompt) edits_.add(Fault::text, 0.8, literal_.statement(), {edits_.replace(literal_->span, "")});
    Strings bare;
    for (const Conversion& conversion : conversions_) bare.push_back(conversion.text);
    if (!bare.empty()) rewrite(Fault::text, 1.5, join(bare, " ") + ending());
  }

  /// Where the literal has what was printed, or if that is nothing, has what is next to it.
  void mend(const Hunk& hunk) {
    const auto written = [](const std::string& text) { return replace_all(text, "\n", "\\n"); };
    const std::vector<std::string_view> pieces = pieces_of(hunk.wanted);
    if (hunk.wanted.find_first_of("\"'\\%{}\r") != std::string::npos ||
        !std::ranges::all_of(pieces, [&](std::string_view piece) { return may_print(piece); }))
      return;
    const std::string printed = written(hunk.printed);
    const Fault fault = trim(hunk.printed + hunk.wanted).empty() ? Fault::spacing : Fault::text;
    for (const auto& [before, after] :
         {std::pair(written(hunk.before), std::string()), {"", written(hunk.after)}}) {
      const std::string sought = fmt::format("{}{}{}", before, printed, after);
      const std::size_t at = trim(sought).empty() ? std::string::npos : text_.rfind(sought);
      if (at != std::string::npos && (is_fixed(at) || text_[at] == '\\'))
        change(fault, 1, at + before.size(), printed.size(), written(hunk.wanted));
    }
  }

 private:
  void change(Fault fault, double cost, std::size_t at, std::size_t length, std::string text) {
    edits_.add(fault, cost, literal_.statement(),
               {within(edits_.tree(), literal_, start_ + at, length, std::move(text))});
  }
  void rewrite(Fault fault, double cost, std::string text) {
    change(fault, cost, 0, text_.size(), std::move(text));
  }

  /// The white space that it ends with, as it is written.
  std::string ending() const {
    std::string_view rest = text_;
    while (rest.ends_with(' ') || rest.ends_with("\\n")) rest.remove_suffix(rest.ends_with(' ') ? 1 : 2);
    return text_.substr(rest.size());
  }

  void change_spacing() {
    for (const std::string space : {" ", "\\n"}) {
      change(Fault::spacing, 1, text_.size(), 0, space);
      change(Fault::spacing, 2.4, 0, 0, space);
      for (std::size_t at = text_.find(space), count = 0; at != std::string::npos && count < 6;
           at = text_.find(space, at + 1), ++count) {
        change(Fault::spacing, 2, at, space.size(), "");
        if (space != " " || at + 1 == text_.size())
          change(Fault::spacing, 2.1, at, space.size(), space == " " ? "\\n" : " ");
      }
    }
    if (const std::size_t at = text_.find("/n"); at != std::string::npos)
      change(Fault::spacing, 0.5, at, 2, "\\n");
  }

  bool may_print(std::string_view piece) const {
    return (!is_word_piece(piece) && !is_number_piece(piece)) ||
           has_text(lowercase(text_), lowercase(piece)) || evidence_.is_general(piece);
  }

  /// The line itself, with the literal's conversions in place of its numbers. If the line has more numbers,
  /// other statements may print them, so its start is tried.
  void follow(const std::string& line) {
    std::string text;
    std::size_t used = 0;
    for (const std::string_view piece : pieces_of(line)) {
      const bool is_number = is_number_piece(piece);
      if (is_number && used < conversions_.size()) {
        text += conversions_[used++].text;
        continue;
      }
      if (is_number && used == 0 && !text.empty()) offer(text, "");
      if (!may_print(piece)) return;
      text += piece;
    }
    if (used == conversions_.size()) offer(text, ending());
  }

  void offer(const std::string& text, const std::string& end) {
    const double cost = 2.2 - 1.8 * likeness(lowercase(text), lowercase(text_));
    rewrite(Fault::text, cost, text + end);
    if (edits_.tree().is_python() && end.empty()) rewrite(Fault::text, cost + 0.1, std::string(trim(text)));
  }

  /// For a literal that is only part of a line.
  void change_pieces(const std::string& line) {
    const std::vector<std::string_view> own = pieces_of(text_);
    for (const std::string_view wanted : pieces_of(line, 30)) {
      if (is_space(wanted.front()) || is_number_piece(wanted) || has_text(text_, wanted) ||
          !may_print(wanted))
        continue;
      if (!is_word_piece(wanted)) {
        change(Fault::text, 2, text_.size() - ending().size(), 0, std::string(wanted));
        change(Fault::text, 2.4, 0, 0, std::string(wanted));
      }
      for (const std::string_view piece : own) {
        const auto at = static_cast<std::size_t>(piece.data() - text_.data());
        if (!is_space(piece.front()) && is_word_piece(piece) == is_word_piece(wanted) &&
            !has_text(line, piece) && is_fixed(at))
          change(Fault::text, lowercase(piece) == lowercase(wanted) ? 1 : 2.7, at, piece.size(),
                 std::string(wanted));
      }
    }
  }

  /// Whether a byte is printed as it stands.
  bool is_fixed(std::size_t at) const {
    return text_[at] != '\\' && (at == 0 || text_[at - 1] != '\\') &&
           std::ranges::none_of(conversions_, [&](const Conversion& each) {
             return each.at <= at && at < each.at + each.text.size();
           });
  }

  EditList& edits_;
  const TextEvidence& evidence_;
  const Strings& lines_;
  ExpressionView literal_;
  std::size_t start_;
  /// Between the quotes.
  std::string text_;
  std::vector<Conversion> conversions_;
};

void add_separators(EditList& edits, const ExpressionView& view) {
  if (view.callee() == "print" && view->parts.size() > 1) {
    const TokenRange arguments{view->sign + 1, view->span.end - 1};
    for (const char* option : {", end=\" \"", ", end=\"\"", ", sep=\"\""})
      edits.add(Fault::spacing, 1.8, view.statement(), {edits.after(arguments, option)});
  }
  if (view.is_binary("<<") && view.text().starts_with("cout") && view.part(1).is_number()) {
    for (const char* space : {" << \" \"", " << \"\\n\""})
      edits.add(Fault::spacing, 1.5, view.statement(), {edits.after(view->span, space)});
  }
}

}  // namespace

void add_text_edits(EditList& edits, const TextEvidence& evidence) {
  const Strings lines = wanted_lines(evidence);
  std::set<Hunk> hunks;
  for (const WrongOutput& output : evidence.outputs) add_hunks(output, hunks);
  std::vector<ExpressionView> messages;
  for (const ExpressionView& view : expressions_of(edits.tree())) {
    add_separators(edits, view);
    const std::size_t length = view.is_string() ? view.text().size() : 0;
    if (length < 2 || length > kLongestLine || (view.parent() && view.parent()->callee() == "scanf"))
      continue;
    TextEditor editor(edits, evidence, lines, view);
    editor.add_all();
    for (const Hunk& hunk : hunks) editor.mend(hunk);
    if (!conversions_in(view.text(), edits.tree().grammar).empty()) continue;
    if (!messages.empty())
      edits.add(Fault::order, 2.3, view.statement(),
                {edits.replace(messages.back()->span, view.text()),
                 edits.replace(view->span, messages.back().text())});
    messages.push_back(view);
  }
}

}  // namespace judge::edits
