// Edits of how Python's lists and tuples are made, changed, tested and gone through.

#include "edits/expression_view.hpp"

namespace judge::edits {
namespace {

constexpr std::string_view kInPlace = "append extend insert remove reverse sort clear";
constexpr std::string_view kMethods =
    "append extend insert remove reverse sort pop count index copy split strip lower upper";

class CollectionEditor : ExpressionEditor {
 public:
  using ExpressionEditor::ExpressionEditor;

  void add_all() {
    if (view_->kind == Kind::member || view_->kind == Kind::index) add_call();
    if (view_->kind == Kind::call) change_call();
    if (view_->kind == Kind::group) change_display();
    if (view_.is_binary("+") || view_.sign() == "+=") wrap_item();
    if (view_.is_comparison()) change_comparison();
    if (view_->kind == Kind::name) change_name();
    if (!view_.parent() && tree_.text(view_->span.first - 1) == "in") change_source_of_items();
  }

 private:
  std::string inside() const { return tree_.text(tree_.inside(view_->sign)); }

  void add_call() {
    if (view_->kind == Kind::member) {
      if (is_one_of(tree_.text(view_->span.end - 1), kMethods) &&
          !is_one_of(tree_.text(view_->span.end), "( ["))
        add(Fault::call, 0.6, {edits_.after(view_->span, "()")});
      return;
    }
    const std::string whole = view_.part(0).text();
    if (is_one_of(tree_.text(view_->sign - 1), kMethods) || is_one_of(whole, "len range"))
      rewrite(Fault::call, has_text(whole, ".") ? 0.6 : 1.5, whole + "(" + inside() + ")");
    if (!view_.is_target()) rewrite(Fault::item_or_list, 3.3, whole);
    if (!view_.is_target() && view_->parts.size() == 2) rewrite(Fault::position_or_value, 3.3, inside());
  }

  void change_call() {
    const std::string_view name = view_.callee();
    for (const auto& [pair, fault] : {std::pair("append extend", Fault::item_or_list),
                                      {"remove pop", Fault::position_or_value},
                                      {"list tuple", Fault::list_or_tuple}}) {
      for (const std::string& other : is_one_of(name, pair) ? words(pair) : Strings())
        add(fault, 2, {edits_.replace(view_->sign - 1, other)});
    }
    if (is_one_of(name, "sort sorted max min") && !has_text(inside(), "key"))
      add_argument(Fault::item_or_list, 2.8, "key=lambda item: item[1]");
    if (name == "append" && is_statement(view_)) add_removals();
    if (is_one_of(name, "sort sorted") && !has_text(inside(), "reverse"))
      add_argument(Fault::order, 2, "reverse=True");
    if (name == "range" && view_->parts.size() > 1) {
      const ExpressionView last = view_.part(std::min<std::size_t>(view_->parts.size() - 1, 2));
      add(Fault::loop_range, 2, {edits_.replace(last->span, "len(" + last.text() + ")")});
    }
    if (view_->parts.size() == 2 && view_.part(0)->kind == Kind::name && name != "print")
      rewrite(Fault::formula, 3.2, view_.part(1).text());
    if (view_.part(0).variable() != nullptr && view_->parts.size() == 2)
      rewrite(Fault::index, 1.5, view_.part(0).text() + "[" + inside() + "]");
    if (is_one_of(name, kInPlace) && view_.part(0)->kind == Kind::member) use_changed_list();
    if (is_one_of(name, "sorted reversed") && is_statement(view_) && view_->parts.size() > 1)
      add(Fault::dropped_result, 0.8, {edits_.before(view_->span, view_.part(1).text() + " = ")});
  }

  void add_argument(Fault fault, double cost, const std::string& argument) {
    add(fault, cost,
        {edits_.before(TokenRange::of(view_->span.end - 1), (inside().empty() ? "" : ", ") + argument)});
  }

  /// What is put into one list may have to leave another.
  void add_removals() {
    for (const std::string& other : sequences_at(tree_, view_->span.first))
      add(Fault::missing_statement, 3,
          {edits_.after(view_->span, fmt::format("; {}.remove({})", other, inside()))});
  }

  static bool is_statement(const ExpressionView& view) {
    return !view.parent() && view->role == Clause::Role::action;
  }

  /// As in `a = a.append(x)` and `return a.sort()`.
  void use_changed_list() {
    const std::string list = view_.part(0).part(0).text();
    const TokenRange statement = view_.statement().span;
    if (is_statement(view_)) return;
    if (view_.callee() == "reverse") rewrite(Fault::no_result, 0.7, list + "[::-1]");
    if (view_.callee() == "sort")
      rewrite(Fault::no_result, 0.7, "sorted(" + list + (inside().empty() ? "" : ", ") + inside() + ")");
    if (view_.callee() == "append") rewrite(Fault::no_result, 1.2, list + " + [" + inside() + "]");
    if (view_.statement().kind == StatementNode::Kind::simple && view_->span.end == statement.end)
      add(Fault::no_result, 0.8, {edits_.replace(statement, view_.text())});
    if (tree_.text(view_->span.first - 1) == "return")
      add(Fault::no_result, 0.9, {edits_.replace(statement, view_.text() + "; return " + list)});
  }

  void change_display() {
    const bool is_tuple =
        view_.sign() == "(" &&
        (view_->parts.empty() || tree_.find(tree_.inside(view_->sign), ",") != view_->span.end - 1);
    if (view_.sign() == "(" && !is_tuple && view_->parts.size() == 1)
      rewrite(Fault::item_or_list, 2.4, "(" + inside() + ",)");
    if (!is_tuple && view_.sign() != "[") return;
    const bool needs_comma = view_->parts.size() == 1 && !inside().ends_with(',');
    rewrite(Fault::list_or_tuple, 2.2,
            is_tuple ? "[" + inside() + "]" : fmt::format("({}{})", inside(), needs_comma ? "," : ""));
    if (view_->parts.size() != 1) return;
    rewrite(Fault::item_or_list, 2.6, view_.part(0).text());
    rewrite(Fault::constant, 2.6, is_tuple ? "()" : "[]");
  }

  void wrap_item() {
    for (const ExpressionView& operand : {view_.part(0), view_.part(1)}) {
      if (operand.is_target() || operand->kind == Kind::number || operand->kind == Kind::group) continue;
      add(Fault::item_or_list, 2, {edits_.replace(operand->span, "[" + operand.text() + "]")});
      add(Fault::item_or_list, 2.3, {edits_.replace(operand->span, "(" + operand.text() + ",)")});
    }
    if (view_.is_binary("+"))
      add(Fault::order, 2.8,
          {edits_.replace(view_.part(0)->span, view_.part(1).text()),
           edits_.replace(view_.part(1)->span, view_.part(0).text())});
  }

  void change_comparison() {
    const ExpressionView left = view_.part(0);
    const ExpressionView right = view_.part(1);
    // An empty list is not equal to an empty tuple.
    if (view_.is_binary("== !=") && is_one_of(right.text(), "() [] 0 None False"))
      rewrite(Fault::list_or_tuple, 1.8, fmt::format("len({}) {} 0", left.text(), view_.sign()));
    if (view_.is_binary("==")) add(Fault::comparison, 3.2, {edits_.replace(view_->sign, "in")});
    for (const ExpressionView& side : {left, right}) {
      if (side->kind != Kind::name && side->kind != Kind::index) continue;
      for (const char* type : {"int", "str"})
        add(Fault::text_or_number, 3.2,
            {edits_.replace(side->span, fmt::format("{}({})", type, side.text()))});
    }
    // Pairs are compared by one of their parts.
    for (const std::string part : {"[0]", "[1]"}) {
      std::vector<Splice> both;
      for (const ExpressionView& side : {left, right}) {
        if (side->kind != Kind::name && side->kind != Kind::index) continue;
        both.push_back(edits_.after(side->span, part));
        add(Fault::item_or_list, 3, {both.back()});
      }
      add(Fault::item_or_list, 2.8, both);
    }
  }

  void change_name() {
    for (const char* constant : {"True", "False", "None"}) {
      if (view_.variable() == nullptr && view_.text() == lowercase(constant))
        rewrite(Fault::constant, 0.6, constant);
    }
  }

  void change_source_of_items() {
    const std::size_t in = view_->span.first - 1;
    if (view_.statement().kind != StatementNode::Kind::loop || view_->role != Clause::Role::value) {
      const bool is_negated = tree_.text(in - 1) == "not";
      add(Fault::condition, 2,
          {is_negated ? edits_.replace({in - 1, in + 1}, "in") : edits_.replace(in, "not in")});
      return;
    }
    rewrite(Fault::loop_range, view_.callee() == "len" ? 0.6 : 2, "range(" + view_.text() + ")");
    rewrite(Fault::order, 3, "reversed(" + view_.text() + ")");
    if (view_.callee() == "range" && view_->parts.size() == 2 && view_.part(1).callee() == "len" &&
        view_.part(1)->parts.size() == 2)
      rewrite(Fault::loop_range, 2.4, view_.part(1).part(1).text());
    if (view_->kind != Kind::name) return;
    rewrite(Fault::loop_range, 2, "range(len(" + view_.text() + "))");
    rewrite(Fault::changing_list, 1.8, view_.text() + "[:]");
  }
};

}  // namespace

void add_collection_edits(EditList& edits) {
  for (const ExpressionView& view : expressions_of(edits.tree())) CollectionEditor(edits, view).add_all();
}

}  // namespace judge::edits
