#include "testgen/call_literals.hpp"

namespace judge::testgen {
namespace {

using syntax::Grammar;
using syntax::TokenView;

struct Scalar {
  LiteralKind kind;
  std::string value;
};

std::optional<Scalar> number_of(std::string text, Grammar grammar) {
  const std::size_t suffix = std::min(text.find_first_of("lL"), text.size());
  const bool is_long = suffix < text.size() && text.find_first_not_of("lL", suffix) == std::string::npos;
  if (is_long) text.resize(suffix);
  const std::optional<std::int64_t> whole = parse_number<std::int64_t>(text);
  if (whole && std::to_string(*whole) == text) {
    const bool is_wide = is_long || grammar == Grammar::python || !parse_number<std::int32_t>(text);
    return Scalar{is_wide ? LiteralKind::wide : LiteralKind::integer, text};
  }
  if (is_long || !has_text(text, ".") || text.find_first_not_of("-.0123456789") != std::string::npos)
    return std::nullopt;
  return Scalar{LiteralKind::real, text};
}

/// Only a string whose escapes are for quotes and backslashes is read.
std::optional<Scalar> string_of(std::string_view literal, Grammar grammar) {
  const char quote = literal.front();
  if ((quote != '"' && quote != '\'') || literal.size() < 2 || literal.starts_with(std::string(3, quote)))
    return std::nullopt;
  std::string value;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] == '\\') {
      ++at;
      if (!has_text("\\\"'", literal.substr(at, 1))) return std::nullopt;
    }
    value += literal[at];
  }
  if (quote == '"' || grammar == Grammar::python) return Scalar{LiteralKind::text, value};
  return value.size() == 1 ? std::optional(Scalar{LiteralKind::character, value}) : std::nullopt;
}

std::optional<Scalar> scalar_of(TokenView tokens, Grammar grammar) {
  using Kind = syntax::Token::Kind;
  if (tokens.size() == 2 && tokens[0].text == "-" && tokens[1].kind == Kind::number)
    return number_of("-" + std::string(tokens[1].text), grammar);
  if (tokens.size() != 1) return std::nullopt;
  const std::string text(tokens[0].text);
  if (tokens[0].kind == Kind::number) return number_of(text, grammar);
  if (tokens[0].kind == Kind::literal) return string_of(text, grammar);
  if (!syntax::is_one_of(text, grammar == Grammar::python ? "True False" : "true false")) return std::nullopt;
  return Scalar{LiteralKind::truth, text};
}

/// Nothing unless the tokens are one list, tuple or initialiser.
std::optional<std::vector<TokenView>> items_of(TokenView tokens, Grammar grammar) {
  if (tokens.size() < 2 || !syntax::is_one_of(tokens[0].text, grammar == Grammar::python ? "[ (" : "{") ||
      after_brackets(tokens, 0) != tokens.size())
    return std::nullopt;
  std::vector<TokenView> items = split_at(tokens.subspan(1, tokens.size() - 2), ",");
  if (items.size() == 1 && !items[0].empty() && tokens[0].text == "(") return std::nullopt;
  if (items.back().empty()) items.pop_back();
  return items;
}

/// Appends the values to `filling`. Nothing unless each is a scalar.
std::optional<std::vector<LiteralKind>> add_row(const std::vector<TokenView>& items, Grammar grammar,
                                                Filling& filling) {
  std::vector<LiteralKind> kinds;
  Strings& row = filling.emplace_back();
  for (const TokenView item : items) {
    std::optional<Scalar> scalar = scalar_of(item, grammar);
    if (!scalar) return std::nullopt;
    kinds.push_back(scalar->kind);
    row.push_back(std::move(scalar->value));
  }
  return kinds;
}

bool make_one(std::vector<LiteralKind>& kinds) {
  kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
  return kinds.size() <= 1;
}

using Literal = std::pair<Hole, Filling>;

std::optional<Literal> rows_of(const std::vector<TokenView>& rows, char bracket, Grammar grammar) {
  const char row_bracket = rows.front().front().text.front();
  Literal literal{{row_bracket == '(' ? Hole::Form::records : Hole::Form::rows, {}, bracket, row_bracket},
                  {}};
  std::vector<LiteralKind>& all = literal.first.kinds;
  for (const TokenView row : rows) {
    const auto items = items_of(row, grammar);
    const auto kinds = items ? add_row(*items, grammar, literal.second) : std::nullopt;
    if (!kinds || row.front().text.front() != row_bracket) return std::nullopt;
    if (row_bracket != '(' || all.empty()) append(all, *kinds);
    if (row_bracket == '(' && (all != *kinds || all.empty())) return std::nullopt;
  }
  return row_bracket == '(' || make_one(all) ? std::optional(literal) : std::nullopt;
}

std::optional<Literal> literal_in(TokenView tokens, Grammar grammar) {
  if (std::optional<Scalar> scalar = scalar_of(tokens, grammar))
    return Literal{{Hole::Form::scalar, {scalar->kind}}, {{scalar->value}}};
  const std::optional<std::vector<TokenView>> items = items_of(tokens, grammar);
  if (!items) return std::nullopt;
  const char bracket = tokens.front().text.front();
  if (!items->empty() && items_of(items->front(), grammar)) return rows_of(*items, bracket, grammar);
  Filling filling;
  std::optional<std::vector<LiteralKind>> kinds = add_row(*items, grammar, filling);
  if (!kinds || !make_one(*kinds)) return std::nullopt;
  return Literal{{Hole::Form::list, *kinds, bracket}, filling};
}

class CallCutter {
 public:
  CallCutter(std::string_view call, Grammar grammar, const std::set<std::string>& functions)
      : call_(call), grammar_(grammar), functions_(functions), tokens_(tokenise(call, grammar)) {}

  CutCall cut() && {
    std::vector<bool> takes_literals;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const std::string_view text = tokens_[at].text;
      if (nesting_change(tokens_[at]) > 0)
        takes_literals.push_back(text == "(" && at > 0 &&
                                 functions_.contains(std::string(tokens_[at - 1].text)));
      if (nesting_change(tokens_[at]) < 0 && !takes_literals.empty()) takes_literals.pop_back();
      const bool precedes_value =
          takes_literals.empty() ? text == "=" : takes_literals.back() && syntax::is_one_of(text, "( , =");
      if (precedes_value) at = cut_value_at(at + 1) - 1;
    }
    cut_.pieces.emplace_back(call_.substr(done_));
    return std::move(cut_);
  }

 private:
  bool is(std::size_t at, std::string_view text) const {
    return at < tokens_.size() && tokens_[at].text == text;
  }
  std::size_t offset(std::size_t at) const {
    return static_cast<std::size_t>(tokens_[at].text.data() - call_.data());
  }

  std::size_t end_of_value(std::size_t first) const {
    std::size_t end = first;
    while (end < tokens_.size() && !syntax::is_one_of(tokens_[end].text, ", ; )") &&
           (end == first || grammar_ != Grammar::python || !tokens_[end].starts_line))
      end = after_brackets(tokens_, end);
    return end;
  }

  /// Returns the position after it, or `first` if it is no hole.
  std::size_t cut_value_at(std::size_t first) {
    const std::size_t end = end_of_value(first);
    std::size_t value = first;
    if (grammar_ == Grammar::java && is(first, "new") && is(first + 2, "[")) {
      for (value += 2; is(value, "[") && is(value + 1, "]");) value += 2;
    }
    if (value >= end) return first;
    std::optional<Literal> literal = literal_in(TokenView(tokens_).subspan(value, end - value), grammar_);
    if (!literal) return first;
    Hole& hole = literal->first;
    hole.creation = call_.substr(offset(first), offset(value) - offset(first));
    std::size_t start = first;
    if (grammar_ == Grammar::c || grammar_ == Grammar::cpp) {
      const bool fills_array = first >= 4 && is(first - 2, "]") && is(first - 1, "=");
      // A pointer will stand for the array, which would change its size.
      if (fills_array && (!is(first - 3, "[") || has_text(call_, "sizeof") || hole.form == Hole::Form::rows))
        return first;
      if (!fills_array && grammar_ == Grammar::c && hole.form != Hole::Form::scalar) return first;
      if (fills_array) hole.array = tokens_[start = first - 4].text;
    }
    cut_.pieces.emplace_back(call_.substr(done_, offset(start) - done_));
    cut_.holes.push_back(std::move(hole));
    cut_.fillings.push_back(std::move(literal->second));
    done_ = offset(end - 1) + tokens_[end - 1].text.size();
    return end;
  }

  std::string_view call_;
  Grammar grammar_;
  const std::set<std::string>& functions_;
  syntax::Tokens tokens_;
  CutCall cut_;
  std::size_t done_ = 0;
};

}  // namespace

CutCall cut_at_literals(std::string_view call, Grammar grammar, const std::set<std::string>& functions) {
  return CallCutter(call, grammar, functions).cut();
}

}  // namespace judge::testgen
