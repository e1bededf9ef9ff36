// Edits that drop, move or add a statement.

#include "edits/expression_view.hpp"

namespace judge::edits {
namespace {

class StatementEditor {
 public:
  StatementEditor(EditList& edits, const StatementNode& statement)
      : edits_(edits), tree_(edits.tree()), statement_(statement), end_(tree_.is_python() ? "" : ";") {}

  void add_all() {
    if (statement_.parent == kNone || statement_.kind == Kind::label || statement_.kind == Kind::empty)
      return;
    if (statement_.is_plain()) {
      edits_.add(Fault::needless_statement, prints(statement_) ? 1.9 : 2.7, statement_, {removal()});
      if (is_in_block(statement_)) move();
    }
    if (statement_.kind == Kind::jump) change_jump();
    if (statement_.kind == Kind::simple) add_stops();
    if (statement_.kind == Kind::block || statement_.kind == Kind::jump) return;
    add_output();
    if (is_in_block(statement_)) add_assignments();
  }

 private:
  using Kind = StatementNode::Kind;

  const StatementNode& parent_of(const StatementNode& statement) const {
    return tree_.statements[statement.parent];
  }
  bool is_in_block(const StatementNode& statement) const { return tree_.sibling(statement, 0) != nullptr; }
  bool mentions(const StatementNode& statement, std::string_view names) const {
    for (std::size_t at = statement.span.first; at < statement.span.end; ++at) {
      if (is_one_of(tree_.text(at), names)) return true;
    }
    return false;
  }
  bool prints(const StatementNode& statement) const {
    return mentions(statement, "printf puts putchar cout print println");
  }
  bool reads(const StatementNode& statement) const { return mentions(statement, "scanf cin input getchar"); }

  /// The nearest statement of this kind that is around it; null if there is none.
  const StatementNode* enclosing(Kind kind) const {
    for (const StatementNode* each = &statement_; each->parent != kNone;) {
      each = &parent_of(*each);
      if (each->kind == kind) return each;
    }
    return nullptr;
  }

  Splice removal() const {
    if (!tree_.is_python()) return edits_.replace(statement_.span, is_in_block(statement_) ? "" : "{}");
    return edits_.replace(statement_.span, parent_of(statement_).children.size() > 1 ? "" : "pass");
  }

  /// Puts `code` on the line of a statement, before or after it. Python allows that only beside a simple one.
  std::vector<Splice> insertion(const StatementNode& beside, bool is_before, const std::string& code) const {
    if (tree_.is_python() && !beside.is_plain()) {
      const StatementNode* const next = tree_.sibling(beside, is_before ? -1 : 1);
      return next != nullptr && next->is_plain() ? insertion(*next, !is_before, code) : std::vector<Splice>();
    }
    const std::string joint = tree_.is_python() ? "; " : " ";
    std::vector splices{is_before ? edits_.before(beside.span, code + joint)
                                  : edits_.after(beside.span, joint + code)};
    if (!is_in_block(beside)) {
      splices.insert(splices.begin(), edits_.before(beside.span, "{ "));
      splices.push_back(edits_.after(beside.span, " }"));
    }
    return splices;
  }

  void insert(Fault fault, double cost, bool is_before, const std::string& code) {
    edits_.add(fault, cost, statement_, insertion(statement_, is_before, code + end_));
  }

  void move_beside(const StatementNode& place, bool is_before, double cost) {
    std::vector<Splice> splices = insertion(place, is_before, tree_.text(statement_.span));
    if (splices.empty() || !is_in_block(place)) return;
    splices.push_back(removal());
    edits_.add(Fault::misplaced_statement, cost, parent_of(statement_), splices);
  }

  void move() {
    for (const int step : {-1, 1, -2, 2, -3, 3}) {
      const StatementNode* const other = tree_.sibling(statement_, step);
      if (other == nullptr) continue;
      if (step == 1 && other->is_plain()) {
        edits_.add(Fault::misplaced_statement, 2.6, statement_,
                   {edits_.replace(statement_.span, tree_.text(other->span)),
                    edits_.replace(other->span, tree_.text(statement_.span))});
      }
      if (std::abs(step) > 1 || !other->is_plain()) move_beside(*other, step < 0, 2.6 + 0.3 * std::abs(step));
      if (other->kind != Kind::loop || other->children.empty()) continue;
      const std::vector<std::size_t>& body = tree_.statements[other->children.front()].children;
      if (!body.empty()) move_beside(tree_.statements[step > 0 ? body.front() : body.back()], step > 0, 2.7);
    }
    for (const Kind kind : {Kind::loop, Kind::branch}) {
      const StatementNode* const outer = enclosing(kind);
      if (outer == nullptr) continue;
      for (const bool is_before : {true, false}) move_beside(*outer, is_before, 3.1);
    }
  }

  void change_jump() {
    const std::size_t word = statement_.span.first;
    if (is_one_of(tree_.text(word), "break continue") && enclosing(Kind::loop) != nullptr)
      edits_.add(Fault::operation, kRarest, statement_,
                 {edits_.replace(word, tree_.text(word) == "break" ? "continue" : "break")});
  }

  void add_stops() {
    const StatementNode* const next = tree_.sibling(statement_, 1);
    if (next != nullptr && next->kind == Kind::label && !tree_.is_python())
      insert(Fault::missing_stop, 1.5, false, "break");
    if (next != nullptr) return;
    if (enclosing(Kind::loop) != nullptr && enclosing(Kind::branch) != nullptr)
      insert(Fault::missing_stop, 2.6, false, "break");
    if (prints(statement_) && !tree_.is_python())
      insert(Fault::missing_stop, 2.8, false, tree_.grammar == Grammar::java ? "return" : "return 0");
    const TokenRange span = statement_.span;
    if (!prints(statement_) && tree_.text(span.first + 1) == "(" && !reads(statement_))
      edits_.add(Fault::missing_statement, 2.2, statement_, {edits_.before(span, "return ")});
  }

  void add_output() {
    if (!prints(statement_) || (statement_.kind == Kind::simple && !tree_.is_python())) return;
    const std::string in_c = mentions(statement_, "cout") ? R"(cout << "\n")" : R"(printf("\n"))";
    if (tree_.grammar == Grammar::java) {
      insert(Fault::spacing, 2, false, "System.out.println()");
      return;
    }
    insert(Fault::spacing, 2, false, tree_.is_python() ? "print()" : in_c);
    if (statement_.kind == Kind::branch && statement_.children.size() == 1 && mentions(statement_, "printf"))
      edits_.add(Fault::spacing, 2.5, statement_, {edits_.after(statement_.span, R"( else printf(" ");)")});
  }

  void add_assignments() {
    if (statement_.kind == Kind::declaration) return;
    const bool is_loop = statement_.kind == Kind::loop;
    const bool is_last = tree_.sibling(statement_, 1) == nullptr;
    const std::vector<const Variable*> numbers = numbers_at(tree_, statement_.span.first, false);
    for (const Variable* const variable : numbers) {
      const std::string& name = variable->name;
      const bool is_used = mentions(statement_, name);
      if (is_loop && is_used) {
        insert(Fault::missing_reset, 2.2, true, name + " = 0");
        insert(Fault::missing_reset, 2.9, true, name + " = 1");
        add_terminators(name);
      }
      if (is_last && enclosing(Kind::loop) != nullptr) {
        insert(Fault::missing_statement, 3.3, false, name + (tree_.is_python() ? " += 1" : "++"));
        insert(Fault::missing_statement, 3.8, false, name + (tree_.is_python() ? " -= 1" : "--"));
        insert(Fault::missing_reset, 3.6, false, name + " = 0");
      }
      for (const Variable* const other : numbers) add_pair(*variable, *other, is_loop && is_used, is_last);
    }
  }

  void add_pair(const Variable& variable, const Variable& other, bool is_used_in_loop, bool is_last) {
    if (&variable == &other) return;
    if (is_used_in_loop) {
      insert(Fault::missing_statement, 4.5, true, variable.name + " = " + other.name);
      if (!variable.is_real() && !other.is_real())
        insert(Fault::missing_statement, 4.6, true, variable.name + " %= " + other.name);
    }
    if (is_last && enclosing(Kind::loop) != nullptr)
      insert(Fault::missing_statement, 5.2, false, variable.name + " = " + other.name);
  }

  void add_terminators(const std::string& index) {
    for (const Variable* const text : tree_.variables_at(statement_.span.first)) {
      if (text->type == "char" && text->depth == 1 && mentions(statement_, text->name))
        insert(Fault::terminator, 1.8, false, text->name + "[" + index + "] = '\\0'");
    }
  }

  EditList& edits_;
  const SyntaxTree& tree_;
  const StatementNode& statement_;
  std::string end_;
};

}  // namespace

void add_statement_edits(EditList& edits) {
  for (const StatementNode& statement : edits.tree().statements) StatementEditor(edits, statement).add_all();
}

}  // namespace judge::edits
