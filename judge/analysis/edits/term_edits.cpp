// Edits that put one of the program's own terms, such as a[i], p.x or len(s), where another stands, and that
// call another of its functions.

#include <ranges>

#include "edits/expression_view.hpp"

namespace judge::edits {
namespace {

using Kind = ExpressionNode::Kind;

constexpr std::size_t kMostTerms = 8;

bool is_term(const ExpressionView& view) {
  const bool is_whole = !view.parent() || !is_one_of(view.parent()->sign(), ". -> [") || view.is_in_index();
  const bool only_looks = view->kind == Kind::index || view->kind == Kind::member ||
                          is_one_of(view.callee(), "len strlen length size max min");
  return only_looks && is_whole && view.is_number() && view->span.size() <= 8 &&
         (!view.parent() || (*view.parent())->kind != Kind::call || !view.is_target());
}

/// Those of the same function, the nearest first.
Strings terms_near(const SyntaxTree& tree, const ExpressionView& place, std::vector<ExpressionView> terms) {
  const std::size_t token = place->span.first;
  const auto is_here = [&](std::size_t at) {
    return !tree.is_name(at) || tree.variable_at(at) == nullptr || tree.variable_at(at)->is_field ||
           tree.variable_at(at)->scope.holds(place->span);
  };
  std::ranges::stable_sort(terms, {}, [&](const ExpressionView& each) {
    return std::max(each->span.first, token) - std::min(each->span.first, token);
  });
  Strings texts;
  for (const ExpressionView& term : terms) {
    if (texts.size() == kMostTerms) break;
    if (!contains(texts, term.text()) &&
        std::ranges::all_of(std::views::iota(term->span.first, term->span.end), is_here))
      texts.push_back(term.text());
  }
  for (const std::string& name : tree.is_python() ? sequences_at(tree, token) : Strings())
    texts.push_back("len(" + name + ")");
  return texts;
}

/// A guard that compares two terms of the condition, or a term with zero.
void add_guards(EditList& edits, const ExpressionView& condition, const Strings& terms) {
  const std::string both = edits.tree().is_python() ? " and " : " && ";
  if (condition.is_binary("|| or")) return;
  for (const std::string& term : terms) {
    edits.add(Fault::condition, 4.6, condition.statement(),
              {edits.before(condition->span, fmt::format("{} != 0{}", term, both))});
    for (const Variable* const index : numbers_at(edits.tree(), condition->span.first, true)) {
      if (has_text(condition.text(), "[" + index->name) && !has_text(term, "["))
        edits.add(Fault::condition, 3.4, condition.statement(),
                  {edits.before(condition->span, fmt::format("{} < {}{}", index->name, term, both))});
    }
  }
}

void change_callee(EditList& edits, const ExpressionView& call) {
  const SyntaxTree& tree = edits.tree();
  if (call.part(0)->kind != Kind::name) return;
  const bool is_own = std::ranges::any_of(tree.functions, [&](const syntax::FunctionNode& each) {
    return tree.text(each.name) == call.callee();
  });
  for (const syntax::FunctionNode& other : tree.functions) {
    const bool is_misspelt = tree.text(other.name).substr(0, 3) == call.callee().substr(0, 3);
    if ((is_own || is_misspelt) && other.parameters.size() + 1 == call->parts.size() &&
        tree.text(other.name) != "main")
      edits.add(Fault::callee, 2.4, call.statement(),
                {edits.replace(call.part(0)->span, std::string(tree.text(other.name)))});
  }
  std::vector<Splice> bare;
  for (std::size_t index = 1; index < call->parts.size() && !tree.is_python(); ++index) {
    const ExpressionView argument = call.part(index);
    if (argument->kind == Kind::prefix && is_one_of(argument.sign(), "* &") && is_own)
      bare.push_back(edits.replace(argument->sign, ""));
  }
  edits.add(Fault::address, 2.2, call.statement(), bare);
}

}  // namespace

void add_term_edits(EditList& edits) {
  const SyntaxTree& tree = edits.tree();
  const std::vector<ExpressionView> all = expressions_of(tree);
  std::vector<ExpressionView> terms;
  std::ranges::copy_if(all, std::back_inserter(terms), is_term);
  for (const ExpressionView& view : all) {
    if (view->kind == Kind::call) change_callee(edits, view);
    const bool is_condition = !view.parent() && view->role == Clause::Role::condition;
    const bool is_operand = (view->kind == Kind::name || view->kind == Kind::number || is_term(view)) &&
                            view.is_whole_operand() && view->role != Clause::Role::size;
    if (!is_condition && !is_operand) continue;
    const Strings near = terms_near(tree, view, terms);
    if (is_condition) add_guards(edits, view, near);
    for (const std::string& term : is_operand ? near : Strings())
      edits.add(Fault::variable, view->kind == Kind::number ? 3.5 : 3.7, view.statement(),
                {edits.replace(view->span, term)});
  }
}

}  // namespace judge::edits
