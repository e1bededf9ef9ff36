#include "testgen/unit_sources.hpp"

#include <fmt/format.h>

#include "syntax/tokens.hpp"
#include "testgen/junit_sources.hpp"

namespace judge::testgen {
namespace {

using toolchain::Language;
using toolchain::Sources;

constexpr std::string_view kGoogleTestMain =
#include "unit_main.cpp.inc"
    ;
constexpr std::string_view kPythonFrameworks =
#include "unit_frameworks.py.inc"
    ;
constexpr std::string_view kPythonMain =
#include "unit_main.py.inc"
    ;
constexpr Duration kStartOfPytest = std::chrono::seconds(1);

/// What the usual assertions expand to at this point. Some have the number of their line in them.
std::string spelling_of_assertions(const std::string& variable) {
  std::string calls;
  for (const char* level : {"EXPECT", "ASSERT"}) {
    for (const std::string& name :
         words("TRUE(a) FALSE(a) EQ(a,b) NE(a,b) LT(a,b) LE(a,b) GT(a,b) GE(a,b) STREQ(a,b) "
               "NEAR(a,b,c) THAT(a,b) THROW(a,b) ANY_THROW(a) NO_THROW(a) DOUBLE_EQ(a,b)"))
      calls += fmt::format(" {}_{}", level,
                           replace_all(replace_all(replace_all(name, "a", "0"), "b", "1"), "c", "2"));
  }
  return fmt::format("#line 1\nstatic const char* const {} = JUDGE_SPELL({} FAIL() ADD_FAILURE());\n",
                     variable, calls);
}

/// It fails three times, unless the author's code has changed an assertion.
constexpr std::string_view kPlantedTest =
    "TEST(JudgePlanted, Fails) { EXPECT_EQ(0, 1); EXPECT_TRUE(false);\n"
    "  if (__builtin_strcmp(judge_before, judge_after) == 0) ADD_FAILURE(); }\n";

/// By this the two mains tell the teacher's tests from any that a student wrote.
std::string name_for_tests(const std::string& file) {
  return "judge_test_" + replace_all(replace_all(file, "/", "_"), "-", "_");
}

/// All the tests are compiled as one file, so each of the author's sources may be included only once.
std::string without_repeated_includes(std::string text, Strings& included, const Sources& sources) {
  for (const std::string& file : syntax::quoted_includes(text)) {
    if (!contains(sources.compiled, file)) continue;
    if (contains(included, file)) text = replace_all(text, fmt::format("\"{}\"", file), "<cstddef>");
    included.push_back(file);
  }
  return text;
}

void add_google_tests(Sources& sources, const FileSet& tests, const Language& language) {
  const bool mocks =
      std::ranges::any_of(tests, [](const auto& file) { return has_text(file.second, "gmock/"); });
  const std::string header = mocks ? "gmock/gmock.h" : "gtest/gtest.h";
  std::string all = "#include <" + header + ">\n#include <gtest/gtest.h>\n";
  all += "#define JUDGE_QUOTE(...) #__VA_ARGS__\n#define JUDGE_SPELL(...) JUDGE_QUOTE(__VA_ARGS__)\n" +
         spelling_of_assertions("judge_before");
  Strings included;
  for (const auto& [name, text] : tests) {
    add_teachers_file(sources, name_for_tests(name), without_repeated_includes(text, included, sources),
                      language);
    sources.harness.test_files.insert(name_for_tests(name));
    all += "#include \"" + name_for_tests(name) + "\"\n";
  }
  // A student may well define a keyword, as in `#define int long long`.
  all += "#undef int\n#undef double\n#undef float\n" + spelling_of_assertions("judge_after") +
         std::string(kPlantedTest);
  std::erase_if(sources.compiled, [&](const std::string& file) { return contains(included, file); });
  sources.main = toolchain::kUnitTestsFile;
  sources.harness.main_file = "judge_unit_main.cpp";
  sources.files[sources.main] = all;
  sources.files[sources.harness.main_file] = kGoogleTestMain;
  append(sources.compiled, {sources.main, sources.harness.main_file});
  // Optimising GoogleTest's templates would take longer than any test runs.
  sources.flags.insert(sources.flags.begin(), "-O0");
  sources.linked = {"-Wl,--wrap=getaddrinfo", "-lgtest"};
  if (mocks) sources.linked.insert(sources.linked.begin(), "-lgmock");
  if (std::ranges::none_of(sources.own, toolchain::is_header)) sources.prelude = header;
}

bool are_for_pytest(const FileSet& tests) {
  bool has_test_cases = false;
  for (const auto& [name, text] : tests) {
    const bool has_bare_tests = has_text("\n" + text, "\ndef test_") && has_text(text, "    assert ");
    if (has_bare_tests || has_text(text, "import pytest") || has_text(text, "from pytest")) return true;
    has_test_cases = has_test_cases || has_text(text, "TestCase");
  }
  return !has_test_cases;
}

void add_python_tests(Sources& sources, const FileSet& tests, const Language& language) {
  for (const auto& [name, text] : tests) {
    // A module with no tests is a helper, which the others import by its name.
    const bool has_tests = (has_text(text, "def test") || has_text(name, "test")) && name != "conftest.py";
    const std::string module = has_tests ? name_for_tests(name) : name;
    add_teachers_file(sources, module, text, language);
    // Only a package needs to be in files.
    if (!has_text(module, "/")) sources.launch.withheld.insert(sources.files.extract(module));
    std::erase(sources.compiled, module);
  }
  const bool uses_pytest = are_for_pytest(tests);
  if (uses_pytest) sources.launch.allowance = kStartOfPytest;
  std::string main(kPythonFrameworks);
  for (std::string_view rest = kPythonMain; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!line.starts_with("from __future__") && !line.starts_with("from unit_frameworks"))
      (main += line) += '\n';
  }
  sources.main = "judge_unit_main.py";
  sources.files[sources.main] =
      fmt::format("{}main({}, ALWAYS_THE_LIBRARY)\n", main, uses_pytest ? "True" : "False");
}

}  // namespace

void add_unit_tests(Sources& sources, const FileSet& files, const Language& language) {
  const bool is_cpp = language.syntax == syntax::Grammar::cpp;
  FileSet tests;
  for (const auto& [name, text] : files) {
    if (language.owns(name)) tests[name] = text;
    if (is_cpp && toolchain::is_header(name)) add_teachers_file(sources, name, text, language);
  }
  if (tests.empty() || (!is_cpp && !language.is_python() && !language.entry_is_java_class))
    throw toolchain::Unsuitable(fmt::format("this problem has no unit tests for {}", language.name));
  if (language.entry_is_java_class) {
    add_junit_tests(sources, std::move(tests), language);
  } else {
    (is_cpp ? add_google_tests : add_python_tests)(sources, tests, language);
  }
}

}  // namespace judge::testgen
