// The teacher's view of an exam: who sits where, and who was turned away.

#include "report/view.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

const course::Activity& exam_in_path(const CourseRequest& context) {
  if (!context.activity(1).exam) refuse_as_missing();
  return context.activity(1);
}

Message describe_visit(const CourseRequest& context, const tables::ExamVisit& visit) {
  using enum tables::ExamVisit::Kind;
  if (visit.kind == outside) return tr("turned away at {}, which is not on a listed network", visit.address);
  if (visit.kind == second_place) return tr("turned away at {}, since the seat was taken", visit.address);
  if (visit.kind == released) return tr("seat released by {}", context.name_of(visit.author));
  return tr("entered at {}", visit.address);
}

/// Empty if the student has none in this contest.
std::string extra_time_text(const CourseRequest& context, const course::Activity& exam,
                            const people::Account& student) {
  if (!exam.contest) return "";
  const contest::Contest& contest = context.app.contest_of(exam);
  const contest::Span extra =
      contest.length_for(contest.member(student.username)) - contest.length_for(nullptr);
  return extra > contest::Span() ? clock_text(extra) : "";
}

bool exam_has_ended(const CourseRequest& context, const course::Activity& exam) {
  return !exam.contest ? exam.closes < context.arrived
                       : context.app.contest_of(exam).timeline().ended().has_value();
}

Json seat_view(const CourseRequest& context, const course::Activity& exam, const people::Account& student,
               const course::Dates& dates) {
  const course::Course& course = context.course();
  const std::optional<tables::ExamVisit> seat =
      context.app.seats.seat(exam.id, student.username, dates.opens.value_or(Moment()));
  const bool has_make_up = dates.exception == tables::Exception::Kind::make_up;
  Json view = student_view(student);
  view.update({{"address", seat ? seat->address : ""},
               {"excused", dates.is_excused()},
               {"from", has_make_up ? minute_text(course, dates.opens) : ""},
               {"until", minute_text(course, has_make_up ? dates.closes : dates.extension)},
               {"extended", !has_make_up && dates.extension},
               {"extra_time", extra_time_text(context, exam, student)},
               {"visits", Json::array()}});
  for (const tables::ExamVisit& visit : context.app.seats.visits(exam.id, student.username))
    view["visits"].push_back({{"when", minute_text(course, visit.made)},
                              {"what", report::view_of(describe_visit(context, visit))},
                              {"is_refusal", visit.kind == tables::ExamVisit::Kind::outside ||
                                                 visit.kind == tables::ExamVisit::Kind::second_place}});
  return view;
}

Response exam_page(CourseRequest& context) {
  const course::Activity& exam = exam_in_path(context);
  Json rows = Json::array();
  std::map<std::string, int> seats_at;
  for (const people::Account* student : context.chosen_students()) {
    const course::Dates dates = dates_of(exam, *student, context.app.work.exceptions_of(student->username));
    if (dates.is_set_for_them)
      ++seats_at[rows.emplace_back(seat_view(context, exam, *student, dates))["address"]];
  }
  const int unseated = std::exchange(seats_at[""], 0);
  for (Json& row : rows) row["is_shared"] = seats_at[row["address"]] > 1;
  Json view{{"standing", standing_view(context, exam)},
            {"form", "/activities/" + exam.id},
            {"is_homework", !exam.contest},
            {"networks", join(exam.exam->networks, ", ")},
            {"own_address", context.address()},
            {"sections", sections_view(context)},
            {"left_out", left_out_view(context, exam)},
            {"seated", std::ssize(rows) - unseated},
            {"expected", rows.size()}};
  view.update({{"has_ended", exam_has_ended(context, exam)},
               {"is_open_to_all", context.app.seats.is_open_to_all(exam.id)}});
  view["rows"] = std::move(rows);
  return context.off_thread(context.app.class_work.threads(), [&context, &exam, view = std::move(view)] {
    return context.page("course/exam.html", exam.title, view, "home");
  });
}

Response release_seat(CourseRequest& context) {
  const course::Activity& exam = exam_in_path(context);
  const std::string& student = context.student(context.path[3]).username;
  // The old place is signed out, or its open page would take the seat again.
  context.services.auth.close_by_digest(
      context.app.seats.release(exam.id, student, context.account->username, context.arrived));
  context.app.changes.touch(student);
  return context.go_to("/activities/" + exam.id + "/exam",
                       tr("{} can now enter from another computer.", context.name_of(student)));
}

Response choose_practice(CourseRequest& context) {
  const course::Activity& exam = exam_in_path(context);
  const bool opens = context.field("choice") == "open";
  refuse_unless(!opens || exam_has_ended(context, exam), Refusal::Kind::conflict,
                tr("The exam has not ended."));
  context.app.seats.set_open_to_all(exam.id, opens, context.account->username, context.arrived);
  ++context.app.changes.courses;
  return context.go_to("/activities/" + exam.id + "/exam", tr("Saved."));
}

}  // namespace

CourseRoutes exam_routes() {
  using enum Access;
  return {{"GET", "/activities/*/exam", teacher, exam_page},
          {"POST", "/activities/*/exam/practice", teacher, choose_practice},
          {"POST", "/activities/*/exam/*/release", teacher, release_seat}};
}

}  // namespace judge::web
