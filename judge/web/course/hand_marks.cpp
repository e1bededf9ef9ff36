#include "web/course/hand_marks.hpp"

#include <cmath>

#include "web/course/marked_work.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

/// The points that a mark of this kind may have.
std::pair<double, double> range_of(const course::Activity& activity, const tables::HandMark& mark) {
  const marks::Scheme& scheme = activity.scheme;
  if (mark.kind == tables::HandMark::Kind::add) return {-activity.full_marks(), activity.full_marks()};
  const std::size_t position = activity.position_of(*activity.problem(mark.problem));
  if (mark.kind == tables::HandMark::Kind::set) return {0, scheme.max_score(position)};
  const std::vector<marks::Criterion>& rubric = scheme.rubric_of(position);
  const auto criterion = std::ranges::find(rubric, mark.criterion, &marks::Criterion::name);
  refuse_unless(criterion != rubric.end(), Refusal::Kind::invalid,
                tr("The rubric has no criterion {}.", quotation(mark.criterion)));
  return {0, criterion->points};
}

/// A page that got no answer cannot tell whether its points were added, so people send them again. Its field
/// `seen` says how many marks by hand it knew of.
void refuse_resent(const CourseRequest& context, const tables::Store& store, const tables::HandMark& mark) {
  const std::vector<tables::HandMark> earlier = tables::CourseTables(store).hand_marks_of(mark.student);
  const auto key = [](const tables::HandMark& each) {
    return std::tie(each.activity, each.problem, each.kind, each.points, each.signature.note,
                    each.signature.author);
  };
  for (auto at = parse_number<std::size_t>(context.field("seen")).value_or(SIZE_MAX); at < earlier.size();
       ++at)
    refuse_unless(key(earlier[at]) != key(mark), Refusal::Kind::conflict,
                  tr("This adjustment has been saved already. To make it a second time, reload the page."));
}

Response mark_by_hand(CourseRequest& context, const tables::Store& store) {
  using Kind = tables::HandMark::Kind;
  const people::Account& student = context.student(context.path[3]);
  const course::Activity& activity = context.activity_of(student, 1);
  const std::map<std::string, Kind> kinds{
      {"criterion", Kind::criterion}, {"add", Kind::add}, {"set", Kind::set}, {"undo", Kind::undo}};
  if (!kinds.contains(context.field("kind"))) refuse_as_missing();
  record_hand_mark(
      context, store, activity,
      {activity.id, student.username, context.field("problem"), kinds.at(context.field("kind")),
       context.field("criterion"), parse_number<double>(trim(context.field("points"))).value_or(NAN),
       context.signature(context.field("note"))});
  return context.go_to(page_of(activity, student), tr("Saved."));
}

}  // namespace

void check_hand_mark(const CourseRequest& context, const course::Activity& activity, tables::HandMark& mark) {
  using Kind = tables::HandMark::Kind;
  refuse_unless(context.is_teacher() || mark.kind == Kind::criterion, Refusal::Kind::forbidden,
                tr("This is for the teacher."));
  const bool is_of_total = mark.problem.empty() && (mark.kind == Kind::add || mark.kind == Kind::undo);
  const course::ActivityProblem* const problem = activity.problem(mark.problem);
  refuse_unless(is_of_total || (problem != nullptr && activity.is_on_paper_of(mark.student, *problem)),
                Refusal::Kind::invalid,
                mark.problem.empty() ? tr("Choose a problem.")
                                     : tr("There is no problem {}.", in_quotes(mark.problem)));
  const course::Dates dates =
      dates_of(activity, context.student(mark.student), context.app.work.exceptions_of(mark.student));
  refuse_unless(!dates.is_before_make_up(context.arrived), Refusal::Kind::conflict,
                tr("This student's make-up has not started."));
  if (mark.kind != Kind::criterion) mark.criterion.clear();
  if (mark.kind == Kind::undo) {
    mark.points = 0;
  } else {
    const auto [least, most] = range_of(activity, mark);
    refuse_unless(
        mark.points >= least && mark.points <= most, Refusal::Kind::invalid,
        tr("Give a number of points from {} to {}.", marks::points_text(least), marks::points_text(most)));
    if (mark.kind == Kind::criterion) mark.out_of = most;
  }
}

std::optional<marks::Adjustment> record_hand_mark(CourseRequest& context, const tables::Store& store,
                                                  const course::Activity& activity, tables::HandMark mark) {
  check_hand_mark(context, activity, mark);
  std::optional<marks::Adjustment> replaced;
  std::vector<tables::HandMark> marks{mark};
  if (mark.kind == tables::HandMark::Kind::criterion) {
    const course::TermMarks term = context.marker(store).term_of(context.student(mark.student));
    const MarkedWork work(term.of(activity), term.record, *activity.problem(mark.problem));
    mark.program = work.mark().program;
    if (const marks::Adjustment* const given =
            term.of(activity).marks.given_for(mark.problem, mark.criterion))
      replaced = *given;
    marks = work.for_each_owner({mark}, store);
  }
  if (mark.kind == tables::HandMark::Kind::add) refuse_resent(context, store, mark);
  context.app.work.record(store, marks);
  context.touched = mark.student;
  return replaced;
}

CourseRoutes hand_mark_routes() {
  using enum Access;
  return {{"POST", "/activities/*/students/*/marks", staff, for_writing<mark_by_hand>}};
}

}  // namespace judge::web
