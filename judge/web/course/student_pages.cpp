// The first page, and one student's marks for an activity with all that they follow from.

#include "report/class_report.hpp"
#include "web/course/class_pages.hpp"
#include "web/course/editing.hpp"
#include "web/course/help_threads.hpp"
#include "web/course/judge_errors.hpp"
#include "web/course/marked_work.hpp"
#include "web/course/platform_pages.hpp"
#include "web/course/remarks.hpp"
#include "web/course/term_pages.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using course::ActivityMarks;
using marks::points_text;
using report::view_of;

/// Adds what is known of a contest's clock.
void add_clock(const CourseRequest& context, const course::Activity& activity, Json& view) {
  if (!activity.contest) return;
  const contest::Status& contest = context.contests.at(activity.id);
  view.update({{"starts", contest.has_started ? "" : minute_text(context.course(), contest.start)},
               {"under_way", contest.has_started && !contest.has_ended},
               {"ended", contest.has_ended}});
}

Response staff_home(CourseRequest& context, const tables::Store& store) {
  const course::Course& course = context.course();
  Json rows = Json::array();
  Json left_out = Json::array();
  for (const course::Activity& activity : course.activities) {
    if (!activity.is_for(*context.account)) continue;
    for (const Json& each : left_out_view(context, activity)) left_out.push_back(each);
    Json& row = rows.emplace_back(standing_view(context, activity));
    add_clock(context, activity, row);
    row.update(
        {{"for_sections", join(activity.students.empty() ? activity.sections : activity.students, ", ")},
         {"weight", points_text(activity.weight)}});
  }
  Json view = waiting_changes_view(context, store);
  view.update({{"rows", rows},
               {"left_out", left_out},
               {"behind", falling_behind_view(context, store)},
               {"platform_trouble", platform_trouble_view(context, store)},
               {"judge_errors", judge_errors_view(context, store)},
               {"requests", open_requests_view(context, store, nullptr)},
               {"questions", waiting_questions_view(context, store)},
               {"has_no_students", !context.is_teacher() && context.chosen_students().empty()},
               {"zone", zone_name(context.arrived, course.zone)}});
  view["behind_count"] = view["behind"].size();
  return context.page("course/staff_home.html", tr("Course"), view, "home");
}

/// Whether one more hand-in could raise a mark in an assignment that has a deadline.
bool can_still_gain(const ActivityMarks& marked, int late_days_left, Moment now) {
  const marks::Scheme& scheme = marked.scheme();
  if (marked.own_questions_until) return true;
  const Moment due = days_after(*marked.deadline, late_days_left, scheme.deadline->due.zone);
  const double kept = 1 - marks::lateness_of({now}, scheme.deadline, due).penalty.value_or(0);
  for (std::size_t item = 0; item < scheme.problems.size(); ++item) {
    const marks::Mark& mark = marked.marks.marks[item];
    const double points = scheme.problems[item].points;
    if (marked.problems[item]->version.takes_answers && marked.answering != course::Answering::immediate)
      continue;
    if (!mark.is_set_by_hand && mark.attempts_used != scheme.max_attempts_of(item) && mark.earned < points &&
        points * kept > mark.earned * (1 - mark.lateness.penalty.value_or(0)))
      return true;
  }
  return false;
}

Response home_page(CourseRequest& context, const tables::Store& store) {
  if (context.is_staff()) return staff_home(context, store);
  const course::Course& course = context.course();
  const course::TermMarks term = context.marker(store).term_of(*context.account);
  std::vector<const ActivityMarks*> shown;
  for (const ActivityMarks& each : term.activities) {
    if (!context.sittings.empty() &&
        std::ranges::count(context.sittings, each.activity, &course::Sitting::activity) == 0)
      continue;
    if (each.dates.has_opened(context.arrived) || each.dates.exception == tables::Exception::Kind::make_up)
      shown.push_back(&each);
  }
  std::ranges::stable_sort(shown, {}, [](const ActivityMarks* each) {
    return each->deadline.value_or(each->dates.closes.value_or(Moment::max()));
  });
  Json current = Json::array();
  Json earlier = Json::array();
  for (const ActivityMarks* each : shown) {
    Json view = standing_view(context, *each);
    add_clock(context, *each->activity, view);
    const bool is_left_behind =
        view["overdue"] == true &&
        !can_still_gain(*each, each->activity->is_for_teams ? 0 : course.late_days - term.late_days_used,
                        context.arrived);
    const bool is_past =
        view["closed"] == true || is_left_behind || view.value("ended", false) || each->dates.is_excused();
    (is_past && context.sittings.empty() ? earlier : current).push_back(std::move(view));
  }
  std::reverse(earlier.begin(), earlier.end());
  return context.page("course/home.html", tr("Course"),
                      {{"current", current},
                       {"in_exam", !context.sittings.empty()},
                       {"earlier", earlier},
                       {"replies", recent_replies_view(context, store)},
                       {"total", term.cell_of_due_work().text()},
                       {"total_pending", term.cell_of_due_work().is_pending},
                       {"has_late_days", course.late_days > 0},
                       {"late_days_left", course.late_days - term.late_days_used},
                       {"all_late_days", course.late_days},
                       {"zone", zone_name(context.arrived, course.zone)}},
                      "home");
}

Json mark_view(const marks::Mark& mark, double max_score) {
  const bool shows_earned =
      mark.attempt && mark.score != mark.earned && !mark.is_pending() && mark.overruled_by.en.empty();
  return {{"mark_score", mark.cell().text()},
          {"mark_max", points_text(max_score)},
          {"why_pending", view_of(mark.pending)},
          {"earned", shows_earned ? points_text(mark.earned) : ""},
          {"lateness", mark.is_late() ? view_of(report::describe(mark.lateness)) : Json()},
          {"overruled", view_of(mark.overruled_by)},
          {"attempts_used", mark.attempts_used}};
}

Json problems_view(const CourseRequest& context, const tables::Store& store, const people::Account& student,
                   const ActivityMarks& marked, const course::StudentRecord& record) {
  const course::Activity& activity = *marked.activity;
  Json list = Json::array();
  for (std::size_t position = 0; position < marked.problems.size(); ++position) {
    const course::ActivityProblem& problem = *marked.problems[position];
    Json& view = list.emplace_back(problem_link_view(context, activity, problem, student.username));
    if (context.is_staff()) view["link"] = preview_of(context, activity, problem, student);
    view.update(mark_view(marked.marks.marks[position], marked.scheme().max_score(position)));
    view["is_excused_part"] = problem.is_own_work() && marked.excuses_own_work;
    if (const std::optional<int> most = marked.attempts_allowed(problem)) view["max_attempts"] = *most;
    view["attempts"] = attempts_view(context, store, marked, problem, record);
    view["has_attempts"] = !view["attempts"].empty();
    const Remarks remarks(context, store, *marked.activity, problem.id, student.username);
    view.update({{"rubric", MarkedWork(marked, record, problem).rubric_view()},
                 {"commented", remarks.commented_view(record)},
                 {"appeals", remarks.appeals_view()},
                 {"is_asking", remarks.open_request() != nullptr},
                 {"may_ask", !context.is_staff() && context.sittings.empty() &&
                                 view["has_attempts"] == true && !remarks.objection_to_request()},
                 {"marking",
                  context.is_staff() ? marking_page(*marked.activity, problem.id, student.username) : ""}});
  }
  return list;
}

Message describe_exception(const course::Course& course, const tables::Exception& exception) {
  using enum tables::Exception::Kind;
  if (exception.kind == extension) return tr("deadline moved to {}", minute_text(course, exception.due));
  if (exception.kind == make_up)
    return tr("make-up from {} to {}", minute_text(course, exception.opens),
              minute_text(course, exception.due));
  return exception.kind == excusal ? tr("excused") : tr("back to the usual dates");
}

Message describe_hand_mark(const tables::HandMark& mark) {
  if (mark.kind == tables::HandMark::Kind::undo)
    return tr("{} adjustments undone: {}", mark.problem, mark.signature.note);
  return report::describe(marks::Adjustment{mark.student, mark.problem, mark.points,
                                            mark.kind != tables::HandMark::Kind::add, mark.signature.note,
                                            mark.criterion});
}

/// Everything that was done by hand, with who did it and when. Notes on dates are for staff only.
Json history_view(const CourseRequest& context, const course::Activity& activity,
                  const people::Account& student, const course::StudentRecord& record) {
  const course::Course& course = context.course();
  std::multimap<Moment, Json> entries;
  const auto add = [&](const Message& what, const tables::Signature& signature) {
    entries.emplace(signature.made,
                    Json{{"what", view_of(what)},
                         {"author", context.name_of(signature.author)},
                         {"when", signature.author.empty() ? "" : minute_text(course, signature.made)}});
  };
  for (const marks::Adjustment& each : adjustments_of(activity, student.username, {}, {}))
    add(report::describe(each), {});
  if (const auto stated = activity.handed_in.find(student.username); stated != activity.handed_in.end())
    add(tr("every attempt counts as made at {}", minute_text(course, stated->second)), {});
  for (const tables::Exception& each : record.exceptions) {
    if (each.activity != activity.id) continue;
    const Message what = describe_exception(course, each);
    add(context.is_staff() && !each.signature.note.empty() ? tr("{}: {}", what, each.signature.note) : what,
        each.signature);
  }
  for (const tables::HandMark& each : record.hand_marks) {
    // A student sees the rubric as it stands, and not each step by which its markers got there.
    if (each.activity == activity.id &&
        (context.is_staff() || each.kind != tables::HandMark::Kind::criterion))
      add(describe_hand_mark(each), each.signature);
  }
  Json list = Json::array();
  for (const auto& [time, entry] : entries) list.push_back(entry);
  return list;
}

Response marks_page(CourseRequest& context, const tables::Store& store, const course::Activity& activity,
                    const people::Account& student) {
  const course::Marker& marker = context.marker(store);
  const course::TermMarks term = marker.term_of(student);
  const ActivityMarks& marked = term.of(activity);
  const marks::Scheme& scheme = activity.scheme;
  Json view{{"standing", standing_view(context, marked)},
            {"student", context.is_staff() ? student_view(student) : Json()},
            {"not_set", !marked.dates.is_set_for_them},
            {"form", page_of(activity, student)},
            {"problems", problems_view(context, store, student, marked, term.record)},
            {"history", history_view(context, activity, student, term.record)},
            {"is_homework", !activity.contest},
            {"hand_marks", term.record.hand_marks.size()},
            {"rules", rules_view(context.course(), activity, marked.scheme())},
            {"awaits_release",
             scheme.has_rubric() && marked.marks.has_attempt() && !marker.shows_marking(activity.id)}};
  if (context.is_staff()) view["term"] = page_of(student);
  if (!context.is_staff()) view.update(description_view(context, activity));
  return context.page("course/marks.html", activity.title, view, context.is_staff() ? "gradebook" : "home");
}

Response activity_page(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.open_activity(context.path[1]);
  return context.is_staff() ? class_page(context, store, activity)
                            : marks_page(context, store, activity, *context.account);
}

Response student_page(CourseRequest& context, const tables::Store& store) {
  const people::Account& student = context.student(context.path[3]);
  return marks_page(context, store, context.activity_of(student, 1), student);
}

}  // namespace

CourseRoutes student_routes() {
  using enum Access;
  return {{"GET", "/", member, for_class<home_page>},
          {"GET", "/activities/*", member, for_class<activity_page>},
          {"GET", "/activities/*/students/*", staff, for_reader<student_page>}};
}

}  // namespace judge::web
