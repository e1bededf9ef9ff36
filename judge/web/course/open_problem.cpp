#include "web/course/open_problem.hpp"

#include "web/course/views.hpp"

namespace judge::web {

const course::Activity& activity_with_editor(const CourseRequest& context, const std::string& id) {
  if (id == course::kPracticeId) return context.course().practice;
  return context.mounted != nullptr || context.is_staff() ? context.open_activity(id)
                                                          : context.open_homework(id);
}

const course::ActivityProblem& problem_for_reader(const CourseRequest& context,
                                                  const course::Activity& activity, const std::string& id) {
  const course::ActivityProblem& problem = or_missing(activity.problem(id));
  if (!context.is_staff() && !activity.is_on_paper_of(context.account->username, problem))
    refuse_as_missing();
  return problem;
}

OpenProblem::OpenProblem(const CourseRequest& context, const tables::Store& store)
    : activity(activity_with_editor(context, context.path[1])),
      problem(&problem_for_reader(context, activity, context.path[3])) {
  if (activity.is_practice() && !context.is_staff() &&
      context.marker(store).gate().withholds_from_practice(*problem))
    refuse_as_missing();
  loaded = context.services.snapshots.get(problem->version.snapshot, store);
}

const people::Account& paper_owner(const CourseRequest& context, const course::Activity& activity,
                                   const course::ActivityProblem& problem) {
  if (!context.is_staff() || context.field("as").empty()) return *context.account;
  const people::Account& student = context.student(context.field("as"));
  if (!activity.is_on_paper_of(student.username, problem)) refuse_as_missing();
  return student;
}

Json paper_view(const CourseRequest& context, const course::ActivityMarks& marked,
                const course::ActivityProblem& problem, const people::Account& owner) {
  const course::Activity& activity = *marked.activity;
  const bool is_preview = context.is_staff() && owner.username != context.account->username;
  Json view{{"task", problem_link_view(context, activity, problem, owner.username)},
            {"tasks", Json::array()},
            {"standing", activity.contest ? Json() : standing_view(context, marked)},
            {"previewed", is_preview ? student_view(owner) : Json()}};
  for (std::size_t at = 0; at < marked.problems.size(); ++at) {
    const course::ActivityProblem& each = *marked.problems[at];
    Json link = problem_link_view(context, activity, each, owner.username);
    if (is_preview) link["link"] = preview_of(context, activity, each, owner);
    link["current"] = &each == &problem;
    if (at > 0 && marked.problems[at - 1] == &problem) view["next_task"] = link;
    view["tasks"].push_back(std::move(link));
  }
  const std::optional<int> most = marked.attempts_allowed(problem);
  if (most && owner.is_student() && !activity.contest)
    view["standing"].update(
        {{"max_attempts", *most}, {"attempts_used", marked.mark_of(problem).attempts_used}});
  return view;
}

std::string section_of(const CourseRequest& context, const course::Activity& activity) {
  if (activity.is_practice()) return "bank";
  return context.mounted == nullptr ? "home" : "problems";
}

}  // namespace judge::web
