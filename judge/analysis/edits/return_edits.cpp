// Edits of what a Python function returns, and when. They may add lines.

#include "edits/expression_view.hpp"

namespace judge::edits {
namespace {

class ReturnEditor {
 public:
  ReturnEditor(EditList& edits, const syntax::FunctionNode& function)
      : edits_(edits), tree_(edits.tree()), function_(function), body_(tree_.statements[function.body]) {}

  void add_all() {
    if (!tree_.tokens[body_.span.first].starts_line) return;
    add_empty_case();
    if (!ends_with_return()) add_last_return();
    swap_truths();
    for (const StatementNode& statement : tree_.statements) {
      if (!body_.span.holds(statement.span) || !statement.is_plain()) continue;
      const std::size_t first = statement.span.first;
      if (tree_.text(first) == "return") change_return(statement);
      if (tree_.text(first) == "print" && tree_.skip(first + 1) == statement.span.end)
        edits_.add(Fault::print_for_return, 1, statement,
                   {edits_.replace(statement.span, "return " + tree_.text(tree_.inside(first + 1)))});
    }
  }

 private:
  using Kind = StatementNode::Kind;

  std::string margin_of(const StatementNode& statement) const {
    const std::size_t column = tree_.column(statement.span.first);
    return std::string(tree_.source.substr(tree_.offset(statement.span.first) - column, column));
  }

  bool ends_with_return() const {
    return std::ranges::any_of(body_.children, [&](std::size_t child) {
      return tree_.text(tree_.statements[child].span.first) == "return";
    });
  }

  /// A new line after the statement, and at its margin.
  Splice line_after(const StatementNode& statement, const std::string& code) const {
    const std::size_t end =
        std::min(tree_.source.find('\n', tree_.end_offset(statement.span)), tree_.source.size());
    return {end, end, "\n" + margin_of(statement) + code};
  }

  /// With the cost of each.
  std::vector<std::pair<std::string, double>> results_at(std::size_t token) const {
    std::vector<std::pair<std::string, double>> results{
        {"False", 0}, {"True", 0}, {"0", 0.1}, {"-1", 0.3}, {"[]", 0.3}};
    for (const Variable* const variable : numbers_at(tree_, token, false))
      results.emplace_back(variable->name, 0.1);
    for (const std::string& name : sequences_at(tree_, token)) results.emplace_back("len(" + name + ")", 0);
    return results;
  }

  void swap_truths() {
    std::vector<Splice> splices;
    for (std::size_t at = body_.span.first; at + 1 < body_.span.end; ++at) {
      if (tree_.text(at) == "return" && is_one_of(tree_.text(at + 1), "True False"))
        splices.push_back(edits_.replace(at + 1, tree_.text(at + 1) == "True" ? "False" : "True"));
    }
    if (splices.size() > 1) edits_.add({Fault::condition, 2.2, 0, std::move(splices)});
  }

  void add_last_return() {
    for (const auto& [result, cost] : results_at(body_.span.end - 1))
      edits_.add({Fault::missing_return, 1.8 + cost, 0, {line_after(body_, "return " + result)}});
  }

  void add_empty_case() {
    const bool has_comment = tree_.tokens[body_.span.first].kind == syntax::Token::Kind::literal;
    if (has_comment && body_.children.size() == 1) return;
    const std::size_t start = tree_.offset(tree_.statements[body_.children[has_comment ? 1 : 0]].span.first);
    const Strings sequences = sequences_at(tree_, body_.span.first);
    for (const syntax::FunctionNode::Parameter& parameter : function_.parameters) {
      const std::string name(tree_.text(parameter.name));
      if (!contains(sequences, name)) continue;
      for (const std::string& result : Strings{"0", "[]", name, "False", "True", "-1", "None"}) {
        const std::string text =
            fmt::format("if len({0}) == 0:\n{1}{1}return {2}\n{1}", name, margin_of(body_), result);
        edits_.add({Fault::missing_case, 2.4, 0, {{start, start, text}}});
      }
    }
  }

  void change_return(const StatementNode& statement) {
    const TokenRange value{statement.span.first + 1, statement.span.end};
    const auto give = [&](Fault fault, double cost, const std::string& result) {
      edits_.add(fault, cost, statement, {edits_.replace(statement.span, "return " + result)});
    };
    for (const auto& [result, cost] : results_at(statement.span.first))
      give(Fault::formula, 2.7 + cost, result);
    if (value.size() == 0) return;
    const std::string text = tree_.text(value);
    give(Fault::list_or_tuple, 2.2, "list(" + text + ")");
    give(Fault::list_or_tuple, 2.5, "tuple(" + text + ")");
    give(Fault::order, 2.5, text + "[::-1]");
    give(Fault::condition, 3, "not (" + text + ")");
    if (has_text(text, "\n")) return;
    for (const StatementNode* outer = &statement; outer != &body_; outer = &tree_.statements[outer->parent]) {
      if (outer->kind != Kind::loop || !tree_.tokens[outer->span.first].starts_line) continue;
      edits_.add({Fault::early_return,
                  2,
                  tree_.line(statement.span.first),
                  {edits_.replace(statement.span, "continue"), line_after(*outer, "return " + text)}});
    }
  }

  EditList& edits_;
  const SyntaxTree& tree_;
  const syntax::FunctionNode& function_;
  const StatementNode& body_;
};

}  // namespace

void add_return_edits(EditList& edits) {
  for (const syntax::FunctionNode& function : edits.tree().functions) {
    if (function.body != kNone) ReturnEditor(edits, function).add_all();
  }
}

}  // namespace judge::edits
