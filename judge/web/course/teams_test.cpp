// Teams, sections' deadlines, and the marking of a project.

#include "archive/writer.hpp"
#include "testing/course_fixture.hpp"
#include "testing/person_fixture.hpp"

namespace judge::web {
namespace {

using ::testing::AllOf;

/// `teams` are by username.
void set_teams(const Term& term, const FileSet& teams) {
  std::string list =
      "用户名,姓名,角色,密码,班级,组\nteacher,Teacher,teacher,pw-teacher,,\ntia,Tia,assistant,pw-tia,A,\n";
  for (const auto& [name, section] : FileSet{{"ann", "A"}, {"bob", "A"}, {"cat", "B"}, {"dan", "B"}})
    list += fmt::format("{0},Student {0},,pw-{0},{1},{2}\n", name, section,
                        teams.contains(name) ? teams.at(name) : "-");
  term.folder.write("accounts.csv", list);
}

void read_again(const Term& term) {
  const Visitor teacher = term.visitor("teacher");
  teacher.act("/teacher/reload");
  Term::apply_proposal(teacher);
}

TEST(Teams, AHandInStaysWithThoseWhoWereInTheTeam) {
  Term term("late_days: 3\nactivities: [{id: week, assignment: week.yaml, groups: true}]\n",
            {{"week.yaml",
              "problems: [{problem: twice, max_attempts: 2}]\ndeadline: 2031-03-01\nlate_penalty: "
              "20%\nhints: none\nlanguages: [python3]\n"}});
  set_teams(term, {{"ann", "Red"}, {"cat", "red "}});
  term.serve_at("2031-03-02 10:00");
  const std::string first = term.hand_in("ann", "week", "twice", kSquare);
  term.hand_in("cat", "week", "twice", kTwice);
  EXPECT_EQ(term.marks_in("week"), "ann=80 bob=0 cat=80 dan=0");
  EXPECT_EQ(term.visitor("ann").hand_in("week", "twice", {{"a.py", "print(0)\n"}}).status, 403);
  EXPECT_EQ(term.visitor("bob").get("/submissions/" + first).status, 404);

  const Visitor teacher = term.visitor("teacher");
  teacher.act("/activities/week/students/cat/dates", {{"kind", "extension"}, {"due", "2031-03-05"}});
  teacher.act("/activities/week/students/ann/marks",
              {{"kind", "add"}, {"points", "-7"}, {"note", "Did little"}});
  const std::string marks = "ann=93 bob=0 cat=100 dan=0";
  EXPECT_EQ(term.marks_in("week"), marks);
  const Visitor cat = term.visitor("cat");
  EXPECT_THAT(cat.get("/submissions/" + first).body + cat.get("/activities/week").body,
              AllOf(HasSubstr("In a team with Student ann"), Not(HasSubstr("Did little"))));

  // `judge grade` gives the download the same marks.
  term.folder.write("download.zip", teacher.get("/activities/week/sources.zip").body);
  term.folder.write("download.yaml", teacher.get("/activities/week/assignment.yaml").body);
  const Captured graded =
      term.judge("grade download.yaml download.zip --roster accounts.csv --out out --json");
  const nlohmann::json rows = nlohmann::json::parse(graded.output)["students"];
  EXPECT_EQ(rows[0]["total"], 93) << graded.errors;
  EXPECT_EQ(rows[2]["total"], 100);

  set_teams(term, {{"ann", "Red"}, {"bob", "Red"}, {"cat", "Blue"}, {"dan", "Blue"}});
  read_again(term);
  term.serve_at("2031-03-02 11:00");
  EXPECT_EQ(term.marks_in("week"), marks);
  EXPECT_EQ(term.visitor("bob").get("/submissions/" + first).status, 404);
  // Ann has no attempts left, so this is Bob's alone.
  term.hand_in("bob", "week", "twice", kSquare);
  EXPECT_EQ(term.marks_in("week"), "ann=93 bob=40 cat=100 dan=0");
}

TEST(Teams, EachHandInHasTheDatesOfItsOwnOwners) {
  Term term(
      "activities: [{id: week, assignment: week.yaml, groups: true}]\n",
      {{"week.yaml",
        "problems: [twice]\ndeadline: 2031-03-01\nlate_penalty: 20%\nhints: none\nlanguages: [python3]\n"
        "extensions: {cat: 2031-03-09}\nattempt: best\n"}});
  set_teams(term, {{"ann", "Red"}, {"bob", "Red"}});
  term.serve_at("2031-03-02 10:00");
  term.hand_in("ann", "week", "twice", kTwice);
  set_teams(term, {{"ann", "Blue"}, {"cat", "Blue"}});
  read_again(term);
  term.hand_in("ann", "week", "twice", kSquare);
  EXPECT_EQ(term.marks_in("week"), "ann=80 bob=80 cat=50 dan=0");

  const Visitor teacher = term.visitor("teacher");
  teacher.act("/activities/week/students/bob/dates", {{"kind", "extension"}, {"due", "2031-03-05"}});
  teacher.act("/activities/week/students/bob/dates",
              {{"kind", "make-up"}, {"opens", "2031-03-02 10:30"}, {"due", "2031-03-20"}});
  EXPECT_THAT(term.marks_in("week"), ::testing::StartsWith("ann=100 "));
}

TEST(Teams, NumbersThatEachSectionUsesAreNotTakenForOneTeam) {
  Term term("activities: [{id: week, assignment: week.yaml, groups: true}]\n",
            {{"week.yaml", "problems: [twice]\n"}});
  set_teams(term, {{"ann", "第1组"}, {"bob", "第1组"}, {"cat", "第1组"}, {"dan", "第1组"}});
  EXPECT_THAT(term.judge("serve course.yaml --data data --listen 127.0.0.1:0").errors,
              HasSubstr("name them apart"));
}

TEST(Sections, EachMayHaveAnEarlierOrALaterDeadline) {
  Term term(
      "activities: [{id: week, assignment: week.yaml, closes: 2031-03-04,\n"
      "              deadlines: {a: 2031-03-01, B: 2031-03-09}}]\n",
      {{"week.yaml",
        "problems: [twice]\ndeadline: 2031-03-03\nlate_penalty: 10% per day\nhints: none\nlanguages: "
        "[python3]\n"}});
  term.serve_at("2031-03-02 10:00");
  for (const char* student : {"ann", "eve"}) term.hand_in(student, "week", "twice", kTwice);
  term.serve_at("2031-03-08 10:00");
  for (const char* student : {"bob", "cat"}) term.hand_in(student, "week", "twice", kTwice);
  EXPECT_EQ(term.marks_in("week"), "ann=90 bob=0 cat=100 dan=0 eve=100");
  EXPECT_THAT(term.visitor("cat").get("/").body, HasSubstr("Due 2031-03-09 23:59"));

  const Visitor teacher = term.visitor("teacher");
  term.folder.write("download.zip", teacher.get("/activities/week/sources.zip").body);
  term.folder.write("download.yaml", teacher.get("/activities/week/assignment.yaml").body);
  const nlohmann::json rows = nlohmann::json::parse(
      term.judge("grade download.yaml download.zip --roster accounts.csv --out out --json")
          .output)["students"];
  EXPECT_EQ(rows[0]["total"], 90);
  EXPECT_EQ(rows[2]["total"], 100);
  EXPECT_EQ(rows[4]["total"], 100);
}

FileSet adder() {
  return {{"Makefile", "add: main.c\n\t$(CC) -o add main.c\n"},
          {"main.c",
           "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) {\n"
           "  printf(\"%d\\n\", atoi(argv[1]) + atoi(argv[2]));\n}\n"}};
}

FileSet project_of_adder() {
  FileSet files{{"problems/add/problem.yaml",
                 "languages: [c]\nbuild: make add\nprogram: add\nrequired: [report.pdf]\n"},
                {"problems/add/samples/1.args", "1 2\n"},
                {"problems/add/cases/1.args", "30 -4\n"},
                {"week.yaml", "problems: [add]\nhints: none\nmax_size: 64MiB\n"}};
  for (const auto& [name, text] : adder()) files["problems/add/reference/" + name] = text;
  return files;
}

TEST(Projects, AnAssignmentCanTakeALargerHandIn) {
  Term term("activities: [{id: week, assignment: week.yaml}, {id: usual, assignment: usual.yaml}]\n",
            project_of_adder());
  term.folder.write("usual.yaml", "problems: [add]\n");
  term.serve();
  FileSet files = adder();
  files["report.pdf"] = "%PDF-" + std::string(mebibytes(40).size(), 'a');
  const Visitor ann = term.visitor("ann");
  const http::Fields form = Term::upload(files, {{"language", "c"}});
  EXPECT_THAT(ann.post("/activities/usual/problems/add/submit", form).body, HasSubstr("larger than 20 MiB"));
  const fs::path page = ann.act("/activities/week/problems/add/submit", form);
  EXPECT_EQ(ann.result_of(page.filename())["verdict"], "AC");
}

void set_for_teams(Person& teacher) {
  teacher.go("/teacher/activities/week");
  teacher.click("[name=groups]");
  teacher.type("[name='problems.0.points']", "80");
  teacher.type("[name='problems.0.max_attempts']", "5");
  teacher.type("[name='rubric.0.name']", "report");
  teacher.type("[name='rubric.0.points']", "20");
  teacher.evaluate(
      "for (const [name, value] of [['rubric.0.problem', 'add'], ['deadline', '2090-03-01T12:00'],"
      "['deadlines.1.due', '2090-03-08T12:00']]) { const field = document.getElementsByName(name)[0];"
      "field.value = value; field.dispatchEvent(new Event('input', {bubbles: true})); }");
  EXPECT_TRUE(teacher.sees("#preview", "Marked by hand for problem 1: report, out of 20"));
  teacher.follow("#publish");
  EXPECT_TRUE(teacher.sees("#summary", "Marks that would change"));
  teacher.follow("#apply");
  teacher.go("/teacher/activities/week");
  teacher.look("teams-editor");
}

TEST(Teams, InTheBrowserAProjectIsHandedInAndMarkedForBoth) {
  Term term("activities: [{id: week, assignment: week.yaml}]\n", project_of_adder());
  set_teams(term, {{"ann", "Red"}, {"cat", "Red"}});
  term.serve();
  Person person(term.port, "teacher");
  const auto become = [&](const std::string& username) {
    person.follow("#logout button");
    person.sign_in(username);
  };
  set_for_teams(person);
  FileSet files;
  for (const auto& [name, text] : adder()) files["our work/" + name] = text;
  files["our work/notes.docx"] =
      archive::zip({{"word/document.xml",
                     "<w:document><w:p><w:r><w:t>First</w:t></w:r></w:p><w:p><w:r><w:t>&lt;b&gt;第二段</"
                     "w:t></w:r></w:p></w:document>"}});
  term.folder.write("without.zip", archive::zip(files));
  files["our work/Report.PDF"] = person.print();
  term.folder.write("with.zip", archive::zip(files));

  become("cat");
  person.go("/activities/week/problems/add");
  EXPECT_TRUE(person.sees(".team", "In a team with Student ann"));
  person.look("teams-problem");
  person.choose_file("input[type=file]", term.folder / "without.zip");
  person.click("#submit");
  EXPECT_TRUE(person.sees("body", "The hand-in must have report.pdf."));
  person.choose_file("input[type=file]", term.folder / "with.zip");
  person.follow("#submit");
  EXPECT_TRUE(person.sees("#outcome", "Accepted"));

  become("tia");
  person.go("/activities/week/marking/add");
  EXPECT_THAT(person.texts(".tree a"),
              ElementsAre("Makefile", "main.c", HasSubstr("Report.PDF"), HasSubstr("notes.docx")));
  EXPECT_TRUE(person.sees("#file-3", "<b>第二段"));
  const http::Answer report =
      term.visitor("tia").get(person.evaluate("document.querySelector('iframe').getAttribute('src')"));
  EXPECT_EQ(report.headers.at("content-type"), "application/pdf");
  EXPECT_EQ(report.body, files.at("our work/Report.PDF"));
  person.click("#file-1 .listing > span:nth-child(4)");
  person.type("#comment [name=text]", "Check argc first");
  person.click("#comment button");
  EXPECT_TRUE(person.sees("#file-1 .listing > span:nth-child(4) + .comment", "Check argc first"));
  person.evaluate("document.querySelector('[name=file]').value = '2'");
  person.type("#comment [name=text]", "A clear report");
  person.click("#comment button");
  EXPECT_TRUE(person.sees("#file-2 .comment", "A clear report"));
  person.look("teams-marking");
  person.type("[name='points.0']", "15");
  person.follow("#rubric .primary");
  EXPECT_EQ(term.marks_in("week"), "ann=95 bob=0 cat=95 dan=0");

  term.visitor("teacher").act("/activities/week/release");
  for (const char* member : {"ann", "cat"}) {
    become(member);
    person.go("/activities/week");
    EXPECT_TRUE(person.sees("#score", "95"));
    EXPECT_TRUE(person.sees(".dates", "Due 2090-03-08"));
    person.follow(".commented");
    EXPECT_TRUE(person.sees("#comments", "Check argc first"));
  }
  person.look("teams-submission");
}

}  // namespace
}  // namespace judge::web
