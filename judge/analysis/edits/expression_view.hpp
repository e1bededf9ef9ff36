#pragma once

#include "edits/edit.hpp"

namespace judge::edits {

/// One expression, with what the edits need to know of it and of its place.
class ExpressionView {
 public:
  using Kind = ExpressionNode::Kind;

  ExpressionView(const SyntaxTree& tree, const ExpressionNode& expression)
      : tree_(&tree), self_(&expression) {}

  const ExpressionNode* operator->() const { return self_; }
  std::string text() const { return tree_->text(self_->span); }
  /// Empty if it has no operator.
  std::string_view sign() const { return tree_->text(self_->sign); }
  std::string_view callee() const { return tree_->callee(*self_); }
  const StatementNode& statement() const { return tree_->statements[self_->statement]; }
  ExpressionView part(std::size_t index) const { return {*tree_, tree_->expressions[self_->parts[index]]}; }
  std::optional<ExpressionView> parent() const;
  /// What is within its round brackets, or else itself.
  ExpressionView unbracketed() const;

  /// Whether it is a binary operation with one of these signs.
  bool is_binary(std::string_view signs) const {
    return self_->kind == Kind::binary && is_one_of(sign(), signs);
  }
  bool is_comparison() const { return is_binary("== != < <= > >="); }
  bool is_logical() const { return is_binary("&& || and or"); }
  bool is_string() const {
    return self_->kind == Kind::literal && (tree_->is_python() || !text().ends_with('\''));
  }
  /// The variable that it is, or is an element or the target of; null if there is none.
  const Variable* variable() const;
  /// Whether it may be a number or a character, and is not the result of a comparison.
  bool is_number() const;
  /// Whether a real number occurs in it.
  bool is_real() const;
  /// Whether a value is stored in it, or it is the function of a call.
  bool is_target() const;
  /// Whether `+ 1` could follow it with no brackets, and would add to it alone.
  bool is_whole_operand() const;
  /// Whether it is, or is part of, an index.
  bool is_in_index() const;
  /// Whether it is a condition, or a part of one that && or || joins.
  bool is_tested() const;

 private:
  /// How many stars and indexes are applied to its variable.
  std::size_t depth() const;

  const SyntaxTree* tree_;
  const ExpressionNode* self_;
};

/// What adds the edits of one expression.
class ExpressionEditor {
 public:
  ExpressionEditor(EditList& edits, ExpressionView view) : edits_(edits), tree_(edits.tree()), view_(view) {}

 protected:
  using Kind = ExpressionNode::Kind;

  void add(Fault fault, double cost, std::vector<Splice> splices) {
    edits_.add(fault, cost, view_.statement(), std::move(splices));
  }
  void rewrite(Fault fault, double cost, std::string text) {
    add(fault, cost, {edits_.replace(view_->span, std::move(text))});
  }

  EditList& edits_;
  const SyntaxTree& tree_;
  ExpressionView view_;
};

std::vector<ExpressionView> expressions_of(const SyntaxTree& tree);

/// In Python, the variables at a token that their function indexes, measures or goes through.
Strings sequences_at(const SyntaxTree& tree, std::size_t token);

/// The few nearest variables at a token that hold one number each.
std::vector<const Variable*> numbers_at(const SyntaxTree& tree, std::size_t token, bool whole_only);

}  // namespace judge::edits
