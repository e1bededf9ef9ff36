// How students' terms are going, for staff.

#include "web/course/term_pages.hpp"

#include <ranges>

#include "course/explaining.hpp"
#include "course/progress.hpp"
#include "report/mistakes.hpp"
#include "report/view.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

/// Of a student's attempts that failed, only so many of the latest are read.
constexpr int kMostAttemptsRead = 300;

/// Attempts that go wrong in the same way, in any problem.
struct Habit {
  report::Mistake mistake{};
  std::string typical{};
  int attempts = 0;
  Moment last{};
  /// The latest such attempt at each problem, by the problem's id.
  std::map<std::string, Json> places{};
};

std::vector<Habit> habits_in(const CourseRequest& context, const tables::Store& store,
                             const course::StudentRecord& record) {
  std::vector<const tables::JudgedHandIn*> latest_first;
  latest_first.reserve(record.hand_ins.size());
  for (const tables::JudgedHandIn& each : record.hand_ins) latest_first.push_back(&each);
  std::ranges::sort(latest_first, std::greater(), [](const tables::JudgedHandIn* each) { return each->id; });
  std::map<std::string, Habit> by_cause;
  int read = 0;
  for (const tables::JudgedHandIn* each : latest_first) {
    const course::ActivityProblem* const problem = context.course().problem(each->activity, each->problem);
    const tables::JudgementRow* const judgement = problem ? each->judgement(problem->revision) : nullptr;
    if (judgement == nullptr || problem->version.takes_answers || judgement->verdict == Verdict::AC) continue;
    if (++read > kMostAttemptsRead) break;
    const marks::ResultSummary summary = marks::summarise(
        explained_result(store, *context.course().activity(each->activity), *each, {each->student})
            .result.value());
    const auto loaded = context.services.snapshots.get(problem->version.snapshot, store);
    const report::ClassMistakes found = report::mistakes_in(loaded->problem(), std::array{&summary});
    if (found.mistakes.empty()) continue;
    const report::Mistake& mistake = found.mistakes.front();
    Habit& habit = by_cause[mistake.lesson.empty() ? mistake.description.en : mistake.lesson];
    if (++habit.attempts == 1)
      habit = {mistake, report::faulty_line_in(summary, loaded->problem()), 1, each->arrived};
    habit.places.try_emplace(problem->id, Json{{"title", report::view_of(problem->version.title)},
                                               {"page", page_of(context, *each)}});
  }
  std::vector<Habit> habits;
  for (auto& [cause, habit] : by_cause) {
    if (habit.attempts > 1) habits.push_back(std::move(habit));
  }
  std::ranges::stable_sort(habits, std::greater(),
                           [](const Habit& each) { return std::pair(each.places.size(), each.attempts); });
  return habits;
}

Json habits_view(const CourseRequest& context, const tables::Store& store,
                 const course::StudentRecord& record) {
  Json rows = Json::array();
  for (const Habit& habit : habits_in(context, store, record)) {
    Json places = Json::array();
    for (const auto& [problem, place] : habit.places) places.push_back(place);
    rows.push_back({{"count", habit.attempts},
                    {"code", to_string(habit.mistake.verdict)},
                    {"description", report::view_of(habit.mistake.description)},
                    {"typical", habit.typical},
                    {"lesson", context.app.lessons.view(habit.mistake.lesson, habit.mistake.grammar)},
                    {"when", minute_text(context.course(), habit.last)},
                    {"places", places}});
  }
  return rows;
}

Response term_page(CourseRequest& context, const tables::Store& store) {
  const people::Account& student = context.student(context.path[1]);
  const course::TermMarks term = context.marker(store).term_of(student);
  Json homework = Json::array();
  Json exams = Json::array();
  for (const course::ActivityMarks& each : term.activities) {
    if (!each.has_opened) continue;
    const course::Activity& activity = *each.activity;
    (activity.exam || activity.contest ? exams : homework)
        .emplace_back(standing_view(context, each))
        .update({{"page", page_of(activity, student)},
                 {"is_late", std::ranges::any_of(each.marks.marks, &marks::Mark::is_late)}});
  }
  const std::optional<Moment> seen =
      last_seen_of(term, student.username, tables::NoticeTables(store).last_seen());
  const course::Averages averages = averages_of(term);
  const auto percent = [](std::optional<double> share) { return share ? marks::points_text(*share) : ""; };
  return context.page("course/term.html", {student.name},
                      {{"student", student_view(student)},
                       {"total", term.cell_of_due_work().text()},
                       {"total_pending", term.cell_of_due_work().is_pending},
                       {"homework_average", percent(averages.homework)},
                       {"exam_average", percent(averages.exams)},
                       {"last_seen", minute_text(context.course(), seen)},
                       {"concerns", report::views_of(concerns_about(term, seen, context.arrived))},
                       {"homework", homework},
                       {"exams", exams},
                       {"habits", habits_view(context, store, term.record)}},
                      "gradebook");
}

}  // namespace

Json falling_behind_view(const CourseRequest& context, const tables::Store& store) {
  CourseApp::Concerns& known = context.app.concerns;
  // The first page is fetched again at each hand-in, and must not take up the thread in a rush.
  if (const Clock::time_point start = Clock::now();
      known.course != context.shared_course || start >= known.good_until) {
    const std::map<std::string, Moment> visits = tables::NoticeTables(store).last_seen();
    known = {context.shared_course};
    for (const people::Account& student : context.course().people) {
      if (!student.is_student()) continue;
      const course::TermMarks term = context.marker(store).term_of(student);
      known.by_username[student.username] =
          concerns_about(term, last_seen_of(term, student.username, visits), context.arrived);
    }
    const auto cost = Clock::now() - start;
    known.good_until = cost < std::chrono::milliseconds(20) ? start : start + cost * 100;
  }
  std::vector<const people::Account*> students = context.course().students_seen_by(*context.account);
  const auto reasons = [&](const people::Account* each) { return known.by_username[each->username].size(); };
  std::ranges::stable_sort(students, std::greater(), reasons);
  Json rows = Json::array();
  for (const people::Account* student : students | std::views::take_while(reasons))
    rows.emplace_back(student_view(*student))
        .update({{"page", page_of(*student)},
                 {"concerns", report::views_of(known.by_username[student->username])}});
  return rows;
}

CourseRoutes term_routes() {
  return {{"GET", "/students/*", Access::staff, for_class<term_page>}};
}

}  // namespace judge::web
