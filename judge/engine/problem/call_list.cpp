#include "problem/call_list.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "problem/test_text.hpp"

namespace judge {
namespace {

/// All are compiled with each hand-in.
constexpr std::size_t kMostCalls = 1000;

std::string read_code(const Yaml& value) {
  if (value.is_map() || value.is_list() || trim(value.text()).empty())
    value.fail("expected a call; put it in quotes if it has a colon, a # or a brace");
  return std::string(trim(value.text()));
}

std::string read_lines(const Yaml& value) {
  return with_last_newline(value.is_null() ? "" : value.text());
}

}  // namespace

syntax::Grammar grammar_of_calls(const Yaml& root, Problem& problem) {
  using enum syntax::Grammar;
  const std::optional<Yaml> calls = root.find("calls");
  if (!calls) return other;
  Strings& languages = problem.rules.languages;
  const std::map<syntax::Grammar, std::string> ids{
      {c, "c"}, {cpp, "cpp"}, {python, "python3"}, {java, "java"}};
  if (languages.empty() && problem.has(Role::reference)) {
    const auto usual = ids.find(syntax::grammar_of(problem.programs.at(Role::reference)));
    if (usual != ids.end()) languages = {usual->second};
  }
  const std::string id = languages.size() == 1 ? languages.front() : "";
  if (id == "c") return c;
  if (id == "java") return java;
  if (id.starts_with("cpp") || id.starts_with("c++")) return cpp;
  if (id.starts_with("py")) return python;
  calls->fail("calls need one language, which is C, C++, Python or Java, as in languages: [python3]");
}

std::vector<TestSource> read_calls(const Yaml& root, const Problem& problem) {
  std::vector<TestSource> tests;
  for (const Yaml& entry : root.items_at("calls")) {
    if (tests.size() == kMostCalls) entry.fail(fmt::format("there are more than {} calls", kMostCalls));
    TestSource& test = tests.emplace_back(TestSource{.name = fmt::format("call-{:02}", tests.size() + 1)});
    const bool has_keys = entry.is_map() && entry.find("code");
    Invocation invocation{.call = read_code(has_keys ? entry.at("code") : entry)};
    if (has_keys) {
      entry.allow_keys({"code", "sample", "input", "answer", "group"});
      if (const auto sample = entry.find("sample")) test.sample = sample->boolean();
      if (const auto input = entry.find("input")) invocation.input = read_lines(*input);
      if (const auto answer = entry.find("answer")) test.answer_text = read_lines(*answer);
      if (const auto group = entry.find("group")) test.name = group->text() + "/" + test.name;
    }
    test.text = to_text(problem, invocation);
  }
  return tests;
}

void read_call_file(TestSource& test) {
  const fs::path file = std::exchange(test.input, {});
  test.text = file.empty() ? "" : with_unix_newlines(to_utf8(read_file(file, kibibytes(256))));
  if (trim(test.text).empty() || !test.arguments.empty())
    throw InputError("in a problem with calls, the test " + test.name +
                     " needs a call in its .in, and no .args");
}

}  // namespace judge
