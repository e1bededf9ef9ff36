#include <fmt/format.h>

#include <cmath>

#include "base/message.hpp"
#include "explain/slips.hpp"

namespace judge::explain {
namespace {

using grade::Finding;
using Accepts = std::function<bool(const std::string&)>;

/// The longest stretch of a string literal that is printed as it stands: between escapes and placeholders.
std::string fixed_text(std::string_view literal) {
  std::string longest;
  std::string piece;
  literal = literal.substr(1, literal.size() - 2);
  for (std::size_t at = 0; at <= literal.size(); ++at) {
    const char letter = at < literal.size() ? literal[at] : '\\';
    if (letter != '\\' && letter != '%' && letter != '{') {
      piece += letter;
      continue;
    }
    if (trim(piece).size() > longest.size()) longest = trim(piece);
    piece.clear();
    if (letter == '\\') ++at;
    if (letter != '\\')
      at = std::min(literal.find_first_of(letter == '%' ? "dciufgsx%" : "}", at + 1), literal.size());
  }
  return longest;
}

/// The literals that are in the output and not in the answer, with their lines.
std::vector<std::pair<std::string, int>> stray_literals(const Tokens& source, const std::string& expected,
                                                        const std::string& actual) {
  std::vector<std::pair<std::string, int>> strays;
  for (const toolchain::Token& token : source) {
    if (token.kind != toolchain::Token::Kind::literal || token.text.size() < 4) continue;
    const std::string text = fixed_text(token.text);
    if (text.size() >= 2 && has_text(actual, text) && !has_text(expected, text))
      strays.emplace_back(text, token.line);
  }
  return strays;
}

std::optional<Finding> extra_text(const Tokens& source, const std::string& expected,
                                  const std::string& actual, const Accepts& accepts) {
  const auto strays = stray_literals(source, expected, actual);
  if (strays.empty()) return std::nullopt;
  std::string without_text = actual;
  for (const auto& [text, line] : strays) without_text = replace_all(without_text, text, " ");
  std::string without_lines;
  for (const std::string& line : split(actual, "\n")) {
    if (std::ranges::none_of(strays, [&](const auto& stray) { return has_text(line, stray.first); }))
      without_lines += line + "\n";
  }
  const std::string shown = in_quotes(strays.front().first);
  if (accepts(without_text)) {
    return Finding{"extra-text", strays.front().second,
                   tr("the output is right apart from prompts or labels such as {}; print only what the "
                      "statement asks for",
                      shown)};
  }
  if (!accepts(without_lines)) return std::nullopt;
  return Finding{"extra-text", strays.front().second,
                 tr("the output is right apart from the lines with {}; remove debugging output", shown)};
}

int line_printing(const Tokens& source, const std::string& word) {
  const auto token = std::ranges::find_if(source, [&](const toolchain::Token& each) {
    return each.kind == toolchain::Token::Kind::literal && has_text(each.text, word);
  });
  return token == source.end() ? 0 : token->line;
}

std::size_t decimals_of(const std::string& number) {
  const std::size_t point = number.find('.');
  return point == std::string::npos ? 0 : number.size() - point - 1;
}

/// Whether two numbers agree to within one unit in the last place of the one that shows fewer.
bool differ_by_rounding(const std::string& wanted, const std::string& got) {
  const auto left = parse_number<double>(wanted);
  const auto right = parse_number<double>(got);
  if (!left || !right || !has_text(wanted + got, ".")) return false;
  if (has_text(got, "e")) return std::abs(*left - *right) <= 1e-5 * std::abs(*left);
  const std::size_t places = std::min(decimals_of(wanted), decimals_of(got));
  return std::abs(*left - *right) <=
         std::pow(10.0, -static_cast<double>(places)) * (places == 0 ? 0.9999 : 1.0001);
}

}  // namespace

std::optional<Finding> output_slip(const Tokens& source, const std::string& expected,
                                   const std::string& actual, const Accepts& accepts) {
  const Strings wanted = words(expected);
  const Strings got = words(actual);
  const auto [first_wanted, first_got] = std::ranges::mismatch(wanted, got);
  if (first_got == got.end()) return std::nullopt;
  if (first_wanted != wanted.end()) {
    const std::string right = in_quotes(*first_wanted);
    const std::string wrong = in_quotes(*first_got);
    const auto slip = [&](const char* kind, int line, const Message& gist) {
      return Finding{
          .kind = kind, .line = line, .message = tr("{}: {} should be {}", gist, wrong, right), .gist = gist};
    };
    if (words(lowercase(expected)) == words(lowercase(actual))) {
      return slip("letter-case", line_printing(source, *first_got), tr("only the letter case is wrong"));
    }
    std::string narrow = actual;
    for (const auto& [wide, plain] : full_width_marks()) narrow = replace_all(narrow, wide, plain);
    if (words(narrow) == wanted) {
      return slip("full-width-punctuation", line_printing(source, *first_got),
                  tr("only full-width punctuation is wrong"));
    }
    if (std::ranges::equal(wanted, got, [](const std::string& a, const std::string& b) {
          return a == b || differ_by_rounding(a, b);
        })) {
      return slip("rounding", 0, tr("the numbers differ only in rounding or in how many decimals are shown"));
    }
  }
  return extra_text(source, expected, actual, accepts);
}

}  // namespace judge::explain
