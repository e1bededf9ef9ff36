#include "testgen/hidden_bodies.hpp"

#include "syntax/tree.hpp"

namespace judge::testgen {
namespace {

/// Where a test is written.
struct WrittenTest {
  /// The innermost class, or else the module.
  std::string suite;
  std::string name;
  syntax::TokenRange body;
  /// The decorators or annotations that have arguments.
  std::vector<syntax::TokenRange> arguments{};
};

/// By the position of the name of the function that they stand before.
std::map<std::size_t, std::vector<syntax::TokenRange>> annotations_in(const syntax::SyntaxTree& tree,
                                                                      std::string_view text) {
  std::map<std::size_t, std::vector<syntax::TokenRange>> found;
  std::vector<syntax::TokenRange> waiting;
  for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
    if (tree.text(at) == "(" || tree.text(at) == "class") found[at - 1] = std::exchange(waiting, {});
    if (tree.text(at) != "@") continue;
    const std::string_view before = text.substr(0, tree.offset(at));
    // In Python it is also an operator.
    if (tree.is_python() && !trim(before.substr(before.rfind('\n') + 1)).empty()) continue;
    std::size_t end = at + 2;
    while (tree.text(end) == ".") end += 2;
    if (tree.text(end) != "(") continue;
    waiting.push_back({at, tree.skip(end)});
    at = tree.skip(end) - 1;
  }
  return found;
}

std::vector<WrittenTest> tests_in(const syntax::SyntaxTree& tree, std::string_view text,
                                  const fs::path& file) {
  std::vector<WrittenTest> tests;
  if (tree.grammar == syntax::Grammar::cpp) {
    for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
      if (has_text(tree.text(at), "TEST") && matches_at(tree.tokens, at + 1, {"(", "", ",", "", ")", "{"}))
        tests.push_back(
            {std::string(tree.text(at + 2)), std::string(tree.text(at + 4)), tree.inside(at + 6)});
    }
    return tests;
  }
  auto annotations = annotations_in(tree, text);
  for (const syntax::FunctionNode& function : tree.functions) {
    if (function.body == syntax::kNone) continue;
    std::size_t at = function.is_nested || !tree.is_python() ? function.name : 0;
    while (at > 0 && (tree.text(at - 1) != "class" || (at > 1 && tree.text(at - 2) == "."))) --at;
    const syntax::TokenRange body = tree.statements[function.body].span;
    tests.push_back({at == 0 ? file.stem().string() : std::string(tree.text(at)),
                     std::string(tree.text(function.name)), tree.is_python() ? body : tree.inside(body.first),
                     annotations[function.name]});
  }
  return tests;
}

/// Which of the written tests no sample needs.
class HiddenTests {
 public:
  HiddenTests(const Problem& problem, const FileSet& files) {
    std::set<std::pair<std::string, std::string>> written;
    for (const auto& [file, text] : files) {
      for (const WrittenTest& test : tests_in(syntax::SyntaxTree(text, syntax::grammar_of(file)), text, file))
        written.emplace(test.suite, test.name);
    }
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
      const std::string& whole = problem.tests[index].name;
      const std::size_t dot = whole.rfind('.');
      const std::string name = whole.substr(dot + 1, whole.find('-', dot) - dot - 1);
      names_.insert(name);
      if (!problem.is_sample(index)) continue;
      const std::pair sample(whole.substr(0, dot), name);
      // One that is inherited could be any of that name.
      samples_.emplace(written.contains(sample) ? sample.first : "", name);
    }
  }

  bool has(const WrittenTest& test) const {
    return names_.contains(test.name) && !samples_.contains({test.suite, test.name}) &&
           !samples_.contains({"", test.name});
  }

 private:
  std::set<std::string> names_;
  std::set<std::pair<std::string, std::string>> samples_;
};

}  // namespace

FileSet without_hidden_bodies(FileSet tests, const Problem& problem) {
  const HiddenTests hidden(problem, tests);
  for (auto& [name, text] : tests) {
    const std::string whole = text;
    const syntax::SyntaxTree tree(whole, syntax::grammar_of(name));
    // By their offsets, the last first.
    std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> changes;
    const auto replace = [&](syntax::TokenRange range, std::string rest) {
      if (range.size() == 0) return;
      const std::size_t start = tree.offset(range.first);
      const std::size_t length = tree.end_offset(range) - start;
      rest.append(static_cast<std::size_t>(std::ranges::count(whole.substr(start, length), '\n')), '\n');
      changes[start] = {length, std::move(rest)};
    };
    // A factory of tests must return something, and Python needs a statement.
    std::string empty_body = tree.grammar == syntax::Grammar::java ? "throw null;" : "";
    if (tree.is_python()) empty_body = "pass";
    for (const WrittenTest& test : tests_in(tree, whole, name)) {
      if (!hidden.has(test)) continue;
      replace(test.body, empty_body);
      for (const syntax::TokenRange& each : test.arguments) replace(each, "");
    }
    for (const auto& [start, change] : changes) text.replace(start, change.first, change.second);
  }
  return tests;
}

}  // namespace judge::testgen
