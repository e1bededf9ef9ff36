#include "web/contest/site.hpp"

#include "web/contest/request.hpp"
#include "web/contest/views.hpp"
#include "web/core/api_body.hpp"
#include "web/core/password_pages.hpp"
#include "web/core/session_pages.hpp"
#include "web/core/worker_view.hpp"
#include "web/course/judge_errors.hpp"
#include "web/course/opening.hpp"

namespace judge::web {
namespace {

/// How often the clocks of contests move, and open pages are told of changes.
constexpr Duration kTick = std::chrono::milliseconds(200);
constexpr Duration kTidyingPeriod = std::chrono::hours(1);

/// Those for any activity, of whatever kind.
void add_activity_routes(Router& router) {
  for (const auto routes :
       {student_routes, course_problem_routes, answer_routes, paper_routes, analysis_routes,
        course_submission_routes, hand_mark_routes, marking_overview_routes, marking_routes, remark_routes,
        copy_routes, change_routes})
    router.add(routes());
}

/// The contest to which a path leads; null if it leads to the course's own pages. The API also knows a
/// contest by the id in its own file.
const course::Activity* contest_at(const course::Course& course, const Strings& path) {
  if (course.is_lone_contest) return &course.activities.front();
  const bool is_api = path.size() > 2 && path[0] == "api" && path[1] == "contests";
  if (!is_api && (path.size() < 2 || path[0] != "contests")) return nullptr;
  for (const course::Activity& activity : course.activities) {
    if (activity.contest &&
        (activity.id == path[is_api ? 2 : 1] || (is_api && activity.contest->id == path[2])))
      return &activity;
  }
  return nullptr;
}

Response list_contests(CourseRequest& context) {
  auto& contests = dynamic_cast<Contests&>(context.app.journals);
  Strings texts;
  for (const course::Activity& activity : context.course().activities) {
    if (!activity.contest || !dates_of(activity, *context.account, {}).has_opened(context.arrived)) continue;
    const ContestApp& app = contests.app_of(activity.id);
    if (const contest::Member* const member = app.contest().member(context.account->username);
        member != nullptr && member->listed)
      texts.push_back(app.feed.find("contest", "", member).value());
  }
  return json_response("[" + join(texts, ",") + "]");
}

void keep_up(Contests& contests, Services& services) {
  try {
    for (auto& [id, contest] : contests.apps) {
      // Another server may have held the database while our connection was lost.
      contest.journal.read_new_events();
      contest.journal.refresh();
      const contest::Span step = contest.contest().clock_step();
      if (step != contest.known_clock_step) services.host.warn(clock_step_warning(step).en);
      contest.known_clock_step = step;
    }
  } catch (const std::exception& error) {
    services.host.warn(error.what());
  }
  services.server.wake_streams();
}

void take_in_results(CourseApp& app, const tables::Store& store) {
  for (Strings usernames; !(usernames = app.work.collect_results(store)).empty();) {
    app.services.server.post([&app, usernames] {
      for (const std::string& username : usernames) app.touch_team_of(username);
      app.services.server.wake_streams();
    });
  }
}

/// For a thread that outlasts the serving. It acts as soon as workers have results, and each second anyway.
void watch_jobs(const std::stop_token& stop, CourseApp& app, Contests& contests) {
  Services& services = app.services;
  std::optional<tables::Store> own;
  std::atomic<bool> has_asked = false;
  Clock::time_point next_asking;
  while (!stop.stop_requested()) {
    try {
      if (!own) own.emplace(services.host.database);
      own->queue().await_finished(std::chrono::seconds(1));
      // Each of a site's courses hears of the others' results too.
      if (Clock::now() >= next_asking && !has_asked.exchange(true)) {
        next_asking = Clock::now() + kTick;
        services.server.post([&] {
          has_asked = false;
          keep_up(contests, services);
        });
      }
      take_in_results(app, *own);
    } catch (const std::exception& error) {
      services.host.warn(error.what());
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
  }
}

}  // namespace

Router course_router() {
  Router router;
  router.add(core_routes());
  add_activity_routes(router);
  for (const auto routes :
       {live_routes, help_routes, course_api_routes, term_copy_routes, date_routes, exam_routes,
        activity_editor_routes, problem_list_routes, problem_editor_routes, gradebook_routes, transfer_routes,
        judge_error_routes, practice_routes, question_editor_routes, offer_routes, course_account_routes,
        announcement_routes, term_routes, platform_routes})
    router.add(routes());
  for (const auto routes : {slip_routes, password_routes, backup_routes}) router.add(routes());
  router.add(CourseRoutes{{"GET", "/api/contests", Access::member, list_contests}});
  router.add(core_api_routes());
  return router;
}

Router contest_router() {
  Router router;
  for (const auto routes : {scoreboard_routes, question_routes, api_routes, front_routes, account_routes,
                            teacher_routes, report_routes})
    router.add(routes());
  add_activity_routes(router);
  router.add(core_api_routes());
  return router;
}

Router lone_contest_router() {
  Router router = contest_router();
  router.add(core_routes());
  router.add(slip_routes());
  router.add(backup_routes());
  router.add(enrolment_routes());
  return router;
}

void ServedCourse::open() {
  Services& services = app.services;
  services.server_thread = std::this_thread::get_id();
  open_course(app);
  // A contest's first page must not wait for its journal or its problems to be read.
  const course::SharedCourse course = app.work.course();
  for (const course::Activity& activity : course->activities) {
    if (!activity.contest || app.contest_of(activity).timeline().ended()) continue;
    for (const course::ActivityProblem& problem : activity.problems)
      services.snapshots.get(problem.version.snapshot, services.store);
  }
}

void ServedCourse::begin() {
  app.services.server_thread = std::this_thread::get_id();
  app.follow_course();
  app.courier.start();
  watcher_ = std::jthread(watch_jobs, std::ref(app), std::ref(contests));
}

void ServedCourse::answer(http::Request request, http::Reply reply) {
  static const Router of_course = course_router();
  static const Router of_contests = contest_router();
  static const Router of_lone_contest = lone_contest_router();
  const course::SharedCourse course = app.work.course();
  const course::Activity* const contest = contest_at(*course, request.path());
  const std::shared_ptr<CourseRequest> context =
      contest == nullptr
          ? std::make_shared<CourseRequest>(app, course, std::move(request), std::move(reply))
          : std::make_shared<ContestRequest>(app, course, *contest, contests.app_of(contest->id),
                                             std::move(request), std::move(reply));
  const Router& of_its_contest = course->is_lone_contest ? of_lone_contest : of_contests;
  context->answer([&] { return (contest == nullptr ? of_course : of_its_contest).dispatch(*context); });
}

void keep_time(SiteServices& site, const std::function<std::vector<ServedCourse*>()>& courses) {
  site.server.every(kTick, [&site, courses] {
    for (ServedCourse* course : courses()) {
      for (auto& [id, contest] : course->contests.apps) contest.journal.advance_clock();
    }
    site.server.wake_streams();
  });
  site.server.every(kTidyingPeriod, [&site, courses] {
    for (ServedCourse* course : courses()) course->app.sweep_snapshots();
    site.auth.forget_expired();
  });
}

}  // namespace judge::web
