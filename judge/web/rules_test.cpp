// The rules of a contest, as its people meet them.

#include "base/hash.hpp"
#include "testing/contest_fixture.hpp"

namespace judge::web {
namespace {

int status_of_submitting(const Visitor& student) {
  return student.post("/problems/sum/submit", {{"language", "python3"}, {"source", std::string(kRight)}})
      .status;
}

std::map<std::string, double> scores_seen_by(const Visitor& reader) {
  std::map<std::string, double> scores;
  const nlohmann::json board = reader.api("/scoreboard");
  for (const nlohmann::json& row : board["rows"])
    scores[row["team_id"]] = row["score"].value("score", row["score"].value("num_solved", 0.0));
  return scores;
}

using Scores = std::map<std::string, double>;

std::string gradebook(const Visitor& teacher) {
  teacher.act("/teacher/report");
  return teacher.get("/teacher/report/grades.csv").body;
}

TEST(Rules, IoiAddsUpTheBestOfEachSubtask) {
  Quiz quiz("scoring: ioi\n");
  const Visitor teacher = quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  for (const std::string_view program : {kSmallOnly, kLargeOnly, kWrong})
    teacher.verdict(ann.submit("sum", program));
  teacher.verdict(quiz.visitor("bob").submit("sum", kSmallOnly));
  EXPECT_EQ(scores_seen_by(quiz.visitor()), (Scores{{"ann", 100}, {"bob", 30}}));
  EXPECT_THAT(gradebook(teacher),
              ::testing::AllOf(HasSubstr("Team ann,100,100"), HasSubstr("Team bob,30,30")));
}

TEST(Rules, OiCountsTheLastAndShowsItAtTheEnd) {
  Quiz quiz("scoring: oi\n");
  const Visitor teacher = quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  for (const std::string_view program : {kRight, kSmallOnly}) teacher.verdict(ann.submit("sum", program));
  EXPECT_EQ(scores_seen_by(ann), (Scores{{"ann", 0}, {"bob", 0}}));
  quiz.run_out_the_clock(teacher);
  EXPECT_EQ(status_of_submitting(ann), 200);
  EXPECT_EQ(scores_seen_by(ann), (Scores{{"ann", 30}, {"bob", 0}}));
  EXPECT_THAT(gradebook(teacher), HasSubstr("Team ann,30,30"));
}

TEST(Rules, NobodySubmitsInAPauseAndExtraTimeIsForOneStudent) {
  Quiz quiz("practice: false\n");
  const Visitor teacher = quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  const Visitor bob = quiz.visitor("bob");
  teacher.act("/teacher/clock/pause");
  EXPECT_EQ(status_of_submitting(ann), 403);
  teacher.act("/teacher/accounts/bob/time", {{"minutes", "10"}});
  quiz.run_out_the_clock(teacher);
  EXPECT_EQ(status_of_submitting(ann), 403);
  EXPECT_EQ(teacher.verdict(bob.submit("sum", kRight)), "AC");
  EXPECT_EQ(scores_seen_by(ann), (Scores{{"ann", 0}, {"bob", 1}}));
  teacher.act("/teacher/clock/extend", {{"minutes", "5"}});
  EXPECT_EQ(status_of_submitting(ann), 200);
}

TEST(Rules, APlannedStartComesByItself) {
  Quiz quiz("start: 2020-01-01T10:00:00+08:00\n");
  quiz.serve();
  EXPECT_EQ(quiz.live_state(quiz.visitor())["clock"]["phase"], "over");
  quiz.folder.write("contest.yaml", replace_all(quiz.folder.read("contest.yaml"), "2020", "2099"));
  quiz.serve();
  EXPECT_EQ(quiz.live_state(quiz.visitor())["clock"]["phase"], "waiting");
}

TEST(Rules, DisqualifyingCanBeUndone) {
  Quiz quiz;
  const Visitor teacher = quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  teacher.verdict(ann.submit("sum", kRight));
  teacher.act("/teacher/accounts/ann/disqualify");
  EXPECT_EQ(status_of_submitting(ann), 403);
  EXPECT_EQ(scores_seen_by(teacher), (Scores{{"bob", 0}}));
  EXPECT_THAT(teacher.api("/awards/first-to-solve-sum")["team_ids"], IsEmpty());
  EXPECT_THAT(gradebook(teacher), HasSubstr("Team ann,0,0"));
  EXPECT_THAT(teacher.get("/teacher/report/students/ann.html").body, HasSubstr("solution.py"));
  teacher.act("/teacher/accounts/ann/disqualify", {{"undo", "1"}});
  EXPECT_EQ(scores_seen_by(teacher), (Scores{{"ann", 1}, {"bob", 0}}));
}

TEST(Rules, EditingAProblemChangesNothingUntilARejudgeIsApplied) {
  Quiz quiz;
  const Visitor teacher = quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  ASSERT_EQ(teacher.verdict(ann.submit("sum", kSmallOnly)), "WA");
  quiz.folder.write("problems/sum/statement.en.md", "A clearer story.\n");
  EXPECT_EQ(teacher.act("/problems/sum/reload"), "/teacher");
  EXPECT_THAT(ann.get("/problems/sum").body, HasSubstr("A clearer story."));

  quiz.folder.write("problems/sum/cases/large/1.in", "1 1\n");
  quiz.serve();
  EXPECT_THAT(quiz.server->errors(), HasSubstr("sum has changed on disk"));
  EXPECT_EQ(teacher.verdict(ann.submit("sum", kSmallOnly)), "WA");
  teacher.act("/problems/sum/reload");
  teacher.act("/problems/sum/rejudge", {{"revision", "2"}, {"choice", "discard"}});
  teacher.act("/problems/sum/reload");
  EXPECT_EQ(teacher.verdict(quiz.visitor("bob").submit("sum", kSmallOnly)), "WA");
  ASSERT_TRUE(eventually([&] {
    return has_text(teacher.get("/problems/sum/rejudge").body,
                    "3 of 3 judged again. Results that would change: <b>3");
  }));
  EXPECT_EQ(scores_seen_by(ann), (Scores{{"ann", 0}, {"bob", 0}}));
  EXPECT_EQ(teacher.post("/problems/sum/rejudge", {{"revision", "2"}, {"choice", "apply"}}).status, 409);
  teacher.act("/problems/sum/rejudge", {{"revision", "3"}, {"choice", "apply"}});
  EXPECT_EQ(scores_seen_by(ann), (Scores{{"ann", 1}, {"bob", 1}}));
  EXPECT_EQ(teacher.api("/judgements").size(), 3U);
}

TEST(Rules, ABrokenCheckerCostsNoPenalty) {
  Quiz quiz;
  quiz.folder.write("problems/sum/checker.py", "import os\nos.abort()\n");
  const Visitor teacher = quiz.begin();
  ASSERT_EQ(teacher.verdict(quiz.visitor("ann").submit("sum", kRight)), "JE");
  EXPECT_EQ(teacher.api("/scoreboard")["rows"][0]["problems"][0]["num_pending"], 1);
  EXPECT_THAT(teacher.get("/teacher").body, HasSubstr("Submissions on which the judge failed: 1"));
  teacher.act("/submissions/1/retry");
  EXPECT_EQ(teacher.verdict("1"), "JE");
}

TEST(Rules, ASubmissionThatIsSentTwiceCountsOnceAndKeepsItsBytes) {
  Quiz quiz;
  const Visitor teacher = quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  const std::string gbk = "# \xc7\xf3\xc1\xbd\xb8\xf6\xca\xfd\xb5\xc4\xba\xcd\r\n" + std::string(kRight);
  const http::Fields form{{"language", "python3"}, {"upload", to_base64(gbk)}, {"nonce", "once"}};
  for (int sent = 0; sent < 2; ++sent) EXPECT_EQ(ann.act("/problems/sum/submit", form), "/submissions/1");
  EXPECT_EQ(teacher.verdict("1"), "AC");
  EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("求两个数的和"));
  EXPECT_EQ(ann.post("/problems/sum/submit", {{"language", "c"}, {"source", " \n"}}).status, 400);
  EXPECT_EQ(
      ann.post("/problems/sum/submit", {{"language", "c"}, {"source", std::string(300'000, 'x')}}).status,
      413);
}

}  // namespace
}  // namespace judge::web
