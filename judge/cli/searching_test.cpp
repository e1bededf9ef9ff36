// stress, run --explain and strengthen, on the example problems.

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

class Searching : public CliFixture {
 protected:
  void SetUp() override { enter_new_workspace(); }

  std::string counterexample(const std::string& problem, const std::string& solution) const {
    const nlohmann::json found =
        json_of({"stress", problem, "reference/" + problem + "/" + solution, "--runs", "2000"}, 1);
    EXPECT_TRUE(found["counterexample"]["validated"]);
    return found["counterexample"]["input"];
  }

  /// The board sizes in an input: its lines that are one number.
  static std::string sizes(const std::string& input) {
    Strings numbers = split(input, "\n");
    std::erase_if(numbers, [](const std::string& line) { return !parse_number<int>(line); });
    return join(numbers, " ");
  }
};

// Each minimum follows from the fault: a run of four needs a side of four, two runs in one lane need seven,
// and what is left over needs a larger board before a smaller one.
TEST_F(Searching, StoneLinesFaultsShrinkToTheirMinimum) {
  const std::map<std::string, std::string> minimum{
      {"wrong_answer/one_diagonal.cpp", "1 3"},           {"wrong_answer/rows_wrap.cpp", "1 3"},
      {"wrong_answer/long_run_counted_twice.cpp", "1 4"}, {"wrong_answer/at_most_five.cpp", "1 6"},
      {"wrong_answer/one_line_a_lane.py", "1 7"},         {"wrong_answer/leftover_cells.c", "2 4 3"},
      {"partially_accepted/ten_by_ten.cpp", "1 11"}};
  for (const auto& [solution, expected] : minimum)
    EXPECT_EQ(sizes(counterexample("stone-lines", solution)), expected) << solution;
}

TEST_F(Searching, GoLibertiesFaultsShrinkToTheirMinimum) {
  const std::map<std::string, std::string> larger{{"first_case_only.cpp", "3 3"},
                                                  {"leftover_cells.c", "4 3"}};
  for (const fs::path& file : list_files(here / "reference/go-liberties/wrong_answer")) {
    if (file == "narrow_counter.cpp") continue;  // 128 liberties do not fit on a small board.
    EXPECT_EQ(sizes(counterexample("go-liberties", "wrong_answer" / file)),
              larger.contains(file) ? larger.at(file) : "3")
        << file;
  }
}

TEST_F(Searching, SafeKingFaultsShrinkToOneOrTwoPieces) {
  for (const fs::path& file : list_files(here / "reference/safe-king/wrong_answer")) {
    const std::string board = counterexample("safe-king", "wrong_answer" / file);
    const bool needs_a_second = file == "no_blocking.cpp" || file == "attacked_squares_block.cpp";
    EXPECT_EQ(64 - std::ranges::count(board, '.'), needs_a_second ? 2 : 1) << file;
  }
}

TEST_F(Searching, ASeedGivesOneResultWhateverTheJobsAndItCanBeSaved) {
  const std::string wrong = "reference/safe-king/wrong_answer/no_blocking.cpp";
  const nlohmann::json first =
      json_of({"stress", "safe-king", wrong, "--seed", "7", "--runs", "999", "--jobs", "1"}, 1);
  const nlohmann::json again =
      json_of({"stress", "safe-king", wrong, "--seed", "7", "--runs", "999", "--jobs", "3", "--save"}, 1);
  EXPECT_EQ(first["counterexample"], again["counterexample"]);
  EXPECT_EQ(first["runs"], again["runs"]);
  const std::string saved = again["saved"].at(0);
  EXPECT_THAT(saved, StartsWith("problems/safe-king/cases/full/stress-"));
  EXPECT_EQ(first["counterexample"]["input"], read_file(here / saved, kibibytes(1)));

  const nlohmann::json none =
      json_of({"stress", "safe-king", "problems/safe-king/reference.cpp", "--runs", "50"}, 0);
  EXPECT_EQ(none["verdict"], "AC");
  EXPECT_EQ(none["runs"], 50);
  EXPECT_TRUE(none["counterexample"].is_null());
}

TEST_F(Searching, AnOverrunThatPrintsRightAnswersIsAcceptedWithItsLine) {
  const fs::path source = build_folder() / "share/judge/examples/submissions/safe-king/overrun.cpp";
  const nlohmann::json result = json_of({"run", "safe-king", source, "--explain"}, 0);
  EXPECT_EQ(result["verdict"], "AC");
  ASSERT_EQ(result["findings"].size(), 1U);
  EXPECT_EQ(result["findings"][0]["kind"], "undefined-behaviour");
  EXPECT_EQ(result["findings"][0]["line"], 9);
}

TEST_F(Searching, StrengthenRebuildsTestsFromASample) {
  write_atomically(here / "problems/stone-lines/problem.yaml", "bounds: {T: 1..100, n: 3..15}\ntests: {}\n");
  EXPECT_EQ(judge({"verify", "stone-lines"}).status, 1);
  const nlohmann::json weak = json_of({"strengthen", "stone-lines", "--write"}, 0);
  EXPECT_GT(weak["killable"], 0);
  EXPECT_EQ(weak["unreached_bounds"].size(), 3U);
  EXPECT_THAT(weak["written"], Not(IsEmpty()));

  EXPECT_EQ(judge({"gen", "--check", "stone-lines"}).status, 0);
  const nlohmann::json strong = json_of({"strengthen", "stone-lines"}, 0);
  EXPECT_EQ(strong["killable"], 0);
  EXPECT_THAT(strong["unreached_bounds"], IsEmpty());
  // The known wrong solutions are tried too, and unlike mutants have no diff.
  for (const nlohmann::json& survivor : strong["survivors"])
    EXPECT_NE(survivor["diff"], "") << survivor["name"];
}

TEST_F(Searching, StrengthenFindsWhichAcceptedSubmissionsAreWrong) {
  ASSERT_EQ(judge({"new", "sum"}).status, 0);
  write_atomically(here / "problems/sum/problem.yaml", "bounds: {n: 1..1000, a: -1e9..1e9}\ntests: {}\n");
  const nlohmann::json report =
      json_of({"strengthen", "sum", "--against", "reference/sum", "--runs", "30"}, 1);
  EXPECT_THAT(report["written"], IsEmpty());
  ASSERT_EQ(report["survivors"].size(), 2U);
  EXPECT_EQ(report["survivors"][0]["name"], "wrong_answer/overflow.cpp");
  EXPECT_EQ(report["survivors"][0]["killable"], true);
  EXPECT_EQ(report["survivors"][1]["killable"], false);

  fs::remove_all(here / "problems/sum/samples");
  write_atomically(here / "problems/sum/cases/1.in", "1\n1\n");
  write_atomically(here / "problems/sum/checker.cpp", "int main() { return 1; }");
  EXPECT_THAT(judge({"strengthen", "sum"}).errors, HasSubstr("the reference itself gets WA"));
}

}  // namespace
}  // namespace judge::cli
