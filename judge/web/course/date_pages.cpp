// Extensions, make-ups and excusals.

#include "tables/drafts.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

Moment typed_time(const CourseRequest& context, const char* field, bool inclusive) {
  try {
    return parse_moment(context.field(field), context.course().zone, inclusive).moment;
  } catch (const InputError&) {
    throw Refusal(Refusal::Kind::invalid, tr("Give a date and a time."));
  }
}

void record_exception(CourseRequest& context, const tables::Store& store, const course::Activity& activity,
                      const tables::Exception& exception) {
  refuse_unless(exception.opens <= exception.due, Refusal::Kind::invalid,
                tr("A make-up must end after it starts."));
  const course::Dates before = dates_of(activity, context.student(exception.student),
                                        context.app.work.exceptions_of(exception.student));
  keep_results_shown(context.marker(store), context.course(), activity, store);
  context.app.work.record(store, exception);
  if (!activity.exam || exception.kind != tables::Exception::Kind::make_up || before.opens == exception.opens)
    return;
  // Otherwise the editor would open with what they wrote in the first sitting, or at home after it.
  for (const course::ActivityProblem* problem : activity.paper_of(exception.student))
    tables::Drafts(store, activity.id, exception.student, problem->id).clear();
}

Response change_dates(CourseRequest& context, const tables::Store& store) {
  using Kind = tables::Exception::Kind;
  const people::Account& student = context.student(context.path[3]);
  const course::Activity& activity = context.activity_of(student, 1);
  const std::map<std::string, Kind> kinds{{"none", Kind::none},
                                          {"extension", Kind::extension},
                                          {"make-up", Kind::make_up},
                                          {"excusal", Kind::excusal}};
  if (!kinds.contains(context.field("kind"))) refuse_as_missing();
  tables::Exception exception{.activity = activity.id,
                              .student = student.username,
                              .kind = kinds.at(context.field("kind")),
                              .signature = context.signature(context.field("note"))};
  if (exception.kind == Kind::extension || exception.kind == Kind::make_up) {
    refuse_unless(!activity.contest, Refusal::Kind::invalid,
                  tr("Give extra time on the contest's page of accounts."));
    exception.due = typed_time(context, "due", true);
  }
  if (exception.kind == Kind::make_up) exception.opens = typed_time(context, "opens", false);
  const course::Dates dates = dates_of(activity, student, context.app.work.exceptions_of(student.username));
  if (exception.kind == Kind::extension && dates.exception == Kind::make_up) {
    // It moves the make-up's end, and must not cancel it.
    refuse_unless(exception.due > dates.closes, Refusal::Kind::invalid,
                  tr("An extension must end after the make-up does. To shorten it, give the make-up again."));
    exception.kind = Kind::make_up;
    exception.opens = *dates.opens;
  } else if (exception.kind == Kind::extension) {
    const std::optional<Moment> usual = dates.deadline ? dates.deadline : activity.closes;
    refuse_unless(usual && usual < exception.due, Refusal::Kind::invalid,
                  tr("An extension must end after the usual deadline."));
  }
  record_exception(context, store, activity, exception);
  context.touched = student.username;
  return context.go_to(page_of(activity, student), tr("Saved."));
}

Response give_make_ups(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.homework(1);
  std::vector<tables::Exception> make_ups;
  for (const auto& [field, username] : context.fields) {
    if (field.starts_with("students."))
      make_ups.push_back({activity.id, context.student(username).username, tables::Exception::Kind::make_up,
                          typed_time(context, "opens", false), typed_time(context, "due", true),
                          context.signature("")});
  }
  refuse_unless(!make_ups.empty(), Refusal::Kind::invalid, tr("Tick the students who are to sit it."));
  for (const tables::Exception& each : make_ups) record_exception(context, store, activity, each);
  context.touches_everyone = true;
  return context.go_to(page_of(activity) + "/exam", tr("Saved."));
}

}  // namespace

CourseRoutes date_routes() {
  using enum Access;
  return {{"POST", "/activities/*/students/*/dates", teacher, for_writing<change_dates>},
          {"POST", "/activities/*/make-up", teacher, for_writing<give_make_ups>}};
}

}  // namespace judge::web
