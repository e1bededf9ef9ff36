#include "problem/unit_tests.hpp"

#include <fmt/format.h>

#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "syntax/tree.hpp"

namespace judge {
namespace {

Strings names_in_cpp(const std::string& text, const fs::path& file) {
  const syntax::Tokens tokens = without_directives(tokenise(text, syntax::Grammar::cpp));
  Strings names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    // A heading may follow the brace of a namespace, or of the test before it.
    if (at > 0 && !tokens[at].starts_line && !syntax::is_one_of(tokens[at - 1].text, "{ } ;")) continue;
    const std::string_view macro = tokens[at].text;
    if (macro == "TEST_P" || macro.starts_with("TYPED_TEST"))
      throw InputError(file.string() +
                       ": TEST_P and TYPED_TEST need a reference in C++, on which to list them");
    if (!syntax::is_one_of(macro, "TEST TEST_F") || !matches_at(tokens, at + 1, {"(", "", ",", "", ")"}))
      continue;
    const std::string name = fmt::format("{}.{}", tokens[at + 2].text, tokens[at + 4].text);
    if (!name.starts_with("DISABLED_") && !has_text(name, ".DISABLED_")) names.push_back(name);
  }
  return names;
}

/// A class or a method under @unittest.skip is no test, like one that GoogleTest has as DISABLED_.
bool is_skipped(const syntax::SyntaxTree& tree, const syntax::StatementNode& definition) {
  for (const syntax::StatementNode* above = tree.sibling(definition, -1);
       above != nullptr && tree.text(above->span.first) == "@"; above = tree.sibling(*above, -1)) {
    if (syntax::is_one_of(tree.text({above->span.first + 1, tree.find(above->span, "(")}),
                          "skip unittest.skip"))
      return true;
  }
  return false;
}

Strings names_in_python(const std::string& text) {
  const syntax::SyntaxTree tree(text, syntax::Grammar::python);
  Strings names;
  for (const syntax::StatementNode& suite : tree.statements) {
    if (!matches_at(tree.view(suite.span), 0, {"class", "", "("}) ||
        suite.kind != syntax::StatementNode::Kind::other || suite.children.empty() ||
        tree.column(suite.span.first) > 0 || is_skipped(tree, suite))
      continue;
    for (const std::size_t member : tree.statements[suite.children.front()].children) {
      const syntax::StatementNode& method = tree.statements[member];
      const std::string_view name = tree.text(method.header.first);
      if (tree.text(method.header.first - 1) == "def" && name.starts_with("test") &&
          !is_skipped(tree, method))
        names.push_back(fmt::format("{}.{}", tree.text(suite.header.first), name));
    }
  }
  return names;
}

}  // namespace

std::map<std::string, fs::path> find_unit_test_files(const fs::path& problem_folder) {
  const fs::path folder = problem_folder / "unit_tests";
  std::map<std::string, fs::path> files;
  for (const fs::path& name : list_files(folder)) files[name] = folder / name;
  if (files.empty()) return files;
  for (const fs::path& file : fs::directory_iterator(problem_folder)) {
    if (file.extension() == ".h" || file.extension() == ".hpp") files.emplace(file.filename(), file);
  }
  return files;
}

fs::path solution_for_unit_tests(const Problem& problem) {
  std::vector<fs::path> solutions;
  if (problem.has(Role::reference)) solutions.push_back(problem.programs.at(Role::reference));
  for (const auto& [name, file] : problem.accepted) solutions.push_back(file);
  const auto is_tested = [&](const fs::path& solution) {
    return fs::is_directory(solution) || std::ranges::any_of(problem.unit_tests, [&](const auto& file) {
             return syntax::grammar_of(file.first) == syntax::grammar_of(solution);
           });
  };
  const auto found = std::ranges::find_if(solutions, is_tested);
  return found == solutions.end() ? fs::path() : *found;
}

std::string plain_unit_name(std::string_view name) {
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  Strings before = split(name.substr(0, dot), "/");
  Strings after = split(name.substr(dot), "/");
  // GoogleTest puts an instance's name before the suite's, and a type's number after it.
  const auto suite = std::ranges::find_if(before.rbegin(), before.rend(),
                                          [](const std::string& each) { return !is_digit(each.front()); });
  if (suite == before.rend() || after.empty()) return std::string(name);
  after.front().insert(0, *suite);
  before.erase(std::prev(suite.base()));
  after.insert(after.begin() + 1, before.begin(), before.end());
  return replace_all(join(after, "-"), "$", "_");
}

Strings unit_test_names(const std::map<std::string, fs::path>& files) {
  Strings in_cpp;
  Strings in_python;
  for (const auto& [name, file] : files) {
    const std::string extension = lowercase(file.extension().native());
    if (extension == ".java")
      throw InputError("JUnit's tests need a reference in Java, on which to list them");
    if (!contains(words(".cpp .cc .cxx .py"), extension)) continue;
    const std::string text = with_unix_newlines(to_utf8(read_file(file, mebibytes(1))));
    if (extension == ".py") {
      append(in_python, names_in_python(text));
    } else {
      append(in_cpp, names_in_cpp(text, file));
    }
  }
  if (in_cpp.empty() && in_python.empty())
    throw InputError(
        "unit_tests/ holds no GoogleTest TEST, and no test method of a unittest class; other tests need a "
        "reference, on which to list them");
  if (in_cpp.empty() || in_python.empty()) return in_cpp.empty() ? in_python : in_cpp;
  if (std::set(in_cpp.begin(), in_cpp.end()) != std::set(in_python.begin(), in_python.end()))
    throw InputError(
        "the C++ and the Python tests in unit_tests/ must have the same names, to earn the same points");
  return in_cpp;
}

}  // namespace judge
