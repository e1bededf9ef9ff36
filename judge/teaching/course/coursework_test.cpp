// Hand-ins, dates and marks, with a clock that the tests set. The tests stand in for the workers too.

#include "course/coursework.hpp"

#include "course/course_record.hpp"
#include "course/explaining.hpp"
#include "course/upgrade.hpp"
#include "grade/record.hpp"
#include "tables/people_tables.hpp"
#include "tables/schema.hpp"
#include "testing/set_clock.hpp"
#include "testing/testing.hpp"

namespace judge::course {
namespace {

using namespace std::chrono_literals;
using Kind = tables::Exception::Kind;

class OneThread : public Journals {
 public:
  OneThread(const tables::Store& store, MachineClock clock) : store_(store), clock_(std::move(clock)) {}

  contest::Journal& of(const std::string& activity) override {
    return open_.try_emplace(activity, store_, activity, clock_, nullptr).first->second;
  }
  void on_their_thread(const std::function<void()>& work) override { work(); }

 private:
  const tables::Store& store_;
  MachineClock clock_;
  std::map<std::string, contest::Journal> open_;
};

/// The assignment "week" is due a day after the start, loses a quarter if it is late, and closes a week
/// later. The contest "quiz" starts at once. Both have the problem "sum", of two subtasks that are worth 30
/// and 70.
class CourseworkTest : public ::testing::Test {
 protected:
  CourseworkTest() {
    language.id = "c";
    upgrade(store);
    work.emplace(store, journals);
    Activity& week =
        course.activities.emplace_back(Activity{.id = "week", .problems = {sum}, .closes = start + 8 * 24h});
    week.scheme = {.problems = {{"sum", 100}}, .deadline = marks::Deadline{{start + 24h}, {0.25}}};
    week.hints = marks::Hints::none;
    week.number_revisions();
    course.index_people();
    apply();
  }

  void add_contest(marks::Scoring scoring) {
    course.activities.emplace_back(Activity{"quiz"})
        .set_contest({.id = "quiz", .start = start, .duration = 1h, .scoring = scoring}, {sum});
    apply();
  }

  void apply() {
    const SharedCourse next = std::make_shared<const Course>(course);
    work->propose(store, next);
    work->apply(store, next, [](const ContestPlans&) { return true; });
  }

  /// As it arrives at this moment.
  NewHandIn program_from(const std::string& student, const std::string& activity) {
    NewHandIn made{{.activity = activity, .student = student, .problem = "sum", .arrived = clock.now()},
                   {{&language, {{"a.c", std::to_string(++sent)}}}}};
    if (course.activity(activity)->contest) {
      journals.of(activity).refresh();
      made.entry = entry_for(quiz(), student);
    }
    return made;
  }
  void send(const NewHandIn& made) { work->hand_in(store, *course.account(made.row.student), made); }
  void send(const std::string& student, const std::string& activity) {
    send(program_from(student, activity));
  }

  /// Gives every job that waits these scores for the subtasks.
  void judge_as(double first, double second) {
    grade::Result result{.verdict = first + second == 100 ? Verdict::AC : Verdict::WA,
                         .score = first + second,
                         .max_score = 100};
    result.groups = {{.name = "a", .score = first, .max_score = 30},
                     {.name = "b", .score = second, .max_score = 70}};
    while (const auto job = store.queue().take("worker", {"c"}, 1min))
      store.queue().finish(job->first, grade::encode(result));
    work->collect_results(store);
  }

  void hand_in(const std::string& student, const std::string& activity, double first = 30,
               double second = 70) {
    send(student, activity);
    judge_as(first, second);
  }

  void grant(const std::string& student, Kind kind, Moment opens, Moment due) {
    work->record(store, {"week", student, kind, opens, due, {.made = clock.now()}});
  }

  /// Ann's and Bob's.
  std::string marks_in(const std::string& activity,
                       contest::Viewpoint viewpoint = contest::Viewpoint::teacher) {
    const SharedCourse present = work->course();
    const ContestStatuses contests = journals.statuses(*present);
    const Marker marker(*present, contests, store, clock.now(), viewpoint);
    Strings cells;
    for (const Account& student : present->people) {
      const marks::Cell cell = marker.term_of(student).of(*present->activity(activity)).cell();
      cells.push_back(cell.is_pending ? "?" : cell.text());
    }
    return join(cells, " ");
  }

  const contest::Contest& quiz() { return journals.of("quiz").contest(); }
  double anns_score_on_the_board() { return quiz().standings(contest::Viewpoint::teacher).at(0).score; }

  TestFolder folder;
  tables::Store store{sql::Location::sqlite(folder / "contest.db"), sql::Durability::relaxed};
  SetClock clock{"2037-03-01 09:00Z"};
  const Moment start = clock.now();
  OneThread journals{store, clock.machine()};
  std::optional<Coursework> work;
  toolchain::Language language{};
  const ActivityProblem sum{"sum", {.judging = "first", .max_score = 100}};
  Course course{.id = "cs101", .people = {{"ann", "Ann"}, {"bob", "Bob"}}};
  int sent = 0;
};

TEST_F(CourseworkTest, AResultIsTakenInForASubmissionThatAnotherServerTook) {
  add_contest(marks::Scoring::ioi);
  OneThread others(store, clock.machine());
  NewHandIn made = program_from("ann", "quiz");
  Coursework(store, others).hand_in(store, *course.account("ann"), std::move(made));
  judge_as(30, 0);
  EXPECT_EQ(anns_score_on_the_board(), 30);
}

TEST_F(CourseworkTest, TheDeadlinesOwnSecondIsInTime) {
  clock.pass(24h);
  hand_in("ann", "week");
  clock.pass(1s);
  hand_in("bob", "week");
  EXPECT_EQ(marks_in("week"), "100 75");
}

TEST_F(CourseworkTest, AnExtensionNeverShortensADeadline) {
  grant("ann", Kind::extension, {}, start + 48h);
  course.activities[0].extensions["bob"] = start + 48h;
  course.activities[0].scheme.deadline->due.moment = start + 96h;
  apply();
  clock.pass(72h);
  for (const char* student : {"ann", "bob"}) hand_in(student, "week");
  EXPECT_EQ(marks_in("week"), "100 100");
}

TEST_F(CourseworkTest, PracticeCountsOnceAnExtensionTakesItInButNeverInAnExam) {
  clock.pass(9 * 24h);
  hand_in("ann", "week");
  EXPECT_EQ(marks_in("week"), "0 0");
  grant("ann", Kind::extension, {}, start + 10 * 24h);
  EXPECT_EQ(marks_in("week"), "100 0");
  course.activities[0].exam.emplace();
  apply();
  EXPECT_EQ(marks_in("week"), "0 0");
}

TEST_F(CourseworkTest, AMakeUpCountsOnlyWhatComesWithinIt) {
  hand_in("ann", "week");
  grant("ann", Kind::make_up, start + 20 * 24h, start + 21 * 24h);
  clock.pass(20 * 24h);
  hand_in("ann", "week", 30, 0);
  clock.pass(25h);
  hand_in("ann", "week");
  EXPECT_EQ(marks_in("week"), "30 0");
}

TEST_F(CourseworkTest, AHandInCountsForEachOfItsOwners) {
  NewHandIn shared = program_from("ann", "week");
  shared.row.owner = tables::PeopleTables(store).owner_of({"ann", "bob"});
  send(shared);
  judge_as(0, 70);
  EXPECT_EQ(marks_in("week"), "70 70");
  hand_in("bob", "week");
  EXPECT_EQ(marks_in("week"), "70 100");
}

TEST_F(CourseworkTest, AContestsMarksAndItsScoreboardAgree) {
  add_contest(marks::Scoring::ioi);
  hand_in("ann", "quiz", 30, 0);
  send("ann", "quiz");
  EXPECT_EQ(marks_in("quiz"), "? 0");
  judge_as(0, 70);
  clock.pass(2h);
  hand_in("bob", "quiz");
  EXPECT_EQ(marks_in("quiz"), "100 0") << "Bob's is practice";
  EXPECT_EQ(anns_score_on_the_board(), 100);
  journals.of("quiz").commit({contest::Disqualified{"ann"}});
  EXPECT_EQ(marks_in("quiz"), "0 0");
}

TEST_F(CourseworkTest, AHiddenResultLeavesItsAuthorsMarkPendingUntilTheEnd) {
  add_contest(marks::Scoring::oi);
  hand_in("ann", "quiz");
  hand_in("ann", "quiz", 30, 0);
  EXPECT_EQ(marks_in("quiz", contest::Viewpoint::everyone), "? 0");
  EXPECT_EQ(marks_in("quiz"), "30 0");
  clock.pass(1h);
  EXPECT_EQ(marks_in("quiz", contest::Viewpoint::everyone), "30 0");
}

TEST_F(CourseworkTest, TheLastSubmissionStaysTheLastWhenTheClockIsSetBack) {
  add_contest(marks::Scoring::oi);
  clock.pass(10min);
  hand_in("ann", "quiz");
  clock.set_by(-5min);
  hand_in("ann", "quiz", 30, 0);
  EXPECT_EQ(anns_score_on_the_board(), 30);
  EXPECT_EQ(marks_in("quiz"), "30 0");
}

TEST_F(CourseworkTest, AMarkThatIsSetByHandTellsNothingOfAHiddenResult) {
  add_contest(marks::Scoring::oi);
  hand_in("ann", "quiz", 30, 0);
  work->record(store,
               std::vector{tables::HandMark{"quiz", "ann", "sum", tables::HandMark::Kind::set, "", 50}});
  const SharedCourse present = work->course();
  const ContestStatuses contests = journals.statuses(*present);
  const Marker marker(*present, contests, store, clock.now(), contest::Viewpoint::everyone);
  EXPECT_EQ(marker.term_of(present->people[0]).of(*present->activity("quiz")).marks.marks[0].earned, 50);
}

TEST_F(CourseworkTest, ARejudgeMovesAContestsMarksAndItsScoreboardTogether) {
  add_contest(marks::Scoring::ioi);
  hand_in("ann", "quiz", 30, 0);
  course.rejudge("quiz", "sum");
  const SharedCourse next = std::make_shared<const Course>(course);
  work->propose(store, next);
  EXPECT_FALSE(rejudge_progress(store, *work->course(), *next).is_ready);
  judge_as(0, 70);
  send("bob", "quiz");
  EXPECT_TRUE(rejudge_progress(store, *work->course(), *next).is_ready) << "Bob has no result to lose";
  EXPECT_EQ(marks_in("quiz"), "30 ?");
  EXPECT_EQ(anns_score_on_the_board(), 30);
  work->apply(store, next, [](const ContestPlans&) { return true; });
  judge_as(0, 0);
  EXPECT_EQ(marks_in("quiz"), "70 0");
  EXPECT_EQ(anns_score_on_the_board(), 70);
  EXPECT_EQ(quiz().judgement(*quiz().submission(2))->result.verdict, Verdict::WA);
}

TEST_F(CourseworkTest, ASubmissionCountsFromWhenItArrivedHoweverLongItWaits) {
  add_contest(marks::Scoring::icpc);
  clock.pass(1h - 1s);
  const NewHandIn in_time = program_from("ann", "quiz");
  clock.pass(2min);
  send(in_time);
  judge_as(30, 70);
  EXPECT_EQ(marks_in("quiz"), "100 0");
  const contest::Journal replayed(store, "quiz", clock.machine(), nullptr);
  EXPECT_EQ(replayed.contest().standings(contest::Viewpoint::teacher).at(0).penalty, 59min);
}

TEST_F(CourseworkTest, AnExtensionInTheSameSecondLetsNoLateAttemptLowerAMark) {
  hand_in("ann", "week");
  clock.pass(25h);
  hand_in("ann", "week", 0, 0);
  grant("ann", Kind::extension, {}, start + 48h);
  EXPECT_EQ(marks_in("week"), "100 0");
}

TEST_F(CourseworkTest, AnAssignmentThatTookAContestsIdStaysOneThroughACopy) {
  add_contest(marks::Scoring::ioi);
  clock.pass(2h);
  hand_in("ann", "quiz");
  course.activities.pop_back();
  apply();
  course.activities.emplace_back(course.activities[0]).id = "quiz";
  apply();
  hand_in("bob", "quiz");
  EXPECT_EQ(marks_in("quiz"), "0 100") << "Ann's was practice for the contest";
  // As if the contest had had no submission at all.
  store.database().run("UPDATE hand_ins SET entry = 0, activity = 'gone' WHERE entry > 0");
  store.database().run("DELETE FROM journal WHERE position > 2");
  const tables::Store copy(sql::Location::sqlite(folder / "copy.db"));
  tables::copy_database(store.database(), copy.database());
  upgrade(copy);
  EXPECT_EQ(encode(load_course(copy).value()), encode(*work->course()));
}

TEST_F(CourseworkTest, TwoProgramsLeaveTheMarkPendingButNotTheScoreboard) {
  add_contest(marks::Scoring::ioi);
  send("ann", "quiz");
  const grade::Result undecided{.findings = {{grade::kSeveralPrograms, 0, {"a.c or b.c"}}}};
  store.queue().finish(store.queue().take("worker", {"c"}, 1min).value().first, grade::encode(undecided));
  work->collect_results(store);
  EXPECT_EQ(marks_in("quiz"), "? 0");
  EXPECT_EQ(quiz().standings(contest::Viewpoint::teacher).at(0).cells[0].pending, 0);
}

TEST_F(CourseworkTest, AHandInThatAContestRefusesLeavesNoRow) {
  add_contest(marks::Scoring::icpc);
  journals.of("quiz").commit({contest::Paused{}});
  EXPECT_THAT(error_of([&] { send("ann", "quiz"); }), HasSubstr("paused"));
  EXPECT_THAT(tables::CourseTables(store).hand_ins_of("ann"), IsEmpty());
  EXPECT_THAT(quiz().submissions(), IsEmpty());
}

TEST_F(CourseworkTest, AnUnfinishedResultIsNoJudgement) {
  add_contest(marks::Scoring::ioi);
  const grade::Result unfinished{
      .verdict = Verdict::TLE, .score = 30, .max_score = 100, .is_unfinished = true};
  for (const char* id : {"week", "quiz"}) {
    send("ann", id);
    const auto events = store.events_after("quiz", 0);
    // More often than a job may be lost.
    for (int pause = 0; pause < 15; ++pause) {
      const tables::Lease lease = store.queue().take("worker", {"c"}, 1min).value().first;
      EXPECT_EQ(lease.lost_attempts, 0);
      store.queue().finish(lease, grade::encode(unfinished));
      EXPECT_THAT(work->collect_results(store), ElementsAre(pause == 0 ? "ann" : ""));
    }
    const tables::JudgedHandIn hand_in = tables::CourseTables(store).hand_in(sent).value();
    EXPECT_EQ(early_verdict(store, *course.activity(id), hand_in), Verdict::TLE);
    EXPECT_THAT(hand_in.judgements, IsEmpty());
    EXPECT_EQ(store.events_after("quiz", 0), events);
    EXPECT_EQ(marks_in(id), "? 0");
    judge_as(0, 70);
    EXPECT_EQ(marks_in(id), "70 0");
  }
}

TEST_F(CourseworkTest, AnEarlyVerdictIsShownOnlyWhereItTellsNothingMore) {
  add_contest(marks::Scoring::oi);
  send("ann", "quiz");
  store.queue().finish(store.queue().take("worker", {"c"}, 1min).value().first,
                       grade::encode({.verdict = Verdict::TLE, .is_unfinished = true}));
  EXPECT_THAT(work->collect_results(store), ElementsAre(""));
  const auto shown = [&](const char* id) {
    return shown_in(*course.activity(id), journals.statuses(course), contest::Viewpoint::everyone);
  };
  EXPECT_FALSE(shown("quiz").early(Verdict::TLE));
  EXPECT_TRUE(shown("week").early(Verdict::WA));
  course.activities[0].disclosure = marks::Disclosure::groups;
  EXPECT_TRUE(shown("week").early(Verdict::TLE));
  EXPECT_FALSE(shown("week").early(Verdict::WA));
}

class ExplainingTest : public CourseworkTest {
 protected:
  using Taken = std::pair<tables::Lease, std::string>;

  ExplainingTest() { set_hints(marks::Hints::line); }

  void set_hints(marks::Hints hints) {
    course.activities[0].hints = hints;
    apply();
  }
  std::optional<Taken> take() {
    return store.queue().take("worker", {"c"}, 1min, tables::Lane::explanations);
  }

  /// Adds one finding. Returns the hand-in and the stage, as in "2.0".
  std::string do_stage(const Taken& job) {
    const jobs::JobRequest request = jobs::decode_request(job.second);
    // With no small input, there is no trace.
    const int stage = std::max(static_cast<int>(request.stage) - 1, 0);
    jobs::Explanation found{.findings = decode_result(request.result).findings};
    found.findings.push_back({grade::kCrash});
    if (request.stage != explain::Stage::repair)
      found.next = stage == 0 ? explain::Stage::findings : explain::Stage::repair;
    // Jobs that are queued within one millisecond have no order.
    std::this_thread::sleep_for(2ms);
    store.queue().finish(job.first, encode(found));
    work->collect_results(store);
    return split(job.first.job, ":").at(3) + "." + std::to_string(stage);
  }
  std::string do_all() {
    Strings done;
    while (const std::optional<Taken> job = take()) done.push_back(do_stage(*job));
    return join(done, " ");
  }

  ExplainedResult look(std::int64_t id, const Asker& asker) {
    const tables::JudgedHandIn row = tables::CourseTables(store).hand_in(id).value();
    queue_explanation(store, course.activities[0], row, asker);
    return explained_result(store, course.activities[0], row, asker);
  }

  const Asker watching{"ann"};
  const Asker opening{"ann", false, Asker::Interest::opening};
};

TEST_F(ExplainingTest, EveryoneGetsOneStageBeforeAnyoneGetsTheNext) {
  hand_in("ann", "week", 0, 0);
  do_stage(take().value());
  EXPECT_EQ(look(1, watching).result->findings.size(), 1);
  EXPECT_EQ(look(1, watching).missing, explain::Stage::findings);
  hand_in("bob", "week", 0, 0);
  EXPECT_EQ(do_all(), "2.0 1.1 2.1 1.2 2.2");
  EXPECT_EQ(look(1, watching).result->findings.size(), 3);
  EXPECT_FALSE(look(1, opening).is_coming);
}

TEST_F(ExplainingTest, AnEarlierAttemptWaitsUntilItIsOpenedAndGoesOnFromWhereItWas) {
  hand_in("ann", "week", 0, 0);
  const Taken under_way = take().value();
  hand_in("ann", "week", 0, 0);
  send("ann", "week");
  hand_in("ann", "week", 0, 0);
  EXPECT_EQ(do_stage(under_way), "1.0");
  for (const std::int64_t id : {1, 2, 3}) EXPECT_FALSE(look(id, watching).is_coming);
  EXPECT_EQ(do_all(), "4.0 4.1 4.2");
  EXPECT_TRUE(look(1, opening).is_coming);
  hand_in("bob", "week", 0, 0);
  hand_in("ann", "week");
  EXPECT_EQ(do_all(), "5.0 5.1 5.2 1.1 1.2");
}

TEST_F(ExplainingTest, WhatOnlyStaffWouldSeeWaitsForThem) {
  set_hints(marks::Hints::input);
  hand_in("ann", "week", 0, 0);
  EXPECT_EQ(do_all(), "1.0");
  EXPECT_EQ(look(1, opening).missing, std::nullopt);
  EXPECT_TRUE(look(1, {"teacher", true}).is_coming);
  EXPECT_EQ(do_stage(take().value()), "1.1");
}

TEST_F(ExplainingTest, AWholeResultAsEarlierReleasesStoredItIsAFinishedExplanation) {
  hand_in("ann", "week", 0, 0);
  const std::string job = take().value().first.job;
  store.queue().remove(job);
  store.put_result(job, grade::encode({.counterexample = grade::Counterexample{"7\n"}}));
  EXPECT_EQ(look(1, opening).result->counterexample.value().input, "7\n");
  EXPECT_EQ(do_all(), "");
}

TEST_F(ExplainingTest, AStageThatIsGivenUpLeavesTheEarlierOnes) {
  hand_in("ann", "week", 0, 0);
  do_stage(take().value());
  const tables::Lease lease = take().value().first;
  store.queue().finish(lease, jobs::give_up(jobs::parse_job_id(lease.job), "lost").record);
  work->collect_results(store);
  EXPECT_EQ(look(1, opening).result->findings.size(), 1);
  EXPECT_EQ(do_all(), "");
}

}  // namespace
}  // namespace judge::course
