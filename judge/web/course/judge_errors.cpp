#include "web/course/judge_errors.hpp"

#include "course/judging.hpp"
#include "report/class_report.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

bool has_mark_by_hand(const tables::Store& store, const tables::HandIn& hand_in) {
  using Kind = tables::HandMark::Kind;
  bool is_set = false;
  for (const tables::HandMark& mark : tables::CourseTables(store).hand_marks_of(hand_in.student)) {
    if (mark.activity == hand_in.activity && mark.problem == hand_in.problem)
      is_set = mark.kind == Kind::set || (is_set && mark.kind != Kind::undo);
  }
  return is_set;
}

/// Those that the reader may see, that failed under their problems as the course has them now, and that the
/// teacher has not marked by hand.
std::vector<tables::JudgedHandIn> failed_hand_ins(const CourseRequest& context, const tables::Store& store) {
  std::vector<tables::JudgedHandIn> failed = tables::CourseTables(store).hand_ins_with_verdict(Verdict::JE);
  std::erase_if(failed, [&](const tables::JudgedHandIn& hand_in) {
    const course::ActivityProblem* const problem =
        context.course().problem(hand_in.activity, hand_in.problem);
    const people::Account* const student = context.course().account(hand_in.student);
    if (hand_in.admission == tables::HandIn::Admission::superseded) return true;
    if (problem == nullptr || student == nullptr || !context.account->may_see(*student)) return true;
    const tables::JudgementRow* const judgement = hand_in.judgement(problem->revision);
    return judgement == nullptr || judgement->verdict != Verdict::JE || has_mark_by_hand(store, hand_in);
  });
  return failed;
}

Response judge_failed_again(CourseRequest& context, const tables::Store& store) {
  for (const tables::JudgedHandIn& hand_in : failed_hand_ins(context, store))
    context.app.work.judge_again(store, hand_in.id);
  context.touches_everyone = true;
  return context.go_to("/");
}

}  // namespace

Json judge_errors_view(const CourseRequest& context, const tables::Store& store) {
  std::map<std::pair<std::string, std::string>, std::vector<tables::JudgedHandIn>> by_problem;
  for (const tables::JudgedHandIn& hand_in : failed_hand_ins(context, store))
    by_problem[{hand_in.activity, hand_in.problem}].push_back(hand_in);
  Json problems = Json::array();
  for (const auto& [place, hand_ins] : by_problem) {
    const course::Activity& activity = *context.course().activity(place.first);
    const std::optional<grade::Result> latest = result_of(store, activity, hand_ins.back());
    problems.push_back({{"activity", place.first},
                        {"title", report::view_of(activity.problem(place.second)->version.title)},
                        {"count", hand_ins.size()},
                        {"page", page_of(context, hand_ins.back())},
                        {"error", latest ? printable(first_line(latest->error), 300) : ""}});
  }
  return problems.empty() ? Json() : Json{{"problems", problems}};
}

CourseRoutes judge_error_routes() {
  return {{"POST", "/judge-errors/retry", Access::staff, for_writing<judge_failed_again>}};
}

}  // namespace judge::web
