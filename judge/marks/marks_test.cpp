#include "marks/mark_sheet.hpp"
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
    EXPECT_DOUBLE_EQ(parse_penalty(typed).share_lost(due, due + 49h, 0min), lost) << typed;
  }
  for (const char* typed :
       {"2 5%", "5% 2 days", "5% per day per hour", "5% per week", "每天5%每小时", "1,5%", "-5%", "101%"})
    EXPECT_THAT(error_of([&] { parse_penalty(typed); }), HasSubstr("expected a share")) << typed;
}

TEST(MarkSheet, CountsTheLastOrTheBestAttempt) {
  for (const bool best : {false, true}) {
    MarkSheet sheet({{{"sum", 10}}, best}, {"ann", "bob"});
    sheet.add({7, "bob", "sum"}, {Verdict::WA, 0.8});
    sheet.add({9, "bob", "sum"}, {Verdict::WA, 0.3});
    EXPECT_EQ(sheet.mark("bob", "sum").score, best ? 8 : 3);
    EXPECT_THAT(sheet.counted_attempts(), ElementsAre(best ? 7 : 9));
    EXPECT_TRUE(sheet.rows()[0].is_absent());
  }
}

TEST(MarkSheet, AnExtensionIsForOneStudent) {
  const ZonedMoment due = parse_moment("2027-03-01 12:00Z");
  MarkSheet sheet({{{"sum", 10}}, false, Deadline{due, {0.5}}, {{"ann", due.moment + 2h}}}, {"ann", "bob"});
  for (const char* student : {"ann", "bob"})
    sheet.add({0, student, "sum", {due.moment + 1h}}, {Verdict::AC, 1});
  EXPECT_EQ(sheet.mark("ann", "sum").score, 10);
  EXPECT_EQ(sheet.mark("bob", "sum").score, 5);
}

TEST(MarkSheet, AContestsRuleIsNoChangeByHand) {
  MarkSheet sheet({{{"sum", 10}}}, {"ann"});
  sheet.add({0, "ann", "sum"}, {Verdict::WA, 0.8});
  sheet.overrule("ann", "sum", 0, {"no partial credit"});
  EXPECT_EQ(sheet.rows()[0].total_cell(), Cell{0});
  EXPECT_EQ(sheet.mark("ann", "sum").earned, 8);
  EXPECT_FALSE(sheet.mark("ann", "sum").is_set_by_hand);
  EXPECT_THAT(error_of([] { MarkSheet({}, {"ann", "ann"}); }), HasSubstr("twice"));
}

}  // namespace
}  // namespace judge::marks
