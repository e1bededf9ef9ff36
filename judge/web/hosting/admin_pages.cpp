// What a site's admins do: add, copy and archive courses, and find accounts.

#include "authoring/form.hpp"
#include "authoring/next_year.hpp"
#include "base/unicode.hpp"
#include "report/view.hpp"
#include "sheet/csv.hpp"
#include "web/core/worker_view.hpp"
#include "web/hosting/site_request.hpp"

namespace judge::web {
namespace {

constexpr const char* kSiteDesk = "/teacher";
constexpr std::size_t kAccountsShown = 300;

Response site_desk(SiteRequest& context) {
  Json rows = Json::array();
  for (const std::shared_ptr<HostedCourse>& each : context.site.courses()) {
    const CourseApp& app = each->served().app;
    const course::SharedCourse course = app.work.course();
    Strings teachers;
    for (const people::Account& account : course->people) {
      if (account.is_admin()) teachers.push_back(account.name);
    }
    rows.push_back({{"id", course->id},
                    {"course_name", report::view_of(course->name)},
                    {"teachers", join(teachers, ", ")},
                    {"students", std::ranges::count_if(course->people, &people::Account::is_student)},
                    {"is_member", contains(context.account->sections, course->id)},
                    {"is_put_away", app.is_archived.load()}});
  }
  Json faults = Json::array();
  for (const auto& [listed, what] : context.site.faults())
    faults.push_back({{"listed", listed}, {"what", context.services.host.for_pages({printable(what)}).en}});
  return context.page("site/desk.html", tr("Desk"),
                      {{"rows", rows}, {"faults", faults}, {"disk", disk_view(context)}}, "desk");
}

Response site_accounts_page(SiteRequest& context) {
  const std::string wanted = folded(trim(context.field("q")));
  Json rows = Json::array();
  std::size_t found = 0;
  for (const people::Account& account : context.course().people) {
    if (!has_text(folded(account.username + " " + account.name), wanted) || ++found > kAccountsShown)
      continue;
    rows.push_back({{"username", account.username}, {"name", account.name}, {"courses", account.section()}});
  }
  return context.page("site/accounts.html", tr("Accounts"),
                      {{"rows", rows},
                       {"wanted", context.field("q")},
                       {"more", found > kAccountsShown ? Json(found - kAccountsShown) : Json()}},
                      "accounts");
}

/// Does `work`, which returns where to go next, on the thread that changes the site's files.
Response change_site(SiteRequest& context, const Message& notice, std::function<std::string()> work) {
  return context.later(context.services.teacher_work,
                       [&context, notice, work = std::move(work)]() -> RequestContext::Step {
                         return [&context, notice, next = work()] { return context.go_to(next, notice); };
                       });
}

/// Where a new course with this id is to be. Throws Refusal if there can be none.
fs::path folder_for(const SiteRequest& context, const std::string& id) {
  refuse_unless(people::is_identifier(id), Refusal::Kind::invalid,
                tr("An id has up to 36 English letters, digits, _, - and dots."));
  fs::path folder = context.site.source().file.parent_path() / id;
  // What an earlier course of this id stored would come back.
  refuse_unless(!context.site.all_courses().contains(id) && !fs::exists(fs::symlink_status(folder)) &&
                    !fs::exists(context.services.host.data / "courses" / id),
                Refusal::Kind::conflict, tr("The site has, or had, a course or a folder named {}.", id));
  return folder;
}

FileSet new_course_files(const SiteRequest& context) {
  const auto typed = [&](const char* name) { return authoring::field_of(context.fields, name); };
  const std::string teacher = plain_width(typed("teacher"));
  refuse_unless(people::is_identifier(teacher), Refusal::Kind::invalid,
                tr("{} cannot be a username.", quotation(teacher)));
  authoring::YamlText file("format: 1\n", "course.yaml");
  file.set("id", yaml_scalar(typed("id")));
  authoring::write_message({}, context.fields, "name", file);
  if (!typed("timezone").empty()) parse_time_zone(typed("timezone"));
  authoring::write_scalar({}, context.fields, "timezone", file);
  file.set("accounts", "accounts.csv");
  file.set_list("activities", {});
  const people::Account* const known = context.course().account(teacher);
  return {{"course.yaml", file.text()},
          {"accounts.csv", std::string(kByteOrderMark) + csv_line({"username", "name", "role", "section"}) +
                               csv_line({teacher, known ? known->name : teacher, "teacher", ""})}};
}

Response new_course(SiteRequest& context) {
  return change_site(context, tr("The course has been added."), [&context] {
    const fs::path folder = folder_for(context, authoring::field_of(context.fields, "id"));
    const FileSet files = new_course_files(context);
    create_folder(folder, [&](const fs::path& made) {
      create_files(made, files);
      fs::create_directory(made / "problems");
    });
    context.site.add_course(folder.filename() / "course.yaml");
    const std::string teacher = plain_width(authoring::field_of(context.fields, "teacher"));
    return context.course().account(teacher) != nullptr ? kSiteDesk : "/teacher/slips?account=" + teacher;
  });
}

Response list_course_file(SiteRequest& context) {
  return change_site(context, tr("The course has been added."), [&context] {
    const fs::path top = context.site.source().file.parent_path();
    const fs::path file = (top / authoring::field_of(context.fields, "file")).lexically_normal();
    refuse_unless(is_within(file, top) && fs::is_regular_file(file), Refusal::Kind::invalid,
                  tr("The site's folder has no such file."));
    context.site.add_course(file.lexically_relative(top));
    return kSiteDesk;
  });
}

Response copy_for_next_year(SiteRequest& context) {
  return change_site(context, tr("The course has been added."), [&context] {
    const std::vector<std::shared_ptr<HostedCourse>> courses = context.site.courses();
    const auto from = std::ranges::find(courses, context.field("course"), &HostedCourse::id);
    if (from == courses.end()) refuse_as_missing();
    const CourseApp& app = (*from)->served().app;
    const std::chrono::days shift = authoring::parse_shift(context.field("weeks") + "w");
    std::string id = authoring::field_of(context.fields, "id");
    if (id.empty()) id = authoring::next_id(*app.work.course(), shift, context.services.now());
    const fs::path folder = folder_for(context, id);
    context.site.add_course(
        context.site.source().copy(app, folder, id, shift).lexically_relative(folder.parent_path()));
    return kSiteDesk;
  });
}

Response archive_course(SiteRequest& context) {
  return change_site(context, tr("Saved."), [&context] {
    context.site.set_archived(context.path[2], context.field("choice") != "restore");
    return kSiteDesk;
  });
}

}  // namespace

SiteRoutes admin_routes() {
  using enum Access;
  return {{"GET", "/teacher", teacher, site_desk},
          {"GET", "/teacher/accounts", teacher, site_accounts_page},
          {"POST", "/teacher/new-course", teacher, new_course},
          {"POST", "/teacher/course-file", teacher, list_course_file},
          {"POST", "/teacher/next-year", teacher, copy_for_next_year},
          {"POST", "/teacher/courses/*/archive", teacher, archive_course}};
}

}  // namespace judge::web
