#include "repair/repair.hpp"

#include "repair/revision.hpp"
#include "testgen/engine_fixture.hpp"

namespace judge::repair {
namespace {

constexpr const char* kMeanInC = R"(#include <stdio.h>
int main() {
  int n, i, x, sum = 0;
  scanf("%d", &n);
  for (i = 0; i < n; i++) {
    scanf("%d", &x);
    if (x > 0 && x < 50)
      sum += x;
  }
  printf("Mean: %.2f\n", (double)sum / n);
  return 0;
}
)";

constexpr const char* kMeanInPython = R"(n = int(input())
total = 0
for x in map(int, input().split()):
    if 0 < x < 50:
        total += x
print(f"Mean: {total / n:.2f}")
)";

class Repairing : public EngineFixture {
 protected:
  using Changes = std::vector<std::pair<std::string, std::string>>;

  void SetUp() override {
    start_engine();
    problem_with({{"problem.yaml", kDescription},
                  {"reference.c", kMeanInC},
                  {"cases/1.in", "3\n1 50 7\n"},
                  {"cases/2.in", "2\n-4 9\n"}});
  }

  Found search(const std::string& language, std::string source, const Changes& changes = {}) {
    for (const auto& [right, wrong] : changes) {
      EXPECT_THAT(source, HasSubstr(right));
      source = replace_all(source, right, wrong);
    }
    const toolchain::Submission submission{&languages.named(language), {{"file", source}}};
    grade::Grader grader(*programs, folder / "data");
    const grade::Result result = grader.grade(submission);
    EXPECT_THAT(result.verdict, Not(::testing::AnyOf(Verdict::AC, Verdict::CE, Verdict::JE))) << source;
    Found found =
        find_repair(grader, EditableSubmission::of(*programs, submission).value(), result, *fresh, 1min);
    if (!found.repair) return found;
    EXPECT_EQ(grader.grade({submission.language, {{"file", found.repair->source}}}).verdict, Verdict::AC);
    EXPECT_EQ(found.findings.at(0).line, found.repair->edits.at(0).line);
    return found;
  }

  /// Each changed line, as "5 code".
  std::string mended(const std::string& language, const std::string& source, const Changes& changes = {}) {
    const Found found = search(language, source, changes);
    Strings lines;
    for (const grade::Repair::Edit& edit : found.repair.value_or(grade::Repair()).edits)
      lines.push_back(fmt::format("{} {}", edit.line, edit.after));
    return join(lines, " | ");
  }

  void start_again_with(const FileSet& files) {
    fs::remove_all(programs->problem().folder);
    fs::remove_all(folder / "data");
    problem_with(files);
    fresh.emplace();
  }

  static constexpr const char* kDescription =
      "bounds: {n: 1..6, x: -9..60}\ninput: [n, x * n]\ntests: {any: {count: 4}}\n";
  std::optional<FreshCases> fresh{std::in_place};
};

TEST_F(Repairing, TheUsualSlipsOfC) {
  EXPECT_EQ(mended("c", kMeanInC, {{"x < 50", "x <= 50"}}), "7 if (x > 0 && x < 50)");
  EXPECT_EQ(mended("c", kMeanInC, {{"&&", "||"}}), "7 if (x > 0 && x < 50)");
  EXPECT_EQ(mended("c", kMeanInC, {{"50)", "50);"}}), "7 if (x > 0 && x < 50)");
  EXPECT_EQ(mended("c", kMeanInC, {{"+= x", "+= i"}}), "8 sum += x;");
  EXPECT_EQ(mended("c", kMeanInC, {{"&x", "x"}}), R"(6 scanf("%d", &x);)");
  EXPECT_EQ(mended("c", kMeanInC, {{"i++", "i--"}}), "5 for (i = 0; i < n; i++) {");
  EXPECT_EQ(mended("c", kMeanInC, {{"Mean: %.2f", "mean is %f"}}),
            R"(10 printf("Mean: %.2f\n", (double)sum / n);)");
  EXPECT_EQ(mended("c", kMeanInC, {{"(double)sum / n", "1.0 * (sum / n)"}}),
            R"(10 printf("Mean: %.2f\n", 1.0 * ((double)sum / n));)");
}

TEST_F(Repairing, InMacrosAndUnsetStructs) {
  EXPECT_EQ(
      mended("c", kMeanInC,
             {{"int main", "#define FITS(v) (v > 0 && v <= 50)\nint main"}, {"x > 0 && x < 50", "FITS(x)"}}),
      "2 #define FITS(v) (v > 0 && v < 50)");
  const Changes unset{{"x, sum = 0;", "x; struct S s;"},
                      {"sum", "s.sum"},
                      {"int main() {", "struct S { int sum; };\nint main() {\n"},
                      {"s.sum +=", "s.sum = s.sum +"}};
  problem_with(
      {{"problem.yaml", std::string(kDescription) + "flags: {c: -O0 -ftrivial-auto-var-init=pattern}"}});
  EXPECT_EQ(mended("c", kMeanInC, unset), "5 int n, i, x; struct S s = {};");
}

TEST_F(Repairing, UpToThreeEditsAreCombined) {
  const Changes slips{{"x < 50", "x <= 50"}, {"Mean:", "Average:"}, {"&n", "n"}};
  EXPECT_EQ(search("c", kMeanInC, slips).repair.value().source, kMeanInC);
}

TEST_F(Repairing, ASavedFileGivesTheSameRepair) {
  const std::string saved = "\xef\xbb\xbf" + replace_all(kMeanInC, "\n", " // 注释\r\n");
  EXPECT_EQ(mended("c", saved, {{"x < 50", "x <= 50"}}), "7 if (x > 0 && x < 50) // 注释");
}

TEST_F(Repairing, CppWithStreamsAndMacros) {
  EXPECT_EQ(mended("cpp", R"(#include <iostream>
#include <vector>
#define int long long
signed main() {
  int n, sum = 0;
  std::cin >> n;
  std::vector<int> all(n);
  for (auto& x : all) std::cin >> x;
  for (int i = 1; i < n; i++) sum += all[i] > 0 && all[i] < 50 ? all[i] : 0;
  printf("Mean: %.2f\n", 1.0 * sum / n);
})"),
            "9 for (int i = 0; i < n; i++) sum += all[i] > 0 && all[i] < 50 ? all[i] : 0;");
}

TEST_F(Repairing, TheUsualSlipsOfPython) {
  EXPECT_EQ(mended("python3", kMeanInPython, {{"< 50", "<= 50"}}), "4 if 0 < x < 50:");
  EXPECT_EQ(mended("python3", kMeanInPython, {{"total / n", "total // n"}}),
            R"(6 print(f"Mean: {total / n:.2f}"))");
  EXPECT_EQ(mended("python3", kMeanInPython, {{"print", "    print"}}),
            R"(6 print(f"Mean: {total / n:.2f}"))");
}

TEST_F(Repairing, TheUsualSlipsOfJava) {
  const std::string mean = R"(package school;
public class Mean {
  final java.util.Scanner in;
  Mean() { super(); in = new java.util.Scanner(System.in); }
  int part(int x) { int kept; if (x > 0 && x < 50) kept = x; else kept = 0; return kept; }
  public static void main(String[] arguments) {
    Mean mean = new Mean();
    int n = mean.in.nextInt(), sum = 0;
    all: for (int i = 0; i < n; i++) { sum += mean.part(mean.in.nextInt()); continue all; }
    System.out.printf("Mean: %.2f\n", (double) sum / n);
  }
})";
  EXPECT_EQ(search("java", mean, {{"x < 50", "x <= 50"}, {"sum = 0", "sum = 1"}}).repair.value().source,
            mean);
}

TEST_F(Repairing, AnyFileOfSeveral) {
  const std::string main = replace_all(replace_all(kMeanInC, "x > 0 && x < 50", "fits(x)"), "int main",
                                       "int fits(int);\nint main");
  for (const auto& [language, files] : std::map<std::string, FileSet>{
           {"c", {{"main.c", main}, {"z.c", "int fits(int x) {\n  return x > 0 && x <= 50;\n}\n"}}},
           {"python3",
            {{"main.py", "from z import fits\n" + replace_all(kMeanInPython, "0 < x < 50", "fits(x)")},
             {"z.py", "def fits(x):\n    return 0 < x <= 50\n"}}}}) {
    const toolchain::Submission submission{&languages.named(language), files};
    grade::Grader grader(*programs, folder / "data");
    const grade::Result result = grader.grade(submission);
    const grade::Repair repair =
        find_repair(grader, EditableSubmission::of(*programs, submission.read_as(result.reading)).value(),
                    result, *fresh, 2s)
            .repair.value();
    EXPECT_THAT(repair.file, ::testing::StartsWith("z."));
    EXPECT_THAT(repair.edits.at(0).after, HasSubstr("x < 50"));
  }
}

TEST_F(Repairing, APythonFunctionMayNeedMoreLines) {
  start_again_with({{"problem.yaml",
                     "languages: [python3]\ncalls: ['print(evens([2, 3, 8]))', 'print(evens([]))', "
                     "'print(evens([5, 4]))']"},
                    {"reference.py", "def evens(a):\n    return [x for x in a if x % 2 == 0]\n"}});
  const Found found = search("python3", R"(def evens(a):
    first = a[0]
    b = []
    for x in a:
        if x % 2 == 0:
            b.append[x]
)");
  const grade::Repair& repair = found.repair.value();
  EXPECT_THAT(repair.source, ::testing::EndsWith("            b.append(x)\n    return b\n"));
  EXPECT_EQ(repair.edits.back().line, 6);
  EXPECT_EQ(repair.own_line(static_cast<int>(std::ranges::count(repair.source, '\n'))), 6);
}

TEST(Revisions, AStepIsTakenBackFromALineThatAnotherShares) {
  const std::string original = "\nint x, sum;\n";
  Revision both{.source = "\nint x = 0, sum = 0;\n"};
  both.steps = {{.lines = {2}, .before = "int x, sum;", .after = "int x = 0, sum;"}, {.lines = {2}}};
  EXPECT_EQ(both.without_step(original, 0).value().source, "\nint x, sum = 0;\n");
  both.steps[0].after = "int x, sum = 0;";
  EXPECT_EQ(both.without_step(original, 0).value().source, "\nint x = 0, sum;\n");
  both.steps[0].after = "int x = 1, sum;";
  EXPECT_FALSE(both.without_step(original, 0));
}

TEST_F(Repairing, AFindingNamesTheProgramsOwnWords) {
  problem_with(
      {{"problem.yaml", std::string(kDescription) + "flags: {c: -O0 -ftrivial-auto-var-init=pattern}"}});
  EXPECT_EQ(search("c", kMeanInC, {{"sum = 0", "sum"}}).findings.at(0).message.en,
            "`sum` is used before it is given a value");
  const grade::Finding boundary = search("c", kMeanInC, {{"x < 50", "x <= 50"}}).findings.at(0);
  EXPECT_THAT(boundary.message.en, ::testing::StartsWith("in `x <= 50`, "));
  EXPECT_THAT(boundary.gist.en, Not(HasSubstr("50")));
}

TEST_F(Repairing, ASecondFaultThatNoTestShowsMakesARepairPartial) {
  start_again_with({{"problem.yaml", "bounds: {x: 1..40}\ninput: [x]\ntests: {}"},
                    {"cases/1.in", "2\n"},
                    {"cases/2.in", "5\n"},
                    {"reference.c",
                     R"(int main() { int x; scanf("%d", &x); printf("Got %d.", x % 7 ? x : x * x + 9); })"}});
  const grade::Repair repair =
      search("c", R"(int main() { int x; scanf("%d", &x); printf("Got %d", x); })").repair.value();
  EXPECT_TRUE(repair.is_partial);
  EXPECT_THAT(repair.source, HasSubstr("Got %d."));
}

TEST_F(Repairing, AChangeThatOnlyPassesTheTestsIsNoRepair) {
  start_again_with(
      {{"problem.yaml", "bounds: {x: 1..40}\ninput: [x]\ntests: {}"},
       {"cases/1.in", "2\n"},
       {"reference.c", "int main() { int x; scanf(\"%d\", &x); printf(\"%d\", 1 << x % 30); }"}});
  const Found found = search("c", "int main() { int x; scanf(\"%d\", &x);\nprintf(\"%d\", x - x); }");
  EXPECT_FALSE(found.repair);
  EXPECT_EQ(found.findings.at(0).kind, grade::kSuspectLine);
}

TEST_F(Repairing, OneTestsAnswerIsNeverWrittenIntoTheProgram) {
  start_again_with(
      {{"problem.yaml", "time_limit: 2s"}, {"cases/1.in", "1\n"}, {"cases/1.ans", "swordfish\n"}});
  EXPECT_EQ(mended("c", "int main() { puts(\"unknown\"); }"), "");
}

TEST_F(Repairing, ARepairKeepsTheProblemsRules) {
  start_again_with({{"problem.yaml", "forbid: [break]"},
                    {"cases/1.in", "1\n"},
                    {"cases/1.ans", "a\n"},
                    {"cases/2.in", "2\n"},
                    {"cases/2.ans", "b\n"}});
  const std::string source =
      "int main() { int x; scanf(\"%d\", &x); switch (x) {\ncase 1: puts(\"a\");\ncase 2: puts(\"b\"); } }";
  EXPECT_THAT(mended("c", source), Not(HasSubstr("break")));
  problem_with({{"problem.yaml", "forbid: [goto]"}});
  EXPECT_EQ(mended("c", source), "2 case 1: puts(\"a\"); break;");
}

TEST_F(Repairing, FunctionsUnitTestsAndNamedFiles) {
  start_again_with({{"problem.yaml", "input_file: a.in\noutput_file: a.out"},
                    {"cases/1.in", "7 2\n"},
                    {"cases/1.ans", "5\n"},
                    {"grader/grader.c",
                     "#include <stdio.h>\nint less(int, int);\nint main() { int a, b; fscanf(fopen(\"a.in\", "
                     "\"r\"), \"%d %d\", &a, &b);\n"
                     "fprintf(fopen(\"a.out\", \"w\"), \"%d\", less(a, b)); }"}});
  EXPECT_EQ(mended("c", "int less(int a, int b) {\n  return a + b;\n}\nint main() { return less(1, 1); }"),
            "2 return a - b;");
  start_again_with({{"problem.yaml", "time_limit: 5s"},
                    {"unit_tests/test_less.py",
                     "import unittest, solution\nclass Less(unittest.TestCase):\n"
                     "    def test_it(self):\n        self.assertEqual(solution.less(7, 2), 5)\n"}});
  EXPECT_EQ(mended("python3", "def less(a, b):\n    return a + b\n"), "2 return a - b");
}

}  // namespace
}  // namespace judge::repair
