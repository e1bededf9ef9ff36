// The bank, and the papers that are drawn from it.

#include "testing/person_fixture.hpp"
#include "testing/questions_fixture.hpp"

namespace judge::web {
namespace {

void add_to_bank(const Term& term, const std::string& id, const std::string& labels) {
  term.folder.write("problems/" + id + "/problem.yaml", labels);
  term.folder.write("problems/" + id + "/questions.yaml",
                    "- {id: q, text: Pick, choices: [x, y], answer: x}\n");
}

std::map<std::string, Strings> papers_in(const Term& term, const Strings& students) {
  std::map<std::string, Strings> papers;
  for (const std::string& student : students) {
    for (const nlohmann::json& problem : paper_of(Visitor::script(term.port, student), "week")) {
      papers[student].push_back(problem["id"]);
      EXPECT_EQ(problem["max_score"], problem["id"] == "sum" ? 100 : 20);
    }
  }
  return papers;
}

TEST(Papers, ADrawIsEvenAndOutlastsChangesToTheBankAndTheClass) {
  Term term("activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml", "problems: [sum, {draw: 2, tags: [loops], level: 2, points: 20}]\n"}});
  for (const std::string& id : words("p1 p2 p3 p4 p5")) add_to_bank(term, id, "tags: [Loops, c]\nlevel: 2\n");
  add_to_bank(term, "hard", "tags: [loops]\nlevel: 3\n");
  add_to_bank(term, "other", "tags: [arrays]\nlevel: 2\n");
  term.serve();
  const Strings students = words("ann bob cat dan eve");
  const auto papers = papers_in(term, students);
  std::map<std::string, int> uses;
  for (const auto& [student, ids] : papers) {
    for (const std::string& id : std::set(ids.begin(), ids.end())) ++uses[id];
  }
  EXPECT_EQ(uses, (decltype(uses){{"p1", 2}, {"p2", 2}, {"p3", 2}, {"p4", 2}, {"p5", 2}, {"sum", 5}}));
  for (const std::string& id : words("p1 p2 p3 p4 p5")) {
    const std::string reply = answer(term.visitor("ann"), "week", id, {{"q", "x"}});
    EXPECT_EQ(has_text(reply, "must name one of"), !contains(papers.at("ann"), id)) << id;
  }

  fs::remove_all(term.folder / "problems" / papers.at("ann").back());
  add_to_bank(term, papers.at("ann").at(1), "tags: [arrays]\n");
  add_to_bank(term, "a-new-one", "tags: [loops]\nlevel: 2\n");
  term.folder.write("accounts.csv", replace_all(term.folder.read("accounts.csv"), "ann,Student",
                                                "abe,Abe,,pw-abe,A\nann,Student"));
  const Visitor teacher = term.visitor("teacher");
  teacher.act("/teacher/reload");
  Term::apply_proposal(teacher);
  term.serve();
  auto later = papers_in(term, words("abe ann bob cat dan eve"));
  EXPECT_THAT(later.at("abe"), ::testing::Contains("a-new-one"));
  later.erase("abe");
  for (auto& [student, ids] : later)
    EXPECT_THAT(ids, ::testing::UnorderedElementsAreArray(papers.at(student)));
  EXPECT_THAT(settled_marks(term, "week"), HasSubstr("ann=40"));
}

TEST(Papers, APoolThatIsTooSmallIsRefused) {
  const Term term("activities: [{id: week, assignment: week.yaml}]\n",
                  {{"week.yaml", "problems: [{draw: 2, tags: [loops]}]\n"}});
  add_to_bank(term, "p1", "tags: [loops]\n");
  EXPECT_THAT(term.judge("serve course.yaml --data data --listen 127.0.0.1:0").errors,
              HasSubstr("week cannot draw 2"));
}

TEST(Papers, AStudentWhomAnExamLeavesOutIsNamedBeforeItStarts) {
  Term term(
      "activities: [{id: test, assignment: test.yaml, exam: true, opens: 2090-01-01, closes: 2090-01-02, "
      "students: [ann]}]\n",
      with_questions({{"test.yaml", "problems: [choose]\n"}}));
  term.serve();
  for (const char* page : {"/", "/activities/test/exam", "/activities/test/papers"})
    EXPECT_THAT(term.visitor("teacher").get(page).body, ::testing::ContainsRegex("no paper.*Student bob"))
        << page;
}

TEST(Bank, StudentsSearchAndPractiseExceptDuringTheirExams) {
  Term term(
      "activities: [{id: test, assignment: test.yaml, exam: true, sections: [B], opens: 2020-01-01, closes: "
      "2090-01-01}]\n",
      with_questions({{"test.yaml", "problems: [choose]\n"}}));
  add_to_bank(term, "p1",
              "title: {en: Counting Up, zh: 向上计数}\ntags: [loops]\nlevel: 1\npractice: true\n");
  add_to_bank(term, "p2",
              "title: {en: Counting Down, zh: 倒数}\ntags: [loops, arrays]\nlevel: 2\npractice: true\n");
  add_to_bank(term, "p3", "title: Counting in Secret\ntags: [loops]\n");
  term.serve();
  EXPECT_EQ(term.visitor("cat").get("/practice").status, 403);
  EXPECT_THAT(answer(term.visitor("cat"), "@practice", "p1", {{"q", "x"}}), HasSubstr("closed to you"));

  Person ann(term.port, "ann");
  const auto found = [&](const std::string& query) {
    ann.go("/practice?" + query);
    return ann.evaluate(
        "[...document.querySelectorAll('[data-problem]')].map(row => row.dataset.problem).join(' ')");
  };
  EXPECT_EQ(found("q=COUNTING"), "p1 p2");
  EXPECT_EQ(found("tag=arrays"), "p2");
  EXPECT_EQ(found("level=2&tag=loops"), "p2");
  EXPECT_EQ(found("q=" + percent_encoded("计数")), "p1");
  ann.follow("[data-problem=p1] a");
  ann.click("[value=x]");
  ann.follow("#check");
  EXPECT_TRUE(ann.sees("#outcome", "100"));
  ann.go("/practice");
  EXPECT_TRUE(ann.sees("[data-tag=loops]", "1 / 2"));
  ann.look("bank-practice");

  Person teacher(term.port, "teacher");
  teacher.go("/teacher/problems?q=counting");
  EXPECT_TRUE(teacher.sees("[data-problem=p1]", "1 of 1 solved it"));
  EXPECT_TRUE(teacher.sees("[data-problem=p3]", "Secret"));
  teacher.look("bank-teacher");
}

TEST(Bank, TheTeacherAcceptsAnOffer) {
  Term term("activities: [{id: week, assignment: week.yaml}]\n", {{"week.yaml", "problems: [sum]\n"}});
  term.folder.write("problems/odd/problem.yaml", "bounds: {n: 1..50}\ninput: [n]\n");
  term.folder.write("problems/odd/samples/1.in", "4\n");
  term.folder.write(
      "problems/odd/reference.py",
      "total = 0\nfor i in range(int(input())):\n    if i % 2 == 1:\n        total += i\nprint(total)\n");
  term.serve();
  Person teacher(term.port, "teacher");
  teacher.go("/teacher/problems/odd");
  teacher.follow("#offers");
  EXPECT_TRUE(teacher.sees("[data-offer=odd-blanks]", "Accept"));
  teacher.click("[data-offer=odd-blanks] button");
  EXPECT_TRUE(teacher.sees("[data-offer=odd-blanks] .made", "Edit"));
  teacher.look("bank-offers");
  EXPECT_EQ(term.judge("verify odd-blanks").status, 0);
}

}  // namespace
}  // namespace judge::web
