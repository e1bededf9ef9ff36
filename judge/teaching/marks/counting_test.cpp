// Which attempt counts, and which program a rubric's points go to.

#include "marks/mark_sheet.hpp"
#include "testing/testing.hpp"

namespace judge::marks {
namespace {

/// Ann's attempts at a problem of 100 points, where late work loses a fifth.
class Counting : public ::testing::Test {
 protected:
  void on_time(const std::string& program, Verdict verdict, double share = 0) {
    attempts.push_back({{attempts.size() + 1, "ann", "sum", {due.moment}, {}, program}, {verdict, share}});
  }
  void late(const std::string& program, Verdict verdict, double share = 0) {
    on_time(program, verdict, share);
    attempts.back().first.handed_in.time = due.moment + 1h;
  }
  void mark_style(const std::string& program, double points) {
    given.push_back({"ann", "sum", points, true, "", "style", program, scheme.rubric_points(0)});
  }

  /// The program that counts, and its mark.
  std::string counted() const {
    MarkSheet sheet(scheme, {"ann"});
    for (const auto& [attempt, result] : attempts) sheet.add(attempt, result);
    sheet.finish(given);
    const Mark& mark = sheet.mark("ann", "sum");
    return attempts.at(mark.attempt.value() - 1).first.digest + "=" +
           (mark.is_pending() ? "?" : mark.cell().text());
  }

  ZonedMoment due = parse_moment("2027-03-01 12:00Z");
  Scheme scheme{.problems = {{"sum", 100}}, .deadline = Deadline{due, {0.2}}};
  std::vector<std::pair<Attempt, ResultSummary>> attempts;
  std::vector<Adjustment> given;
};

TEST_F(Counting, ALateAttemptCountsOnlyIfItEarnsMore) {
  on_time("a", Verdict::AC, 1);
  on_time("b", Verdict::WA, 0.4);
  EXPECT_EQ(counted(), "b=40");
  late("c", Verdict::WA, 0.5);
  EXPECT_EQ(counted(), "b=40");
  late("d", Verdict::AC, 1);
  late("typo", Verdict::RE);
  late("b", Verdict::WA, 0.4);
  EXPECT_EQ(counted(), "d=80");
  scheme.deadline->penalty = {};
  EXPECT_EQ(counted(), "d=100");
  scheme.edition = Edition::first;
  EXPECT_EQ(counted(), "b=40");
}

TEST_F(Counting, ACompileErrorNeverDisplacesAProgramThatCompiles) {
  on_time("a", Verdict::CE);
  on_time("b", Verdict::CE);
  EXPECT_EQ(counted(), "b=0");
  on_time("c", Verdict::WA);
  on_time("d", Verdict::CE);
  for (const bool best : {true, false}) {
    scheme.scoring = best ? Scoring::best : Scoring::last;
    EXPECT_EQ(counted(), "c=0");
  }
  on_time("e", Verdict::JE);
  on_time("f", Verdict::CE);
  EXPECT_EQ(counted(), "e=?");
}

TEST_F(Counting, ALateAttemptInDoubtHoldsOnlyAMarkThatItCouldRaise) {
  on_time("a", Verdict::WA, 0.8);
  late("b", Verdict::JE);
  EXPECT_EQ(counted(), "a=80");
  attempts[0].second.share = 0.7;
  EXPECT_EQ(counted(), "a=?");
}

TEST_F(Counting, AnExtensionNeverLowersAMark) {
  on_time("a", Verdict::AC, 1);
  scheme.extensions["ann"] = due.moment - 48h;
  EXPECT_EQ(counted(), "a=100");
  late("b", Verdict::WA);
  attempts[1].first.due_then = due.moment;
  scheme.extensions["ann"] = due.moment + 48h;
  EXPECT_EQ(counted(), "a=100");
}

TEST_F(Counting, WhatWasAcceptedStaysWithinTheLimit) {
  scheme.max_attempts = 2;
  on_time("a", Verdict::WA);
  on_time("b", Verdict::WA);
  on_time("c", Verdict::AC, 1);
  EXPECT_EQ(counted(), "b=0");
  attempts[2].first.limit = Attempt::Limit::met;
  EXPECT_EQ(counted(), "c=100");
}

TEST_F(Counting, ARubricsPointsNeverGoToAProgramThatNobodyRead) {
  scheme.scoring = Scoring::best;
  scheme.rubric = {{"style", 50}};
  on_time("a", Verdict::WA, 0.35);
  late("b", Verdict::WA, 0.45);
  mark_style("b", 50);
  EXPECT_EQ(counted(), "b=76");
  scheme.edition = Edition::first;
  EXPECT_EQ(counted(), "a=85");
}

TEST_F(Counting, AMarkedProgramGivesWayOnlyToOneThatEarnsMoreInAll) {
  scheme.rubric = {{"style", 20}};
  on_time("a", Verdict::WA, 0.7);
  mark_style("a", 20);
  late("b", Verdict::WA, 0.9);
  EXPECT_EQ(counted(), "a=90") << "even with full marks for style, b would get 88";
  late("c", Verdict::AC, 1);
  EXPECT_EQ(counted(), "c=?");
  mark_style("c", 5);
  EXPECT_EQ(counted(), "a=90");
  mark_style("c", 15);
  EXPECT_EQ(counted(), "c=92");
}

TEST(Rubric, PointsForAProgramThatNoLongerCountsLeaveNothingPending) {
  MarkSheet sheet({.problems = {{"sum", 10}}, .rubric = {{"style", 4}}}, {"ann"});
  sheet.finish({{"ann", "sum", 3, true, "", "style", "a"}});
  EXPECT_EQ(sheet.rows()[0].total_cell(), Cell{0});
}

TEST_F(Counting, ARubricsPointsAreScaledWithTheirCriterion) {
  scheme.rubric = {{"style", 20}};
  on_time("a", Verdict::AC, 1);
  mark_style("a", 10);
  for (const auto& [most, mark] : {std::pair(10, "a=105"), std::pair(40, "a=120")}) {
    scheme.rubric[0].points = most;
    EXPECT_EQ(counted(), mark);
  }
}

}  // namespace
}  // namespace judge::marks
