#include "web/course/marked_work.hpp"

#include "tables/people_tables.hpp"
#include "web/course/views.hpp"

namespace judge::web {

std::vector<tables::HandMark> MarkedWork::history() const {
  std::vector<tables::HandMark> found;
  std::ranges::copy_if(record_.hand_marks, std::back_inserter(found), [&](const tables::HandMark& each) {
    return each.kind == tables::HandMark::Kind::criterion && each.activity == marked_.activity->id &&
           each.problem == problem_.id;
  });
  return found;
}

MarkedWork::State MarkedWork::state() const {
  if (hand_in() == nullptr || mark().is_set_by_hand) return State::nothing_to_mark;
  State state = State::marked;
  for (const marks::Criterion& criterion : marked_.activity->rubric_of(problem_)) {
    if (marked_.marks.given_for(problem_.id, criterion.name) != nullptr) continue;
    if (std::ranges::count(history(), criterion.name, &tables::HandMark::criterion) > 0)
      return State::outdated;
    state = State::unmarked;
  }
  return state;
}

std::vector<tables::HandMark> MarkedWork::for_each_owner(std::vector<tables::HandMark> marks,
                                                         const tables::Store& store) const {
  if (!mark().attempt) return marks;
  std::vector<tables::HandMark> all;
  for (const std::string& owner :
       tables::PeopleTables(store).usernames_of(record_.hand_in(*mark().attempt)->owner.value())) {
    for (const tables::HandMark& each : marks) all.emplace_back(each).student = owner;
  }
  return all;
}

Json MarkedWork::rubric_view() const {
  Json list = Json::array();
  for (const marks::Criterion& criterion : marked_.activity->rubric_of(problem_)) {
    const marks::Adjustment* const given = marked_.marks.given_for(problem_.id, criterion.name);
    list.push_back({{"position", list.size()},
                    {"criterion", criterion.name},
                    {"most", marks::points_text(criterion.points)},
                    {"points", given ? fmt::format("{}", given->points) : ""},
                    {"note", given ? given->note : ""}});
  }
  return list;
}

MarkingTarget::MarkingTarget(const CourseRequest& context, const tables::Store& store)
    : student(context.student(context.path[4])),
      activity(context.activity_of(student, 1)),
      problem(or_missing(activity.problem(context.path[3]))),
      term(context.marker(store).term_of(student)) {
  if (!activity.is_on_paper_of(student.username, problem)) refuse_as_missing();
}

std::string marking_page(const course::Activity& activity, const std::string& problem,
                         const std::string& student) {
  return fmt::format("{}/marking/{}/{}", page_of(activity), percent_encoded(problem), student);
}

}  // namespace judge::web
