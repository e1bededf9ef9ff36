// The teacher's report and the students' pages tell the truth.

#include <fmt/format.h>

#include <numeric>
#include <random>

#include "cli/class_fixture.hpp"
#include "sheet/sheet.hpp"
#include "testing/browser.hpp"
#include "testing/output_of.hpp"

namespace judge::cli {
namespace {

using nlohmann::json;
/// The cells of grades.csv from the first problem to the total, by student.
using Marks = std::map<std::string, Strings>;

class Reports : public ClassTest {
 protected:
  void open(const std::string& page) { browser.open("file://" + (here / page).string()); }

  /// A pending cell is "pending", and another empty one "-".
  Marks sheet() const {
    Marks marks;
    const Sheet read =
        read_sheet(folder / "out/grades.csv", [](std::string_view cell) { return cell == "id"; });
    for (const Table::Row& row : std::span(read.rows).subspan(1)) {
      const bool is_pending = row.at(3).empty();
      const std::string mark = row.at(2).empty() ? "-" : row.at(2);
      marks[row.at(0)] = {is_pending ? "pending" : mark, is_pending ? "pending" : row.at(3)};
    }
    return marks;
  }

  /// Eight students, each of whom is right, half right, absent, pending, or marked by hand.
  void write_random_class(std::mt19937& random) const {
    fs::remove_all(folder / "in");
    std::string roster = "id\nzed\n";
    std::string assignment = fmt::format("problems: [{{problem: sum, points: {}}}]\nadjustments:\n",
                                         random() % 2 == 0 ? 100 : 12.5);
    write({{"in/zed.py", kRight}});
    for (const std::string& id : words("ann bob cat dan eve fay gus")) {
      if (random() % 8 == 0) continue;
      roster += id + "\n";
      const std::size_t kind = random() % 5;
      if (kind < 2) write({{"in/" + id + ".py", kind == 0 ? kRight : kWrong}});
      if (kind == 2) write({{"in/" + id + "/sum.docx", "."}});
      if (kind == 3)
        assignment += fmt::format("  - {{student: {}, problem: sum, score: 3.33, note: x}}\n", id);
    }
    write({{"roster.csv", roster}, {"hw.yaml", assignment}});
  }

  void expect_figures_of(const Marks& marks, double full_marks) {
    std::vector<double> totals;
    std::vector<int> bins(11);
    for (const auto& [id, cells] : marks) {
      const std::string row = "#marks tr:has(a[href='students/" + id + ".html'])";
      EXPECT_THAT(browser.texts(row + " td:nth-child(4)"), ElementsAre(cells[1]));
      if (cells[1] == "pending") continue;
      totals.push_back(std::stod(cells[1]));
      ++bins.at(static_cast<std::size_t>(totals.back() * 10 / full_marks));
    }
    std::ranges::sort(totals);
    const Strings figures = browser.texts(".figures b");
    EXPECT_EQ(figures.at(0), std::to_string(marks.size()));
    EXPECT_NEAR(std::stod(figures.at(3)),
                std::reduce(totals.begin(), totals.end()) / static_cast<double>(totals.size()), 0.0051);
    EXPECT_NEAR(std::stod(figures.at(4)), (totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2,
                0.0051);
    EXPECT_EQ(browser.evaluate("[...document.querySelectorAll('.histogram > div')].map(bin => "
                               "Number(bin.firstChild.data) || 0)"),
              json(bins));
  }

  static Strings differences(Marks before, Marks after) {
    for (const auto& [id, cells] : before) after.try_emplace(id, 2, "-");
    Strings lines;
    for (const auto& [id, cells] : after) {
      const Strings& old = before.try_emplace(id, 2, "-").first->second;
      for (const std::size_t column : {0U, 1U}) {
        if (old[column] != cells[column])
          lines.push_back(
              fmt::format("{}\t{}\t{} → {}", id, column == 0 ? "sum" : "total", old[column], cells[column]));
      }
    }
    return lines;
  }

  /// The text of the page on paper. With JUDGE_SCREENSHOTS naming a folder, the PDF is left there.
  std::string printed(const std::string& name) {
    const fs::path kept = environment_variable("JUDGE_SCREENSHOTS");
    const fs::path file = (kept.empty() ? folder.path() : kept) / (name + ".pdf");
    write_atomically(file, browser.print());
    return output_of({"/usr/bin/pdftotext", {"-raw", file, "-"}});
  }

  Browser browser;
};

TEST_F(Reports, EveryFigureIsTheSheetsAndWhatMovedIsTheDifferenceOfTwoSheets) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  std::optional<Marks> before;
  for (int round = 0; round < 12; ++round) {
    write_random_class(random);
    grade("hw.yaml", {"--roster", "roster.csv"});
    open("out/index.html");
    const Marks marks = sheet();
    expect_figures_of(marks, std::stod(marks.at("zed")[1]));
    if (before) {
      EXPECT_THAT(browser.texts("#changes tr"),
                  ::testing::UnorderedElementsAreArray(differences(*before, marks)));
    }
    before = marks;
  }
}

TEST_F(Reports, AMendedJudgeErrorWasNeverAMark) {
  write({{"problems/sum/checker.py", "import os\nos.abort()"}});
  grade("sum", {}, 3);
  fs::remove(folder / "problems/sum/checker.py");
  EXPECT_THAT(summary(), HasSubstr("pending -> 100"));
}

TEST_F(Reports, PastingTheAdviceSettlesEachFile) {
  fs::remove_all(folder / "in");
  const std::string assignment = "problems: [sum]\nlanguages: [python3]\n";
  write({{"hw.yaml", assignment},
         {"roster.csv", "id\nann\nbob\ncat\n"},
         {"in/ann/sum.docx", "."},
         {"in/bob.c", "main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); }"},
         {"in/untitled.py", kWrong}});
  grade("hw.yaml", {"--roster", "roster.csv"});
  EXPECT_THAT(folder.read("out/students/bob.html"), HasSubstr("does not allow C"));
  open("out/index.html");
  const Strings advice =
      browser.evaluate("[...document.querySelectorAll('.advice')].map(each => each.textContent)");
  const std::string pasted = replace_all(replace_all(join(advice, ""), "STUDENT", "cat"), "POINTS", "70");
  write({{"hw.yaml", assignment + replace_all(pasted, "PROBLEM", "sum")}});
  EXPECT_THAT(grade("hw.yaml", {"--roster", "roster.csv"})["unmatched"], IsEmpty());
  EXPECT_EQ(sheet(), (Marks{{"ann", {"70", "70"}}, {"bob", {"100", "100"}}, {"cat", {"50", "50"}}}));
  EXPECT_THAT(folder.read("out/students/ann.html"),
              AllOf(HasSubstr("by hand"), Not(HasSubstr("No program was graded"))));
}

TEST_F(Reports, SayHowToSkipOrChooseAFileAndWhoseMarkMoved) {
  fs::remove(folder / "in/ann.py");
  write({{"hw.yaml", "problems: [sum]\n"},
         {"roster.csv", "id,name\nann,Ann Example\nbob,Bob Example\n"},
         {"in/ann/first.py", kRight},
         {"in/ann/second.py", kWrong},
         {"in/bob.py", "print(1 +* 2)\n"}});
  grade("hw.yaml", {"--roster", "roster.csv"});
  open("out/index.html");
  EXPECT_THAT(folder.read("out/index.html"), HasSubstr("for only one of this student"));
  EXPECT_EQ(browser.evaluate("document.querySelector('.example').textContent"), "print(1 +* 2)");
  const std::string skip = browser.evaluate("document.querySelectorAll('.skipping')[1].textContent");
  write({{"hw.yaml", "problems: [sum]\n" + skip}});
  EXPECT_THAT(judge(words("grade hw.yaml in --out out --roster roster.csv")).output,
              HasSubstr("ann Ann Example  total  pending -> 100"));
  open("out/index.html");
  EXPECT_EQ(browser.evaluate("document.querySelector('#changes td').textContent"), "ann Ann Example");
}

TEST_F(Reports, AMarkSetByHandIsNotSaidToBePenalised) {
  fs::remove_all(folder / "in");
  write({{"in/W_ann_attempt_2027-03-09-12-00-00_sum.py", kRight},
         {"hw.yaml",
          "problems: [sum]\ndeadline: 2027-03-01\nlate_penalty: 50% per day\n"
          "adjustments: [{student: ann, problem: sum, score: 80, note: Ill}]"}});
  EXPECT_EQ(grade("hw.yaml")["students"][0]["total"], 80);
  EXPECT_THAT(folder.read("out/students/ann.html") + folder.read("out/grades.csv"), Not(HasSubstr("% off")));
}

TEST_F(Reports, PrintedTheyKeepEveryColumnAndTest) {
  Strings problems;
  for (int number = 1; number <= 8; ++number) {
    problems.push_back("exercise-number-" + std::to_string(number));
    fs::copy(folder / "problems/sum", folder / "problems" / problems.back(), fs::copy_options::recursive);
    write({{"in/2026010101-Ann/" + problems.back() + ".py", number % 2 == 0 ? kRight : kWrong}});
  }
  write({{"roster.csv", "id,name\n2026010101,Ann\n2026010102,Absent\n"},
         {"hw.yaml", "problems: [" + join(problems, ", ") +
                         "]\nadjustments: [{student: 2026010101, add: 1, note: Helpful}]"}});
  for (const char* name : {"in/ann.py", "in/bob.py"}) fs::remove(folder / name);
  grade("hw.yaml", {"--roster", "roster.csv"});
  open("out/index.html");
  EXPECT_THAT(printed("report"), AllOf(HasSubstr("Remarks"), HasSubstr("Helpful")));
  EXPECT_EQ(browser.texts(".histogram i").size(), 11U);
  open("out/students/2026010101.html");
  EXPECT_THAT(printed("student"), HasSubstr("sample/1"));
}

TEST_F(Reports, AHandoutKeepsAllOfAStatement) {
  Strings heads;
  for (int number = 1; number <= 14; ++number) heads.push_back(fmt::format("column_{}", number));
  write({{"problems/sum/statement.en.md",
          "# The task\nUse vector<int> and a<b. **注意：**第一行. Get [the start](attachments/start.py). "
          "$\\frac{1$\n\n"
          "> $$\n> a+b\n> $$\n\n|" +
              join(heads, "|") + "|\n|" + join(Strings(14, "-"), "|") + "|\n|" + join(Strings(13, "1"), "|") +
              "|end|\n"},
         {"problems/sum/attachments/start.py", "pass"},
         {"hw.yaml", "problems: [sum]\ndeadline: 2027-03-01T23:59:00+08:00"}});
  EXPECT_THAT(json_of(words("handout hw.yaml --out given"), 0)["warnings"].dump(), HasSubstr("frac{1"));
  open("given/index.html");
  EXPECT_THAT(browser.texts("strong"), ElementsAre("注意："));
  EXPECT_THAT(browser.texts("blockquote"), ElementsAre(Not(HasSubstr(">"))));
  EXPECT_EQ(browser.evaluate("document.querySelector('.statement a').getAttribute('href')"), "sum/start.py");
  EXPECT_THAT(printed("handout"), AllOf(HasSubstr("The task"), HasSubstr("vector<int> and a<b"),
                                        HasSubstr("UTC+08:00"), HasSubstr(" end")));
}

}  // namespace
}  // namespace judge::cli
