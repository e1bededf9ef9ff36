// The example problems, in a workspace as `judge init` makes it.

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

class Examples : public CliFixture {
 protected:
  void SetUp() override { enter_new_workspace(); }
};

TEST_F(Examples, EveryKnownSolutionHoldsToItsLabel) {
  const nlohmann::json report = json_of({"verify"}, 0);
  EXPECT_EQ(report["problems"].size(), 16U);
  for (const nlohmann::json& problem : report["problems"]) {
    if (problem["problem"] == "c-basics") continue;  // Questions have no solutions.
    const bool is_first_course =
        contains(words("quiz-average digit-sum remove-from-list meal-card move-history league-table "
                       "count-passes score-range score-rises"),
                 problem["problem"].get<std::string>());
    EXPECT_GE(problem["tests"], is_first_course ? 7 : 15) << problem["problem"];
    int wrong = 0;
    for (const nlohmann::json& solution : problem["solutions"]) {
      EXPECT_TRUE(solution["ok"]) << problem["problem"] << solution["name"] << solution["result"]["verdict"];
      if (solution["label"] != "accepted") ++wrong;
    }
    EXPECT_GE(wrong, is_first_course ? 3 : 6) << problem["problem"];
  }
}

TEST_F(Examples, GccAndClangWithEitherLibraryGenerateTheCommittedBytes) {
  EXPECT_EQ(json_of({"gen", "--check"}, 0)["ok"], true);
  write_atomically(here / "languages.yaml",
                   "languages: {cpp-clang: {tools: clang++-19, flags: -O1 -stdlib=libc++ -pthread}}");
  EXPECT_EQ(json_of({"gen", "--check", "--language", "cpp-clang"}, 0)["ok"], true);
}

TEST_F(Examples, IgnoringBlockingShowsTheSubtasksAndTheWrongSquare) {
  const Strings arguments{"run", "safe-king", "reference/safe-king/wrong_answer/no_blocking.cpp"};
  const Captured text = judge(arguments);
  EXPECT_EQ(text.status, 1);
  for (const char* part :
       {"one-piece  AC      20/20", "one-empty  WA       0/30", "row 4, column 1: expected 1, got 0",
        "4 | 11000000\n", "4 | 00000000\n", "WA wrong answer  30/100"}) {
    EXPECT_THAT(text.output, HasSubstr(part));
  }
  const nlohmann::json result = json_of(arguments, 1);
  EXPECT_EQ(result["verdict"], "WA");
  EXPECT_EQ(result["score"].dump(), "30");
  EXPECT_THAT(result["tests"][0]["message_zh"].get<std::string>(), HasSubstr("第 4 行第 1 列"));
}

TEST_F(Examples, ValidatorsRejectWhatTheStatementsRuleOut) {
  const std::string no_pieces = join(Strings(9), "........\n");
  const std::vector<Strings> faults{
      {"stone-lines", "a", "1\n2\n..\n..\n", "line 2, column 1: n is 2, outside 3..15"},
      {"stone-lines", "a", "1\n3\n...\n.b.\n...\n", "line 4, column 2"},
      {"safe-king", "one-piece/a", no_pieces, "pieces is 0, not 1"},
      {"go-liberties", "a", "3\n1 0 1\n0 0 0\n0 0 0\n2 2\n", "exactly one group"},
      {"go-liberties", "a", "3\n1 2 0\n2 0 0\n0 0 0\n2 2\n", "black group has no liberty"},
      {"go-liberties", "a", "3\n2 1 0\n0 0 0\n0 0 0\n2 1\n", "takes a white group's last liberty"},
      {"go-liberties", "a", "3\n0 1 0\n0 0 0\n0 0 0\n1 2\n", "not on an empty point"},
      {"go-liberties", "a", "", "cases is 0, outside 1..100"}};
  for (const Strings& fault : faults) {
    write_atomically(here / "problems" / fault[0] / "cases" / (fault[1] + ".in"), fault[2]);
    const Captured done = judge({"gen", fault[0]});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.output, HasSubstr(fault[3]));
  }
}

}  // namespace
}  // namespace judge::cli
