// Exams. The server trusts this machine as a proxy, so that a request can say which address it is from.

#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

constexpr const char* kPaper = "/activities/test/problems/twice";

/// Someone signed in at one address.
struct AtDesk {
  Visitor visitor;
  std::string address;

  http::Answer ask(const std::string& target, const std::string& method = "GET",
                   const http::Fields& fields = {}) const {
    http::Request asked = visitor.request(method, target, fields);
    asked.headers["x-forwarded-for"] = address;
    return visitor.send(asked);
  }
  int status(const std::string& target) const { return ask(target).status; }
  int hand_in(std::string_view source) const {
    return ask(kPaper + "/submit"s, "POST", {{"language", "python3"}, {"source", std::string(source)}})
        .status;
  }
};

class Exam : public ::testing::Test {
 protected:
  AtDesk at(const std::string& username, const std::string& address) const {
    return {term.visitor(username), address};
  }

  Term term{
      R"(trusted_proxies: [127.0.0.1]
activities:
  - {id: week, assignment: week.yaml}
  - {id: test, assignment: test.yaml, opens: 2037-03-01 09:00, closes: 2037-03-01 10:00, sections: [A, B], exam: {networks: [10.1.2.0/24]}}
  - {id: final, contest: final.yaml, opens: 2037-04-01, weight: 3, exam: {networks: [10.1.2.0/24]}}
  - {id: resit, contest: final.yaml, opens: 2037-04-01, students: [BOB], replaces: final, exam: true}
)",
      {{"week.yaml", "problems: [sum]\nlanguages: [python3]\n"},
       {"test.yaml", "problems: [twice]\nlanguages: [python3]\n"},
       {"final.yaml",
        "duration: 1h\nscoring: ioi\npublic_scoreboard: true\nproblems: [sum]\nlanguages: [python3]\n"}}};
};

TEST_F(Exam, PracticeNeverBecomesItsMark) {
  term.serve_at("2037-03-01 09:10");
  for (const char* student : {"ann", "bob"}) EXPECT_EQ(at(student, "10.1.2.3").hand_in(kSquare), 200);
  term.serve_at("2037-03-01 12:00");
  for (const char* student : {"ann", "bob"}) term.hand_in(student, "test", "twice", kTwice);
  term.serve_at("2037-03-01 13:00");
  const Visitor teacher = term.visitor("teacher");
  teacher.act("/activities/test/students/ann/dates", {{"kind", "extension"}, {"due", "2037-03-01T14:00"}});
  term.folder.write("course.yaml",
                    replace_all(term.folder.read("course.yaml"), "03-01 10:00", "03-01 12:30"));
  teacher.act("/teacher/reload");
  teacher.act("/teacher/changes", Term::choice(Term::preview(teacher), "apply"));
  EXPECT_TRUE(eventually([&] { return !has_text(term.marks_in("test"), "?"); }));
  EXPECT_THAT(term.marks_in("test"), StartsWith("ann=50 bob=50 "));
  const AtDesk lab = at("ann", "10.1.2.3");
  EXPECT_EQ(lab.status("/submissions/3"), 403) << "nor can she copy from it";
}

TEST_F(Exam, IsTakenAtOnePlaceAndClosesTheRest) {
  term.serve_at("2037-03-01 08:00");
  const std::string earlier = term.hand_in("ann", "week", "sum", kRight);
  term.serve_at("2037-03-01 09:10");
  const AtDesk home = at("ann", "203.0.113.9");
  const AtDesk lab = at("ann", "10.1.2.3");
  const AtDesk beside = at("ann", "10.1.2.3");
  EXPECT_THAT(home.ask(kPaper).body, HasSubstr("only in the exam room"));
  EXPECT_EQ(home.hand_in(kTwice), 403);
  EXPECT_THAT(beside.ask("/").body, HasSubstr("Your exam is under way")) << "which takes no seat";
  EXPECT_EQ(lab.hand_in(kTwice), 200);
  EXPECT_EQ(lab.status("/submissions/2"), 200);
  for (const std::string& closed :
       {"/activities/week"s, "/activities/week/problems/sum"s, "/submissions/" + earlier,
        "/submissions/" + earlier + "/files.zip", "/api/course/submissions/" + earlier,
        "/api/course/submissions/2"s, "/api/course/gradebook"s, "/password"s})
    EXPECT_EQ(lab.status(closed), 403) << closed;
  EXPECT_EQ(at("eve", "203.0.113.9").status("/activities/week"), 200) << "it is not set for her";

  term.serve_at("2037-03-01 09:20");
  EXPECT_EQ(beside.status(kPaper), 403);
  EXPECT_EQ(beside.status("/submissions/2"), 403);
  EXPECT_EQ((AtDesk{lab.visitor, "10.1.2.4"}.status(kPaper)), 403) << "a copied cookie";
  const Visitor teacher = term.visitor("teacher");
  EXPECT_THAT(teacher.get("/activities/test/exam").body,
              ::testing::AllOf(HasSubstr("entered at 10.1.2.3"), HasSubstr("turned away at 203.0.113.9"),
                               HasSubstr("turned away at 10.1.2.4")));
  teacher.act("/activities/test/exam/ann/release");
  EXPECT_EQ(lab.hand_in(kTwice), 401);
  EXPECT_EQ(beside.status(kPaper), 200);
  beside.ask("/logout", "POST");
  EXPECT_EQ(at("ann", "10.1.2.5").status(kPaper), 403);
  EXPECT_EQ(at("ann", "10.1.2.3").status(kPaper), 200) << "signing in again at the same desk";

  teacher.act("/activities/test/students/cat/dates", {{"kind", "excusal"}});
  EXPECT_EQ(at("cat", "10.1.2.9").status(kPaper), 403);
  EXPECT_EQ(at("cat", "10.1.2.9").status("/activities/week"), 200);
  term.serve_at("2037-03-01 10:01");
  EXPECT_EQ(home.status("/submissions/" + earlier), 200);
  EXPECT_EQ(home.status("/submissions/2"), 200);
}

TEST_F(Exam, AMakeUpChangesNothingForTheOthers) {
  term.serve_at("2037-03-01 09:10");
  EXPECT_EQ(at("ann", "10.1.2.3").hand_in(kTwice), 200);
  const AtDesk first_time = at("bob", "10.1.2.4");
  EXPECT_EQ(first_time.hand_in(kSquare), 200);
  first_time.ask(kPaper + "/draft"s, "POST", {{"language", "python3"}, {"source", "from the first sitting"}});
  for (const char* id : {"1", "2"}) term.visitor("teacher").result_of(id);
  term.serve_at("2037-03-05 14:10");
  const nlohmann::json before = term.gradebook().at("ann");
  term.visitor("teacher").act("/activities/test/make-up", {{"students.a", "bob"},
                                                           {"students.b", "cat"},
                                                           {"opens", "2037-03-05T14:00"},
                                                           {"due", "2037-03-05T15:00"}});
  const AtDesk bob = at("bob", "10.1.2.7");
  EXPECT_EQ(at("cat", "203.0.113.9").status(kPaper), 403);
  EXPECT_THAT(bob.ask(kPaper).body, ::testing::AllOf(HasSubstr("Twice"), Not(HasSubstr("first sitting"))));
  EXPECT_EQ(bob.status("/submissions/2"), 403);
  EXPECT_EQ(bob.status("/activities/week"), 403);
  EXPECT_EQ(bob.hand_in(kTwice), 200);
  EXPECT_TRUE(eventually([&] { return term.marks_in("test") == "ann=100 bob=100 cat=0 dan=0"; }));
  EXPECT_EQ(at("ann", "203.0.113.9").status("/activities/week"), 200);
  EXPECT_EQ(term.gradebook().at("ann"), before);
}

TEST_F(Exam, AContestCanBeOneAndAnotherCanTakeItsPlace) {
  term.serve_at("2037-04-02 09:00");
  const Visitor teacher = term.visitor("teacher");
  const AtDesk ann = at("ann", "10.1.2.3");
  EXPECT_EQ(ann.status("/api/contests/final/event-feed?stream=false"), 403);
  EXPECT_EQ(ann.status("/activities/week"), 200);
  teacher.act("/contests/final/teacher/clock/start");
  EXPECT_EQ(at("ann", "203.0.113.9").status("/contests/final/problems/sum"), 403);
  EXPECT_EQ(ann.status("/contests/final/problems/sum"), 200);
  EXPECT_EQ(ann.status("/activities/week"), 403);
  EXPECT_EQ(term.visitor().get("/api/contests/final/problems").status, 401);
  const AtDesk bob = at("bob", "10.1.2.4");
  EXPECT_EQ(bob.status("/contests/final/problems/sum"), 404);
  EXPECT_EQ(bob.status("/activities/week"), 200);
  teacher.act("/contests/resit/teacher/clock/start");
  EXPECT_EQ(bob.ask("/contests/resit/problems/sum/submit", "POST",
                    {{"language", "python3"}, {"source", std::string(kRight)}})
                .status,
            200);
  EXPECT_TRUE(eventually([&] { return term.marks_in("resit") == "bob=100"; }));
  EXPECT_EQ(term.marks_in("final"), "ann=0 cat=0 dan=0 eve=0");
  EXPECT_EQ(term.gradebook().at("bob")["total"], 60);
}

}  // namespace
}  // namespace judge::web
