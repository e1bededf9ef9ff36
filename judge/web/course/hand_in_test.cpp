// What a student can send, and what they are told.

#include "archive/writer.hpp"
#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

using nlohmann::json;

constexpr const char* kOneWeek = "activities: [{id: week, assignment: week.yaml}]\n";
constexpr const char* kSubmitSum = "/activities/week/problems/sum/submit";
/// For the problem that `judge new` makes. It fails once the sum is negative.
constexpr std::string_view kNoNegatives =
    "input()\ntotal = sum(map(int, input().split()))\nassert total >= 0\nprint(total)\n";

TEST(HandIn, TakesFilesAsStudentsSendThem) {
  Term term(kOneWeek, {{"week.yaml", "problems: [sum]\nlanguages: [python3, c]\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  const FileSet project{{"作业/main.c",
                         "#include <stdio.h>\r\n#include \"add.h\"\r\nint main(void) { int a, b; scanf(\"%d "
                         "%d\", &a, &b); printf(\"%d\", add(a, b)); }\r\n"},
                        {"作业/add.h", "int add(int, int);\n"},
                        {"作业/add.c", "int add(int a, int b) { return a + b; }\n"},
                        {"作业/main.exe", "MZ"},
                        {"作业/report.docx", "PK"},
                        {"__MACOSX/作业/._main.c", "junk"}};
  for (const FileSet& files :
       std::vector<FileSet>{{{"作业.zip", archive::zip(project)}},
                            {{"A.PY.txt", "\xef\xbb\xbf" + std::string(kRight)}},
                            {{"homework", std::string(kRight)}},
                            {{"a.py", "# \xc7\xf3\xba\xcd\r\n" + std::string(kRight)}}}) {
    const std::string page = ann.act(kSubmitSum, Term::upload(files));
    EXPECT_EQ(ann.result_of(split(page, "/").back())["verdict"], "AC") << files.begin()->first;
  }
  EXPECT_EQ(ann.result_of(json::parse(ann.hand_in("week", "sum", project, "c").body)["id"])["verdict"], "AC");

  const std::string large(3'000'000, '#');
  for (const auto& [reason, files] : std::map<std::string, FileSet>{
           {"None of the files", {{"Main.java", "class Main {}"}}},
           {"is a source file in", {{"report.txt", "I had no time this week."}}},
           {"cannot be read", {{"a.zip", "PK, cut short"}}},
           {"empty", {{"a.py", " \n"}}},
           {"cannot be the name", {{"../a.py", std::string(kRight)}}},
           {"larger than", {{"a.zip", archive::zip({{"a.py", std::string(5'000'000, '#')}})}}},
           {"8 MiB may be code",
            {{"a.zip", archive::zip({{"a.py", large}, {"b.py", large}, {"c.py", large}})}}}})
    EXPECT_THAT(ann.post(kSubmitSum, Term::upload(files)).body, HasSubstr(reason));
  EXPECT_EQ(ann.hand_in("week", "sum", {{"a.cpp", "int main() {}"}}, "cpp").status, 400);
  EXPECT_EQ(ann.hand_in("week", "twice", {{"a.py", std::string(kTwice)}}).status, 400);
  EXPECT_EQ(ann.get("/submissions/6").status, 404) << "nothing that was refused is kept";
}

TEST(HandIn, IsKeptWholeAndSaysWhatWasBuilt) {
  Term term(kOneWeek, {{"week.yaml", "problems: [sum]\nlanguages: [python3]\nhints: none\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  const std::string project = archive::zip({{"hw/work.py", std::string(kRight)},
                                            {"hw/scratch.py", "def unfinished(:"},
                                            {"hw/Makefile", "all:\n"},
                                            {"hw/<b>.pdf", std::string(1'500'000, '%')}});
  ASSERT_EQ(ann.act(kSubmitSum, Term::upload({{"hw.zip", project}})), "/submissions/1");
  EXPECT_EQ(ann.result_of("1")["verdict"], "AC");
  EXPECT_THAT(ann.get("/submissions/1").body,
              AllOf(HasSubstr("Built: work.py"), HasSubstr("Kept, but not built: scratch.py, "),
                    HasSubstr("Makefile"), HasSubstr("&lt;b&gt;.pdf")));
  term.serve();
  EXPECT_TRUE(term.visitor("teacher").get("/submissions/1/files.zip").body == project);
}

TEST(HandIn, EachPartThatAGraderCallsIsBuiltOnTheSiteAndOffline) {
  Term term(kOneWeek, {{"week.yaml", "problems: [parts]\nlanguages: [java, cpp]\nhints: none\n"},
                       {"problems/parts/problem.yaml", "time_limit: 20s\n"},
                       {"problems/parts/cases/1.in", "1\n"},
                       {"problems/parts/cases/1.ans", "7\n"},
                       {"problems/parts/grader/Main.java",
                        "public class Main { public static void main(String[] a) {\n"
                        "  System.out.println(new Circle().area() + new Rect().area()); } }\n"},
                       {"problems/parts/grader/main.cpp",
                        "#include <cstdio>\nint pushed();\nint queued();\n"
                        "int main() { std::printf(\"%d\", pushed() + queued()); }\n"}});
  term.serve();
  const auto expect_accepted = [&](const std::string& username, const std::string& language,
                                   const FileSet& files) {
    for (const auto& [name, text] : files) term.folder.write(fs::path("in") / username / name, text);
    const Visitor student = term.visitor(username);
    const http::Answer answer = student.hand_in("week", "parts", files, language);
    ASSERT_EQ(answer.status, 201) << answer.body;
    EXPECT_EQ(student.result_of(json::parse(answer.body)["id"])["verdict"], "AC") << username;
  };
  FileSet shapes{{"Shape.java", "interface Shape { int area(); }\n"},
                 {"Circle.java", "class Circle implements Shape { public int area() { return 3; } }\n"},
                 {"Rect.java", "class Rect implements Shape { public int area() { return 4; } }\n"}};
  expect_accepted("ann", "java", shapes);
  shapes["Demo.java"] = "class Demo { public static void main(String[] a) { new Circle().area(); } }\n";
  expect_accepted("bob", "java", shapes);
  FileSet parts{{"stack.cpp", "int pushed() { return 3; }\n"}, {"queue.cpp", "int queued() { return 4; }\n"}};
  expect_accepted("cat", "cpp", parts);
  parts["demo.cpp"] = "int pushed();\nint main() { return pushed(); }\n";
  expect_accepted("dan", "cpp", parts);

  const json offline = json::parse(term.judge("grade week.yaml in --out out --json").output);
  ASSERT_EQ(offline.at("students").size(), 4U);
  for (const json& row : offline.at("students")) EXPECT_EQ(row.at("total"), 100) << row.dump();
}

TEST(HandIn, SaysWhichFileTheTeachersReplaced) {
  Term term(kOneWeek,
            {{"week.yaml", "problems: [f]\nlanguages: [c]\nhints: none\n"},
             {"problems/f/problem.yaml", "time_limit: 20s\n"},
             {"problems/f/cases/1.in", "1\n"},
             {"problems/f/cases/1.ans", "2\n"},
             {"problems/f/grader/f.h", "#define FACTOR 2\n"},
             {"problems/f/grader/grader.c",
              "#include <stdio.h>\n#include \"solution.c\"\nint main(void) { printf(\"%d\", f()); }\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  const FileSet files{{"f.h", "#define FACTOR 3\n"},
                      {"solution.c", "#include \"f.h\"\nint f(void) { return FACTOR; }\n"}};
  ASSERT_EQ(ann.hand_in("week", "f", files, "c").status, 201);
  EXPECT_EQ(ann.result_of("1")["verdict"], "AC");
  EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("file of the same name: f.h"));
}

TEST(HandIn, OneWithNoProgramIsRefusedAndDisplacesNothing) {
  Term term(kOneWeek, {{"week.yaml", "problems: [twice]\nlanguages: [python3]\nhints: none\n"}});
  term.serve();
  term.hand_in("ann", "week", "twice", kTwice);
  const Visitor ann = term.visitor("ann");
  for (const auto& [name, text] : FileSet{{"report.txt", "I had no time this week."}, {"a.py", " \n"}}) {
    const FileSet files{{name, text}};
    EXPECT_EQ(ann.hand_in("week", "twice", files).status, 400) << name;
    EXPECT_EQ(ann.post("/activities/week/problems/twice/submit", Term::upload(files)).status, 400) << name;
    term.folder.write(name, text);
    EXPECT_EQ(term.judge("run twice " + name).status, 2) << name;
  }
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=100 "));
}

TEST(HandIn, TwoProgramsThatDisagreeLeaveTheMarkPending) {
  Term term(kOneWeek, {{"week.yaml", "problems: [twice]\nlanguages: [python3]\nhints: none\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  ann.hand_in("week", "twice", {{"new.py", std::string(kTwice)}, {"old.py", std::string(kSquare)}});
  EXPECT_EQ(ann.result_of("1")["verdict"], "JE");
  EXPECT_THAT(ann.get("/submissions/1").body, AllOf(HasSubstr("new.py and old.py could each be the answer"),
                                                    Not(HasSubstr("The judge failed"))));
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=?"));
  term.hand_in("ann", "week", "twice", kTwice);
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=100"));
}

TEST(HandIn, ASecondClickMakesNoSecondAttempt) {
  Term term(kOneWeek, {{"week.yaml", "problems: [sum]\nlanguages: [python3]\nmax_attempts: 1\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  const http::Fields form{{"language", "python3"}, {"source", std::string(kWrong)}, {"nonce", "one page"}};
  EXPECT_EQ(ann.act(kSubmitSum, form), "/submissions/1");
  EXPECT_EQ(ann.act(kSubmitSum, form), "/submissions/1");
  EXPECT_EQ(ann.hand_in("week", "sum", {{"a.py", std::string(kRight)}}).status, 403);
  EXPECT_EQ(term.visitor("bob").act(kSubmitSum, form), "/submissions/2");
}

TEST(HandIn, GoingBackToAnEarlierProgramCounts) {
  Term term(kOneWeek, {{"week.yaml", "problems: [sum]\nlanguages: [python3]\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  for (const std::string_view source : {kRight, kWrong, kRight})
    ann.act(kSubmitSum, {{"language", "python3"}, {"source", std::string(source)}, {"nonce", "one page"}});
  ann.result_of("3");
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=100"));
}

TEST(HandIn, TheAssignmentsFlagsApply) {
  Term term(kOneWeek, {{"week.yaml", "problems: [twice]\nlanguages: [c]\nflags: {c: -DFACTOR=2}\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  ann.hand_in(
      "week", "twice",
      {{"a.c",
        "#include <stdio.h>\nint main(void) { int a; scanf(\"%d\", &a); printf(\"%d\", FACTOR * a); }"}},
      "c");
  EXPECT_EQ(ann.result_of("1")["verdict"], "AC");
}

TEST(HandIn, IsExplainedAsFarAsHintsAllow) {
  const Strings levels = words("none input line");
  FileSet files;
  std::string activities = "activities:\n";
  for (const std::string& level : levels) {
    files[level + ".yaml"] =
        "problems: [list]\nlanguages: [python3]\n" + (level == "line" ? "" : "hints: " + level);
    activities += fmt::format("  - {{id: {0}, assignment: {0}.yaml}}\n", level);
  }
  Term term(activities, files);
  ASSERT_EQ(term.judge("new list").status, 0);
  term.serve();
  const Visitor ann = term.visitor("ann");
  for (const std::string& level : levels) {
    const std::string id = term.hand_in("ann", level, "list", kNoNegatives);
    const json result = ann.result_of(id, true);
    const std::string page = ann.get("/submissions/" + id).body;
    EXPECT_EQ(result["counterexample"].is_null() ? "" : result["counterexample"]["input"],
              level == "none" ? "" : "1\n-1\n");
    EXPECT_EQ(has_text(page, "class=\"counterexample"), level != "none");
    EXPECT_EQ(result["findings"].empty() ? json() : result["findings"][0]["line"],
              level == "line" ? json(3) : json());
    EXPECT_EQ(has_text(page, "class=\"finding") || has_text(page, "class=\"faulty"), level == "line");
  }
}

TEST(HandIn, ARepairIsShownOnlyWithHintsOfEdit) {
  Term term("activities:\n  - {id: line, assignment: line.yaml}\n  - {id: edit, assignment: edit.yaml}\n",
            {{"line.yaml", "problems: [sum]\n"}, {"edit.yaml", "problems: [sum]\nhints: edit\n"}});
  term.serve();
  const Visitor ann = term.visitor("ann");
  for (const std::string level : {"line", "edit"}) {
    const std::string id = term.hand_in(
        "ann", level, "sum", "left, right = map(int, input().split())\nprint(left - right)  # <b>\n");
    const json result = ann.result_of(id, true);
    const std::string page = ann.get("/submissions/" + id).body;
    EXPECT_EQ(result["findings"][0]["kind"], "repair");
    EXPECT_EQ(result["findings"][0]["line"], 2);
    EXPECT_THAT(page, Not(HasSubstr("# <b>")));
    for (const std::string& text : {result.dump(), page})
      EXPECT_EQ(has_text(text, "left + right"), level == "edit") << text;
    EXPECT_EQ(term.visitor("teacher").result_of(id, true)["repair"]["edits"][0]["after"],
              "print(left + right)  # <b>");
  }
}

TEST(HandIn, GivesAwayOnlyTheTestsThatShowTestsAllows) {
  const Strings levels = words("groups verdicts first-failure");
  FileSet files;
  std::string activities = "activities:\n";
  for (const std::string& level : levels) {
    files[level + ".yaml"] = "problems: [twice]\nlanguages: [python3]\nshow_tests: " + level;
    activities += fmt::format("  - {{id: {0}, assignment: {0}.yaml}}\n", level);
  }
  Term term(activities, files);
  term.serve();
  const Visitor ann = term.visitor("ann");
  for (const std::string& level : levels) {
    for (const std::string_view spy :
         {"n = int(input())\nif n > 9: raise ValueError(n)\nprint(2 * n)\n"sv, kSquare}) {
      const std::string id = term.hand_in("ann", level, "twice", spy);
      const json result = ann.result_of(id, true);
      EXPECT_EQ(result["tests"].size(), level == "groups" ? 1 : 3);
      for (const std::string& text : {result.dump(), ann.get("/submissions/" + id).body})
        EXPECT_EQ(has_text(text, "918273") || has_text(text, "1836546"), level == "first-failure") << text;
    }
  }
}

TEST(HandIn, AVerdictDoesNotWaitForAnExplanation) {
  Term term(kOneWeek, {{"week.yaml", "problems: [list, twice]\nlanguages: [python3]\n"}});
  ASSERT_EQ(term.judge("new list").status, 0);
  // Explaining needs the reference, and judging does not. This one waits until it is stopped on any small
  // input.
  fs::remove(term.folder / "problems/list/reference.cpp");
  term.folder.write("problems/list/reference.py",
                    "import time\nn = int(input())\ntime.sleep(3 if 1 < n < 20 and n != 3 else "
                    "0)\nprint(sum(map(int, input().split())))\n");
  term.serve("course.yaml --data data --jobs 1");
  const Visitor ann = term.visitor("ann");
  const std::string slow = term.hand_in(
      "ann", "week", "list", "n = int(input())\nprint(sum(map(int, input().split())) + (n > 19))\n");
  term.hand_in("bob", "week", "twice", kTwice);
  EXPECT_EQ(ann.result_of(slow)["explained"], false);
}

}  // namespace
}  // namespace judge::web
