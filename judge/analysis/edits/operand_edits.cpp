// Edits of constants and variables, and small terms added to a value.

#include <climits>

#include "edits/expression_view.hpp"

namespace judge::edits {
namespace {

class OperandEditor {
 public:
  OperandEditor(EditList& edits, ExpressionView view) : edits_(edits), tree_(edits.tree()), view_(view) {}

  void add_all() {
    if (is_exit_status()) return;
    if (view_->kind == Kind::number || (view_->kind == Kind::literal && !view_.is_string()))
      change_constant();
    if (view_->kind == Kind::name || view_->kind == Kind::member) change_name();
    if (view_.is_whole_operand()) adjust();
    if (view_->kind == Kind::call && tree_.is_python()) change_conversion();
  }

 private:
  using Kind = ExpressionNode::Kind;

  void rewrite(Fault fault, double cost, std::string text) {
    edits_.add(fault, cost + (view_->role == Clause::Role::size ? 2 : 0), view_.statement(),
               {edits_.replace(view_->span, std::move(text))});
  }
  void extend(Fault fault, double cost, std::string text) {
    edits_.add(view_->role == Clause::Role::size ? Fault::array_size : fault, cost, view_.statement(),
               {edits_.after(view_->span, std::move(text))});
  }
  std::vector<const Variable*> numbers() const {
    if (view_.statement().kind == StatementNode::Kind::label) return {};
    return numbers_at(tree_, view_->span.first, view_.is_in_index());
  }

  std::string absolute() const {
    if (tree_.grammar == Grammar::java) return "Math.abs";
    return view_.is_real() ? "fabs" : "abs";
  }

  bool is_exit_status() const {
    const StatementNode* outer = &view_.statement();
    if (outer->kind != StatementNode::Kind::jump || tree_.is_python()) return false;
    while (outer->parent != kNone) outer = &tree_.statements[outer->parent];
    const std::size_t brace = outer->span.first;
    return view_.text() == "0" && (tree_.text(brace - 3) == "main" || tree_.text(brace - 4) == "main");
  }

  /// The changes that seldom mend anything, but show whether tests reach a limit.
  void shrink_number(const std::string& text) {
    const std::string digits = text.substr(0, text.find_first_of("uUlL"));
    const std::string suffix = text.substr(digits.size());
    const std::optional<long long> number = parse_number<long long>(digits);
    if (!number || *number == LLONG_MAX) return;
    if (*number >= 10) rewrite(Fault::constant, kRarest, std::to_string(*number / 2) + suffix);
    if (!suffix.empty()) rewrite(Fault::type, kRarest, digits);
    if (suffix.empty() && *number < INT_MAX && view_->role != Clause::Role::size) return;
    if (*number > 0) rewrite(Fault::constant, kRarest, std::to_string(*number - 1) + suffix);
    if (view_->role != Clause::Role::size)
      rewrite(Fault::constant, kRarest, std::to_string(*number + 1) + suffix);
  }

  void change_constant() {
    const std::string text = view_.text();
    shrink_number(text);
    if (view_->role == Clause::Role::size) return;
    if (const std::optional<int> number = parse_number<int>(text); number && *number < INT_MAX) {
      for (const int other : {*number + 1, *number - 1}) {
        if (other >= 0 || view_.is_whole_operand())
          rewrite(Fault::constant, other >= 0 ? 1.4 : 2.4, std::to_string(other));
      }
      for (const char* other : {"0", "1", "2", "10"}) rewrite(Fault::constant, 3, other);
      if (view_.parent() && view_.parent()->is_binary("/") && !tree_.is_python() && !view_.is_in_index())
        rewrite(Fault::integer_division, 1, text + ".0");
    } else if (view_->kind == Kind::literal) {
      for (const char* other :
           {"' '", "'\\n'", "'\\0'", "'0'", "'a'", "'z'", "'A'", "'Z'", "'+'", "'-'", "'*'", "'/'", "'%'"})
        rewrite(Fault::constant, 3, other);
    }
    for (const Variable* const other : numbers()) {
      rewrite(Fault::constant, 2.5, other->name);
      if (!view_.is_whole_operand()) continue;
      rewrite(Fault::constant, 3.4, other->name + " + 1");
      rewrite(Fault::constant, 3.4, other->name + " - 1");
    }
  }

  /// Those that could stand in the variable's place.
  std::vector<const Variable*> others_like(const Variable& variable) const {
    if (!variable.is_field && variable.depth == 0 && variable.is_numeric()) return numbers();
    std::vector<const Variable*> others = tree_.variables_at(view_->span.first);
    if (variable.is_field) {
      others.clear();
      for (const Variable& each : tree_.variables) {
        if (each.is_field && each.scope.end == variable.scope.end) others.push_back(&each);
      }
    }
    std::erase_if(others, [&](const Variable* each) {
      return each->depth != variable.depth || each->type != variable.type;
    });
    return others;
  }

  void change_name() {
    const std::size_t token = view_->span.end - 1;
    const Variable* const variable = view_.variable();
    if (variable == nullptr) {
      change_fixed_name(token);
      return;
    }
    for (const Variable* const other : others_like(*variable)) {
      const double cost = other->type == variable->type ? 2.5 : 3.2;
      edits_.add(Fault::variable, cost, view_.statement(), {edits_.replace(token, other->name)});
      if (other != variable) rename_throughout(token, other->name);
    }
    if (!view_.is_number() || view_.is_target()) return;
    for (const char* constant : {"0", "1"}) rewrite(Fault::variable, 3.2, constant);
    rewrite(Fault::formula, 3.3, view_.text() + " * " + view_.text());
    if (view_.is_whole_operand() || !view_.parent() || !view_.parent()->is_binary("* / // %")) return;
    for (const char* term : {" + 1)", " - 1)"}) rewrite(Fault::off_by_one, 3, "(" + view_.text() + term);
  }

  void change_fixed_name(std::size_t token) {
    const Fault fault = view_.is_target() ? Fault::operation : Fault::constant;
    for (const char* pair :
         {"true false", "True False", "min max", "floor ceil", "toupper tolower", "upper lower",
          "print println", "next nextLine", "nextInt nextLong nextDouble", "toUpperCase toLowerCase"}) {
      if (!is_one_of(tree_.text(token), pair) ||
          (tree_.is_python() && is_one_of(tree_.text(token), "print next")))
        continue;
      for (const std::string& other : words(pair))
        edits_.add(other.starts_with("print") ? Fault::spacing : fault, 2, view_.statement(),
                   {edits_.replace(token, other)});
    }
    if (tree_.text(token) == "abs" && view_->kind == Kind::name && !tree_.is_python())
      rewrite(Fault::type, 2, "fabs");
    if (!view_.parent() && view_->role == Clause::Role::action) extend(Fault::missing_statement, 1, "()");
    // A misspelt name is found only when its line runs.
    if (!tree_.is_python() || view_->kind != Kind::name || view_.is_target()) return;
    for (const Variable* const other : numbers()) rewrite(Fault::variable, 2.5, other->name);
  }

  /// In the whole of a simple statement or of a header, from the name's first use there.
  void rename_throughout(std::size_t token, const std::string& other) {
    const std::string name(tree_.text(token));
    const StatementNode& statement = view_.statement();
    std::vector<Splice> renamed;
    std::vector<Splice> swapped;
    for (const Clause& clause : statement.clauses) {
      for (std::size_t at = clause.span.first; at < clause.span.end; ++at) {
        if (tree_.text(at) == name && at < token) return;
        if (tree_.text(at) == name) renamed.push_back(edits_.replace(at, other));
        if (tree_.text(at) == other) swapped.push_back(edits_.replace(at, name));
      }
    }
    if (renamed.size() > 1) edits_.add(Fault::variable, 2.9, statement, renamed);
    if (swapped.empty()) return;
    append(swapped, renamed);
    edits_.add(Fault::order, 3.1, statement, swapped);
  }

  void adjust() {
    if (view_->kind == Kind::number) return;
    const bool is_bound = view_->role != Clause::Role::action || view_.is_in_index();
    extend(Fault::off_by_one, is_bound ? 1.8 : 2.1, " + 1");
    if (view_->role == Clause::Role::size) return;
    extend(Fault::off_by_one, is_bound ? 1.8 : 2.1, " - 1");
    const std::string whole = view_->kind == Kind::binary ? "(" + view_.text() + ")" : view_.text();
    if (!view_.is_in_index()) rewrite(Fault::formula, 3.2, "-" + whole);
    if (view_.is_binary("-")) rewrite(Fault::formula, 3.4, absolute() + whole);
    for (const char* term : {" / 2", " * 2"}) rewrite(Fault::formula, 4.2, whole + term);
    for (const Variable* const other : numbers()) {
      for (const char* sign : {" + ", " - "}) extend(Fault::formula, 4.4, sign + other->name);
      rewrite(Fault::formula, 5, whole + " * " + other->name);
      if (!other->is_real() && !view_.is_real()) rewrite(Fault::formula, 4.8, whole + " % " + other->name);
    }
  }

  void change_conversion() {
    if (view_.callee() == "input") {
      for (const std::string type : {"int(", "float("})
        rewrite(Fault::text_or_number, 1.2, type + view_.text() + ")");
    }
    if (is_one_of(view_.callee(), "int float round")) {
      for (const char* type : {"int", "float", "round"})
        edits_.add(Fault::type, 1.6, view_.statement(), {edits_.replace(view_.part(0)->span, type)});
    }
    if (view_.callee() == "split")
      rewrite(Fault::text_or_number, 1.6, "list(map(int, " + view_.text() + "))");
  }

  EditList& edits_;
  const SyntaxTree& tree_;
  ExpressionView view_;
};

}  // namespace

void add_operand_edits(EditList& edits) {
  for (const ExpressionView& view : expressions_of(edits.tree())) OperandEditor(edits, view).add_all();
}

}  // namespace judge::edits
