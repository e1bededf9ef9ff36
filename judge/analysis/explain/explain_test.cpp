#include "explain/explain.hpp"

#include "search/audit.hpp"
#include "search/stress.hpp"
#include "testgen/engine_fixture.hpp"

namespace judge::explain {
namespace {

/// Until the end of the input, each number is answered with "Half: " and its half.
std::string halver(const std::string& body = R"(printf("Half: %.2f\n", n / 2.0);)",
                   const std::string& loop = R"(while (scanf("%d", &n) == 1))") {
  return "#include <stdio.h>\n#include <stdlib.h>\nint main() {\n  int n;\n  " + loop + " {\n    " + body +
         "\n  }\n}\n";
}

class Explaining : public EngineFixture {
 protected:
  void SetUp() override {
    start_engine();
    problem_with({{"problem.yaml", "time_limit: 1s\nmemory_limit: 32MiB\noutput_limit: 1MiB"},
                  {"reference.c", halver()},
                  {"cases/1.in", "3\n4\n"},
                  {"cases/2.in", "7\n2000000000\n9\n"}});
  }

  grade::Result explained(const std::string& language, const std::string& source) {
    const toolchain::Submission submission{&languages.named(language), {{"file", source}}};
    grade::Grader grader(*programs, folder / "data");
    grade::Result result = grader.grade(submission);
    const auto mark = std::pair(result.verdict, result.score);
    add_explanation(grader, submission, result, {.parallelism = engine->parallelism, .repair_time = {}});
    EXPECT_EQ(std::pair(result.verdict, result.score), mark);
    return result;
  }

  /// Such as "WA letter-case:6".
  std::string summary(const std::string& language, const std::string& source) {
    const grade::Result result = explained(language, source);
    std::string text(to_string(result.verdict));
    for (const grade::Finding& finding : result.findings)
      text += " " + std::string(finding.kind.name) + ":" + std::to_string(finding.line);
    return text;
  }
};

TEST_F(Explaining, OnlyTheStartOfEndlessOutputIsKept) {
  const grade::Result result = explained("c", halver(R"(for (;;) puts("again");)"));
  ASSERT_TRUE(result.counterexample);
  EXPECT_THAT(result.counterexample->actual, ::testing::StartsWith("again\nagain\n"));
  EXPECT_EQ(result.counterexample->actual.size(), 16'000U);
}

TEST_F(Explaining, SlipsInTheOutputAreNamedOnlyIfTheyAreAllThatIsWrong) {
  EXPECT_EQ(summary("c", halver(R"(printf("Enter n: Half: %.2f\n", n / 2.0 + 1);)")), "WA wrong-output:6");
  EXPECT_EQ(summary("c", halver(R"(printf("Case %d: ", n); printf("Half: %.2f\n", n / 2.0);)")),
            "WA extra-text:6");
  EXPECT_EQ(summary("c", halver(R"(printf("Half : %.2f\n", n / 2.0);)")), "WA spacing:0 wrong-output:6");
  EXPECT_EQ(summary("c", halver(R"(printf("请输入："); printf("Half: %.2f\n", n / 2.0);)")),
            "WA extra-text:6");
  EXPECT_EQ(summary("c", halver(R"(printf("debug n=%d\n", n); printf("Half: %.2f\n", n / 2.0);)")),
            "WA extra-text:6");
  EXPECT_EQ(summary("c", halver(R"(printf("HALF: %.2f\n", n / 2.0);)")), "WA letter-case:6");
  EXPECT_EQ(summary("c", halver(R"(printf("HALF: %.2f\n", n % 99 / 2.0);)")), "WA wrong-output:6")
      << "the second test shows more";
  EXPECT_EQ(summary("c", halver(R"(printf("Half： %.2f\n", n / 2.0);)")), "WA full-width-punctuation:6");
  EXPECT_EQ(summary("c", halver(R"(printf("Half: %f\n", n / 2.0);)")), "WA rounding:0 wrong-output:6");
  EXPECT_EQ(summary("c", halver(R"(printf("Half: %.2f\n", (double)(n / 2));)")), "WA wrong-output:6")
      << "a half is no rounding error";
  EXPECT_EQ(summary("python3", "print('Half: %.2f' % (int(input()) / 2))"), "WA first-case-only:0");
}

TEST_F(Explaining, SlipsInTheSourceAreNamedWithTheirLine) {
  EXPECT_EQ(summary("c", halver("puts(\"；\")； // ，")), "CE full-width-punctuation:6");
  EXPECT_EQ(summary("c", halver("puts(\"；\") // ，")), "CE missing-semicolon:6");
  EXPECT_EQ(summary("python3", "# ，\nprint（1）"), "CE full-width-punctuation:2");
  EXPECT_EQ(summary("c", "\n#include <Windows.h>\n" + halver()), "CE windows-header:2");
  EXPECT_EQ(summary("cpp", replace_all(halver(), "int main", "void main")), "CE void-main:3");
  EXPECT_EQ(summary("c", replace_all(halver(), "int main", "void main")), "RE void-main:3");
  EXPECT_EQ(summary("c", halver(R"(printf("Half: %.2f\n", n / 2.0); system("pause");)")),
            "AC system-pause:6");
  EXPECT_EQ(summary("c", halver(R"(printf("Half: %.2f\n", n / 2.0);)", R"(while (scanf("%d", &n)))")),
            "OLE endless-reading:5");
  EXPECT_EQ(summary("c", halver("while (n) {}", R"(while (scanf("%d", &n)))")), "TLE endless:6")
      << "it is stuck before the end";
}

TEST_F(Explaining, FreopenIsNamedWhetherStrayMissingOrMisspelt) {
  const auto opening = [](const std::string& code) {
    return replace_all(halver(), "int n;", "int n; " + code);
  };
  EXPECT_EQ(summary("c", opening(R"(freopen("in.txt", "r", stdin);)")), "WA freopen:4");
  EXPECT_EQ(
      summary("c",
              opening("\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nputs(\"1\");")),
      "WA wrong-output:8");
  const std::string right = opening(R"(freopen("half.in", "r", stdin); freopen("half.out", "w", stdout);)");
  problem_with({{"problem.yaml", "input_file: half.in\noutput_file: half.out"}, {"reference.c", right}});
  EXPECT_EQ(summary("c", right), "AC");
  EXPECT_EQ(summary("c", halver()), "WA freopen:0");
  EXPECT_EQ(summary("c", replace_all(right, "half.out", "Half.out")), "WA freopen:4");
}

TEST_F(Explaining, ACrashOrUndefinedBehaviourIsTracedToItsLine) {
  EXPECT_EQ(summary("c", halver(R"(printf("Half: %.2f\n", n * 5 / 10.0);)")), "WA undefined-behaviour:6");
  EXPECT_EQ(summary("c", halver("volatile char* p = malloc(4); p[n] = 1;")), "WA undefined-behaviour:6");
  EXPECT_EQ(summary("c",
                    "int f(int n) { volatile char pad[99]; pad[0] = n; return f(n + 1) + pad[0]; }\nint "
                    "main() { return f(0); }"),
            "MLE crash:1");
  EXPECT_EQ(summary("cpp", "#include <vector>\nint main() {\n  std::vector<int> v(2);\n  return v[2];\n}"),
            "WA undefined-behaviour:4");
  EXPECT_EQ(summary("cpp", "#include <vector>\nint main() {\n  return std::vector<int>().at(0);\n}"),
            "RE crash:3");
  EXPECT_EQ(summary("python3", "def f(a):\n    return a[3]\nf([])"), "RE crash:2");
  EXPECT_EQ(
      summary("java",
              "public class A {\n public static void main(String[] s) {\n Integer.parseInt(\"x\"); } }"),
      "RE crash:3");
  EXPECT_EQ(summary("c", halver(R"(double h; if (n > 3) h = n / 2.0; printf("Half: %.2f\n", h);)",
                                R"(if (scanf("%d", &n)))")),
            "WA undefined-behaviour:6");
  EXPECT_EQ(
      summary("python3", "import sys\nfor n in sys.stdin: print('Half: %.2f' % (int(n) / 2))\nsys.exit(7)"),
      "RE exit-status:0");
  const grade::Finding finding = explained("python3", "while True:\n    input()").findings.at(0);
  EXPECT_THAT(finding.message.zh, HasSubstr("输入已经结束"));
  EXPECT_EQ(finding.code, "input()");
}

TEST_F(Explaining, AnUnsetVariableIsNamedOnlyIfItMatters) {
  const std::vector<grade::Finding> findings =
      explained("c", halver("int spare;\ndouble half;\nif (n < 0) n = spare;\nif (n > 99) half = "
                            "0;\nprintf(\"Half: %.2f\\n\", half);"))
          .findings;
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].line, 7);
  EXPECT_THAT(findings[0].message.en, StartsWith("half is declared here"));
  EXPECT_EQ(summary("c", halver("int spare;\nif (n < 0)\nprintf(\"%s\", n);\nputs(\"1\");")),
            "WA wrong-output:9");
}

TEST_F(Explaining, WhatNeverEndsIsTracedToItsLine) {
  fs::remove(programs->problem().folder / "reference.c");
  problem_with({{"problem.yaml", "time_limit: 200ms\nmemory_limit: 512MiB"},
                {"cases/1.ans", "1\n"},
                {"cases/2.ans", "2\n"}});
  EXPECT_EQ(summary("c", halver("for (volatile int i = 0; i < 9;)\nfor (int j = 0; j < 9; ++j)\nn = j;")),
            "TLE endless:6");
  EXPECT_EQ(summary("c", halver("for (int i = 0; i < 9; ++i)\nwhile (n > 0)\nn |= 1;")), "TLE endless:7");
  EXPECT_EQ(summary("python3", "n = 1\nwhile n:\n    for i in range(9):\n        n += 1"), "TLE endless:2");
  EXPECT_EQ(summary("c",
                    "volatile int go = 1;\nint f(int n) {\nif (!go) return 0;\nreturn f(n ^ 2);\n}\nint "
                    "main() { return f(1); }"),
            "TLE endless:4");
}

TEST_F(Explaining, ABadIndexOrDivisorIsToldWithItsValues) {
  const auto said = [&](const std::string& language, const std::string& source) {
    return explained(language, source).findings.at(0).message.en;
  };
  EXPECT_THAT(said("c", halver("volatile int a[2];\nfor (int i = 0; i <= 2; i++)\na[i] = 0;")),
              StartsWith("`i` reaches 2, but `a` has only `a[0]` and `a[1]`"));
  EXPECT_THAT(said("python3", "g = [[1, 2, 3]]\nfor k in range(3):\n    x = g[0][k + 1]\n"),
              StartsWith("`k + 1` reaches 3, but `g[0]` has only `g[0][0]` to `g[0][2]`"));
  EXPECT_THAT(said("python3", "a = []\nprint(a[-1])"), StartsWith("there is no `a[-1]`, since `a` is empty"));
  EXPECT_THAT(said("python3", "n = 4\nprint(1 / (n - 4))"),
              StartsWith("this divides by `(n - 4)`, which is 0"));
}

TEST_F(Explaining, OneFaultIsToldOnce) {
  EXPECT_EQ(summary("c", halver(R"(int k; scanf("%d", k);)")), "RE suspicious-code:6");
  EXPECT_EQ(summary("c", halver("int k;\nint a[k];\nk = 2; a[1] = n; printf(\"%d\", a[1]);")),
            "WA early-size:7");
  EXPECT_THAT(summary("c", halver("int k;\nint* a = malloc(sizeof(k));\nk = 2; *a = k; printf(\"%d\", *a);")),
              Not(HasSubstr("early-size")));
  EXPECT_THAT(summary("python3", "def show(n):\n    print(n)\n[show(n) for n in (1, 2)]"),
              Not(HasSubstr("print-for-return")));
}

TEST_F(Explaining, TheWrongWayToGiveAResultIsNamed) {
  EXPECT_THAT(summary("python3", "def half(n):\n    print(n / 2)\nprint('Half:', half(3))"),
              StartsWith("WA print-for-return:2"));
  const std::string opens = replace_all(halver(), "int n;", R"(int n; FILE* f = fopen("half.out", "w");)");
  problem_with({{"problem.yaml", "output_file: half.out"},
                {"reference.c", replace_all(opens, "printf(", "fprintf(f, ")}});
  EXPECT_EQ(summary("c", opens), "WA wrong-stream:6");
  EXPECT_EQ(summary("cpp", replace_all(opens, "printf(", "printf(f, ")), "CE wrong-stream:6");
}

TEST_F(Explaining, AMissingBraceIsNamedUnderUnitTests) {
  fs::remove_all(programs->problem().folder);
  problem_with(
      {{"problem.yaml", ""},
       {"reference.cpp", "int twice(int n) { return 2 * n; }"},
       {"unit_tests/a.cpp", "#include \"solution.cpp\"\nTEST(Twice, Four) { EXPECT_EQ(twice(2), 4); }\n"}});
  EXPECT_EQ(summary("cpp", "int twice(int n) {\n  if (n) {\n    return 2 * n;\n  return 0;\n}\n"),
            "CE missing-brace:2");
}

TEST_F(Explaining, ASlowProgramIsToldWhereItsTimeGoes) {
  fs::remove_all(programs->problem().folder);
  const std::string start = "n = int(input())\na = list(map(int, input().split()))\ntotal = 0\n";
  problem_with(
      {{"problem.yaml",
        "time_limit: 400ms\nbounds: {n: 1..20000, x: 0..99}\ninput: [n, x * n]\ntests: {large: {n: 20000}}"},
       {"reference.py", start + "print(sum(x * (n - i) for i, x in enumerate(a)))"}});
  const std::vector<grade::Finding> findings =
      explained("python3",
                start + "for i in range(n):\n    for j in range(i + 1):\n        total += a[j]\nprint(total)")
          .findings;
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].kind, grade::kSlow);
  EXPECT_THAT(findings[0].line, ::testing::AnyOf(5, 6));
  // How large an n it reaches depends on the machine.
  EXPECT_THAT(findings[0].message.en,
              ::testing::ContainsRegex("steps grow (3.9|4.0) times, and the reference's 2.0"));
  EXPECT_EQ(summary("python3", start + "while n > 9999:\n    total += 1"), "TLE endless:4");
}

TEST_F(Explaining, AFindingSuggestsWhatToUse) {
  const auto said = [&](const std::string& body) {
    std::string all;
    for (const grade::Finding& finding : explained("c", halver(body)).findings) all += finding.message.en;
    return all;
  };
  EXPECT_THAT(said(R"(printf("Half: %.2f\n", n * 5 / 10.0);)"), HasSubstr("long long"));
  EXPECT_THAT(said(R"(scanf("%d", n);)"), HasSubstr("needs &"));
  EXPECT_THAT(said(R"(char s[2] = {'a', 'b'}; printf("%s.", s);)"), HasSubstr("no terminating zero"));
  EXPECT_THAT(said(R"(printf("%I64d", 1LL);)"), HasSubstr("%lld"));
}

TEST_F(Explaining, CommonCompileErrorsAreExplainedAtTheirLine) {
  for (const auto& [language, source, wanted] :
       std::vector<std::tuple<std::string, std::string, std::string>>{
           {"c", "int main() {\n  int a = 1\n  return a;\n}", "missing-semicolon:2"},
           {"c", "int main() {\n  int a\n\n  a = 1;\n}", "missing-semicolon:2"},
           {"cpp", "int main() {\n  int a;\n  a = 1\n  return a;\n}", "missing-semicolon:3"},
           {"c", "int main() {\n  if (1) {\n    return 1;\n  return 0;\n}", "missing-brace:2"},
           {"cpp", "int main() {\n}\n}", "missing-brace:3"},
           {"cpp", "int main() {\n  std::cout << 1;\n}", "missing-header:2"},
           {"cpp", "#include <cstdio>\nint main() {\n  return sqrt(4);\n}", "missing-header:3"},
           {"cpp", "#include <iostream>\nint main() {\n  cout << 1;\n}", "undeclared:3"},
           {"c", "int main() {\n  int total;\n  totl = 1;\n}", "undeclared:3"},
           {"c", "int main() {\n  pritnf(\"1\");\n}", "undeclared:2"},
           {"c", "\nint mian() {\n}", "no-main:2"},
           {"c", "int main() {\n  scanf_s(\"%d\", 0);\n}", "unavailable-function:2"},
           {"cpp", "#include <cstdio>\nint main() {\n  char s[9];\n  gets(s);\n}", "unavailable-function:4"},
           {"python3", "if 1:\nprint(1)", "indentation:2"},
           {"python3", "if 1:\n    a = 1\n  b = 2", "indentation:3"},
           {"python3", "if 1:\n        a = 1\n\tb = 2", "indentation:3"}})
    EXPECT_EQ(summary(language, source), "CE " + wanted) << source;
}

TEST_F(Explaining, AnInputIsEditedOnlyIfAValidatorCanVouchForIt) {
  const std::string wrong = halver(R"(printf("Half: %.2f\n", n > 1000 ? 0 : n / 2.0);)");
  const grade::Counterexample inferred = explained("c", wrong).counterexample.value();
  EXPECT_EQ(inferred.input, "1001\n3\n");
  EXPECT_TRUE(inferred.inferred);
  // Nothing is inferred from one input.
  fs::remove(programs->problem().folder / "cases/1.in");
  problem_with({});
  const grade::Counterexample whole = explained("c", wrong).counterexample.value();
  EXPECT_EQ(whole.input, "7\n2000000000\n9\n");
  EXPECT_FALSE(whole.validated);
  problem_with({{"validator.py",
                 "import sys\nlines = sys.stdin.read().split()\nsys.exit(len(lines) < 2 or min(map(int, "
                 "lines)) < 3)"}});
  const grade::Counterexample shrunk = explained("c", wrong).counterexample.value();
  EXPECT_EQ(shrunk.input, "1001\n3\n");
  EXPECT_EQ(shrunk.expected, "Half: 500.50\nHalf: 1.50\n");
  EXPECT_EQ(shrunk.actual, "Half: 0.00\nHalf: 1.50\n");
}

TEST_F(Explaining, AForeignGeneratorIsVariedByItsSeed) {
  problem_with({{"generator.c",
                 "#include <stdlib.h>\nint main(int c, char** v) { srand(atoi(v[1])); for (int i = 0; i < 9; "
                 "i++) printf(\"%d\\n\", rand() % 999); }"}});
  const toolchain::Language& c = languages.named("c");
  const auto found = [&] {
    const toolchain::Build wrong = engine->builder.build(
        c, programs->arrange({&c, {{"file", halver(R"(printf("Half: %.2f\n", n > 990 ? 0 : n / 2.0);)")}}}));
    return search::Stress(*programs, *wrong.program, 1min, engine->parallelism)
        .search(1, {.runs = 500})
        .value()
        .input;
  };
  EXPECT_EQ(words(found()).size(), 9U);
  problem_with({{"validator.c", "int main() { int n; return scanf(\"%d\", &n) != 1; }"}});
  EXPECT_EQ(found(), "991\n");
}

TEST_F(Explaining, AFaultThatFreshInputsMissIsShrunkFromTheFailingTest) {
  problem_with({{"problem.yaml", "bounds: {n: 0..1e6}\ntests: {rare: {n: 123456}}"},
                {"generator.cpp", R"(#include <judge/generator.hpp>
int main() { return judge::generate([](judge::Generator& gen) { gen.repeat(gen.between(1, 50), [&] { gen.line(gen.integer("n")); }); }); })"}});
  EXPECT_EQ(explained("c", halver(R"(printf("Half: %.2f\n", n == 123456 ? 0 : n / 2.0);)"))
                .counterexample.value()
                .input,
            "123456\n");
}

TEST_F(Explaining, TheAuditFindsACarelessChecker) {
  const auto audit = [&](const std::string& checker) {
    grade::Grader grader(
        problem_with(
            {{"checker.py",
              "import sys\nout, ans = (open(f, 'rb').read().split() for f in sys.argv[2:])\n" + checker}}),
        folder / "data");
    const search::CheckerAudit found = search::audit_checker(grader);
    return join(found.faults, "; ") + " | " + join(found.warnings, "; ");
  };
  EXPECT_EQ(audit("sys.exit(out != ans)"), " | ");
  EXPECT_EQ(audit("sys.exit(any(a != b for a, b in zip(out, ans)))"),
            "the checker accepts empty output on 1 | the checker accepts half of the answer on 1");
  EXPECT_THAT(audit("sys.exit(float(out[1]) != float(ans[1]))"),
              StartsWith("given garbage on 1, the checker failed"));
}

TEST_F(Explaining, TheAuditFindsALimitThatIsTooClose) {
  grade::Grader grader(problem_with({{"problem.yaml", "time_limit: 400ms"}}), folder / "data");
  search::TimeAudit audit(grader);
  const auto add = [&](const std::string& milliseconds, const std::string& label) {
    const std::string source =
        replace_all(halver(), "int n;", "int n; while (clock() < " + milliseconds + "000);");
    const toolchain::Submission submission{&languages.named("c"), {{"file", source}}};
    audit.add({{milliseconds, label, {}}}, submission, grader.grade(submission));
    return audit.suggested_limit();
  };
  add("0", "accepted");
  EXPECT_EQ(add("5000", "time_limit_exceeded"), 1s);
  EXPECT_EQ(add("560", "time_limit_exceeded"), 200ms);
  EXPECT_EQ(add("260", "accepted"), std::nullopt);
  EXPECT_THAT(audit.warnings(), ElementsAre(StartsWith("560 needs only"), StartsWith("260 takes"),
                                            StartsWith("no time limit parts")));
}

}  // namespace
}  // namespace judge::explain
