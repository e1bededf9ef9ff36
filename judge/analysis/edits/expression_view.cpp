#include "edits/expression_view.hpp"

namespace judge::edits {

std::optional<ExpressionView> ExpressionView::parent() const {
  if (self_->parent == kNone) return std::nullopt;
  return ExpressionView(*tree_, tree_->expressions[self_->parent]);
}

ExpressionView ExpressionView::unbracketed() const {
  return self_->kind == Kind::group && sign() == "(" && self_->parts.size() == 1 ? part(0).unbracketed()
                                                                                 : *this;
}

const Variable* ExpressionView::variable() const {
  if (self_->kind == Kind::name || self_->kind == Kind::member)
    return tree_->variable_at(self_->span.end - 1);
  return depth() > 0 ? part(0).variable() : nullptr;
}

std::size_t ExpressionView::depth() const {
  const bool goes_in = self_->kind == Kind::index || (self_->kind == Kind::prefix && sign() == "*");
  return goes_in ? part(0).depth() + 1 : 0;
}

bool ExpressionView::is_number() const {
  if (tree_->grammar == Grammar::java && (tree_->text(self_->span.first - 1) == "new" ||
                                          is_one_of(tree_->text(self_->span.first), "System String null") ||
                                          is_one_of(callee(), "next nextLine equals toString substring")))
    return false;
  if (const Variable* const named = variable()) return named->is_numeric() && named->depth <= depth();
  switch (self_->kind) {
    case Kind::name:
      return !is_one_of(text(), "cin cout endl NULL nullptr None stdin stdout EOF true false True False");
    case Kind::literal:
      return !is_string();
    case Kind::group:
      return sign() == "(" && self_->parts.size() == 1 && part(0).is_number();
    case Kind::call:
      return !is_one_of(callee(),
                        "scanf printf print input range split map list malloc calloc setw setprecision");
    case Kind::prefix:
      return !is_one_of(sign(), "& ! not");
    case Kind::binary:
      return is_binary("+ - * / // % **") && part(0).is_number();
    case Kind::cast:
      return tree_->text(tree_->closers[self_->sign] - 1) != "*";
    default:
      return self_->kind != Kind::assignment;
  }
}

bool ExpressionView::is_real() const {
  for (std::size_t at = self_->span.first; at < self_->span.end && !tree_->is_python(); ++at) {
    const std::string_view word = tree_->text(at);
    const Variable* const named = tree_->is_name(at) ? tree_->variable_at(at) : nullptr;
    if ((named != nullptr && named->is_real()) ||
        (tree_->tokens[at].kind == syntax::Token::Kind::number && has_text(word, ".")) ||
        is_one_of(word, "float double sqrt pow fabs"))
      return true;
  }
  return false;
}

bool ExpressionView::is_target() const {
  const std::optional<ExpressionView> outer = parent();
  if (!outer) return false;
  const bool is_first = outer->part(0).self_ == self_;
  if (outer->is_binary(">>") || ((*outer)->kind == Kind::prefix && outer->sign() == "&")) return true;
  return is_first && ((*outer)->kind == Kind::assignment || (*outer)->kind == Kind::call ||
                      is_one_of(outer->sign(), "++ --"));
}

bool ExpressionView::is_whole_operand() const {
  if (!is_number() || is_target()) return false;
  const std::optional<ExpressionView> outer = parent();
  if (!outer) return self_->role == Clause::Role::value || self_->role == Clause::Role::size;
  if ((*outer)->kind == Kind::index) return outer->part(0).self_ != self_;
  if ((*outer)->kind == Kind::group) return outer->parent() && outer->parent()->is_binary("* / // %");
  return outer->is_comparison() || outer->is_binary("<<") || (*outer)->kind == Kind::assignment ||
         (*outer)->kind == Kind::call;
}

bool ExpressionView::is_in_index() const {
  const std::optional<ExpressionView> outer = parent();
  if (!outer) return self_->role == Clause::Role::size;
  return ((*outer)->kind == Kind::index && outer->part(0).self_ != self_) || outer->is_binary("%") ||
         outer->is_in_index();
}

bool ExpressionView::is_tested() const {
  const std::optional<ExpressionView> outer = parent();
  if (!outer) return self_->role == Clause::Role::condition;
  return outer->is_logical() || ((*outer)->kind == Kind::group && outer->is_tested());
}

std::vector<ExpressionView> expressions_of(const SyntaxTree& tree) {
  std::vector<ExpressionView> all;
  all.reserve(tree.expressions.size());
  for (const ExpressionNode& expression : tree.expressions) all.emplace_back(tree, expression);
  return all;
}

Strings sequences_at(const SyntaxTree& tree, std::size_t token) {
  Strings names;
  for (const Variable* const each : numbers_at(tree, token, false)) {
    for (std::size_t at = each->scope.first; at < each->scope.end && !contains(names, each->name); ++at) {
      if (tree.text(at) == each->name &&
          (is_one_of(tree.text(at + 1), "[ .") || tree.text(at - 1) == "in" ||
           (tree.text(at - 1) == "(" && is_one_of(tree.text(at - 2), "len enumerate list tuple sorted"))))
        names.push_back(each->name);
    }
  }
  return names;
}

std::vector<const Variable*> numbers_at(const SyntaxTree& tree, std::size_t token, bool whole_only) {
  constexpr std::size_t kNearest = 12;
  std::vector<const Variable*> numbers = tree.variables_at(token);
  std::erase_if(numbers, [&](const Variable* each) {
    return each->depth > 0 || !each->is_numeric() || (whole_only && each->is_real());
  });
  numbers.resize(std::min(numbers.size(), kNearest));
  return numbers;
}

}  // namespace judge::edits
