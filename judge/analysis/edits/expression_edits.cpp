// Edits of operators, conditions and the shape of an expression.

#include <array>

#include "edits/expression_view.hpp"

namespace judge::edits {
namespace {

struct OperatorChange {
  std::string_view from;
  /// Any of these.
  std::string_view to;
  Fault fault;
  double cost;
};

constexpr auto kOperatorChanges = std::to_array<OperatorChange>({
    {"<", "<=", Fault::boundary, 1},
    {"<=", "<", Fault::boundary, 1},
    {">", ">=", Fault::boundary, 1},
    {">=", ">", Fault::boundary, 1},
    {"< <= > >= == !=", "< <= > >= == !=", Fault::comparison, 2},
    {"&& ||", "&& ||", Fault::logic, 1.5},
    {"and or", "and or", Fault::logic, 1.5},
    {"&", "&&", Fault::operation, 2},
    {"|", "||", Fault::operation, 2},
    {"+ -", "+ -", Fault::operation, 1.8},
    {"+ - * / // %", "+ - * / %", Fault::operation, 2.8},
    {"= += -= *= /=", "= += -= *=", Fault::operation, 2.6},
    {"++ --", "++ --", Fault::operation, 1.5},
});

class OperatorEditor : ExpressionEditor {
 public:
  using ExpressionEditor::ExpressionEditor;

  void add_all() {
    if (view_->kind == Kind::call) reorder_arguments();
    if (view_->kind == Kind::prefix || view_->kind == Kind::postfix || view_->kind == Kind::cast)
      change_unary();
    if (view_->kind == Kind::binary || view_->kind == Kind::assignment) change_binary();
    if (view_.is_binary("/ // * ^")) change_product();
    if (view_.is_comparison()) change_comparison();
    if (!view_.parent() && view_->role == Clause::Role::condition) change_condition();
  }

 private:
  void change_sign(Fault fault, double cost, std::string sign) {
    add(fault, cost, {edits_.replace(view_->sign, std::move(sign))});
  }
  void swap(Fault fault, double cost, ExpressionView one, ExpressionView other) {
    add(fault, cost, {edits_.replace(one->span, other.text()), edits_.replace(other->span, one.text())});
  }

  void replace_operator() {
    for (const OperatorChange& change : kOperatorChanges) {
      if (!is_one_of(view_.sign(), change.from)) continue;
      for (const std::string& sign : words(change.to)) {
        if (sign != "%" || !view_.is_real()) change_sign(change.fault, change.cost, sign);
      }
    }
  }

  void change_unary() {
    const ExpressionView operand = view_.part(0);
    if (is_one_of(view_.sign(), "++ --")) {
      replace_operator();
      if (!view_.parent()) return;
      const std::string sign(view_.sign());
      rewrite(Fault::operation, 2.2, operand.text() + " " + sign.front() + " 1");
      rewrite(Fault::operation, 2.5,
              view_->kind == Kind::prefix ? operand.text() + sign : sign + operand.text());
    }
    const bool is_pointer = is_one_of(view_.sign(), "* &");
    if (is_pointer && (!view_.parent() || (*view_.parent())->kind != Kind::call)) return;
    rewrite(is_pointer ? Fault::address : Fault::formula, view_.sign() == "&" ? 4 : 2.2, operand.text());
  }

  void change_assignment(ExpressionView left, ExpressionView right) {
    if (view_.sign() == "=" && view_.is_tested()) change_sign(Fault::assignment_in_condition, 0.5, "==");
    if (left.is_number()) replace_operator();
    if (right.variable() != nullptr && view_.sign() == "=") swap(Fault::order, 2.8, left, right);
  }

  void compare_objects(ExpressionView left, ExpressionView right) {
    if (tree_.grammar == Grammar::java && view_.is_binary("== !=") &&
        (!left.is_number() || !right.is_number()))
      rewrite(Fault::same_text, 1,
              fmt::format("{}{}.equals({})", view_.sign() == "==" ? "" : "!", left.text(), right.text()));
  }

  void change_binary() {
    const ExpressionView left = view_.part(0);
    const ExpressionView right = view_.part(1);
    if (view_->kind == Kind::assignment) {
      change_assignment(left, right);
      return;
    }
    if (view_.is_binary(">>") && left.is_binary(">>")) swap(Fault::order, 2, left.part(1), right);
    if (view_.is_binary("<< >>")) return;
    compare_objects(left, right);
    // Which of two strings comes first in the alphabet would decide only by chance.
    if (view_.is_binary("== !=") && (left.is_string() || right.is_string())) {
      if (left.text() != "__name__") change_sign(Fault::comparison, 2, view_.sign() == "==" ? "!=" : "==");
      if (left.text() == "__name__") add(Fault::constant, 0.5, {edits_.replace(right->span, "\"__main__\"")});
      return;
    }
    replace_operator();
    if (view_.is_binary("==") && !view_.parent() && view_->role == Clause::Role::action)
      change_sign(Fault::operation, 1, "=");
    if (view_.is_comparison()) return;
    if (view_.is_binary("- / // % && and")) swap(Fault::order, 2.4, left, right);
    const bool is_one = right.text() == "1";
    const Fault fault = view_.is_logical() ? Fault::condition : Fault::formula;
    add(is_one ? Fault::off_by_one : fault, is_one ? 1.3 : 2.7,
        {{tree_.end_offset(left->span), tree_.end_offset(right->span), "", view_->span}});
    rewrite(fault, 2.9, right.text());
    add_brackets(left, right);
  }

  void add_brackets(ExpressionView left, ExpressionView right) {
    const auto bracket = [&](std::size_t first, std::size_t end) {
      add(Fault::brackets, 2.5, {edits_.before({first, end}, "("), edits_.after({first, end}, ")")});
    };
    if (right->kind == Kind::binary) bracket(left->span.first, right.part(0)->span.end);
    if (left->kind == Kind::binary && (left.sign() != view_.sign() || view_.is_binary("- /")))
      bracket(left.part(1)->span.first, right->span.end);
  }

  void change_product() {
    const ExpressionView left = view_.part(0);
    if (tree_.is_python()) {
      if (view_.is_binary("/")) change_sign(Fault::type, 1.2, "//");
      if (view_.is_binary("//")) change_sign(Fault::integer_division, 1.2, "/");
      if (view_.is_binary("^")) change_sign(Fault::operation, 1, "**");
    } else if (view_.is_binary("^")) {
      square_all();
    } else if (!view_.is_real()) {
      const bool divides = view_.is_binary("/");
      if (divides && view_.is_in_index()) return;
      add(divides ? Fault::integer_division : Fault::overflow, divides ? 1.2 : 2.4,
          {edits_.before(left->span, fmt::format("({})", divides ? "double" : widest_integer(tree_)))});
    }
  }

  /// In C, ^ binds loosely, so each `x ^ 2` of the statement is found by its tokens.
  void square_all() {
    std::vector<Splice> splices;
    for (const ExpressionView& each : expressions_of(tree_)) {
      const std::size_t end = each->span.end;
      if (each->statement == view_->statement && each->kind != Kind::binary && tree_.text(end) == "^" &&
          tree_.text(end + 1) == "2")
        splices.push_back(edits_.replace({end, end + 2}, " * " + each.text()));
    }
    add(Fault::operation, 1, splices);
  }

  void change_comparison() {
    const ExpressionView left = view_.part(0).unbracketed();
    const ExpressionView right = view_.part(1).unbracketed();
    if (view_.part(0).is_comparison() && !tree_.is_python())
      add(Fault::logic, 1, {edits_.after(left->span, " && " + left.part(1).text())});
    if (left.is_binary("/ //") && right.is_binary("/ //")) {
      rewrite(Fault::formula, 2,
              fmt::format("{} * {} {} {} * {}", left.part(0).text(), right.part(1).text(), view_.sign(),
                          right.part(0).text(), left.part(1).text()));
    }
  }

  void change_condition() {
    std::vector<Splice> flipped;
    for (std::size_t at = view_->span.first; at < view_->span.end; ++at) {
      if (is_one_of(tree_.text(at), "&& ||"))
        flipped.push_back(edits_.replace(at, tree_.text(at) == "&&" ? "||" : "&&"));
    }
    add(Fault::logic, 1.7, flipped);
    if (!view_.is_comparison())
      rewrite(Fault::condition, 3, (tree_.is_python() ? "not (" : "!(") + view_.text() + ")");
    add_guards();
  }

  /// As in `i < n && a[i] < x`.
  void add_guards() {
    const std::string both = tree_.is_python() ? " and " : " && ";
    const auto guard = [&](double cost, const std::string& test) {
      if (view_.is_binary("|| or")) {
        rewrite(Fault::condition, cost, test + both + "(" + view_.text() + ")");
        return;
      }
      add(Fault::condition, cost, {edits_.before(view_->span, test + both)});
    };
    const std::vector<const Variable*> numbers = numbers_at(tree_, view_->span.first, true);
    for (const Variable* const tested : numbers) {
      const bool is_index = has_text(view_.text(), "[" + tested->name + "]") ||
                            has_text(view_.text(), "+" + tested->name + ")");
      const double cost = is_index ? 3 : 5;
      for (const char* test : {" > 0", " >= 0", " == 0", " != 0"}) guard(cost, tested->name + test);
      for (const Variable* const limit : numbers) {
        if (limit == tested) continue;
        guard(cost + 0.3, tested->name + " < " + limit->name);
        guard(cost + 0.5, tested->name + " <= " + limit->name);
        if (limit < tested) guard(5.5, tested->name + " != " + limit->name);
      }
    }
  }

  void reorder_arguments() {
    constexpr std::size_t kMostReordered = 8;
    const std::size_t count = view_->parts.size();
    const std::size_t first = count > 1 && view_.part(1).is_string() ? 2 : 1;
    for (std::size_t one = first; one < count && count <= kMostReordered; ++one) {
      for (std::size_t other = one + 1; other < count; ++other) {
        swap(Fault::order, 2, view_.part(one), view_.part(other));
        if (other == one + 1) continue;
        rotate(one, other, 1);
        rotate(one, other, other - one);
      }
    }
  }

  void rotate(std::size_t first, std::size_t last, std::size_t by) {
    std::vector<Splice> splices;
    for (std::size_t at = first; at <= last; ++at)
      splices.push_back(edits_.replace(view_.part(at)->span,
                                       view_.part(first + (at - first + by) % (last - first + 1)).text()));
    add(Fault::order, 2.7, splices);
  }
};

}  // namespace

void add_expression_edits(EditList& edits) {
  for (const ExpressionView& view : expressions_of(edits.tree())) OperatorEditor(edits, view).add_all();
}

}  // namespace judge::edits
