// What a contest and an exam show when their files do not say.

#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

using ::testing::AllOf;

TEST(ByDefault, AScoreboardAndItsApiNeedAnAccount) {
  const std::string rules = "duration: 1h\nproblems: [sum]\nlanguages: [python3]\n";
  Term term("activities: [{id: quiz, contest: quiz.yaml}, {id: cup, contest: cup.yaml}]\n",
            {{"quiz.yaml", rules},
             {"cup.yaml", rules + "public_scoreboard: true\n"},
             {"alone.yaml", rules + "id: quiz\naccounts: teams.csv\n"},
             {"teams.csv", accounts_of({"ann"})}});
  const auto expect_private = [&](const std::string& base) {
    for (const std::string path : {"teams", "scoreboard", "event-feed?stream=false"}) {
      EXPECT_EQ(term.visitor().get("/api/contests/quiz/" + path).status, 401) << path;
      EXPECT_EQ(term.visitor("ann").get("/api/contests/quiz/" + path).status, 200) << path;
    }
    for (const std::string path : {"/scoreboard", "/scoreboard/table", "/projector"})
      EXPECT_EQ(term.visitor().get(base + path).status, 303) << path;
  };
  term.serve();
  expect_private("/contests/quiz");
  EXPECT_THAT(term.visitor().get("/api/contests/cup/teams").body, HasSubstr("Student ann"));
  term.serve("alone.yaml --data alone");
  expect_private("");
}

TEST(ByDefault, AnExamShowsNoHintTimeOrMemory) {
  const std::string paper = "problems: [twice]\nlanguages: [python3]\n";
  Term term(R"(activities:
  - {id: plain, assignment: plain.yaml, opens: 2037-03-01 09:00, closes: 2037-03-01 10:00, exam: true}
  - {id: asks, assignment: asks.yaml, opens: 2037-03-01 09:00, closes: 2037-03-01 10:00, exam: true}
)",
            {{"plain.yaml", paper}, {"asks.yaml", paper + "show_tests: verdicts\n"}});
  term.serve_at("2037-03-01 09:10");
  const Visitor ann = term.visitor("ann");
  const Visitor teacher = term.visitor("teacher");
  const auto page_for = [&](const std::string& exam, const std::string& id) {
    ann.act("/activities/" + exam + "/problems/twice/submit",
            {{"language", "python3"}, {"source", std::string(kSquare)}});
    EXPECT_EQ(teacher.result_of(id, /*explained=*/true)["counterexample"], nullptr);
    return ann.get("/submissions/" + id).body;
  };
  EXPECT_THAT(page_for("plain", "1"),
              AllOf(HasSubstr("50 / 50"), Not(HasSubstr("big/1")), Not(HasSubstr("small input"))));
  EXPECT_THAT(page_for("asks", "2"), HasSubstr("big/1"));
  term.serve_at("2037-03-01 10:10");
  EXPECT_EQ(ann.result_of("1")["tests"].size(), 1) << "only the sample";
}

TEST(ByDefault, AnEndedExamIsClosedToThoseWhoDidNotSitIt) {
  Term term(
      R"(activities:
  - {id: test, assignment: test.yaml, opens: 2037-03-01 09:00, closes: 2037-03-01 10:00, exam: true}
  - {id: final, contest: final.yaml, exam: true}
)",
      {{"test.yaml", "problems: [sum]\nlanguages: [python3]\n"},
       {"final.yaml", "start: 2037-03-01 09:00\nduration: 1h\nproblems: [sum]\nlanguages: [python3]\n"}});
  term.serve_at("2037-03-01 09:10");
  const Visitor ann = term.visitor("ann");
  const Visitor bob = term.visitor("bob");
  const Visitor teacher = term.visitor("teacher");
  const Strings papers{"/activities/test/problems/sum", "/contests/final/problems/sum"};
  for (const std::string& paper : papers) EXPECT_EQ(ann.get(paper).status, 200);
  teacher.act("/contests/final/questions", {{"text", "Secret correction"}});
  teacher.act("/contests/final/teacher/accounts/cat/time", {{"minutes", "15"}});
  teacher.act("/activities/test/students/cat/dates", {{"kind", "extension"}, {"due", "2037-03-01T10:20"}});
  EXPECT_THAT(teacher.get("/activities/test/exam").body, HasSubstr("Extension until 2037-03-01 10:20"));
  EXPECT_THAT(teacher.get("/activities/final/exam").body, HasSubstr("Extra time: 0:15:00"));
  EXPECT_EQ(teacher.post("/activities/test/exam/practice", {{"choice", "open"}}).status, 409);

  term.serve_at("2037-03-01 11:00");
  for (const std::string& paper : papers) {
    EXPECT_THAT(ann.get(paper).body, HasSubstr("Secret story"));
    EXPECT_THAT(bob.get(paper).body, AllOf(HasSubstr("You did not sit this exam"), Not(HasSubstr("Secret"))));
    EXPECT_EQ(bob.get(paper + "/samples/1.in").status, 403);
  }
  EXPECT_EQ(bob.get("/activities/test").status, 403);
  EXPECT_EQ(bob.get("/api/contests/final/problems").status, 403);
  EXPECT_EQ(bob.hand_in("test", "sum", {{"a.py", std::string(kRight)}}).status, 403);

  for (const std::string exam : {"test", "final"})
    teacher.act("/activities/" + exam + "/exam/practice", {{"choice", "open"}});
  term.serve_at("2037-03-01 11:10");
  for (const std::string& paper : papers) EXPECT_THAT(bob.get(paper).body, HasSubstr("Secret story"));
  teacher.act("/activities/test/exam/practice", {{"choice", "close"}});
  EXPECT_EQ(bob.get(papers.front()).status, 403);
}

}  // namespace
}  // namespace judge::web
