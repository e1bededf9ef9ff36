#include "web/course/exam_gate.hpp"

#include "base/hash.hpp"

namespace judge::web {
namespace {

/// A script's path without its "api/course", and so like that of the page.
Strings page_path(const RequestContext& context) {
  return {
      context.path.begin() + (context.is_api() ? std::min<std::ptrdiff_t>(2, std::ssize(context.path)) : 0),
      context.path.end()};
}

/// Whether the path leads to one of the exam's pages, or to a program that was handed in during this sitting.
bool leads_into(const course::Sitting& sitting, const RequestContext& context,
                const course::Activity* contest) {
  if (contest != nullptr) return contest == sitting.activity;
  const Strings path = page_path(context);
  if (path.size() < 2) return false;
  if (path[0] == "activities") return path[1] == sitting.activity->id;
  if (path[0] != "submissions") return false;
  const auto hand_in =
      tables::CourseTables(context.services.store).hand_in(parse_number<std::int64_t>(path[1]).value_or(0));
  return hand_in && hand_in->activity == sitting.activity->id &&
         hand_in->student == context.account->username && hand_in->arrived >= sitting.start &&
         hand_in->admission != tables::HandIn::Admission::practice;
}

/// These show no work, and must not take a seat for a page that was left open somewhere.
bool is_always_open(const RequestContext& context, const course::Activity* contest) {
  return context.path == Strings{"live"} ||
         (contest == nullptr && (context.path.empty() || context.path == Strings{"logout"}));
}

/// Whether the exam has ended for this student without them. Work that was brought in from a download counts
/// as sitting it.
bool has_missed(CourseApp& app, const course::Activity& exam, const people::Account& student, Moment now) {
  if (app.seats.has_sat(exam.id, student.username)) return false;
  if (exam.contest && !app.contest_of(exam).timeline().started()) return false;
  return dates_of(exam, student, app.work.exceptions_of(student.username)).has_opened(now) &&
         std::ranges::count(tables::CourseTables(app.services.store).hand_ins_of(student.username), exam.id,
                            &tables::HandIn::activity) == 0;
}

/// For a student who is not entering an exam that is under way.
void refuse_missed_exam(CourseApp& app, const course::Course& course, const RequestContext& context,
                        const course::Activity* contest, Moment now) {
  const Strings path = page_path(context);
  const course::Activity* const activity =
      contest == nullptr && path.size() > 1 && path[0] == "activities" ? course.activity(path[1]) : contest;
  if (activity == nullptr || !activity->exam || !context.account->is_student()) return;
  refuse_unless(app.seats.is_open_to_all(activity->id) || !has_missed(app, *activity, *context.account, now),
                Refusal::Kind::forbidden,
                tr("You did not sit this exam, so it is closed to you until your teacher opens it."));
}

}  // namespace

std::vector<course::Sitting> pass_exam_gate(CourseApp& app, const course::Course& course,
                                            const RequestContext& context, const course::Activity* contest,
                                            Moment now) {
  using enum Refusal::Kind;
  if (context.account == nullptr) return {};
  std::vector<course::Sitting> sittings = app.exams_under_way(course, *context.account, now);
  const auto target = std::ranges::find_if(
      sittings, [&](const course::Sitting& each) { return leads_into(each, context, contest); });
  const std::optional<course::Sitting> entered =
      target == sittings.end() ? std::nullopt : std::optional(*target);
  std::erase_if(sittings, [](const course::Sitting& each) { return each.is_excused; });
  // The first page would show this course's announcements and replies.
  if (context.services.is_in_site() && context.account->is_student() && !entered &&
      context.path != Strings{"logout"} && context.path != Strings{"live"} && sittings.empty())
    refuse_unless(!context.services.site.neighbours->sits_exam_elsewhere(context.account->username,
                                                                         context.sign_in.subject, course.id),
                  forbidden, tr("Your other courses are closed to you until your exam ends."));
  if (is_always_open(context, contest)) return sittings;
  if (!entered && sittings.empty()) {
    refuse_missed_exam(app, course, context, contest, now);
    return sittings;
  }
  refuse_unless(entered.has_value(), forbidden,
                tr("The rest of the course is closed to you until your exam ends."));
  refuse_unless(!entered->is_excused, forbidden, tr("You are excused from this exam."));
  // A script has no session, and so no one place.
  refuse_unless(!context.is_api(), forbidden, {"An exam can be taken only through its pages."});
  const course::Place place{context.address(), sha256(context.session),
                            context.sign_in.is_own ? "" : context.sign_in.subject};
  if (const auto objection = app.seats.enter(*entered, context.account->username, place, now))
    throw Refusal(forbidden, *objection);
  return sittings;
}

}  // namespace judge::web
