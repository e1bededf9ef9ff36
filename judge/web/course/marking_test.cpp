// Marking by hand: rubrics, comments, their release, and requests for another look.

#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

constexpr const char* kAnnsWork = "/activities/week/marking/sum/ann";
constexpr const char* kMarkup = "<b onclick=\"x()\">{{token}}</b>";

class Marking : public ::testing::Test {
 protected:
  Marking() { term.serve(); }

  /// The rubric's form as the page has it now.
  static http::Fields rubric(const Visitor& marker, const std::string& points, const std::string& note = "") {
    const std::string page = marker.get(kAnnsWork).body;
    return {{"version", Term::field_in(page, "version")},
            {"program", Term::field_in(page, "program")},
            {"points.0", points},
            {"note.0", note}};
  }
  nlohmann::json anns_own() const { return term.gradebook("ann").at("ann")["activities"]["week"]; }

  Term term{"activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml",
              "problems: [{problem: sum, points: 80}]\nlanguages: [python3]\nrubric: [{name: style, points: "
              "20}]\n"}}};
};

TEST_F(Marking, StudentsSeeNothingUntilItIsReleased) {
  const std::string id = term.hand_in("ann", "week", "sum", kRight);
  const Visitor tia = term.visitor("tia");
  const Visitor ann = term.visitor("ann");
  tia.act(kAnnsWork, rubric(tia, "3", "First thought"));
  tia.act(kAnnsWork, rubric(tia, "17.5", "Secret note"));
  tia.act(kAnnsWork + "/comment"s, {{"hand_in", id}, {"line", "1"}, {"text", "Secret comment"}});
  EXPECT_EQ(term.marks_in("week"), "ann=97.5 bob=0 cat=0 dan=0 eve=0");
  EXPECT_THAT(tia.get(kAnnsWork).body,
              ::testing::AllOf(HasSubstr("First thought"), HasSubstr("Tia Assistant")));
  const auto pages = [&] {
    std::string all;
    for (const std::string& page : {"/"s, "/activities/week"s, "/activities/week/problems/sum"s,
                                    "/submissions/" + id, "/api/course/gradebook"s})
      all += ann.get(page).body;
    return all;
  };
  const auto is_hidden = Not(::testing::ContainsRegex("Secret (note|comment)|[19]7\\.5"));
  EXPECT_THAT(pages(), is_hidden);
  EXPECT_EQ(anns_own()["pending"], true);

  term.visitor("teacher").act("/activities/week/release");
  term.serve();
  EXPECT_THAT(pages(), ::testing::AllOf(HasSubstr("Secret note"), HasSubstr("Secret comment"),
                                        Not(HasSubstr("First thought"))));
  EXPECT_EQ(anns_own()["score"], 97.5);
  term.visitor("teacher").act("/activities/week/release", {{"choice", "hide"}});
  EXPECT_THAT(pages(), is_hidden);
}

TEST_F(Marking, TwoMarkersNeverOverwriteEachOtherUnawares) {
  for (const char* student : {"ann", "bob"}) term.hand_in(student, "week", "sum", kRight);
  const Visitor tia = term.visitor("tia");
  const Visitor teacher = term.visitor("teacher");
  const http::Fields hers = rubric(tia, "5");
  EXPECT_THAT(teacher.act("/activities/week/release"), HasSubstr("marking"));
  EXPECT_THAT(teacher.get("/activities/week/marking/sum").headers.at("location"), HasSubstr("/sum/bob"));
  const http::Fields his = rubric(teacher, "15");
  tia.act(kAnnsWork, hers);
  tia.act(kAnnsWork, hers);
  const http::Answer refused = teacher.post(kAnnsWork, his);
  EXPECT_EQ(refused.status, 409);
  EXPECT_THAT(refused.body, HasSubstr("Tia Assistant has marked this"));
  EXPECT_EQ(anns_own()["score"], 85);
  teacher.act(kAnnsWork, rubric(teacher, "15"));
  EXPECT_EQ(anns_own()["score"], 95);
  EXPECT_EQ(teacher.post(kAnnsWork, rubric(teacher, "20.5")).status, 400);

  http::Request asked = tia.request("POST", "/api/course/activities/week/marks");
  asked.body = R"({"student": "ann", "problem": "sum", "criterion": "style", "points": 9})";
  EXPECT_EQ(nlohmann::json::parse(tia.send(asked).body)["replaced_points"], 15);
}

TEST_F(Marking, AMarkStaysWithTheProgramThatWasRead) {
  term.hand_in("ann", "week", "sum", kRight);
  const Visitor tia = term.visitor("tia");
  tia.act(kAnnsWork, rubric(tia, "10"));
  const http::Fields for_the_first = rubric(tia, "20");
  term.hand_in("ann", "week", "sum", kSmallOnly);
  EXPECT_EQ(tia.post(kAnnsWork, for_the_first).status, 409);
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=? "));
  EXPECT_THAT(tia.get("/activities/week/marking").body, HasSubstr("New attempt"));
  EXPECT_THAT(tia.get(kAnnsWork).body, HasSubstr("This is a new attempt"));
  tia.act(kAnnsWork, rubric(tia, "1"));
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=25 "));
  term.hand_in("ann", "week", "sum", kRight);
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=90 "));
}

TEST_F(Marking, APreviewShowsAPendingMarkFall) {
  term.hand_in("ann", "week", "sum", kSmallOnly);
  term.folder.write("problems/sum/cases/small/1.in", "2000 1\n");
  const Visitor teacher = term.visitor("teacher");
  teacher.act("/teacher/reload");
  EXPECT_THAT(Term::preview(teacher), HasSubstr("pending, with 24 so far"));
}

TEST_F(Marking, ARequestIsAnsweredOnceAndAllTextStaysText) {
  const std::string id = term.hand_in("ann", "week", "sum", kRight);
  const Visitor ann = term.visitor("ann");
  const Visitor tia = term.visitor("tia");
  const Visitor teacher = term.visitor("teacher");
  tia.act(kAnnsWork, rubric(tia, "1", kMarkup));
  http::Fields comment{{"hand_in", id}, {"line", "1"}, {"text", kMarkup}};
  tia.act(kAnnsWork + "/comment"s, comment);
  EXPECT_EQ(tia.post(kAnnsWork + "/comment"s, comment).status, 409);
  comment["line"] = "2";
  EXPECT_EQ(tia.post(kAnnsWork + "/comment"s, comment).status, 400);
  teacher.act("/activities/week/release");
  const std::string appeal = "/activities/week/problems/sum/appeal";
  ann.act(appeal, {{"text", kMarkup}});
  EXPECT_EQ(ann.post(appeal, {{"text", "Again"}}).status, 409);
  for (const std::string& page : {tia.get("/").body, tia.get("/activities/week/marking").body,
                                  tia.get(kAnnsWork).body, teacher.get("/activities/week/students/ann").body,
                                  ann.get("/activities/week").body, ann.get("/submissions/" + id).body})
    EXPECT_THAT(page, ::testing::AllOf(HasSubstr("&lt;b onclick"), HasSubstr("{{token}}"),
                                       Not(HasSubstr("<b onclick"))));

  const http::Fields answer{{"request", Term::field_in(tia.get(kAnnsWork).body, "request")},
                            {"text", "It stands"}};
  tia.act(kAnnsWork + "/answer"s, answer);
  EXPECT_EQ(teacher.post(kAnnsWork + "/answer"s, answer).status, 409);
  EXPECT_THAT(ann.get("/activities/week").body, HasSubstr("It stands"));
  EXPECT_THAT(tia.get("/").body, Not(HasSubstr("onclick")));
  tia.act(kAnnsWork + "/withdraw"s, {{"comment", Term::field_in(tia.get(kAnnsWork).body, "comment")}});
  EXPECT_THAT(ann.get("/submissions/" + id).body, Not(HasSubstr("onclick")));
}

}  // namespace
}  // namespace judge::web
