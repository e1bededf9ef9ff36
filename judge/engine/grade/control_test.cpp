// A student pays only for their own faults.

#include "grade/grader_fixture.hpp"

namespace judge::grade {
namespace {

using ::testing::Not;
using ::testing::StartsWith;

class Blame : public EngineFixture {
 protected:
  void SetUp() override {
    start_engine();
    folder.write("problem/problem.yaml", "time_limit: 20s\n");
  }

  Grader& grader_of(const FileSet& files) { return grader_.emplace(problem_with(files), folder / "data"); }

  /// Such as "WA 50", followed by why it is JE or CE.
  std::string mark(const toolchain::Language& language, const FileSet& files) {
    const Result result = grader_->grade({&language, files});
    return fmt::format("{} {}{}{}", to_string(result.verdict), result.score,
                       result.error.empty() ? "" : " " + result.error,
                       result.verdict == Verdict::CE ? " " + result.compile_log : "");
  }
  std::string mark(const std::string& language, const std::string& source) {
    return mark(languages.named(language), {{"file", source}});
  }

  /// Python, with a folder of libraries that the test can empty.
  toolchain::Language python_with_library() {
    folder.write("library/adding.py", "def total(line):\n    return sum(map(int, line.split()))\n");
    fs::permissions(folder.path(), fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
    toolchain::Language python = languages.named("python3");
    python.libraries = {"-c", fmt::format("print('{}')", (folder / "library").native())};
    return python;
  }

  static std::string google_tests(const std::string& tests) {
    return "#include <gtest/gtest.h>\n#include \"solution.cpp\"\n" + tests;
  }
  static std::string unittests(const std::string& methods) {
    return "import unittest, solution\nclass T(unittest.TestCase):\n" + methods;
  }

 private:
  std::optional<Grader> grader_;
};

constexpr const char* kAddsWithLibrary = "import adding\nprint(adding.total(input()))\n";

TEST_F(Blame, ALibraryThatGoesWhileJudgeRunsCostsNobodyAMark) {
  const toolchain::Language python = python_with_library();
  engine->builder.toolchain(python);
  grader_of({{"reference.py", kAddsWithLibrary}, {"cases/1.in", "19 23\n"}, {"cases/2.in", "1 1\n"}});
  EXPECT_EQ(mark(python, {{"a.py", "print(42)"}}), "WA 50");
  EXPECT_EQ(mark(python, {{"a.py", "import nothing_of_the_kind"}}), "RE 0");
  fs::remove(folder / "library/adding.py");
  const std::string outcome = mark(python, {{"a.py", kAddsWithLibrary}});
  EXPECT_THAT(outcome,
              StartsWith("JE 0 the teacher's own reference.py gets RE on the test 1 here in Python 3"));
  EXPECT_THAT(outcome, HasSubstr("No module named 'adding'"));
  EXPECT_EQ(mark(python, {{"a.py", "print(sum(map(int, input().split())))"}}), "AC 100");
  python_with_library();
  EXPECT_EQ(mark(python, {{"a.py", "import adding\nprint(adding.total(input()) // 0)"}}), "RE 0");
}

TEST_F(Blame, WithNoSolutionInTheLanguageAMissingLibraryLeavesTheMarkPending) {
  const toolchain::Language& python = languages.named("python3");
  const FileSet problem{{"reference.c", "#include <stdio.h>\nint main(void) { puts(\"42\"); }"},
                        {"cases/1.in", "19 23\n"}};
  const Result result = grader_of(problem).grade({&python, {{"a.py", kAddsWithLibrary}}});
  EXPECT_EQ(result.verdict, Verdict::JE);
  EXPECT_THAT(result.error, HasSubstr("\nit is named adding"));
  ASSERT_NE(result.doubt(), nullptr);
  EXPECT_THAT(result.doubt()->message.zh, HasSubstr("库"));
  EXPECT_THAT(result.doubt()->message.en, Not(HasSubstr("adding")));
  EXPECT_EQ(mark(python, {{"a.py", "print(1 // 0)"}}), "RE 0");
}

TEST_F(Blame, ATestThatTheReferenceHasPassedIsNotRunAgainForAWrongAnswer) {
  const toolchain::Language python = python_with_library();
  engine->builder.toolchain(python);
  grader_of({{"reference.py", kAddsWithLibrary}, {"cases/1.in", "19 23\n"}});
  EXPECT_EQ(mark(python, {{"a.py", "print(1)"}}), "WA 0");
  fs::remove(folder / "library/adding.py");
  grader_of({});
  EXPECT_EQ(mark(python, {{"a.py", "print(2)"}}), "WA 0");
}

TEST_F(Blame, AReferenceThatBreaksALimitExcusesNoWrongAnswer) {
  const std::string hungry = "x = b'x' * (100 << 20)\nprint(42)";
  grader_of({{"problem.yaml", "time_limit: 20s\nmemory_limit: 32MiB"},
             {"reference.py", hungry},
             {"cases/1.in", "1\n"}});
  EXPECT_THAT(mark("python3", hungry), StartsWith("JE 0 the teacher's own reference.py gets MLE"));
  EXPECT_EQ(mark("python3", "print(41)"), "WA 0");
  EXPECT_THAT(mark("python3", "print(42"), StartsWith("CE 0"));
}

TEST_F(Blame, AReferenceInAnotherDialectExcusesNothing) {
  grader_of(
      {{"reference.c", "#include <stdio.h>\nint main(void) { for (int i = 0; i < 1; i++) puts(\"42\"); }"},
       {"cases/1.in", "1\n"}});
  toolchain::Language old = languages.named("c");
  old.flags.emplace_back("-std=c89");
  EXPECT_EQ(mark(old, {{"a.c", "int main(void) { return 0; }"}}), "WA 0");
  EXPECT_THAT(mark(old, {{"a.c", "int main(void) { return 0 }"}}), StartsWith("CE 0"));
}

TEST_F(Blame, AGraderThatDoesNotCompileInTheStudentsDialectIsTheTeachersFault) {
  const std::string right = "int f(void) { return 42; }";
  grader_of({{"reference.c", right},
             {"grader/grader.c",
              "#include <stdio.h>\nint f(void);\nint main(void) { for (int i = 0; i < 1; i++) printf(\"%d\", "
              "f()); }"},
             {"cases/1.in", "1\n"}});
  toolchain::Language old = languages.named("c");
  old.flags.emplace_back("-std=c89");
  EXPECT_THAT(mark(old, {{"a.c", right}}), StartsWith("JE 0 the teacher's own reference.c does not compile"));
  EXPECT_THAT(mark("c", "int g(void) { return 42; }"), StartsWith("CE 0"));
}

TEST_F(Blame, ALeakInTheGraderIsTheTeachersFault) {
  const std::string right = "int f(int* p) { return 42; }";
  grader_of({{"problem.yaml", "time_limit: 20s\nleaks: reject"},
             {"reference.c", right},
             {"grader/grader.c",
              "#include <stdio.h>\n#include <stdlib.h>\nint f(int*);\nint main(void) { printf(\"%d\", "
              "f(malloc(4))); }"},
             {"cases/1.in", "1\n"}});
  EXPECT_THAT(mark("c", right), StartsWith("JE 0 the teacher's own reference.c leaks memory"));
}

TEST_F(Blame, ASkippedTestCostsPointsOnlyIfTheReferencePassesIt) {
  const std::string tests =
      "    def test_a(self): self.assertEqual(solution.f(), 1)\n"
      "    @unittest.skip('next year')\n    def test_off(self): self.fail()\n"
      "    @unittest.skipUnless(hasattr(solution, 'g'), '')\n    def test_g(self): pass\n";
  const std::string only_f = "def f(): return 1\n";
  const std::string both = only_f + "def g(): pass\n";
  grader_of({{"unit_tests/t.py", unittests(tests)}});
  EXPECT_EQ(mark("python3", both), "AC 100");
  EXPECT_THAT(mark("python3", only_f), StartsWith("JE 0 the test T.test_g was skipped"));
  grader_of({{"reference.py", both}});
  EXPECT_EQ(mark("python3", only_f), "WA 50");
  grader_of({{"unit_tests/t.py", unittests(tests + "    def test_later(self): self.skipTest('')\n")}});
  EXPECT_THAT(mark("python3", both), HasSubstr("reference.py gets WA on the test T.test_later"));
}

TEST_F(Blame, AnAssertionThatThisPythonLacksIsTheTeachersFault) {
  grader_of(
      {{"unit_tests/t.py", unittests("    def test_a(self): self.assertItemsEqual(solution.f(), [1])\n")}});
  EXPECT_THAT(mark("python3", "def f(): return [1]"), StartsWith("JE 0 test T.test_a: the test uses what"));
}

TEST_F(Blame, PythonFilesMayHaveTheLibrarysNames) {
  grader_of(
      {{"unit_tests/t.py", "from unittest import mock\n" +
                               unittests("    def test_a(self): self.assertEqual(solution.f(), 3)\n"
                                         "    def test_b(self): self.assertEqual(solution.f(), 4)\n")}});
  EXPECT_EQ(mark(languages.named("python3"),
                 {{"solution.py", "import token\nfrom queue import TWO\ndef f(): return token.ONE + TWO"},
                  {"token.py", "ONE = 1"},
                  {"queue.py", "TWO = 2"},
                  {"unittest.py", ""},
                  {"judge_test_mine.py", "1 / 0"}}),
            "WA 50");
}

TEST_F(Blame, CppNamesMayBeThoseOfGoogleTestsHeaders) {
  grader_of({{"unit_tests/t.cpp", google_tests("TEST(T, A) { EXPECT_EQ(next_ticket(), 1); }")}});
  EXPECT_EQ(mark(languages.named("cpp"),
                 {{"solution.cpp",
                   "#include <iostream>\n#include \"time.h\"\nusing namespace std;\nint count, testing;\n"
                   "int next_ticket() { link head = 0; return head ? 0 : ++count; }"},
                  {"time.h", "typedef struct node* link;"}}),
            "AC 100");
}

TEST_F(Blame, AStandardThatGoogleTestRefusesIsNoCompileError) {
  grader_of({{"unit_tests/t.cpp", google_tests("TEST(T, A) { EXPECT_EQ(f(), 1); }")}});
  toolchain::Language old = languages.named("cpp");
  append(old.flags, {"-std=gnu++98", "-Wfatal-errors"});
  EXPECT_THAT(mark(old, {{"a.cpp", "int f() { return 1; }"}}), StartsWith("JE 0"));
}

TEST_F(Blame, ACompileLogHasNoValueOrNameFromAUnitTest) {
  grader_of({{"unit_tests/t.cpp",
              google_tests(
                  "TEST(Pay, Secret) {\n  Card card;\n  EXPECT_FALSE(card.pay(501, \"lunch\", 'q'));\n}")}});
  const std::string outcome = mark("cpp", "struct Card { void pay(int, const char*, char) {} };");
  EXPECT_THAT(outcome, StartsWith("CE 0"));
  EXPECT_THAT(outcome, HasSubstr("Card::pay(..., "));
  for (const char* secret : {"501", "lunch", "'q'", "Secret"}) EXPECT_THAT(outcome, Not(HasSubstr(secret)));
}

TEST_F(Blame, ADistributionsHardeningChangesNoVerdict) {
  grader_of({{"cases/1.in", "1\n"}, {"cases/1.ans", "123\n"}});
  // Ubuntu's GCC acts as if its command line began so.
  toolchain::Language ubuntu = languages.named("c");
  ubuntu.compile.insert(ubuntu.compile.begin() + 1,
                        {"-D_FORTIFY_SOURCE=2", "-fstack-protector-strong", "-fstack-clash-protection"});
  EXPECT_EQ(
      mark(ubuntu,
           {{"a.c",
             "#include <stdio.h>\nint main() { char s[20]; snprintf(s, 100, \"12%d\", 3); puts(s); }"}}),
      "AC 100");
  EXPECT_EQ(
      mark(ubuntu, {{"a.c",
                     "#include <stdio.h>\nint main() { volatile char a[200 << 20]; a[0] = 1; puts(\"123\");\n"
                     "#ifdef __SSP_STRONG__\nreturn 1;\n#endif\n}"}}),
      "AC 100");
}

TEST_F(Blame, OurShortcutsAddNothingToClangsMessages) {
  const toolchain::Language& clang = languages.named("cpp-clang");
  try {
    engine->builder.toolchain(clang);
  } catch (const toolchain::MissingToolchain& error) {
    GTEST_SKIP() << error.what();
  }
  const Result result = grader_of({{"cases/1.in", "1\n"}, {"cases/1.ans", ""}})
                            .grade({&clang, {{"a.cpp", "int main() {} // " + folder.path().native()}}});
  EXPECT_EQ(result.verdict, Verdict::AC);
  EXPECT_EQ(result.compile_log, "");
}

}  // namespace
}  // namespace judge::grade
