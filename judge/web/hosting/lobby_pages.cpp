// The reader's courses.

#include "report/view.hpp"
#include "web/hosting/site_request.hpp"

namespace judge::web {
namespace {

struct Membership {
  course::SharedCourse course;
  people::Role role;
  bool is_archived;
};

std::vector<Membership> memberships_of(const SiteRequest& context) {
  std::vector<Membership> found;
  for (const std::shared_ptr<HostedCourse>& each : context.site.courses()) {
    const CourseApp& app = each->served().app;
    const course::SharedCourse course = app.work.course();
    if (const people::Account* const account = course->account(context.account->username))
      found.push_back({course, account->role, app.is_archived});
  }
  return found;
}

Response courses_page(SiteRequest& context) {
  Json current = Json::array();
  Json archived = Json::array();
  for (const auto& [course, role, is_archived] : memberships_of(context))
    (is_archived ? archived : current)
        .push_back({{"id", course->id},
                    {"course_name", report::view_of(course->name)},
                    {"admin", role == people::Role::teacher},
                    {"assistant", role == people::Role::assistant}});
  return context.page("site/courses.html", tr("Your courses"), {{"current", current}, {"archived", archived}},
                      "home");
}

Response list_courses(SiteRequest& context) {
  constexpr std::array kRoleNames{"student", "assistant", "teacher"};
  Json list = Json::array();
  for (const auto& [course, role, is_archived] : memberships_of(context)) {
    list.push_back({{"id", course->id},
                    {"name", course->name.en},
                    {"role", kRoleNames.at(static_cast<std::size_t>(role))}});
    if (is_archived) list.back()["archived"] = true;
  }
  return json_response(to_text(list));
}

/// For what is beneath a course that the site lacks. It is answered as one that the reader is not in.
Response missing_course(SiteRequest& context) {
  const bool is_member = contains(context.account->sections, context.path[context.is_api() ? 2 : 1]);
  return is_member ? context.failure(503, tr("This course could not be opened. Tell an admin of the site."))
                   : context.failure(404, tr("You are not in this course."));
}

}  // namespace

SiteRoutes lobby_routes() {
  using enum Access;
  return {{"GET", "/", member, courses_page},
          {"GET", "/api/courses", member, list_courses},
          {"GET", "/courses/**", member, missing_course},
          {"GET", "/api/courses/**", member, missing_course}};
}

}  // namespace judge::web
