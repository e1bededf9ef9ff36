#include "problem/blanks.hpp"

#include <ranges>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"
#include "syntax/tokens.hpp"

namespace judge {
namespace {

using syntax::Grammar;
using syntax::Token;

constexpr std::size_t kMostBlanks = 30;

struct BlankMark {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool opens = false;
};

std::string_view margin_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::vector<BlankMark> marks_in(std::string_view source, Grammar grammar) {
  const bool is_python = grammar == Grammar::python;
  std::vector<BlankMark> marks;
  for (std::size_t begin = is_python ? 0 : source.find("/*"); begin < source.size();) {
    const std::string_view closer = is_python ? "\n" : "*/";
    const std::size_t end = std::min(source.find(closer, begin), source.size()) + closer.size();
    const std::string text = join(words(source.substr(begin, end - begin)), "");
    if (text == (is_python ? "#[" : "/*[*/") || text == (is_python ? "#]" : "/*]*/"))
      marks.push_back({begin, std::min(end, source.size()), has_text(text, "[")});
    begin = is_python ? end : source.find("/*", end);
  }
  return marks;
}

/// Its lines with the first one's margin taken from each; nothing if one starts further left.
std::optional<std::string> without_margin(std::string_view text) {
  Strings lines;
  std::string_view margin;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (trim(line).empty() && lines.empty()) continue;
    if (lines.empty()) margin = margin_of(line);
    if (!line.starts_with(margin) && !trim(line).empty()) return std::nullopt;
    lines.emplace_back(trim(line).empty() ? "" : line.substr(margin.size()));
  }
  return std::string(trim(join(lines, "\n")));
}

std::string with_plain_signs(std::string_view typed, Grammar grammar) {
  std::string code;
  std::size_t done = 0;
  for (const Token& token : tokenise(typed, grammar)) {
    if (token.kind != Token::Kind::literal) continue;
    const auto begin = static_cast<std::size_t>(token.text.data() - typed.data());
    (code += plain_width(typed.substr(done, begin - done))) += token.text;
    done = begin + token.text.size();
  }
  return code + plain_width(typed.substr(done));
}

bool has_paired_brackets(const syntax::Tokens& tokens) {
  std::string awaited;
  for (const Token& token : tokens) {
    if (nesting_change(token) > 0) awaited += ")]}"[std::string_view("([{").find(token.text)];
    if (nesting_change(token) >= 0) continue;
    if (!awaited.ends_with(token.text)) return false;
    awaited.pop_back();
  }
  return awaited.empty();
}

bool is_self_contained(const std::string& code, Grammar grammar) {
  const std::string followed = code + " end";
  const syntax::Tokens tokens = tokenise(followed, grammar);
  // A backslash could join a line to the next, or in Java spell any sign. The rest are C's other spellings.
  const auto is_sly = [&](const Token& token) {
    return token.kind == Token::Kind::literal
               ? grammar == Grammar::java && has_text(token.text, "\\u00")
               : has_text(token.text, "\\") || syntax::is_one_of(token.text, "# ## _Pragma");
  };
  std::string signs;
  for (const Token& token : tokens) signs += token.kind == Token::Kind::symbol ? token.text : " ";
  const bool has_digraph = grammar != Grammar::python &&
                           std::ranges::any_of(words("<% %> <: :> %:"), [&](const std::string& pair) {
                             return has_text(replace_all(signs, "::", " "), pair);
                           });
  // Java reads \u before it looks for the end of a comment.
  const auto escapes = [](std::string_view text) {
    return text.size() - replace_all(std::string(text), "\\u", "u").size();
  };
  std::size_t in_literals = 0;
  for (const Token& token : tokens) in_literals += escapes(token.text);
  return tokens.back().text == "end" && has_paired_brackets(tokens) && std::ranges::none_of(tokens, is_sly) &&
         !has_digraph && in_literals == escapes(code);
}

/// As `if (0)` does, which would take the next statement for its own.
bool awaits_a_body(std::string_view code, Grammar grammar) {
  const syntax::Tokens tokens = tokenise(code, grammar);
  return !code.ends_with(';') && !code.ends_with('}') && std::ranges::any_of(tokens, [](const Token& token) {
    return syntax::is_one_of(token.text, "if else for while do");
  });
}

bool has_statements(std::string_view code, Grammar grammar) {
  return std::ranges::any_of(tokenise(code, grammar),
                             [](const Token& token) { return syntax::is_one_of(token.text, "; {"); });
}

}  // namespace

QuestionSet blanks_in(std::string_view source, const fs::path& file) {
  const Grammar grammar = syntax::grammar_of(file);
  const bool is_python = grammar == Grammar::python;
  const auto fail = [&](std::size_t offset, std::string_view what) {
    throw InputError(fmt::format("{}:{}: {}", file.string(),
                                 1 + std::ranges::count(source.substr(0, offset), '\n'), what));
  };
  const std::vector<BlankMark> marks = marks_in(source, grammar);
  if (marks.empty() || marks.size() > 2 * kMostBlanks)
    fail(0, fmt::format("mark from 1 to {} blanks, {}", kMostBlanks,
                        is_python ? "each between the lines #[ and #]" : "each as /*[*/ i <= n /*]*/"));
  QuestionSet set{.origin = QuestionSet::Origin::blanks, .program_file = file.filename()};
  std::size_t done = 0;
  for (std::size_t at = 0; at < marks.size(); at += 2) {
    if (!marks[at].opens) fail(marks[at].begin, "this ends a blank, but none has begun");
    if (at + 1 == marks.size() || marks[at + 1].opens) fail(marks[at].begin, "this blank is not ended");
    const std::string_view inside = source.substr(marks[at].end, marks[at + 1].begin - marks[at].end);
    const syntax::Tokens tokens = tokenise(inside, grammar);
    if (tokens.empty()) fail(marks[at].begin, "this blank has no code");
    std::string& before = set.around.emplace_back(source.substr(done, marks[at].begin - done));
    if (is_python) before += margin_of(line_at(inside, tokens.front().line - 1));
    done = marks[at + 1].end - (is_python && source[marks[at + 1].end - 1] == '\n' ? 1 : 0);
    Question& blank = set.questions.emplace_back(Question{.id = std::to_string(at / 2 + 1),
                                                          .kind = Question::Kind::blank,
                                                          .points = 200.0 / static_cast<double>(marks.size()),
                                                          .key = {std::string(inside)}});
    const std::optional<std::string> own = as_filling(set, at / 2, inside);
    if (!own) fail(marks[at].begin, "a blank must close each bracket that it opens, and can have no # line");
    blank.key = {own.value()};
  }
  set.around.emplace_back(source.substr(done));
  return set;
}

std::optional<std::string> as_filling(const QuestionSet& blanks, std::size_t blank, std::string_view typed) {
  const Grammar grammar = syntax::grammar_of(blanks.program_file);
  std::string code = with_plain_signs(with_unix_newlines(typed), grammar);
  if (grammar == Grammar::python) {
    const syntax::Tokens tokens = tokenise(code, grammar);
    if (tokens.empty()) return "";
    const std::size_t first =
        code.rfind('\n', static_cast<std::size_t>(tokens.front().text.data() - code.data())) + 1;
    const std::optional<std::string> lines = without_margin(std::string_view(code).substr(first));
    if (!lines) return std::nullopt;
    code = *lines;
  }
  const syntax::Tokens tokens = tokenise(code, grammar);
  if (tokens.empty()) return "";
  code = std::string(text_of(syntax::TokenView(tokens)));
  if (grammar != Grammar::python && !has_statements(blanks.questions[blank].key.front(), grammar)) {
    // The box has no room for a statement, so a semicolon at its end is only a habit.
    while (code.ends_with(';')) code = std::string(trim(code.substr(0, code.size() - 1)));
    if (contains(tokenise(code, grammar) | std::views::transform(&Token::text), ";")) return std::nullopt;
  }
  if (const std::string_view own = trim(blanks.questions[blank].key.front());
      grammar != Grammar::python && (own.ends_with(';') || own.ends_with('}')) &&
      awaits_a_body(code, grammar))
    return std::nullopt;
  return is_self_contained(code, grammar) ? std::optional(code) : std::nullopt;
}

std::string filled_in(const QuestionSet& blanks, const Strings& fillings) {
  const bool is_python = syntax::grammar_of(blanks.program_file) == Grammar::python;
  std::string program;
  for (std::size_t at = 0; at < fillings.size(); ++at) {
    const std::string& before = blanks.around[at];
    program += before;
    program += is_python ? replace_all(fillings[at], "\n", "\n" + before.substr(before.rfind('\n') + 1))
                         : fmt::format(" {} ", fillings[at]);
  }
  return program + blanks.around.back();
}

std::string with_blanks(std::string source, const fs::path& file,
                        const std::vector<std::pair<std::size_t, std::size_t>>& places) {
  const bool is_python = syntax::grammar_of(file) == Grammar::python;
  for (const auto& [begin, end] : std::views::reverse(places)) {
    const std::string margin(margin_of(std::string_view(source).substr(begin)));
    source.insert(end, is_python ? fmt::format("\n{}#]", margin) : " /*]*/");
    source.insert(begin, is_python ? margin + "#[\n" : "/*[*/ ");
  }
  return source;
}

}  // namespace judge
