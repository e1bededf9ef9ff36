#include "variants/lenient_java.hpp"

#include "edits/edit.hpp"

namespace judge::variants {
namespace {

using syntax::StatementNode;
using syntax::SyntaxTree;

std::string first_value(const SyntaxTree& tree, const syntax::Variable& variable) {
  const std::string type = tree.text(variable.type_span);
  if (variable.depth > 0) return "null";
  if (type == "boolean") return "false";
  return syntax::is_one_of(type, "int long short byte char float double") ? "0" : "null";
}

bool returns_value(const SyntaxTree& tree, const syntax::FunctionNode& function) {
  return function.name > function.heading.first &&
         !syntax::is_one_of(tree.text(function.name - 1), "void public private protected");
}

}  // namespace

std::string made_lenient(const std::string& source) {
  const SyntaxTree tree(source, syntax::Grammar::java);
  const edits::EditList edits(tree);
  std::vector<edits::Splice> splices;
  for (const syntax::Variable& variable : tree.variables) {
    if (variable.has_value || variable.statement == syntax::kNone) continue;
    const StatementNode& statement = tree.statements[variable.statement];
    if (statement.kind == StatementNode::Kind::declaration && statement.parent != syntax::kNone &&
        tree.text(statement.span.first) != "final")
      splices.push_back(edits.after(variable.declarator, " = " + first_value(tree, variable)));
  }
  // A field that a constructor must set.
  for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
    if (tree.text(at) == "final" && tree.text(tree.find({at, tree.tokens.size()}, "; = ( { ) :")) == ";")
      splices.push_back(edits.replace(at, ""));
  }
  for (const StatementNode& loop : tree.statements) {
    if (loop.kind != StatementNode::Kind::loop || loop.children.empty()) continue;
    const syntax::TokenRange body = tree.statements[loop.children.front()].span;
    splices.push_back(edits.before(body, fmt::format("{{{}turn();", kJavaDriverPrefix)));
    splices.push_back(edits.after(body, "}"));
  }
  for (const syntax::FunctionNode& function : tree.functions) {
    if (function.body == syntax::kNone || !returns_value(tree, function)) continue;
    splices.push_back(edits.before(tree.statements[function.body].span, "{if (true) "));
    splices.push_back(edits.after(tree.statements[function.body].span, "throw new java.lang.Error();}"));
  }
  std::ranges::stable_sort(splices, {}, &edits::Splice::begin);
  return edits::spliced(source, splices);
}

}  // namespace judge::variants
