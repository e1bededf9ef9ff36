#include "edits/conversions.hpp"

namespace judge::edits {

std::vector<Conversion> conversions_in(std::string_view literal, Grammar grammar) {
  std::vector<Conversion> found;
  for (std::size_t at = 0; at + 1 < literal.size(); ++at) {
    const bool is_field = grammar == Grammar::python && literal[at] == '{';
    if (!is_field && literal[at] != '%') continue;
    const std::size_t last =
        is_field ? literal.find('}', at) : literal.find_first_not_of("0123456789.-+lhLI", at + 1);
    if (last == std::string_view::npos) break;
    if (has_text("}diufgecsx", literal.substr(last, 1)))
      found.push_back({at, std::string(literal.substr(at, last + 1 - at))});
    at = last;
  }
  return found;
}

std::optional<ExpressionView> FormatCall::argument(std::size_t conversion) const {
  if (conversion + 2 >= call->parts.size()) return std::nullopt;
  const ExpressionView given = call.part(conversion + 2);
  return (given->kind == ExpressionNode::Kind::prefix && given.sign() == "&" ? given.part(0) : given)
      .unbracketed();
}

std::vector<FormatCall> format_calls(const SyntaxTree& tree) {
  std::vector<FormatCall> calls;
  for (const ExpressionView& view : expressions_of(tree)) {
    if (is_one_of(view.callee(), tree.grammar == Grammar::java ? "printf format" : "printf scanf") &&
        view->parts.size() > 1 && view.part(1).is_string())
      calls.push_back({view, view.callee() == "scanf", conversions_in(view.part(1).text(), tree.grammar)});
  }
  return calls;
}

Splice within(const SyntaxTree& tree, ExpressionView literal, std::size_t at, std::size_t length,
              std::string text) {
  const std::size_t begin = tree.offset(literal->span.first) + at;
  return {begin, begin + length, std::move(text), literal->span};
}

}  // namespace judge::edits
