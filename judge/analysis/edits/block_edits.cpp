// Edits of which statements a branch or a loop controls.

#include "edits/edit.hpp"

namespace judge::edits {
namespace {

class BlockEditor {
 public:
  BlockEditor(EditList& edits, const StatementNode& statement)
      : edits_(edits),
        tree_(edits.tree()),
        statement_(statement),
        body_(tree_.statements[statement.children.back()]) {}

  void add_all() {
    change_keyword();
    if (tree_.is_python()) {
      change_indentation();
      return;
    }
    if (word() == "do") return;
    if (body_.kind == Kind::empty) {
      // The next statement may follow an enclosing header, as when nested loops each have a semicolon.
      const StatementNode& outer = tree_.statements[statement_.parent];
      add(Fault::semicolon, 0.5, {edits_.replace(body_.span, "")}, outer.span);
    } else {
      move_brace();
    }
  }

 private:
  using Kind = StatementNode::Kind;

  std::string_view word() const { return tree_.text(statement_.span.first); }

  void add(Fault fault, double cost, std::vector<Splice> splices, TokenRange extent) {
    for (Splice& splice : splices) splice.extent = extent;
    edits_.add(fault, cost, statement_, std::move(splices));
  }

  void change_keyword() {
    const std::size_t first = statement_.span.first;
    const StatementNode* const last = tree_.sibling(statement_, -1);
    if (word() == "if" && last != nullptr && last->kind == Kind::branch &&
        tree_.text(last->span.first) != "else" && !ends_in_else(*last))
      add(Fault::missing_else, 1.8, {edits_.replace(first, tree_.is_python() ? "elif" : "else if")},
          {last->span.first, statement_.span.end});
    if (word() == "elif") add(Fault::condition, 3, {edits_.replace(first, "if")}, statement_.span);
    if (word() == "if" && tree_.text(first - 1) == "else" && !tree_.is_python()) {
      const std::size_t outer = tree_.statements[statement_.parent].parent;
      add(Fault::condition, 3.2, {edits_.replace({first - 1, first + 1}, "if")},
          tree_.statements[outer].span);
    }
    if (word() == "while" && body_.kind == Kind::block && !tree_.is_python())
      add(Fault::first_turn, 2.7,
          {edits_.replace({first, body_.span.first}, "do"),
           edits_.after(body_.span, fmt::format(" while ({});", tree_.text(statement_.header)))},
          statement_.span);
    const bool ends_chain =
        tree_.is_python() ? word() == "elif" : tree_.text(first - 1) == "else" && word() == "if";
    if (ends_chain && statement_.children.size() == 1)
      add(Fault::last_case, 2.5,
          {edits_.replace({first, statement_.header.end + (tree_.is_python() ? 0 : 1)},
                          tree_.is_python() ? "else" : "")},
          statement_.span);
    if (is_one_of(word(), "if while") && statement_.children.size() == 1)
      add(Fault::condition, 3.4, {edits_.replace(first, word() == "if" ? "while" : "if")}, statement_.span);
  }

  bool ends_in_else(const StatementNode& branch) const {
    if (branch.children.size() < 2) return false;
    const StatementNode& last = tree_.statements[branch.children.back()];
    return last.kind != Kind::branch || ends_in_else(last);
  }

  /// The body takes in the next statements, or gives up its last ones.
  void move_brace() {
    const StatementNode* outer = &statement_;
    while (tree_.sibling(*outer, 0) == nullptr && outer->parent != kNone &&
           tree_.statements[outer->parent].span.end == outer->span.end)
      outer = &tree_.statements[outer->parent];
    const bool has_braces = body_.kind == Kind::block;
    const std::size_t brace = body_.span.end - 1;
    for (int step = 1; step <= 3 && body_.kind != Kind::branch; ++step) {
      const StatementNode* const next = tree_.sibling(*outer, step);
      if (next == nullptr) break;
      add(has_braces ? Fault::braces : Fault::missing_braces, (has_braces ? 2.8 : 1.6) + 0.3 * step,
          {has_braces ? edits_.replace(brace, "") : edits_.before(body_.span, "{ "),
           edits_.after(next->span, " }")},
          {outer->span.first, next->span.end});
    }
    if (!has_braces || body_.children.size() < 2 || outer->parent == kNone) return;
    const StatementNode& kept = tree_.statements[body_.children[body_.children.size() - 2]];
    add(Fault::braces, 2.9, {edits_.after(kept.span, " }"), edits_.replace(brace, "")},
        tree_.statements[outer->parent].span);
  }

  /// The white space before a token; nothing unless it starts its line.
  std::optional<Splice> margin_of(std::size_t token) const {
    const std::size_t end = tree_.offset(token);
    const std::size_t begin = end - tree_.column(token);
    const std::string margin(tree_.source.substr(begin, end - begin));
    return trim(margin).empty() ? std::optional(Splice{begin, end, margin}) : std::nullopt;
  }

  /// Moves some whole statements sideways, with all that is within them.
  void align(TokenRange moved, const StatementNode& model) {
    const std::optional<Splice> first = margin_of(moved.first);
    const std::optional<Splice> wanted = margin_of(model.span.first);
    if (!first || !wanted) return;
    std::vector<Splice> margins;
    for (std::size_t at = moved.first; at < moved.end; ++at) {
      std::optional<Splice> margin = tree_.tokens[at].starts_line ? margin_of(at) : std::nullopt;
      if (!margin) continue;
      margin->text.replace(0, first->text.size(), wanted->text);
      margins.push_back(*margin);
    }
    const double cost = margins.size() == 1 ? 1.7 : 2.3;
    add(Fault::indentation, cost, std::move(margins), moved);
  }

  bool continues_branch(const StatementNode* statement) const {
    return statement != nullptr && is_one_of(tree_.text(statement->span.first), "elif else");
  }

  void change_indentation() {
    if (body_.children.empty()) return;
    const StatementNode& last = tree_.statements[body_.children.back()];
    const StatementNode* start = &last;
    while (continues_branch(start) && tree_.sibling(*start, -1) != nullptr) start = tree_.sibling(*start, -1);
    if (tree_.sibling(*start, -1) != nullptr) align({start->span.first, last.span.end}, statement_);
    // An else may belong to the statement around its if.
    if (start != &last && tree_.text(last.span.first) == "else") align(last.span, statement_);
    const StatementNode* const next = tree_.sibling(statement_, 1);
    if (next == nullptr) return;
    const StatementNode* end = next;
    while (continues_branch(tree_.sibling(*end, 1))) end = tree_.sibling(*end, 1);
    align({next->span.first, end->span.end}, last);
  }

  EditList& edits_;
  const SyntaxTree& tree_;
  const StatementNode& statement_;
  /// Its last, if it has an `else`.
  const StatementNode& body_;
};

}  // namespace

void add_block_edits(EditList& edits) {
  for (const StatementNode& statement : edits.tree().statements) {
    const bool controls =
        statement.kind == StatementNode::Kind::branch || statement.kind == StatementNode::Kind::loop;
    if (controls && !statement.children.empty()) BlockEditor(edits, statement).add_all();
  }
}

}  // namespace judge::edits
