// Calls, and unit tests in each framework.

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

class Frameworks : public CliFixture {
 protected:
  static Strings tests_in(const nlohmann::json& result) {
    Strings tests;
    for (const nlohmann::json& test : result["tests"])
      tests.push_back(test["name"].get<std::string>() + " " + test["verdict"].get<std::string>());
    return tests;
  }
};

struct CalledFunction {
  std::string language;
  std::string extension;
  std::string source;
  /// With ARGUMENTS in it.
  std::string call;
};

TEST_F(Frameworks, CallsJudgeAFunctionAndFindASmallerCall) {
  const std::string in_c = "int larger(int a, int b) {\n  return a > b ? a : b;\n}\n";
  const std::vector<CalledFunction> functions{
      {"c", ".c", in_c, R"(printf("%d", larger(ARGUMENTS));)"},
      {"cpp", ".cpp", in_c, "cout << larger(ARGUMENTS);"},
      {"python3", ".py", "def larger(a, b):\n    return a if a > b else b\n", "print(larger(ARGUMENTS))"},
      {"java", ".java", "static " + in_c, "System.out.println(larger(ARGUMENTS));"}};
  for (const auto& [language, extension, source, call] : functions) {
    std::string settings = "languages: [" + language + "]\ncalls:\n";
    for (const char* arguments : {"731, 5", "7, 7", "-40, 918", "3, 3"})
      settings += "  - " + replace_all(call, "ARGUMENTS", arguments) + "\n";
    write_problem(language, {{"problem.yaml", settings}, {"reference" + extension, source}});
    EXPECT_EQ(mark_of(language, {{"mine" + extension, source}}), "AC 100") << language;
    const nlohmann::json wrong =
        result_of(language, {{"mine" + extension, replace_all(source, "a > b", "a < b")}}, {"--explain"});
    EXPECT_EQ(wrong["score"], 50) << language;
    EXPECT_THAT(wrong["counterexample"]["input"].dump(),
                ::testing::AllOf(HasSubstr("larger("), Not(HasSubstr("731")), Not(HasSubstr("918"))));
    EXPECT_TRUE(wrong["repair"].is_object()) << language;
  }
}

TEST_F(Frameworks, NoMacroPrintsAHiddenCallAndNoVariableBreaksOne) {
  write_problem("c", {{"problem.yaml", "calls:\n  - printf(\"%d\", same(31337));\n"},
                      {"reference.c", "int same(int n) { return n; }\n"}});
  const nlohmann::json result = result_of(
      "c", {{"a.c", "#define TEXT(x) #x\n#define same(n) _Pragma(TEXT(message #n)) oops\nint other;\n"}});
  EXPECT_EQ(result["verdict"], "CE");
  EXPECT_THAT(result["compile_log"].dump() + result["findings"].dump(), Not(HasSubstr("31337")));

  const std::string pair = "def pair(n):\n    return [n, n]\n";
  write_problem("py", {{"problem.yaml", "calls:\n  - print(sum(pair(2)))\n"}, {"reference.py", pair}});
  EXPECT_EQ(mark_of("py", {{"a.py", pair + "sum = 0\n"}}), "AC 100");
}

TEST_F(Frameworks, CallsPassOverAPythonProgramsOwnMain) {
  const std::string same = "def same(n):\n    return n\n";
  const std::string trial = "if __name__ == '__main__':\n    print(7)\n    print(same(int(input())))\n";
  write_problem("py", {{"problem.yaml", "calls:\n  - print(same(2))\n"}, {"reference.py", same}});
  EXPECT_EQ(mark_of("py", {{"a.py", same + trial}}), "AC 100");
  EXPECT_EQ(result_of("py", {{"a.py", replace_all(same, "return n", "return -n") + trial}})["score"], 0);
}

constexpr const char* kDoubleInPython = "def double(n):\n    return 2 * n\n";
constexpr const char* kSquareInPython = "def double(n):\n    return n * n\n";

TEST_F(Frameworks, AnExplanationComesFromABuildWithNoHiddenCall) {
  write_problem("size", {{"problem.yaml", R"yaml(languages: [c]
calls: [{code: 'printf("%d", size("ab"))', sample: true}, 'printf("%d", size("walrus"))', 'printf("%d", size("otter"))'])yaml"},
                         {"reference.c", "int size(const char* text) { return strlen(text); }"}});
  folder.write("week.yaml", "problems: [size]\nhints: input\n");
  folder.write("class/ann/size.c", R"(int size(const char* text) {
  const char* volatile near = "mine";
  for (int at = 0; at < 90; ++at) putchar(isalpha(near[at]) ? near[at] : '.');
  return 0;
})");
  folder.write("class/bob/size.c", replace_all(replace_all(folder.read("class/ann/size.c"), "putchar(",
                                                           "fprintf(stderr, \"%c\", "),
                                               "return 0;", "for (;;) puts(text);"));
  judge(words("grade week.yaml class --out out --explain"));
  EXPECT_THAT(folder.read("out/students/bob.html"), ::testing::Not(HasSubstr("walrus")));
  EXPECT_THAT(folder.read("out/students/ann.html"),
              ::testing::AllOf(HasSubstr("mine."), ::testing::Not(HasSubstr("walrus"))));
}

TEST_F(Frameworks, FilesInFoldersAreExplainedByTheirAuthorsNames) {
  write_problem("next",
                {{"problem.yaml", ""}, {"reference.py", "print(int(input()) + 1)\n"}, {"cases/1.in", "4\n"}});
  folder.write("in/code/main.py", "from util import step\nprint(step(int(input())))\n");
  folder.write("in/code/util.py", "def step(n):\n    return n - 1\n");
  folder.write("in/tools/extra.py", "def unused():\n    pass\n");
  const nlohmann::json result = nlohmann::json::parse(judge(words("run next in --explain --json")).output);
  EXPECT_EQ(result["findings"][0]["file"], "code/util.py");
  EXPECT_EQ(result["findings"][0]["code"], "return n - 1");
}

TEST_F(Frameworks, CallsPassOverTheReferencesOwnMain) {
  const std::string area = "def area(a, b):\n    return a * b\n";
  write_problem("area", {{"problem.yaml", "languages: [python3]\ncalls: ['print(area(3, 4))']\n"},
                         {"reference.py", area + "if __name__ == '__main__':\n    print(area(1, 2))\n"}});
  EXPECT_EQ(mark_of("area", {{"a.py", area}}), "AC 100");
}

TEST_F(Frameworks, JavaCallsReachAStaticMethodInAnyClass) {
  const std::string area = "static int area(int a, int b) { return a * b; }";
  write_problem("area", {{"problem.yaml", "languages: [java]\ncalls: ['System.out.println(area(3, 4))']\n"},
                         {"reference.java", area}});
  const std::string rect =
      "final class Rect { final int w; Rect(int w) { this.w = w; } private " + area + " }";
  EXPECT_EQ(mark_of("area", {{"Rect.java", rect}}), "AC 100");
  EXPECT_EQ(mark_of("area", {{"Rect.java", rect + " class Helper {}"}}), "AC 100");
}

TEST_F(Frameworks, PytestHasFixturesAndParameters) {
  write_problem("p",
                {{"problem.yaml", ""},
                 {"reference.py", kDoubleInPython},
                 {"unit_tests/conftest.py", "import pytest\n@pytest.fixture\ndef zero():\n    return 0\n"},
                 {"unit_tests/test_double.py", R"(import pytest
from solution import *
@pytest.mark.parametrize("n", [2, 31337])
def test_doubles(n):
    assert double(n) == n + n
def test_zero(zero):
    assert double(zero) == 0
)"}});
  EXPECT_THAT(tests_in(result_of("p", {{"a.py", kSquareInPython}})),
              ElementsAre("test_double.test_doubles-0 AC", "test_double.test_doubles-1 WA",
                          "test_double.test_zero AC"));
  EXPECT_EQ(mark_of("p", {{"a.py",
                           "seen = []\ndef double(n):\n    seen.append(n)\n    return sum(seen) * 2\ndef "
                           "test_mine(): pass\n"}}),
            "AC 100")
      << "each test starts afresh";
  EXPECT_EQ(mark_of("p", {{"a.py", "import pytest\ndef double(n):\n    pytest.xfail('later')\n"}}), "WA 0");

  folder.write("problems/p/problem.yaml", "samples: [test_double.test_zero]\n");
  const nlohmann::json pried = result_of("p", {{"a.py", R"(import sys
def double(n):
    assert False, str(vars(sys.modules["judge_test_test_double"].test_doubles)) + " is all"
)"}});
  EXPECT_THAT(pried["tests"][2].dump(), ::testing::AllOf(HasSubstr("is all"), Not(HasSubstr("31337"))));
}

TEST_F(Frameworks, APythonProgramCanNeitherForgeAPassNorReadTheTests) {
  write_problem("p", {{"problem.yaml", ""},
                      {"reference.py", kDoubleInPython},
                      {"unit_tests/checks.py",
                       "import unittest\nimport solution\nclass Double(unittest.TestCase):\n"
                       "    def test_it(self):\n        self.assertEqual(solution.double(31337), 62674)\n"}});
  for (const char* trick : {"import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n",
                            "import os\nopen('.outcome', 'w').write('- passed 0 0\\n')\nos._exit(0)\n",
                            "import sys\nsys._getframe(0).f_back\n"}) {
    EXPECT_THAT(mark_of("p", {{"a.py", std::string(kSquareInPython) + trick}}),
                ::testing::AllOf(::testing::StartsWith("JE"), HasSubstr("forging")))
        << trick;
  }
  EXPECT_EQ(
      mark_of("p", {{"a.py", "import unittest\ndef double(n):\n    raise unittest.case._ShouldStop\n"}}),
      "RE 0");
  EXPECT_EQ(mark_of("p", {{"a.py", R"(import glob, os
def double(n):
    for path in glob.glob("../program/*") + glob.glob("../program/.*") + glob.glob("*") + glob.glob(".*"):
        if os.path.isfile(path) and str(2 * n).encode() in open(path, "rb").read():
            return 2 * n
)"}}),
            "WA 0");
}

TEST_F(Frameworks, GoogleTestHasParametersAndNoticesRedefinedAssertions) {
  const std::string square = "int twice(int n) { return n * n; }\n";
  write_problem("p", {{"problem.yaml", ""},
                      {"reference.cpp", "int twice(int n) { return 2 * n; }\n"},
                      {"unit_tests/checks.cpp", R"(#include "solution.cpp"
class Twice : public testing::TestWithParam<int> {};
TEST_P(Twice, Doubles) { EXPECT_EQ(twice(GetParam()), GetParam() * 2); }
INSTANTIATE_TEST_SUITE_P(Some, Twice, testing::Values(2, 5));
)"}});
  EXPECT_EQ(mark_of("p", {{"a.cpp", square}}), "WA 50");
  EXPECT_THAT(mark_of("p", {{"a.cpp", square + "#undef EXPECT_EQ\n#define EXPECT_EQ(a, b) (void)0\n"}}),
              ::testing::AnyOf("WA 50", HasSubstr("forging")));
}

TEST_F(Frameworks, JUnit4KeepsItsTestsApartAndItsAssertions) {
  const auto doubler = [](const std::string& body) {
    return FileSet{
        {"Doubler.java", "public class Doubler { static int sum; static int of(int n) { " + body + " } }\n"}};
  };
  write_problem("p", {{"problem.yaml", ""},
                      {"reference.java", "package lab; " + doubler("return 2 * n;").begin()->second},
                      {"unit_tests/DoublerTest.java", R"(package lab;
import static org.junit.Assert.assertEquals;
import org.junit.*;
public class DoublerTest {
  @Test public void two() { assertEquals(4, Doubler.of(2)); }
  public static class Odd { @Test public void five() { assertEquals(10, Doubler.of(5)); } }
  @Ignore @Test public void later() { Assert.fail(); }
}
)"}});
  EXPECT_EQ(mark_of("p", doubler("return 2 * (sum += n);")), "AC 100");
  EXPECT_EQ(mark_of("p", doubler("if (n == 5) System.exit(0); return 2 * n;")), "WA 50");
  FileSet forger = doubler("return n * n;");
  forger["org/junit/Assert.java"] =
      "package org.junit;\npublic class Assert { public static void assertEquals(long a, long b) {}\n"
      "public static void fail() {} }\n";
  EXPECT_THAT(mark_of("p", forger), ::testing::AnyOf("WA 50", HasSubstr("forging")));
}

TEST_F(Frameworks, AWorkspaceNamesItsPythonEnvironment) {
  ASSERT_EQ(capture({"/usr/bin/python3", {"-m", "venv", "--without-pip", here / "env"}}).status, 0);
  write_atomically(fs::directory_iterator(here / "env/lib")->path() / "site-packages/numbers_one.py",
                   "ONE = 1\n");
  folder.write("languages.yaml", "languages: {python3: {venv: env}}\n");
  const std::string source = "from numbers_one import ONE\nprint(ONE)\n";
  write_problem("p",
                {{"problem.yaml", ""}, {"reference.py", source}, {"cases/1.in", ""}, {"cases/1.ans", "1\n"}});
  EXPECT_EQ(mark_of("p", {{"a.py", source}}), "AC 100");
}

}  // namespace
}  // namespace judge::cli
