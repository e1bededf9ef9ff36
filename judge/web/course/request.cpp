#include "web/course/request.hpp"

#include "base/encoding.hpp"
#include "report/view.hpp"
#include "tables/people_tables.hpp"
#include "web/course/announcements.hpp"
#include "web/course/exam_gate.hpp"

namespace judge::web {

void CourseRequest::admit(Access access) {
  if (access == Access::anyone) return;
  contests = app.journals.statuses(course());
  sittings = pass_exam_gate(app, course(), *this, mounted, arrived);
  refuse_unless(
      !app.is_archived || request.method == "GET" || path == Strings{"logout"} || path == Strings{"password"},
      Refusal::Kind::forbidden, tr("This course is archived, so nothing in it can be changed."));
  is_admitted_ = true;
  // A page that is left open asks for these by itself.
  if (account != nullptr && path != Strings{"live"} && request.header("x-refresh").empty())
    app.note_visit(account->username, arrived);
}

Response CourseRequest::off_thread(StorePool& pool, Handler handle) {
  return off_thread(pool.threads(), [this, &pool, handle = std::move(handle)] {
    return pool.with_connection([&](const tables::Store& store) { return handle(*this, store); });
  });
}

Response CourseRequest::off_thread(TaskPool& pool, std::function<Response()> handle) {
  kept_frame_ = frame();
  return later(pool, [this, handle = std::move(handle)]() -> Step {
    return [this, response = handle()] {
      if (touched) app.touch_team_of(*touched);
      if (touches_everyone) ++app.changes.courses;
      return response;
    };
  });
}

const course::Marker& CourseRequest::marker(const tables::Store& store) const {
  if (!marker_) marker_.emplace(course(), contests, store, arrived, viewpoint());
  return *marker_;
}

const course::Activity& CourseRequest::activity_of(const people::Account& student, std::size_t piece) const {
  const course::Activity& found = activity(piece);
  // A make-up may open another section's activity to an assistant's student.
  const course::Dates dates = dates_of(found, student, app.work.exceptions_of(student.username));
  if (!found.is_for(*account) && !dates.is_set_for_them) refuse_as_missing();
  return found;
}

const course::Activity& CourseRequest::activity(std::size_t piece) const {
  if (path.at(piece) == course::kPracticeId) refuse_as_missing();
  return or_missing(course().activity(path.at(piece)));
}

const course::Activity& CourseRequest::homework(std::size_t piece) const {
  if (activity(piece).contest) refuse_as_missing();
  return activity(piece);
}

const course::Activity& CourseRequest::open_homework(std::string_view id) const {
  const course::Activity& found = open_activity(id);
  if (found.contest) refuse_as_missing();
  return found;
}

const course::Activity& CourseRequest::open_activity(std::string_view id) const {
  const course::Activity& found = or_missing(course().activity(id));
  if (found.is_practice() || (found.contest && !is_staff() && !contests.at(found.id).has_started))
    refuse_as_missing();
  const course::Dates dates = dates_of(found, *account, app.work.exceptions_of(account->username));
  // Their first page lists a make-up before it begins.
  if (dates.is_before_make_up(arrived))
    throw Refusal(Refusal::Kind::forbidden, tr("Your make-up begins at {}. This page will open then.",
                                               to_minute_string(*dates.opens, course().zone)));
  if (!dates.has_opened(arrived)) refuse_as_missing();
  return found;
}

const people::Account& CourseRequest::student(std::string_view username) const {
  const people::Account* const found = course().account(username);
  if (found == nullptr || !found->is_student() || !account->may_see(*found)) refuse_as_missing();
  return *found;
}

tables::JudgedHandIn CourseRequest::visible_hand_in(std::size_t piece, const tables::Store& store) const {
  const tables::CourseTables tables(store);
  std::optional<std::int64_t> id = parse_number<std::int64_t>(path.at(piece));
  if (id && mounted != nullptr) id = tables.id_of_entry(mounted->id, *id);
  std::optional<tables::JudgedHandIn> found = id ? tables.hand_in(*id) : std::nullopt;
  if (!found || course().problem(found->activity, found->problem) == nullptr) refuse_as_missing();
  const auto may_see = [&](const std::string& username) {
    const people::Account* const owner = course().account(username);
    return owner != nullptr && account->may_see(*owner);
  };
  if (!is_teacher() &&
      std::ranges::none_of(tables::PeopleTables(store).usernames_of(found->owner.value()), may_see))
    refuse_as_missing();
  // A download may have been brought in before the activity opens.
  if (!is_staff() && course().activity(found->activity)->opens > arrived) open_activity(found->activity);
  return std::move(*found);
}

std::vector<const people::Account*> CourseRequest::chosen_students() const {
  if (!is_staff()) return {account};
  std::vector<const people::Account*> students = course().students_seen_by(*account);
  const std::string section = field("section");
  if (!section.empty())
    std::erase_if(students, [&](const people::Account* each) { return each->section() != section; });
  return students;
}

std::function<void()> CourseRequest::page_refresher() const {
  return [&shared = app, reader = account->username] {
    shared.services.server.post([&shared, reader] { shared.changes.touch(reader); });
  };
}

tables::Signature CourseRequest::signature(const std::string& note) const {
  // It is 2,000 characters in any script.
  constexpr std::size_t kLongestNote = 8000;
  refuse_unless(note.size() <= kLongestNote, Refusal::Kind::too_large, tr("The note is too long."));
  return {printable(trim(with_unix_newlines(note))), account->username, arrived};
}

std::string CourseRequest::name_of(const std::string& username) const {
  const people::Account* const found = course().account(username);
  return found == nullptr ? username : found->name;
}

Json CourseRequest::frame() const {
  Json view = RequestContext::frame();
  if (account == nullptr) return view;
  view.update({{"live", to_text(app.state_for(*account))},
               {"banners", is_admitted_ ? banners_view(*this) : Json()},
               {"is_archived", app.is_archived.load()}});
  return view;
}

}  // namespace judge::web
