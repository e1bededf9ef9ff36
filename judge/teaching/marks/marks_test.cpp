#include <deque>
#include <random>

#include "marks/late_days.hpp"
#include "testing/testing.hpp"

namespace judge::marks {
namespace {

TEST(Penalty, IsUnderstoodWholeOrRefused) {
  const Moment due = parse_moment("2027-03-01 12:00Z").moment;
  for (const auto& [typed, lost] : std::map<std::string, double>{{"20%", 0.2},
                                                                 {"5% per day", 0.15},
                                                                 {"5 % a Day", 0.15},
                                                                 {"每天扣５％", 0.15},
                                                                 {"5%/天", 0.15},
                                                                 {"每2天5%", 0.1},
                                                                 {"5% per 2 day", 0.1},
                                                                 {"0.5% every 12 hours", 0.025}}) {
    EXPECT_DOUBLE_EQ(parse_penalty(typed).share_lost(due, due + 49h, TimeZone::utc()), lost) << typed;
  }
  for (const char* typed :
       {"2 5%", "5% 2 days", "5% per day per hour", "5% per week", "每天5%每小时", "1,5%", "-5%", "101%"})
    EXPECT_THAT(error_of([&] { parse_penalty(typed); }), HasSubstr("expected a share")) << typed;
}

TEST(MarkSheet, CountsTheLastOrTheBestAttempt) {
  for (const bool best : {false, true}) {
    MarkSheet sheet({{{"sum", 10}}, best ? Scoring::best : Scoring::last}, {"ann", "bob"});
    sheet.add({7, "bob", "sum"}, {Verdict::WA, 0.8});
    sheet.add({9, "bob", "sum"}, {Verdict::WA, 0.3});
    EXPECT_EQ(sheet.mark("bob", "sum").score, best ? 8 : 3);
    EXPECT_THAT(sheet.counted_attempts(), ElementsAre(best ? 7 : 9));
    EXPECT_TRUE(sheet.rows()[0].is_absent());
  }
}

TEST(MarkSheet, AnExtensionIsForOneStudent) {
  const ZonedMoment due = parse_moment("2027-03-01 12:00Z");
  MarkSheet sheet({{{"sum", 10}}, Scoring::last, Deadline{due, {0.5}}, {{"ann", due.moment + 2h}}},
                  {"ann", "bob"});
  for (const char* student : {"ann", "bob"})
    sheet.add({0, student, "sum", {due.moment + 1h}}, {Verdict::AC, 1});
  EXPECT_EQ(sheet.mark("ann", "sum").score, 10);
  EXPECT_EQ(sheet.mark("bob", "sum").score, 5);
}

TEST(MarkSheet, AContestsRuleIsNoChangeByHand) {
  MarkSheet sheet({{{"sum", 10}}, Scoring::icpc}, {"ann"});
  sheet.add({0, "ann", "sum"}, {Verdict::WA, 0.8});
  EXPECT_EQ(sheet.rows()[0].total_cell(), Cell{0});
  EXPECT_EQ(sheet.mark("ann", "sum").earned, 8);
  EXPECT_FALSE(sheet.mark("ann", "sum").is_set_by_hand);
  EXPECT_THAT(error_of([] { MarkSheet({}, {"ann", "ann"}); }), HasSubstr("twice"));
}

TEST(MarkSheet, PassesOverAttemptsPastTheLimit) {
  MarkSheet sheet({.problems = {{"sum", 10}}, .max_attempts = 2}, {"ann"});
  AttemptId id = 0;
  for (const Verdict verdict : {Verdict::CE, Verdict::WA, Verdict::JE, Verdict::WA, Verdict::AC})
    sheet.add({++id, "ann", "sum"}, {verdict, verdict == Verdict::AC ? 1 : 0.5});
  EXPECT_THAT(sheet.counted_attempts(), ElementsAre(4));
  EXPECT_EQ(sheet.mark("ann", "sum").attempts_used, 2);
}

TEST(MarkSheet, TheSameProgramAgainIsNotLate) {
  const ZonedMoment due = parse_moment("2027-03-01 12:00Z");
  MarkSheet sheet({{{"sum", 10}}, Scoring::last, Deadline{due, {0.5}}}, {"ann", "bob"});
  sheet.add({1, "ann", "sum", {due.moment}, {}, "same"}, {Verdict::AC, 1});
  for (const char* student : {"ann", "bob"})
    sheet.add({2, student, "sum", {due.moment + 1h}, {}, "same"}, {Verdict::AC, 1});
  EXPECT_EQ(sheet.mark("ann", "sum").score, 10);
  EXPECT_EQ(sheet.mark("bob", "sum").score, 5);
}

TEST(MarkSheet, AMarkWaitsForItsRubric) {
  const ZonedMoment due = parse_moment("2027-03-01 12:00Z");
  MarkSheet sheet({.problems = {{"sum", 10}}, .deadline = Deadline{due, {0.5}}, .rubric = {{"style", 4}}},
                  {"ann", "bob", "cat", "dan", "eve"});
  for (const char* student : {"ann", "bob", "eve"})
    sheet.add({0, student, "sum", {due.moment}}, {Verdict::AC, 1});
  sheet.add({0, "cat", "sum", {due.moment + 1h}}, {Verdict::AC, 1});
  sheet.finish({{"ann", "sum", 1, true, "", "style"},
                {"ann", "sum", 3, true, "", "style"},
                {"cat", "sum", 4, true, "", "style"},
                {"eve", "sum", 5, true, "", "style"}});
  std::vector<Cell> cells;
  for (const StudentMarks& row : sheet.rows()) cells.push_back(row.total_cell());
  const Cell pending{std::nullopt, true};
  EXPECT_THAT(cells, ElementsAre(Cell{13}, pending, Cell{7}, Cell{0}, pending));
}

TEST(MarkSheet, ARubricsMarkStaysWithTheProgramThatWasMarked) {
  const auto total_after = [](const Strings& programs, const std::string& marked) {
    MarkSheet sheet({.problems = {{"sum", 10}}, .rubric = {{"style", 4}}}, {"ann"});
    AttemptId id = 0;
    for (const std::string& program : programs)
      sheet.add({.id = ++id, .student = "ann", .problem = "sum", .digest = program}, {Verdict::AC, 1});
    sheet.finish({{"ann", "sum", 3, true, "", "style", marked}});
    return sheet.rows()[0].total_cell();
  };
  EXPECT_TRUE(total_after({"a", "b", "a"}, "b").is_pending);
  EXPECT_TRUE(total_after({"a", "b"}, "a").is_pending);
  EXPECT_EQ(total_after({"a", "b", "a"}, "a"), Cell{13});
  EXPECT_EQ(total_after({}, ""), Cell{3}) << "points for a student with no program";
  EXPECT_TRUE(total_after({"a"}, "").is_pending);
}

class LateDays : public ::testing::Test {
 protected:
  /// An assignment of 100 points that is due in this week, and one attempt that is so many hours late.
  void add(int week, const char* penalty, int hours_late, const ResultSummary& result = {Verdict::AC, 1}) {
    const Moment due = parse_moment("2027-03-01 12:00Z").moment + std::chrono::weeks(week);
    schemes.push_back(
        {{{"sum", 100}}, Scoring::last, Deadline{{due, TimeZone::utc()}, parse_penalty(penalty)}});
    term.push_back(
        {&schemes.back(), {}, {{{0, "ann", "sum", {due + std::chrono::hours(hours_late)}}, result}}});
  }

  /// Each mark, with the days spent on it.
  std::string marks_with(int days) const {
    Strings texts;
    for (const WorkMarks& each : mark_term("ann", term, days))
      texts.push_back((each.marks.is_pending() ? "?" : each.marks.total_cell().text()) + "/" +
                      std::to_string(each.late_days));
    return join(texts, " ");
  }

  std::deque<Scheme> schemes;
  std::vector<StudentWork> term;
};

TEST_F(LateDays, GoWhereTheyRaiseTheTotalMost) {
  add(4, "10% per day", 72);
  add(1, "10% per day", 25);
  add(2, "10% per day", 5, {Verdict::WA, 0});
  add(3, "50%", 30);
  EXPECT_EQ(marks_with(0), "70/0 80/0 0/0 50/0");
  EXPECT_EQ(marks_with(3), "70/0 90/1 0/0 100/2");
  term[0].weight = 10;
  EXPECT_EQ(marks_with(3), "100/3 80/0 0/0 50/0");
  EXPECT_EQ(marks_with(9), "100/3 100/2 0/0 100/2");
  for (Scheme& scheme : schemes) scheme.edition = Edition::first;
  EXPECT_EQ(marks_with(3), "80/1 100/2 0/0 50/0");
}

TEST_F(LateDays, LateWorkWaitsForAMarkThatMayTakeThem) {
  add(1, "10% per day", 5, {Verdict::JE});
  add(2, "10% per day", 5);
  add(3, "10% per day", 0);
  EXPECT_EQ(marks_with(1), "?/1 ?/0 100/0");
  EXPECT_EQ(marks_with(2), "?/1 100/1 100/0");
  EXPECT_EQ(marks_with(0), "?/0 90/0 100/0");
}

TEST_F(LateDays, APendingMarkIsNotWorthTheRubricPointsThatItWasRefused) {
  add(1, "50%", 5, {Verdict::JE});
  add(2, "75%", 5);
  schemes[0].rubric = {{"style", 100}};
  EXPECT_EQ(marks_with(1), "?/0 ?/1");
  schemes[1].deadline->penalty = parse_penalty("40%");
  EXPECT_EQ(marks_with(1), "?/1 ?/0");
  term[0].adjustments = {{"ann", "sum", 0, true, "", "style"}};
  EXPECT_EQ(marks_with(1), "?/0 ?/1");
}

TEST_F(LateDays, DoNotLetALateTypoCount) {
  add(1, "10% per day", 5);
  schemes[0].problems.push_back({"other", 10});
  const Moment due = schemes[0].deadline->due.moment;
  term[0].attempts.push_back({{1, "ann", "other", {due}}, {Verdict::AC, 1}});
  term[0].attempts.push_back({{2, "ann", "other", {due + 1h}}, {Verdict::WA, 0}});
  EXPECT_EQ(marks_with(1), "110/1");
}

TEST_F(LateDays, OneMoreLateHandInNeverLowersTheTotal) {
  std::seed_seq seed{25};
  std::mt19937 random(seed);
  for (int round = 0; round < 50; ++round) {
    term.clear();
    for (int week = 0; week < 4; ++week) {
      add(week, std::array{"10% per day", "60%", "1% per hour"}[random() % 3], 0, {Verdict::WA, 0.2});
      term.back().weight = static_cast<double>(random() % 4);
    }
    double before = 0;
    for (AttemptId id = 1; id < 10; ++id) {
      StudentWork& work = term[random() % term.size()];
      const Moment time = *work.attempts.back().first.handed_in.time + std::chrono::hours(1 + random() % 40);
      work.attempts.push_back(
          {{id, "ann", "sum", {time}}, {Verdict::WA, static_cast<double>(random() % 5) / 4}});
      const std::vector<WorkMarks> marked = mark_term("ann", term, 3);
      double total = 0;
      for (std::size_t at = 0; at < term.size(); ++at) total += term[at].weight * marked[at].marks.total();
      EXPECT_GE(total + 1e-6, std::exchange(before, total)) << round;
    }
  }
}

TEST_F(LateDays, NeverLowerAMarkOrExceedTheAllowance) {
  std::seed_seq seed{14};
  std::mt19937 random(seed);
  for (int round = 0; round < 200; ++round) {
    term.clear();
    for (int count = 0; count < 5; ++count)
      add(static_cast<int>(random() % 5), std::array{"10% per day", "30%", "1% per hour"}[random() % 3],
          static_cast<int>(random() % 120) - 30, {Verdict::WA, static_cast<double>(random() % 3) / 2});
    int left = static_cast<int>(random() % 6);
    const std::vector<WorkMarks> without = mark_term("ann", term, 0);
    const std::vector<WorkMarks> with = mark_term("ann", term, left);
    for (std::size_t index = 0; index < term.size(); ++index) {
      const double gain = with[index].marks.total() - without[index].marks.total();
      EXPECT_TRUE(with[index].late_days > 0 ? gain > 0 : gain == 0) << round;
      left -= with[index].late_days;
    }
    EXPECT_GE(left, 0) << round;
  }
}

}  // namespace
}  // namespace judge::marks
