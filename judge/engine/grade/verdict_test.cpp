#include "grade/grader_fixture.hpp"
#include "grade/self_test.hpp"

namespace judge::grade {
namespace {

using Verdicts = GraderFixture;
INSTANTIATE_TEST_SUITE_P(Each, Verdicts, ::testing::ValuesIn(sandbox::kConfiningIsolations),
                         GraderFixture::name);

/// A handler keeps judge from stepping through the loop, whose cost the program's clock would count and judge
/// would not.
std::string burning(int milliseconds) {
  return "signal(SIGALRM, exit); while (clock() < " + std::to_string(milliseconds) +
         "000) for (volatile int i = 0; i < 99999; i++); puts(\"42\");";
}

TEST_P(Verdicts, EachIsEarnedByARealProgram) {
  for (const auto& [expected, result] : try_each_verdict(*engine)) {
    EXPECT_EQ(to_string(result.verdict), to_string(expected))
        << result.error << (result.tests.empty() ? "" : result.tests.front().judgement.message.en);
  }
}

TEST_P(Verdicts, RunningOutOfMemoryIsNeverACrash) {
  configure("time_limit: 20s\nmemory_limit: 512MiB");
  const std::string fill = "for (long i = 0; i < 800000000; i += 4096) a[i] = 1; puts(\"42\");";
  EXPECT_THAT(outcome_in_c("static volatile char a[800000000]; " + fill), StartsWith("MLE"));
  EXPECT_THAT(outcome_in_c("volatile char* a = malloc(800000000); " + fill), StartsWith("MLE"));
  EXPECT_THAT(outcome("cpp", "#include <cstdio>\nint main() { volatile char* a = new char[800000000]; " +
                                 fill + " }"),
              StartsWith("MLE"));
  EXPECT_THAT(outcome("python3", "a = [1] * 100_000_000\nprint(42)"), StartsWith("MLE"));
  EXPECT_THAT(outcome("java",
                      "class A { public static void main(String[] s) { int[] a = new int[200000000]; "
                      "java.util.Arrays.fill(a, 42); System.out.println(a[5]); } }"),
              StartsWith("MLE"));
}

TEST_P(Verdicts, GlobalsTooLargeToLinkPlainlyAreAMatterOfMemory) {
  const std::string fill = "for (long i = 0; i < 900000000; i += 4096) a[i] = 1; puts(\"42\");";
  EXPECT_THAT(outcome_in_c("static volatile char a[4000000000]; " + fill), StartsWith("MLE"));
  EXPECT_THAT(outcome_in_c("static volatile char a[9000000000000]; " + fill), StartsWith("MLE"));
}

TEST_P(Verdicts, WhatTheKernelRefusesIsOutOfMemoryToo) {
  if (trim(read_or_empty("/proc/sys/vm/overcommit_memory")) == "1") GTEST_SKIP() << "nothing is refused here";
  EXPECT_THAT(outcome("cpp", "#include <vector>\nint main() { return std::vector<char>(1L << 45)[5]; }"),
              StartsWith("MLE asked for"));
  EXPECT_THAT(outcome("python3", "a = [0] * 10**12"), StartsWith("MLE asked for"));
}

TEST_P(Verdicts, ACrashIsNeverOutOfMemory) {
  EXPECT_THAT(outcome_in_c("assert(argc == 5);"),
              ::testing::AllOf(StartsWith("RE killed by SIGABRT"), HasSubstr("solution.c:8")));
  EXPECT_THAT(outcome_in_c("fputs(\"std::bad_alloc\", stderr); raise(SIGKILL);"),
              StartsWith("RE killed by SIGKILL"));
  EXPECT_THAT(outcome("python3", "raise MemoryError"), StartsWith("RE"));
  EXPECT_THAT(
      outcome("java", "class A { public static void main(String[] s) { throw new OutOfMemoryError(); } }"),
      StartsWith("RE"));
  EXPECT_THAT(outcome("java", "class A { public static void main(String[] s) { System.exit(3); } }"),
              StartsWith("RE"));
}

TEST_P(Verdicts, DeclaredMemoryCountsOnlyIfTheProblemSaysSo) {
  const std::string touch = "for (long i = 0; i < 100000000; i += 4096) a[i] = 1; puts(\"42\");";
  for (const std::string declaration :
       {"static volatile char a[600000000];", "volatile char* a = malloc(600000000);"}) {
    configure("time_limit: 20s\nmemory_limit: 512MiB");
    EXPECT_THAT(outcome_in_c(declaration + touch), StartsWith("AC"));
    configure("time_limit: 20s\nmemory_limit: 512MiB\nmemory_counts: declared");
    EXPECT_THAT(outcome_in_c(declaration + touch), StartsWith("MLE"));
    EXPECT_THAT(outcome_in_c(declaration + "a[0] = 1; abort();"), StartsWith("MLE"));
  }
  EXPECT_THAT(outcome("java", languages.named("java").self_test), StartsWith("AC"))
      << "a runtime's reservations";
}

TEST_P(Verdicts, EveryLanguagePassesUnder64MiB) {
  for (const toolchain::Language& language : languages.all()) {
    const std::string result = outcome(language.id, language.self_test);
    // Root's runs cannot enter a private home without namespaces; see docs/sandbox.md.
    if (GetParam() == sandbox::Isolation::landlock && has_text(result, "start judge as an ordinary user"))
      continue;
    EXPECT_THAT(result, StartsWith("AC")) << language.id;
  }
}

TEST_P(Verdicts, RuntimesGetTheirMemoryAndNoMore) {
  EXPECT_THAT(outcome("java",
                      "class A { static int f(int n) { return n == 0 ? 42 : Math.max(f(n - 1), 0); } "
                      "public static void main(String[] s) { byte[] a = new byte[56 << 20]; "
                      "for (int i = 0; i < 99; i++) a[i] = (new byte[4 << 20])[i]; "
                      "System.out.println(f(100000) + a[1]); } }"),
              StartsWith("AC"));
  EXPECT_THAT(outcome("javascript", "const f = n => n ? Math.max(f(n - 1), 0) : 42; console.log(f(200000));"),
              StartsWith("AC"));
  EXPECT_THAT(
      outcome("javascript", "const a = []; for (let i = 0; i < 2e7; i++) a.push({i}); console.log(42);"),
      StartsWith("MLE"));
  EXPECT_THAT(
      outcome("go", "package main\nfunc main() { a := make([]byte, 4e8); for i := range a { a[i] = 1 } }"),
      StartsWith("MLE"));
  EXPECT_THAT(outcome("pypy3", "a = [1] * 50_000_000\nprint(42)"), StartsWith("MLE"));
}

TEST_P(Verdicts, ABrokenLimitOutranksARightAnswer) {
  configure("time_limit: 200ms\noutput_limit: 1KiB");
  EXPECT_THAT(outcome_in_c("puts(\"42\"); fflush(stdout); " + burning(5000)),
              StartsWith("TLE used more than 200 ms"));
  EXPECT_THAT(outcome_in_c("puts(\"42\"); fclose(stdout); sleep(30);"), StartsWith("TLE was still waiting"));
  EXPECT_THAT(outcome_in_c("printf(\"42%2000s\", \"\");"), StartsWith("OLE"));
  EXPECT_THAT(outcome_in_c("puts(\"42\"); return 1;"), StartsWith("RE exited with status 1"));
}

TEST_P(Verdicts, ARunNearTheLimitIsRepeatedAloneBeforeItIsTooSlow) {
  configure("time_limit: 400ms", {{"cases/2.in", ""}, {"cases/2.ans", "42"}});
  engine->parallelism.jobs = 1;
  const auto runs = [](const Result& result) {
    return std::vector{result.tests[0].runs, result.tests[1].runs};
  };
  const Result close = graded("c", in_c(burning(440)));
  EXPECT_EQ(close.verdict, Verdict::TLE);
  EXPECT_THAT(runs(close), ElementsAre(3, 2));
  EXPECT_THAT(runs(graded("c", in_c(burning(750)))), ElementsAre(2, 1));
  EXPECT_THAT(runs(graded("c", in_c(burning(5000)))), ElementsAre(1, 1));
  const std::string large =
      "static volatile char a[8 << 20]; for (int i = 0; i < 8 << 20; i += 999) a[i] = 1;";
  EXPECT_THAT(runs(graded("c", in_c(large + burning(5000)))), ElementsAre(2, 1));
}

#ifdef __x86_64__
TEST_P(Verdicts, ALoopThatIsProvedEndlessIsStoppedAtOnce) {
  const auto is_stuck = ::testing::AllOf(StartsWith("TLE"), HasSubstr("endless loop"));
  EXPECT_THAT(outcome_in_c("for (;;);"), is_stuck);
  EXPECT_THAT(outcome_in_c("int n = 0; while (n != 7) scanf(\"%d\", &n);"), is_stuck);
  // Each of these looks the same from one turn to the next, but ends.
  for (const char* wait :
       {"long end = time(0) + 1; while (time(0) < end);",
        "unsigned long long end = __builtin_ia32_rdtsc() + 400000000; while (__builtin_ia32_rdtsc() < end);",
        "static volatile int d; void f() { d = 1; } signal(SIGALRM, f); ualarm(200000, 0); while (!d);",
        "static int n = 100000000; asm volatile(\"1: decl %0; jnz 1b\" : \"+m\"(n));",
        "for (double x = 0; x < 1e8; x += 1) asm volatile(\"\" : \"+x\"(x));"})
    EXPECT_THAT(outcome_in_c(wait + "puts(\"42\");"s), StartsWith("AC")) << wait;
}
#endif

TEST_P(Verdicts, AFloodIsStoppedOnlyIfItCannotBeRight) {
  EXPECT_THAT(outcome_in_c("for (;;) puts(\"42\");"),
              ::testing::AllOf(StartsWith("OLE"), HasSubstr("far more than the answer")));
  EXPECT_THAT(outcome_in_c("printf(\"%3000000d\", 42);"), StartsWith("AC"));
  configure("time_limit: 20s\ncompare: reals", {{"cases/1.ans", "42.0\n"}});
  EXPECT_THAT(outcome_in_c("printf(\"%.3000000f\", 42.0);"), ::testing::Not(StartsWith("OLE")));
  configure("time_limit: 20s\ncompare: values", {{"cases/1.ans", "42\n"}});
  EXPECT_THAT(outcome_in_c("for (int i = 0; i < 400000; i++) puts(\"wait:\"); puts(\"42\");"),
              StartsWith("AC"));
}

TEST_P(Verdicts, GradingCanPauseAtATimeOutAndEndWithTheSameScore) {
  configure("time_limit: 100ms",
            {{"cases/2.in", "2\n"}, {"cases/2.ans", "42"}, {"cases/3.in", "3\n"}, {"cases/3.ans", "42"}});
  Grader grader(*programs, folder / "data");
  const toolchain::Submission slow{
      &languages.named("c"), {{"a", in_c("if (getchar() == '2') while (clock() >= 0); puts(\"42\");")}}};
  const Result first = grader.grade(slow, Extent::unless_slow, nullptr, {}, AfterTimeOut::pause);
  EXPECT_TRUE(first.is_unfinished);
  EXPECT_EQ(first.verdict, Verdict::TLE);
  EXPECT_EQ(first.tests.back().judgement.verdict, Verdict::SKIP);
  const Result whole = grader.grade(slow, Extent::unless_slow, &first, {});
  EXPECT_FALSE(whole.is_unfinished);
  EXPECT_EQ(whole.tests[1].cpu, first.tests[1].cpu);
  EXPECT_GT(whole.score, first.score);
  EXPECT_EQ(whole.score, grader.grade(slow, Extent::unless_slow).score);
}

TEST_P(Verdicts, QueueingForTheProcessorIsNotWaiting) {
  // Sixteen runs to a core take longer than the wall-clock limit of 1.5 s, but each uses 80% of its time.
  FileSet files;
  const std::size_t count = 16 * engine->machine.core_count();
  if (count > 64) GTEST_SKIP() << "too many cores to crowd cheaply";
  for (std::size_t test = 1; test <= count; ++test) {
    files["cases/" + std::to_string(test) + ".in"] = "";
    files["cases/" + std::to_string(test) + ".ans"] = "42";
  }
  configure("time_limit: 250ms", files);
  engine->parallelism.jobs = count;
  const Result result = graded("c", in_c(burning(200)));
  EXPECT_EQ(result.verdict, Verdict::AC);
  // If queueing counted, all would be run again. A stall of a busy machine can cost a few their spare 50 ms.
  EXPECT_GE(std::ranges::count(result.tests, 1, &TestResult::runs), std::ssize(result.tests) * 7 / 8);
}

TEST_P(Verdicts, ABrokenCheckerIsTheJudgesErrorAndEndsTheRun) {
  const FileSet second{{"cases/2.in", ""}, {"cases/2.ans", "42"}};
  problem_with(second);
  for (const char* body : {"abort();", "sleep(60);", "while (clock() < 9000000);", "return 99;", "not C"}) {
    configure("time_limit: 20s\nchecker_time_limit: 200ms", {{"checker.c", in_c(body)}});
    const Result result = graded("c", in_c("puts(\"42\");"));
    EXPECT_EQ(result.verdict, Verdict::JE) << body;
    EXPECT_THAT(result.error, HasSubstr("checker"));
    EXPECT_EQ(result.tests.back().judgement.verdict, Verdict::SKIP);
  }
  fs::remove(folder / "problem/checker.c");
  configure("time_limit: 20s", {{"checker.py", "print(1 / 0)"}});
  EXPECT_THAT(outcome_in_c("puts(\"42\");"), StartsWith("JE the checker failed"))
      << "Python exits with 1, as for WA";
}

TEST_P(Verdicts, ALanguageThatFailsEveryoneGradesNobody) {
  // The sandbox does not offer this call, as it would not offer one that a new runtime came to need.
  folder.write("languages.yaml", R"yaml(languages:
  python3: {run: ["{tool}", -c, "import os; os.memfd_create('x'); print(42)"]})yaml");
  languages = toolchain::Languages({installation.languages(), folder / "languages.yaml"});
  EXPECT_THAT(outcome("python3", "print(42)"),
              ::testing::AllOf(StartsWith("JE"), HasSubstr("self-test"), HasSubstr("memfd_create")));
}

TEST_P(Verdicts, TheAnswerIsOutOfReach) {
  fs::permissions(folder.path(), fs::perms::all);
  for (const fs::path& answer : {folder / "problem/cases/1.ans", folder / "data/1.ans"}) {
    EXPECT_THAT(outcome("python3", "print(open('" + answer.string() + "').read())"), StartsWith("RE"));
  }
}

}  // namespace
}  // namespace judge::grade
