// From four tests and a solution to strong tests, with no generator.

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

constexpr const char* kMean = R"(#include <stdio.h>
int main() {
  int n, x;
  long long sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) { scanf("%d", &x); sum += x; }
  printf("%.2f\n", (double)sum / n);
}
)";

class Describing : public CliFixture {
 protected:
  void SetUp() override {
    create_files(here / "it's mean", {{"1.in", "3\n10 20 30\n"},
                                      {"1.ans", "20.00\n"},
                                      {"2.in", "1\n7\n"},
                                      {"2.ans", "7.00\n"},
                                      {"3.in", "4\n5 -5 5 95\n"},
                                      {"3.ans", "25.00\n"},
                                      {"4.in", "2\n0 2000000000\n"},
                                      {"4.ans", "1000000000.00\n"},
                                      {"reference.c", kMean}});
    folder.write("class/divides.c", replace_all(kMean, "sum / n", "(sum / n)"));
    folder.write("class/overflows.c", replace_all(kMean, "long long", "int"));
    folder.write("class/stops.c", replace_all(kMean, "i < n", "i < n && i < 3"));
    for (const std::string& name : words("right1 right2 right3 right4 right5"))
      folder.write("class/" + name + ".c", kMean + ("// " + name));
  }

  /// Each student's result.
  std::map<std::string, nlohmann::json> graded(const Strings& options = {}) const {
    Strings arguments{"grade", problem, "class", "--out", "out"};
    append(arguments, options);
    std::map<std::string, nlohmann::json> results;
    const nlohmann::json report = json_of(arguments, 0);
    for (const nlohmann::json& student : report["students"])
      results[student["id"]] = student["problems"].front();
    return results;
  }

  std::string problem = "it's mean";
};

TEST_F(Describing, TheReportGroupsTheClassByRepair) {
  folder.write("class/minus.c", replace_all(kMean, "i = 0", "i = 1"));
  folder.write("class/other.c", replace_all(replace_all(kMean, "i = 0", "i = 1"), "sum", "total"));
  judge({"grade", problem, "class", "--out", "out", "--explain"});
  EXPECT_THAT(read_or_empty(here / "out/index.html"),
              ::testing::ContainsRegex(">minus<[^\n]*>other<[^\n]*a small edit mends it: this comparison"));
  EXPECT_THAT(read_or_empty(here / "out/students/minus.html"),
              HasSubstr("<ins>+ for (int i = 1; i &lt;= n;"));
}

TEST_F(Describing, NewInputsEndAsTheTestsDo) {
  create_files(here / "count", {{"1.in", "abc"},
                                {"1.ans", "3\n"},
                                {"2.in", "zzyxq"},
                                {"2.ans", "5\n"},
                                {"reference.py", "print(len(input()))"}});
  folder.write("whole.py", "import sys\nprint(len(sys.stdin.read()))");
  EXPECT_EQ(judge({"stress", "count", "whole.py", "--runs", "20"}).status, 0);
}

TEST_F(Describing, OneCommandGivesStrongTests) {
  EXPECT_EQ(graded()["divides"]["verdict"], "AC");
  EXPECT_THAT(judge({"describe", problem, "--write"}).output, HasSubstr("There are now 40 tests"));
  for (const auto& [student, result] : graded())
    EXPECT_EQ(result["verdict"], student.starts_with("right") ? "AC" : "WA");
  EXPECT_EQ(json_of({"describe", problem}, 0)["inferred"], false);
  EXPECT_EQ(judge({"describe", problem, "--write"}).status, 2);
}

TEST_F(Describing, AnInferredInputIsShrunkAndLabelled) {
  const FileSet before = folder.snapshot();
  const nlohmann::json example = json_of({"stress", problem, "class/divides.c"}, 1)["counterexample"];
  EXPECT_EQ(words(example["input"].get<std::string>()).size(), 3U);
  EXPECT_EQ(example["validated"], false);
  EXPECT_EQ(example["inferred"], true);
  EXPECT_EQ(json_of({"stress", problem, "class/right1.c", "--runs", "100"}, 0)["verdict"], "AC");
  EXPECT_EQ(folder.snapshot(), before);
}

TEST_F(Describing, AnInputOnWhichTheReferenceIsUncleanAccusesNobody) {
  folder.write(problem + "/reference.c", folder.read("class/overflows.c"));
  EXPECT_EQ(json_of({"stress", problem, "class/right1.c", "--runs", "200"}, 0)["verdict"], "AC");
}

TEST_F(Describing, TheReportGivesTheCommandThatMovesTheMark) {
  auto results = graded({"--explain"});
  EXPECT_EQ(results["divides"]["score"], 100);
  EXPECT_EQ(results["divides"]["findings"].back()["kind"], "missed-failure");
  EXPECT_THAT(results["right1"]["findings"], IsEmpty());
  EXPECT_THAT(folder.read("out/students/divides.html"), Not(HasSubstr("generated input")));
  EXPECT_THAT(folder.read("out/students/stops.html"), HasSubstr("This input was inferred"));

  const std::string page = folder.read("out/index.html");
  const std::size_t start = page.find("printf ");
  ASSERT_NE(start, std::string::npos);
  const std::string typed =
      replace_all(page.substr(start, page.find("</pre>", start) - start), "&apos;", "'");
  Command shell =
      command({"-c", replace_all(replace_all(typed, "&#39;", "'"), "judge add", R"("$0" add)"), program});
  shell.program = "/bin/sh";
  EXPECT_THAT(capture(shell).output, HasSubstr("Added"));
  EXPECT_THAT(capture(shell).output, HasSubstr("added before"));
  results = graded();
  EXPECT_EQ(results["divides"]["score"], 80);
  EXPECT_EQ(results["right1"]["score"], 100);
}

TEST_F(Describing, WithNoReferenceAcceptedProgramsAreComparedWithEachOther) {
  fs::remove(here / problem / "reference.c");
  const nlohmann::json strength = json_of({"strengthen", problem, "--against", "class", "--write"}, 0);
  EXPECT_EQ(strength["differing"], 2);
  EXPECT_EQ(strength["survivors"][0]["name"], "divides.c");
  EXPECT_THAT(strength["written"], IsEmpty());
  auto results = graded({"--explain"});
  EXPECT_EQ(results["overflows"]["findings"].back()["kind"], "disagreement");
  EXPECT_THAT(results["right1"]["findings"], IsEmpty());
  EXPECT_THAT(folder.read("out/students/overflows.html"), Not(HasSubstr("generated input")));
}

TEST_F(Describing, SurvivorsAreUncheckedWhereNothingCanBeInferred) {
  folder.write(problem + "/2.in", "1 7\n");
  EXPECT_THAT(judge({"describe", problem}).output, HasSubstr("No description"));
  EXPECT_THAT(judge({"stress", problem, "class/divides.c"}).errors, HasSubstr("None could be inferred"));
  const nlohmann::json strength = json_of({"strengthen", problem, "--against", "class"}, 0);
  EXPECT_EQ(strength["unchecked"], 7);
  EXPECT_EQ(strength["no_difference"], 0);
}

TEST_F(Describing, ADescriptionThatGivesNoSoundTestsIsNotAdopted) {
  folder.write(problem + "/reference.c", replace_all(kMean, "printf", "if (sum % n) return 1; printf"));
  const FileSet before = folder.snapshot();
  EXPECT_THAT(judge({"describe", problem, "--write"}).errors, HasSubstr("nothing was written"));
  EXPECT_EQ(folder.snapshot(), before);
}

TEST_F(Describing, GroupsNarrowADescriptionAndExportsCarryItsTests) {
  folder.write("mean/reference.c", kMean);
  folder.write("mean/problem.yaml",
               "bounds: {n: 1..50, x: 0..1e9}\ninput: [n, x * n]\ngroups:\n"
               "- {name: small, points: 40, bounds: {x: 0..9}, tests: {random: {count: 3}}}\n"
               "- {name: full, points: 60, tests: {same: {n: 50, x: 1e9, shape: equal}}}\n");
  EXPECT_EQ(json_of({"run", "./mean", "class/overflows.c"}, 1)["score"], 40);
  ASSERT_EQ(judge(words("export ./mean --format hydro --out mean.zip")).status, 0);
  EXPECT_EQ(json_of({"run", "mean.zip", "class/overflows.c"}, 1)["score"], 40);
  folder.write("mean/cases/small/1.in", "2\n3 10\n");
  EXPECT_THAT(judge({"gen", "./mean"}).output, HasSubstr("line 2: x is 10, outside 0..9"));
}

}  // namespace
}  // namespace judge::cli
