#include "grade/argument_order.hpp"

#include <set>

namespace judge::grade {
namespace {

using syntax::ExpressionNode;
using syntax::SyntaxTree;
using syntax::TokenRange;
/// Of variables. A function's own name stands for its static ones.
using Names = std::set<std::string_view>;

constexpr std::string_view kStreams = "<streams>";

bool is_global(const SyntaxTree& tree, const syntax::Variable& variable) {
  return !variable.is_field && std::ranges::none_of(tree.functions, [&](const syntax::FunctionNode& each) {
    return tree.span_of(each).holds(variable.declarator);
  });
}

Names changed_by(const SyntaxTree& tree, const syntax::FunctionNode& function) {
  Names names;
  const TokenRange span = tree.span_of(function);
  for (std::size_t at = span.first; at < span.end; ++at) {
    if (syntax::is_one_of(tree.text(at), "printf puts putchar scanf getchar cout cin"))
      names.insert(kStreams);
    if (at > function.heading.end && tree.text(at) == "static") names.insert(tree.text(function.name));
    const syntax::Variable* const variable = tree.variable_at(at);
    const bool is_set = syntax::is_one_of(tree.text(at + 1), "= += -= *= /= %= ++ --") ||
                        (at > 0 && syntax::is_one_of(tree.text(at - 1), "++ --"));
    if (variable != nullptr && is_set && is_global(tree, *variable)) names.insert(tree.text(at));
  }
  return names;
}

Names changed_in(const SyntaxTree& tree, TokenRange argument) {
  Names names;
  for (std::size_t at = argument.first; at < argument.end; ++at) {
    for (const syntax::FunctionNode& function : tree.functions) {
      if (tree.text(at) != tree.text(function.name) || tree.text(at + 1) != "(") continue;
      names.merge(changed_by(tree, function));
      for (const TokenRange given : tree.items(tree.inside(at + 1))) {
        if (given.size() == 2 && tree.text(given.first) == "&") names.insert(tree.text(given.first + 1));
      }
    }
  }
  return names;
}

bool disturbs(const SyntaxTree& tree, TokenRange one, TokenRange other) {
  Names used = changed_in(tree, other);
  for (const syntax::Token& token : tree.view(other)) used.insert(token.text);
  return std::ranges::any_of(changed_in(tree, one),
                             [&](std::string_view name) { return used.contains(name); });
}

}  // namespace

std::optional<int> line_that_depends_on_order(const SyntaxTree& tree) {
  for (const ExpressionNode& call : tree.expressions) {
    for (std::size_t one = 1; call.kind == ExpressionNode::Kind::call && one < call.parts.size(); ++one) {
      for (std::size_t other = 1; other < call.parts.size(); ++other) {
        if (one != other &&
            disturbs(tree, tree.expressions[call.parts[one]].span, tree.expressions[call.parts[other]].span))
          return tree.line(call.span.first);
      }
    }
  }
  return std::nullopt;
}

}  // namespace judge::grade
