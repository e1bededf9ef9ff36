#include "testgen/hidden_bodies.hpp"

#include "syntax/tree.hpp"

namespace judge::testgen {
namespace {

using TestNames = std::set<std::string, std::less<>>;

/// Those that no sample has, without their suites and parameters.
TestNames names_of_hidden(const Problem& problem) {
  TestNames hidden;
  TestNames shown;
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    const std::string& name = problem.tests[index].name;
    const std::string test = name.substr(name.rfind('.') + 1);
    (problem.is_sample(index) ? shown : hidden).insert(test.substr(0, test.find('-')));
  }
  for (const std::string& name : shown) hidden.erase(name);
  return hidden;
}

std::vector<syntax::TokenRange> bodies_of(const syntax::SyntaxTree& tree, const TestNames& hidden) {
  std::vector<syntax::TokenRange> bodies;
  if (tree.grammar == syntax::Grammar::cpp) {
    for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
      if (has_text(tree.text(at), "TEST") && matches_at(tree.tokens, at + 1, {"(", "", ",", "", ")", "{"}) &&
          hidden.contains(tree.text(at + 4)))
        bodies.push_back(tree.inside(at + 6));
    }
    return bodies;
  }
  for (const syntax::FunctionNode& function : tree.functions) {
    if (function.body == syntax::kNone || !hidden.contains(tree.text(function.name))) continue;
    const syntax::TokenRange body = tree.statements[function.body].span;
    bodies.push_back(tree.is_python() ? body : tree.inside(body.first));
  }
  return bodies;
}

}  // namespace

FileSet without_hidden_bodies(FileSet tests, const Problem& problem) {
  const TestNames hidden = names_of_hidden(problem);
  for (auto& [name, text] : tests) {
    const std::string whole = text;
    const syntax::SyntaxTree tree(whole, syntax::grammar_of(name));
    std::vector<syntax::TokenRange> bodies = bodies_of(tree, hidden);
    std::erase_if(bodies, [](const syntax::TokenRange& body) { return body.size() == 0; });
    for (auto body = bodies.rbegin(); body != bodies.rend(); ++body) {
      const std::size_t start = tree.offset(body->first);
      const std::size_t length = tree.end_offset(*body) - start;
      // A factory of tests must return something, and Python needs a statement.
      std::string rest = tree.grammar == syntax::Grammar::java ? "throw null;" : "";
      if (tree.is_python()) rest = "pass";
      rest.append(static_cast<std::size_t>(std::ranges::count(whole.substr(start, length), '\n')), '\n');
      text.replace(start, length, rest);
    }
  }
  return tests;
}

}  // namespace judge::testgen
