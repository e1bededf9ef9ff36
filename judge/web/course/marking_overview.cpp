// How far an activity's marking has come, and its release to students.

#include <numeric>

#include "web/course/marked_work.hpp"
#include "web/course/remarks.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

Response marking_overview(CourseRequest& context, const tables::Store& store) {
  using enum MarkedWork::State;
  const course::Activity& activity = context.open_activity(context.path[1]);
  std::vector<int> waiting(activity.problems.size());
  // A team's hand-in waits once.
  std::set<std::int64_t> seen;
  Json rows = Json::array();
  for (const people::Account* student : context.chosen_students()) {
    const course::TermMarks term = context.marker(store).term_of(*student);
    if (!term.of(activity).marks.has_attempt()) continue;
    Json& row = rows.emplace_back(student_view(*student));
    for (const course::ActivityProblem* own : term.of(activity).problems) {
      const course::ActivityProblem& problem = *own;
      const MarkedWork work(term.of(activity), term.record, problem);
      const MarkedWork::State state = work.state();
      if ((state == unmarked || state == outdated) && seen.insert(work.hand_in()->id).second)
        ++waiting[activity.position_of(problem)];
      row["cells"].push_back(
          {{"page", work.hand_in() ? marking_page(activity, problem.id, student->username) : ""},
           {"unmarked", state == unmarked},
           {"outdated", state == outdated},
           {"cell_score", work.mark().cell().text()}});
    }
  }
  Json tasks = Json::array();
  for (const course::ActivityProblem& problem : activity.problems) {
    if (problem.draw && waiting[activity.position_of(problem)] == 0) continue;
    tasks.emplace_back(problem_link_view(context, activity, problem))
        .update({{"waiting", waiting[activity.position_of(problem)]},
                 {"start", waiting[activity.position_of(problem)] == 0
                               ? ""
                               : page_of(activity) + "/marking/" + percent_encoded(problem.id)}});
  }
  const int unmarked_count = std::accumulate(waiting.begin(), waiting.end(), 0);
  const tables::Release release = tables::MarkingTables(store).releases()[activity.id];
  return context.page("course/marking_overview.html", activity.title,
                      {{"standing", standing_view(context, activity)},
                       {"sections", sections_view(context)},
                       {"has_rubric", activity.scheme.has_rubric()},
                       {"tasks", tasks},
                       {"columns", columns_view(context, activity)},
                       {"seals_answers", activity.takes_answers() && !activity.contest &&
                                             activity.feedback != marks::Feedback::immediate &&
                                             !context.marker(store).gate().has_closed_for_all(activity)},
                       {"unmarked_count", unmarked_count > 0 ? Json(unmarked_count) : Json()},
                       {"rows", rows},
                       {"requests", open_requests_view(context, store, &activity)},
                       {"is_released", release.is_released},
                       {"author", context.name_of(release.author)},
                       {"when", minute_text(context.course(), release.made)}},
                      "home");
}

Response release_marking(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.activity(1);
  if (context.field("choice") == "hide")
    keep_results_shown(context.marker(store), context.course(), activity, store);
  tables::MarkingTables(store).add(tables::Release{activity.id, context.field("choice") != "hide",
                                                   context.account->username, context.arrived});
  context.touches_everyone = true;
  return context.go_to(page_of(activity) + "/marking", tr("Saved."));
}

}  // namespace

CourseRoutes marking_overview_routes() {
  using enum Access;
  return {{"GET", "/activities/*/marking", staff, for_class<marking_overview>},
          {"POST", "/activities/*/release", teacher, for_writing<release_marking>}};
}

}  // namespace judge::web
