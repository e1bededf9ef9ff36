// Each student's paper, for staff to look through before it is sat.

#include "course/own_work.hpp"
#include "course/papers.hpp"
#include "report/view.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

Response papers_page(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.open_activity(context.path[1]);
  Json rows = Json::array();
  for (const people::Account* student : context.chosen_students()) {
    const course::TermMarks term = context.marker(store).term_of(*student);
    const course::ActivityMarks& marked = term.of(activity);
    if (!marked.dates.is_set_for_them) continue;
    Json& row = rows.emplace_back(student_view(*student));
    for (const course::ActivityProblem* problem : marked.problems) {
      Json& link =
          row["paper"].emplace_back(problem_link_view(context, activity, *problem, student->username));
      link.update({{"link", preview_of(context, activity, *problem, *student)},
                   {"is_drawn", problem->draw.has_value()}});
      if (!problem->is_own_work()) continue;
      const course::OwnWork work = own_work_of(store, activity, term, student->username);
      link.update({{"is_awaited", !work.is_ready}, {"has_none", work.is_ready && work.questions.empty()}});
    }
  }
  Json draws = Json::array();
  for (std::size_t at = 0; at < activity.draws.size(); ++at)
    draws.push_back({{"rule", report::view_of(course::describe(activity.draws[at].rule))},
                     {"used", std::ranges::count(activity.problems, at, &course::ActivityProblem::draw)}});
  return context.page("course/papers.html", activity.title,
                      {{"standing", standing_view(context, activity)},
                       {"sections", sections_view(context)},
                       {"left_out", left_out_view(context, activity)},
                       {"draws", draws},
                       {"rows", rows}},
                      "home");
}

}  // namespace

CourseRoutes paper_routes() {
  return {{"GET", "/activities/*/papers", Access::staff, for_class<papers_page>}};
}

}  // namespace judge::web
