// The viewer of traces, and what each level of hints lets it show.

#include "testing/course_fixture.hpp"
#include "testing/person_fixture.hpp"

namespace judge::web {
namespace {

constexpr std::string_view kSlowDoubler = R"(class Node:
    def __init__(self, value, next):
        self.value, self.next = value, next
n = int(input())
grid = [[0, 0], [0, "<b>"]]
head = None
for i in range(3):
    head = Node(i, head)
    grid[0][i % 2] += n
print(grid[0][0] // 2)
)";

Term term_with_hints() {
  FileSet files;
  for (const char* hints : {"none", "input", "line"})
    files[hints + ".yaml"s] = fmt::format("problems: [twice]\nlanguages: [python3]\nhints: {}\n", hints);
  files["lessons.yaml"] = "lessons: {division-by-zero: {en: Our own words}}\n";
  return {
      "activities: [{id: none, assignment: none.yaml}, {id: input, assignment: input.yaml}, {id: line, "
      "assignment: line.yaml}]\n",
      files};
}

TEST(Tracing, HintsDecideWhatAStudentGets) {
  Term term = term_with_hints();
  term.serve();
  const Visitor ann = term.visitor("ann");
  std::map<std::string, nlohmann::json> results;
  std::string page;
  for (const char* hints : {"none", "input", "line"}) {
    const std::string id = term.hand_in("ann", hints, "twice", "n = int(input())\nprint(2 * n * n // n)\n");
    results[hints] = ann.result_of(id, /*explained=*/true);
    page = ann.get("/submissions/" + id).body;
    EXPECT_THAT(results[hints].dump() + page, Not(HasSubstr("918273")));
  }
  EXPECT_TRUE(results["none"]["trace"].is_null());
  EXPECT_EQ(results["input"]["trace"]["steps"].size(), 2U);
  EXPECT_TRUE(results["input"]["trace"]["first_wrong_step"].is_null());
  EXPECT_EQ(results["line"]["trace"]["first_wrong_step"], 1);
  EXPECT_THAT(page, HasSubstr("Our own words"));
  EXPECT_THAT(ann.get("/activities/none/problems/twice").body, Not(HasSubstr("Show each step")));
}

TEST(Tracing, AStudentStepsThroughASampleAndASmallInput) {
  Term term = term_with_hints();
  term.serve();
  Person ann(term.port, "ann");
  ann.go("/activities/line/problems/twice");
  ann.write(kSlowDoubler);
  ann.click("[name=steps]");
  ann.click("#try");
  ASSERT_TRUE(ann.sees(".trace-place", "1 / 21"));
  for (int step = 0; step < 2; ++step) ann.click("[data-move='1']");
  EXPECT_TRUE(ann.sees(".trace .listing .now", "grid = "));
  EXPECT_TRUE(ann.sees(".trace .cells", "'<b>'"));
  EXPECT_TRUE(ann.sees(".trace-input del", "0"));

  ann.follow("#submit");
  ASSERT_TRUE(ann.sees(".trace", "step by step"));
  term.visitor("ann").result_of("1", /*explained=*/true);
  ann.go("/submissions/1");
  EXPECT_TRUE(ann.sees(".trace-wrong", "first go wrong"));
  ann.look("trace-fault");
  ann.evaluate(
      "for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) "
      "document.querySelector('.trace').dispatchEvent(new KeyboardEvent('keydown', {key}))");
  EXPECT_TRUE(ann.sees(".trace-place", "19 / 21"));
  EXPECT_EQ(ann.texts(".trace .node").size(), 3U);
  EXPECT_EQ(ann.texts(".trace-loop [data-step]").size(), 3U);
  ann.evaluate("document.querySelector('.trace').scrollIntoView()");
  ann.glance("trace-loop");
  ann.click(".trace-loop [data-step]");
  EXPECT_TRUE(ann.sees(".trace-place", "9 / 21"));
  EXPECT_THAT(ann.complaints(), IsEmpty());
}

TEST(Tracing, BelowEditNothingThatAStudentFetchesHoldsTheRepair) {
  Term term = term_with_hints();
  term.serve();
  const std::string id = term.hand_in("ann", "line", "twice", "n = int(input())\nprint(n + n + 1 + 0)\n");
  const Visitor ann = term.visitor("ann");
  const nlohmann::json staffs = term.visitor("teacher").result_of(id, /*explained=*/true);
  const std::string mended = staffs["repair"]["edits"][0]["after"];
  std::string fetched = ann.result_of(id, /*explained=*/true).dump();
  for (const std::string& path : Strings{"/", "/submissions/" + id, "/submissions/" + id + "/files/0",
                                         "/activities/line", "/activities/line/problems/twice"})
    fetched += ann.get(path).body;
  EXPECT_THAT(fetched, HasSubstr("\"kind\":\"repair\""));
  for (const std::string& secret :
       {mended, "918273"s, std::string(trim(term.folder.read("problems/twice/reference.py")))})
    EXPECT_THAT(fetched, Not(HasSubstr(secret)));
}

TEST(Tracing, AStudentWhoIsStuckAsksAndIsShownTheReply) {
  Term term = term_with_hints();
  term.serve();
  const std::string id = term.hand_in("ann", "line", "twice", "a = [int(input())]\nprint(2 * a[1])\n");
  term.visitor("ann").result_of(id, /*explained=*/true);
  Person ann(term.port, "ann");
  ann.go("/submissions/" + id);
  EXPECT_TRUE(ann.sees(".finding code", "a[1]"));
  ann.click("#stuck summary");
  ann.type("#question", "Why <b>not</b> 1?");
  ann.click("#stuck button");
  EXPECT_TRUE(ann.sees("#help", "waits for a reply"));
  EXPECT_EQ(term.visitor("ann").post("/submissions/" + id + "/ask", {{"text", "Again"}}).status, 409);

  Person teacher(term.port, "teacher");
  teacher.go("/");
  EXPECT_TRUE(teacher.sees("#questions", "Why <b>not</b> 1?"));
  teacher.look("help-list");
  teacher.follow("#questions a");
  teacher.look("help-staff");
  teacher.type("#reply", "Places count from 0.");
  teacher.click("#help button");
  EXPECT_TRUE(ann.sees("#help .answer", "Places count from 0."));
  ann.look("help-student");
  ann.go("/");
  ann.look("help-home");
  EXPECT_THAT(term.visitor("teacher").get("/").body, Not(HasSubstr("Students who are stuck")));
  EXPECT_THAT(term.visitor("ann").get("/").body, HasSubstr("has replied to your question"));
  EXPECT_THAT(ann.complaints(), IsEmpty());
}

TEST(Tracing, AnOfflinePageHasTheViewer) {
  const Term term = term_with_hints();
  term.folder.write("class/ann/twice.py", kSlowDoubler);
  term.judge("grade line.yaml class --out out --explain");
  Browser browser;
  browser.open("file://" + (term.folder / "out/students/ann.html").string());
  browser.click("[data-move='-1']");
  EXPECT_THAT(browser.texts(".trace-place"), ElementsAre(HasSubstr(" / 21")));
  EXPECT_THAT(browser.complaints(), IsEmpty());
}

}  // namespace
}  // namespace judge::web
