#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include "archive/writer.hpp"
#include "cli/class_fixture.hpp"
#include "sheet/xlsx.hpp"

namespace judge::cli {
namespace {

using nlohmann::json;

TEST_F(ClassTest, WritesThePublicFormats) {
  write({{"roster.csv", "id,name\nann,=cmd()\nbob,Bob\n007,Absent\n"}, {"in/notes.docx", "."}});
  json results = grade("sum", {"--roster", "roster.csv"});
  EXPECT_EQ(results, json::parse(folder.read("out/results.json")));
  EXPECT_EQ(results["format"], 1);
  EXPECT_EQ(results["students"][1]["problems"]["sum"]["verdict"], "WA");
  EXPECT_EQ(results["students"][1]["total"], 50);
  EXPECT_EQ(results["students"][2]["problems"], json({{"sum", nullptr}}));
  EXPECT_EQ(results["unmatched"][0]["file"], "notes.docx");
  EXPECT_EQ(folder.read("out/grades.csv"),
            "\xef\xbb\xbfid,name,sum,total,remarks\r\nann,'=cmd(),100,100,\r\nbob,Bob,50,50,\r\n007,Absent,,"
            "0,no program was handed in\r\n");
  EXPECT_THAT(folder.read("out/grades.xlsx"), StartsWith("PK"));
  EXPECT_THAT(folder.read("out/students/007.html"), HasSubstr("No program was graded"));
}

TEST_F(ClassTest, ADryRunWritesNothing) {
  const FileSet before = folder.snapshot();
  EXPECT_EQ(grade("sum", {"--dry-run"})["students"][1]["problems"]["sum"]["files"], json({"bob.py"}));
  EXPECT_THAT(judge({"grade", "sum", "in", "--dry-run"}).output, HasSubstr("bob  sum  Python 3  bob.py"));
  EXPECT_EQ(folder.snapshot(), before);
}

TEST_F(ClassTest, RedoesOnlyWhatChangedAndListsWhatMoved) {
  // What this one prints shows whether a test has been run again.
  write({{"in/eve.py", "import time\nprint(time.time_ns())\n"}});
  const auto eve = [&](json results) { return results["students"][2]["problems"]["sum"]["message"]; };
  const json first = eve(grade());
  EXPECT_THAT(summary(), HasSubstr("judged: 0; unchanged: 3"));
  write({{"in/fay.py", kRight + "# late"s}});
  EXPECT_THAT(summary(), AllOf(HasSubstr("judged: 1; unchanged: 3"), HasSubstr("fay  total  - -> 100")));
  write({{"problems/sum/cases/2.in", "313 5\n"}});
  const json corrected = grade();
  EXPECT_EQ(corrected["changes"], json::parse(R"([
      {"student": "bob", "problem": "sum", "before": 50, "after": 100, "was_pending": false, "pending": false},
      {"student": "bob", "problem": null, "before": 50, "after": 100, "was_pending": false, "pending": false}])"));
  EXPECT_EQ(eve(corrected), first);
  const json fresh = eve(grade("sum", {"--fresh"}));
  EXPECT_NE(fresh, first);
  EXPECT_NE(eve(grade("sum", {"--time-limit", "19s"})), fresh);
}

TEST_F(ClassTest, AnInterruptedRunKeepsTheOldResultsAndResumes) {
  grade();
  const std::string before = folder.read("out/results.json");
  write({{"in/cat.py", kRight + "# quick"s}, {"in/dan.py", "import time\ntime.sleep(1.5)\n"}});
  const Fd null = Fd::open("/dev/null", O_RDWR);
  Process running(command({"grade", "sum", "in", "--out", "out", "--jobs", "1"}), null, null, null);
  ASSERT_TRUE(eventually([&] { return list_files(folder / "out/.judge/results").size() == 3; }));
  EXPECT_THAT(judge({"grade", "sum", "in", "--out", "out"}).errors, HasSubstr("another judge is writing"));
  kill(running.id(), SIGKILL);
  running.wait(1min);
  EXPECT_EQ(folder.read("out/results.json"), before);
  EXPECT_THAT(summary(), HasSubstr("judged: 1; unchanged: 3"));
}

TEST_F(ClassTest, ReplacesNothingOfTheTeachers) {
  write({{"out/index.html", "mine"}});
  EXPECT_EQ(judge({"grade", "sum", "in", "--out", "out"}).status, 2);
  fs::remove(folder / "out/index.html");
  grade();
  write({{"out/grades.csv", "edited"}});
  grade();
  grade();
  EXPECT_EQ(folder.read("out/grades.edited-1.csv"), "edited");
  EXPECT_FALSE(fs::exists(folder / "out/grades.edited-2.csv"));
}

TEST_F(ClassTest, RefusesADownloadThatLeadsOutside) {
  write({{"all.zip", archive::zip({{"ann.py", kRight}, {"../evil.py", ""}})}});
  const Captured done = judge({"grade", "sum", "all.zip", "--out", "out"});
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.errors, HasSubstr("\"../evil.py\" leads outside"));
  EXPECT_FALSE(fs::exists(folder / "out"));
}

TEST_F(ClassTest, AMissingCompilerIsNoMark) {
  write(
      {{"languages.yaml", "languages: {pascal: {tools: [no-such-compiler]}}"}, {"in/cat.pas", "begin end."}});
  json results = grade("sum", {}, 3);
  EXPECT_EQ(results["students"][0]["total"], 100);
  EXPECT_EQ(results["students"][2]["pending"], true);
  EXPECT_THAT(folder.read("out/grades.csv"), HasSubstr("cat,,,,\"pending"));
}

TEST_F(ClassTest, FlagsAreForStudentsAlone) {
  const std::string source =
      "#include <stdio.h>\n#ifndef N\n#define N 0\n#endif\nint main() { int a, b; scanf(\"%d%d\", &a, &b); "
      "printf(\"%d\", a + b + N); }";
  fs::remove(folder / "problems/sum/reference.py");
  write({{"problems/sum/reference.c", source},
         {"in/cat.c", source},
         {"hw.yaml", "problems: [sum]\nflags: {c: -DN=1}"}});
  json results = grade("hw.yaml", {}, 3);
  EXPECT_EQ(results["students"][0]["total"], 100);
  EXPECT_EQ(results["students"][2]["pending"], true) << "with the flags, the reference fails too";
  write({{"problems/sum/reference.c", replace_all(source, " + N", "")}});
  results = grade("hw.yaml");
  EXPECT_EQ(results["students"][2]["pending"], false);
  EXPECT_EQ(results["students"][2]["total"], 0);
}

TEST_F(ClassTest, APageGivesAwayNoHiddenTestUnlessAllowed) {
  write({{"in/cat.py", "a, b = map(int, input().split())\nassert a < 1000, (a, b)\nprint(a + b)\n"},
         {"hw.yaml", "problems: [sum]\nshow_tests: first-failure"}});
  grade("sum", {"--explain"});
  for (const char* name : {"out/students/bob.html", "out/students/cat.html"})
    EXPECT_THAT(folder.read(name),
                AllOf(Not(HasSubstr("31337")), Not(HasSubstr("31342")), HasSubstr("is not one of them")));
  EXPECT_THAT(folder.read("out/students/cat.html"), HasSubstr("Line 2:"));
  grade("hw.yaml");
  EXPECT_THAT(folder.read("out/students/bob.html"), HasSubstr("31337 5"));
}

TEST_F(ClassTest, FillsInAPlatformsGradebook) {
  fs::rename(folder / "in/bob.py", folder / "in/samplebob_51_900_a.py");
  write({{"canvas.csv",
          "Student,ID,SIS User ID,Section,Sum (7)\nPoints Possible,,,,10\n\"Sample, Bob\",51,007,A,\n"}});
  EXPECT_EQ(grade("sum", {"--gradebook", "canvas.csv"})["students"][0]["id"], "007");
  EXPECT_THAT(folder.read("out/upload.csv"), HasSubstr(",51,007,A,5\r\n"));
}

TEST_F(ClassTest, AHandoutHoldsNothingHidden) {
  write({{"problems/sum/statement.md", "Add. ![](cases/2.in) ![](../../x.png)"},
         {"x.png", "\x89PNG"},
         {"problems/sum/attachments/start.py", "pass"}});
  json written = json_of({"handout", "sum", "--out", "given"}, 0);
  EXPECT_EQ(written["files"], json({"index.html", "sum/1.ans", "sum/1.in", "sum/start.py"}));
  EXPECT_EQ(written["warnings"].size(), 2);
  EXPECT_EQ(folder.read("given/sum/1.ans"), "3\n");
  EXPECT_THAT(folder.read("given/index.html"),
              AllOf(HasSubstr("sum.cpp"), Not(HasSubstr("31337")), Not(HasSubstr("<img"))));
  fs::remove_all(folder / "problems/sum/attachments");
  json_of({"handout", "sum", "--out", "given"}, 0);
  EXPECT_FALSE(fs::exists(folder / "given/sum/start.py"));
  write({{"mine/index.html", "mine"}});
  EXPECT_EQ(judge({"handout", "sum", "--out", "mine"}).status, 2);
}

TEST_F(ClassTest, ReadsAndFillsInWorkbooks) {
  fs::rename(folder / "in/bob.py", folder / "in/samplebob_51_900_a.py");
  write_xlsx(folder / "canvas.xlsx",
             {{"Student", "ID", "SIS User ID", "Section", "Sum (7)"},
              {"Points Possible", "", "", "", "10"},
              {"Sample, Bob", "51", "007", "A", ""}},
             [](std::size_t column) { return column == 1 || column == 4; });
  EXPECT_EQ(grade("sum", {"--roster", "canvas.xlsx", "--gradebook", "canvas.xlsx"})["students"][0]["id"],
            "007");
  EXPECT_THAT(read_xlsx(folder.read("out/upload.xlsx")).at(0).table.rows.back().cells,
              ElementsAre("Sample, Bob", "51", "007", "A", "5"));
}

TEST_F(ClassTest, ALateDayEndsAtTheSameHourWhenTheClocksChange) {
  fs::remove_all(folder / "in");
  // Berlin's clocks go back on the 31st, so this is within one day of the deadline, though 24.5 hours after
  // it.
  write({{"in/W_ann_attempt_2027-10-31-11-30-00_sum.py", kRight},
         {"hw.yaml", "problems: [sum]\ndeadline: 2027-10-30 12:00\nlate_penalty: 10% per day"}});
  Command grading = command(words("grade hw.yaml in --out out --json"));
  grading.environment["TZ"] = "CET-1CEST,M3.5.0,M10.5.0/3";
  EXPECT_EQ(json::parse(capture(grading).output)["students"][0]["total"], 90);
}

TEST_F(ClassTest, FlagsWithWhichNothingBuildsAreRefused) {
  write({{"in/cat.c", "int main() {}"}, {"hw.yaml", "problems: [sum]\nflags: {c: -fsanitize=address}"}});
  const Captured done = judge(words("grade hw.yaml in --out out"));
  EXPECT_EQ(done.status, 2);
  EXPECT_THAT(done.errors,
              AllOf(HasSubstr("change the assignment's flags for c"), Not(HasSubstr("apt install"))));
}

TEST_F(ClassTest, ALibraryInTheTeachersEnvironmentCanBeImported) {
  ASSERT_EQ(capture({"/usr/bin/python3", {"-m", "venv", "--without-pip", folder / "env"}}).status, 0);
  write({{"env/lib/" + list_folders(folder / "env/lib").at(0) + "/site-packages/course.py", "total = sum"},
         {"in/ann.py", "import course\nprint(course.total(map(int, input().split())))"}});
  Command grading = command(words("grade sum in --out out --json"));
  grading.environment["PATH"] = (folder / "env/bin:/usr/bin").string();
  EXPECT_EQ(json::parse(capture(grading).output)["students"][0]["total"], 100);
}

TEST_F(ClassTest, AGuessedEncodingIsNamedOnceWithTheSettingThatCorrectsIt) {
  write({{"roster.csv", "id,name\nann,J\xfcrgen M\xfcller\nbob,Bj\xf6rn K\xf6hler\n"}});
  const std::string warnings = grade("sum", {"--roster", "roster.csv"})["warnings"].dump();
  EXPECT_THAT(warnings, AllOf(HasSubstr("roster.csv"), HasSubstr("--encoding"), HasSubstr("gen M")));
  write({{"hw.yaml", "problems: [sum]\nencoding: windows-1252"}});
  const json results = grade("hw.yaml", {"--roster", "roster.csv"});
  EXPECT_EQ(results["students"][0]["name"], "Jürgen Müller");
  EXPECT_THAT(results["warnings"], IsEmpty());
}

TEST_F(ClassTest, AChineseWorkspacesContestNamesItsEncoding) {
  for (const std::string locale : {"zh_CN.UTF-8", "C.UTF-8"}) {
    Command init = command({"init", locale});
    init.environment["LC_ALL"] = locale;
    ASSERT_EQ(capture(init).status, 0);
    EXPECT_EQ(has_text(folder.read(locale + "/contest.yaml"), "\nencoding: gbk"), locale.starts_with("zh"));
  }
}

class Platforms : public ClassTest {
 protected:
  Platforms() { fs::remove_all(folder / "in"); }

  /// Adds a student with a right program, which came on the 4th of March.
  void add_to_worksheet(const std::string& name, const std::string& status, const std::string& due) {
    worksheet_ +=
        fmt::format("Participant {},{},\"{}\",\"{}\",,100.00,\"Thursday, 4 March 2027, 10:00 AM\"\n",
                    ++participants_, name, status, due);
    write({{"sheet.csv", worksheet_},
           {fmt::format("in/{}_{}_assignsubmission_file/sum.py", name, participants_), kRight}});
  }

  nlohmann::json grade_with(const std::string& settings) const {
    write({{"hw.yaml", "problems: [sum]\n" + settings}});
    return grade("hw.yaml", {"--gradebook", "sheet.csv"});
  }

 private:
  std::string worksheet_ =
      "Identifier,Full name,Status,Due date,Grade,Maximum Grade,Last modified (submission)\n";
  int participants_ = 10;
};

TEST_F(Platforms, MoodlesExtensionsAndOverridesCount) {
  const std::string usual = "Monday, 1 March 2027, 11:59 PM";
  const std::string later = "Friday, 5 March 2027, 11:59 PM";
  add_to_worksheet("Ann", "Submitted for grading - Extension granted until: " + later + " - Graded", usual);
  add_to_worksheet("Bob", "Submitted for grading", later);
  add_to_worksheet("Cat", "Submitted for grading - 2 days 10 hours late", usual);
  add_to_worksheet("Dan", "已繳交 - 寬延繳交日期到：2027年 03月 3日(週三) 23:59", "-");
  add_to_worksheet("Eve", "Submitted for grading - Extension granted until: 5 Sausio, 23:59", usual);
  add_to_worksheet("Fay", "Submitted for grading", "Monday, 22 February 2027, 11:59 PM");
  const std::string settings = "deadline: 2027-03-01 23:59\nlate_penalty: 10% per day\n";
  const auto totals = [](const nlohmann::json& results) {
    Strings found;
    for (const auto& student : results["students"])
      found.push_back(student["pending"] == true ? "?" : student["total"].dump());
    return join(found, " ");
  };
  const nlohmann::json results = grade_with(settings);
  EXPECT_EQ(totals(results), "100 100 70 90 ? 70");
  EXPECT_THAT(results["warnings"].dump(), AllOf(HasSubstr("11 Ann, 12 Bob, 14 Dan"), HasSubstr("Sausio")));
  EXPECT_EQ(totals(grade_with(settings + "extensions: {Eve: 2027-03-05, Ann: 2027-03-02}\n")),
            "100 100 70 90 100 70");
}

TEST_F(Platforms, MoodleGetsAMarkThatItTakes) {
  add_to_worksheet("Ann", "", "-");
  const nlohmann::json results = grade_with("adjustments: [{student: Ann, add: 5, note: Bonus}]\n");
  EXPECT_EQ(results["students"][0]["total"], 105);
  EXPECT_THAT(folder.read("out/upload.csv"), HasSubstr(",100,100.00,"));
  EXPECT_THAT(results["warnings"].dump(), HasSubstr("no mark above 100, so that is what the upload gives"));
}

TEST_F(Platforms, CanvasIsNotLeftToDeductAgainUnsaid) {
  write({{"sheet.csv",
          "Student,ID,SIS User ID,Section,hw (7)\nPoints Possible,,,,10\nAnn,51,001,A,\nBob,52,002,A,\n"},
         {"in/ann_LATE_51_900_sum.py", kRight},
         {"in/bob_52_901_sum.py", kRight}});
  EXPECT_THAT(grade_with("deadline: 2027-03-01 23:59\nlate_penalty: 20%\n")["warnings"].dump(),
              HasSubstr("lose points twice: 001 Ann\""));
  EXPECT_THAT(grade_with("deadline: 2027-03-01 23:59\n")["warnings"].dump(), Not(HasSubstr("twice")));
}

}  // namespace
}  // namespace judge::cli
