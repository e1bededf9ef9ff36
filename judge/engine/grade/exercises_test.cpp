// Leaks, values, unit tests and functions, in each kind of sandbox.

#include "grade/grader_fixture.hpp"

namespace judge::grade {
namespace {

class Exercise : public GraderFixture {
 protected:
  /// The verdict, and the kind, line and message of each finding.
  std::string findings(const std::string& language, const std::string& source) {
    const Result result = graded(language, source);
    std::string text = fmt::format("{} {}{}", to_string(result.verdict), result.score, result.error);
    for (const Finding& each : result.findings)
      text += fmt::format("; {} {} {}", each.kind.name, each.line, each.message.en);
    return text;
  }

  void with_unit_tests(const std::string& yaml, const FileSet& files) {
    fs::remove_all(folder / "problem/cases");
    configure("time_limit: 20s\n" + yaml, files);
  }

  /// A line for each test.
  std::string units(const std::string& language, const std::string& source) {
    const Result result = graded(language, source);
    std::string text = fmt::format("{} {}{}\n", to_string(result.verdict), result.score, result.error);
    for (const TestResult& test : result.tests)
      text +=
          fmt::format("{} {} {}\n", test.name, to_string(test.judgement.verdict), test.judgement.message.en);
    return result.verdict == Verdict::CE ? text + result.compile_log : text;
  }
};

TEST_P(Exercise, ALeakIsRejectedAtTheLineThatAllocates) {
  configure("time_limit: 20s\nleaks: reject");
  const auto in_main = [](const std::string& body) {
    return "#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(\"42\");\n" + body + " }";
  };
  EXPECT_EQ(findings("c", in_main("for (int i = 0; i < 3; i++) malloc(8);")),
            "RV 0; leak 4 memory that is allocated here is never freed (blocks: 3)");
  EXPECT_THAT(findings("c", in_main("char* p = calloc(1, 8);\np = realloc(p, 99999); exit(0);")),
              HasSubstr("RV 0; leak 4"));
  EXPECT_EQ(findings("c", in_main("char* p = malloc(8); p = realloc(p, 99999); free(p); free(0);")),
            "AC 100");
  EXPECT_THAT(findings("cpp", in_main("int* p = new int[2];\nnew int; delete[] p;")),
              HasSubstr("RV 0; leak 5"));
  EXPECT_EQ(findings("cpp",
                     "#include <bits/stdc++.h>\nstd::vector<std::string> all(9, std::string(99, 'x'));\n"
                     "struct A { int* p = new int; ~A() { delete p; } } global;\n"
                     "int main() { A local; std::ios::sync_with_stdio(false); std::cout << 42; exit(0); }"),
            "AC 100");
  EXPECT_EQ(findings("python3", "print(42)"), "AC 100");
}

TEST_P(Exercise, ALeakChangesNoMarkByDefault) {
  const std::string source =
      "#include <stdio.h>\n#include <stdlib.h>\nint main() { malloc(8); puts(\"42\"); }";
  EXPECT_THAT(findings("c", source), HasSubstr("AC 100; leak 3"));
  configure("time_limit: 20s\nleaks: ignore");
  EXPECT_EQ(findings("c", source), "AC 100");
}

TEST_P(Exercise, ValuesMayComeAfterPromptsAndAmongLabels) {
  configure("time_limit: 20s\ncompare: values\ntolerance: 0.01",
            {{"cases/1.ans", "15 2.50 Yes\n"}, {"samples/1.in", "1\n"}, {"samples/1.ans", "15 2.5 No\n"}});
  const auto printing = [&](const std::string& text) {
    const Judgement judgement = graded("python3", "print('" + text + "')").tests.back().judgement;
    return fmt::format("{} {}", to_string(judgement.verdict), judgement.message.en);
  };
  for (const char* right :
       {"Number 2: Sum = 15, mean=2.501. Prime? Yes!", "请输入3个数：和为15，平均2.5，Yes"})
    EXPECT_EQ(printing(right), "AC ") << right;
  EXPECT_EQ(printing("Sum = 16 2.5 Yes"), R"(WA line 1: expected "15", got "16")");
  for (const char* wrong :
       {"-15 2.5 Yes", "115 2.5 Yes", "15 2.5 Yes No", "15 2.5 No Yes", "15 2.6 Yes", "Yes", ""})
    EXPECT_THAT(printing(wrong), ::testing::StartsWith("WA")) << wrong;
}

constexpr const char* kUnitGroups =
    "groups: [{name: easy, points: 30, tests: ['*.*ero']}, {name: rest, points: 70, tests: [Twice]}]";

TEST_P(Exercise, GoogleTestSaysWhatWasCalledExpectedAndGot) {
  with_unit_tests(kUnitGroups, {{"unit_tests/a.cpp",
                                 "#include <gtest/gtest.h>\n#include \"solution.cpp\"\n"
                                 "TEST(Twice, Zero) { EXPECT_EQ(twice(0), 0); }\n// TEST(Twice, Gone) {}\n"
                                 "TEST(Twice, Three) { EXPECT_EQ(6, twice(3)) << \"odd\"; }\n"},
                                {"starter.cpp", "int twice(int n) {\n}\n"}});
  EXPECT_EQ(units("cpp", "int twice(int n) { return 2 * n; }\nint main() { return 1; }"),
            "AC 100\nTwice.Zero AC \nTwice.Three AC \n");
  EXPECT_EQ(units("cpp", "int twice(int n) { return n * n; }"),
            "WA 30\nTwice.Zero AC \nTwice.Three WA twice(3): expected 6, got 9 (odd)\n");
  const std::string ended =
      units("cpp", "#include <cstdlib>\nint twice(int n) { if (n) exit(0);\nabort(); }");
  EXPECT_THAT(ended, HasSubstr("Twice.Zero RE"));
  EXPECT_THAT(ended, HasSubstr("Twice.Three WA the program exited before the test had ended"));
  EXPECT_EQ(findings("cpp", "int twise(int n) { return 2 * n; }"),
            "CE 0; signature 0 the function twice is missing; it should be: int twice(int n)");
  EXPECT_THAT(units("c", "int twice(int n) { return 2 * n; }"), HasSubstr("no unit tests for C"));
}

TEST_P(Exercise, UnittestSaysTheSame) {
  with_unit_tests(kUnitGroups,
                  {{"unit_tests/a.py",
                    "import unittest\nfrom solution import twice\nclass Twice(unittest.TestCase):\n"
                    "    def test_zero(self):\n        self.assertEqual(twice(0), 0)\n"
                    "    def test_three(self):\n        self.assertEqual(twice(3), 6)\n"}});
  EXPECT_EQ(units("python3", "def twice(n):\n    return 2 * n\nprint(twice(int(input())))\n"),
            "AC 100\nTwice.test_zero AC \nTwice.test_three AC \n");
  EXPECT_EQ(units("python3", "def twice(n):\n    return n * n"),
            "WA 30\nTwice.test_zero AC \nTwice.test_three WA twice(3): expected 6, got 9\n");
  const std::string ended = units("python3", "def twice(n):\n    1 / n\n    raise SystemExit(0)");
  EXPECT_THAT(ended, HasSubstr("Twice.test_zero RE"));
  EXPECT_THAT(ended, HasSubstr("Twice.test_three WA the program exited"));
}

// Python 3.8 has no ast.unparse.
TEST_P(Exercise, AFailedAssertionIsDescribedWithoutUnparse) {
  with_unit_tests("", {{"unit_tests/a.py",
                        "import ast, unittest\nfrom solution import twice\nvars(ast).pop('unparse', None)\n"
                        "class Twice(unittest.TestCase):\n"
                        "    def test_three(self):\n        self.assertEqual(twice(3), 6)\n"}});
  EXPECT_EQ(units("python3", "def twice(n):\n    return n * n"),
            "WA 0\nTwice.test_three WA twice(3): expected 6, got 9\n");
}

TEST_P(Exercise, RulesAndLeaksApplyBesideUnitTests) {
  with_unit_tests(
      "leaks: reject\nrequire: recursion",
      {{"unit_tests/a.cpp",
        "#include <gtest/gtest.h>\n#include \"solution.cpp\"\nTEST(F, Zero) { EXPECT_EQ(f(2), 0); }\n"}});
  EXPECT_EQ(findings("cpp", "int f(int n) { return n ? f(n - 1) : 0; }"), "AC 100");
  EXPECT_THAT(findings("cpp", "int f(int n) { return 0; }"), HasSubstr("RV 0; required 0"));
  EXPECT_THAT(findings("cpp", "int f(int n) {\nreturn n ? f(n - 1) : *new int(0); }"),
              HasSubstr("RV 0; leak 2"));
}

TEST_P(Exercise, AUnitTestThatTheTextHidesIsTheTeachersFault) {
  with_unit_tests("", {{"unit_tests/a.cpp",
                        "#include <gtest/gtest.h>\n#include \"solution.cpp\"\n"
                        "TEST(F, A) {}\n#if 0\nTEST(F, B) {}\n#endif\n"}});
  EXPECT_THAT(units("cpp", "int f();"), ::testing::StartsWith("JE 0"));
}

TEST_P(Exercise, AnOwnMainIsSetAsideAndAWrongSignatureIsNamed) {
  configure("time_limit: 20s",
            {{"grader/grader.cpp",
              "#include <cstdio>\nint add(int a, int b);\nint main() { std::printf(\"%d\", add(19, 23)); }"},
             {"grader/grader.py", "import solution\nprint(solution.add(19, 23))"},
             {"starter.py", "def add(a, b):\n    pass\n"}});
  EXPECT_THAT(findings("cpp", "int add(int a, int b) { return a + b; }\nint main() { return add(1, '}'); }"),
              HasSubstr("AC 100; own-main 2"));
  EXPECT_EQ(findings("cpp", "\nlong add(long a, long b) { return a + b; }"),
            "CE 0; signature 2 the signature of add is not the one that is wanted: int add(int a, int b)");
  EXPECT_THAT(findings("cpp", "int sum(int a, int b) { return a + b; }"), HasSubstr("add is missing"));
  EXPECT_EQ(findings("cpp", "int add(const int x, int y) { return x - y; }"), "WA 0");
  EXPECT_THAT(findings("python3", "def add(a, b):\n    return a + b\nprint(add(1, 2))\n"),
              HasSubstr("AC 100; own-main 3"));
  for (const std::string script :
       {"def run():\n    print(add(1, int(input())))\nrun()",
        "try:\n    x = int(input())\nexcept ValueError:\n    x = 0\ny = x + 1",
        "import sys\nfor line in sys.stdin:\n    pass\nsys.exit(0)", "import unittest\nunittest.main()"})
    EXPECT_THAT(findings("python3", "def add(a, b):\n    return a + b\n" + script),
                HasSubstr("AC 100; own-main"))
        << script;
  EXPECT_THAT(findings("python3", "def add(a):\n    return a"), HasSubstr("wanted: def add(a, b)"));
}

INSTANTIATE_TEST_SUITE_P(EachSandbox, Exercise, ::testing::ValuesIn(sandbox::kConfiningIsolations),
                         GraderFixture::name);

}  // namespace
}  // namespace judge::grade
