#include "cli/class_fixture.hpp"
#include "sheet/csv.hpp"
#include "sheet/xlsx.hpp"

namespace judge::cli {
namespace {

class RubricOffline : public ClassTest {
 protected:
  RubricOffline() {
    write({{"week.yaml", "problems: [{problem: sum, points: 80}]\nrubric: [{name: style, points: 20}]\n"}});
  }

  /// `cells` are the points and the note.
  void fill_in(const std::string& student, const std::string& cells) const {
    std::string sheet = folder.read("out/rubric.csv");
    folder.write("out/rubric.csv",
                 sheet.replace(sheet.find(",,\r", sheet.find("\n" + student + ",")), 2, "," + cells));
  }
  std::string totals() const {
    const nlohmann::json results = grade("week.yaml");
    Strings found;
    for (const nlohmann::json& student : results["students"])
      found.push_back(student["pending"] == true ? "?" : student["total"].dump());
    return join(found, " ");
  }
  std::string complaint() const { return judge(words("grade week.yaml in --out out")).errors; }
};

TEST_F(RubricOffline, IsWrittenAndReadBack) {
  EXPECT_EQ(totals(), "? ?");
  fill_in("ann", "17.5,=Good names");
  EXPECT_EQ(totals(), "97.5 ?");
  fill_in("bob", "0,");
  const std::string filled = folder.read("out/rubric.csv");
  EXPECT_EQ(totals(), "97.5 40");
  EXPECT_EQ(folder.read("out/rubric.csv"), filled);
  EXPECT_THAT(folder.read("out/students/ann.html"), HasSubstr("=Good names"));

  write({{"in/bob.py", kRight}});
  EXPECT_EQ(totals(), "97.5 ?") << "his mark was for another program";
  EXPECT_EQ(folder.read("out/rubric.edited-1.csv"), filled);
  EXPECT_THAT(folder.read("out/rubric.csv"), HasSubstr(",17.5,'=Good names"));
  fill_in("bob", "3,");
  EXPECT_EQ(totals(), "97.5 83");
}

TEST_F(RubricOffline, IsScaledOnceWhenAMaximumChanges) {
  totals();
  fill_in("ann", "10,");
  write({{"week.yaml", "problems: [{problem: sum, points: 90}]\nrubric: [{name: style, points: 10}]\n"}});
  EXPECT_EQ(totals(), "95 ?");
  EXPECT_THAT(folder.read("out/rubric.csv"), ::testing::AllOf(HasSubstr("style /10"), HasSubstr(",5,")));
  EXPECT_EQ(totals(), "95 ?");
}

TEST_F(RubricOffline, KeepsTheMarksOfAProgramThatMayCountAgain) {
  fs::remove(folder / "in/bob.py");
  write({{"week.yaml",
          folder.read("week.yaml") + "deadline: 2027-03-01\nlate_penalty: 40%\nuntimed: on-time\n"},
         {"in/W_bob_attempt_2027-03-01-08-00-00_sum.py", kWrong}});
  totals();
  fill_in("bob", "15,");
  write({{"in/W_bob_attempt_2027-03-02-08-00-00_sum.py", kRight}});
  EXPECT_THAT(totals(), HasSubstr("? ?"));
  fill_in("bob", "0,");
  EXPECT_THAT(totals(), HasSubstr("55"));
}

TEST_F(RubricOffline, MayBeSavedAsAWorkbook) {
  totals();
  const std::string blank = folder.read("out/rubric.csv");
  fill_in("ann", "17.5,好");
  std::vector<Strings> rows;
  for (const Table::Row& row : parse_csv(to_utf8(folder.read("out/rubric.csv")), ',').rows)
    rows.push_back(row.cells);
  write_xlsx(folder / "out/rubric.xlsx", rows, [](std::size_t column) { return column == 4; });
  write({{"out/rubric.csv", blank}});
  EXPECT_EQ(totals(), "97.5 ?");
  EXPECT_EQ(totals(), "97.5 ?");
  EXPECT_THAT(folder.read("out/students/ann.html"), HasSubstr("好"));
  write({{"out/rubric.csv", blank}});
  fill_in("ann", "5,");
  EXPECT_THAT(complaint(), HasSubstr("is 17.5 here, but 5 in an earlier row, or in rubric.csv"));
}

TEST_F(RubricOffline, NamesTheRowOfAMarkThatItCannotUse) {
  totals();
  const std::string blank = folder.read("out/rubric.csv");
  fill_in("ann", "21,");
  EXPECT_THAT(complaint(), HasSubstr("row 2: style takes a number from 0 to 20"));
  write({{"out/rubric.csv", blank + "cat,,sum,p0123456789,5,\n"}});
  EXPECT_THAT(complaint(), HasSubstr("row 4 has marks"));
  write({{"out/rubric.csv", blank},
         {"week.yaml", folder.read("week.yaml") +
                           "adjustments: [{student: ann, criterion: style, score: 4, note: a}]\n"}});
  fill_in("ann", "5,");
  EXPECT_THAT(complaint(), HasSubstr("is 5 here, but 4 in the assignment file"));
}

}  // namespace
}  // namespace judge::cli
