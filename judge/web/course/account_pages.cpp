// The class list.

#include "authoring/class_list.hpp"
#include "web/core/password_pages.hpp"
#include "web/course/editing.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

Response accounts_page(CourseRequest& context, const tables::Store& /*store*/) {
  const std::string section = context.field("section");
  const PasswordPowers powers(context);
  Json rows = Json::array();
  for (const people::Account& account : context.course().people) {
    if (section.empty() || contains(account.sections, section))
      rows.emplace_back(student_view(account))
          .update({{"page", account.is_student() ? page_of(account) : ""},
                   {"may_reset", powers.covers(account.username)}});
  }
  return context.page("course/accounts.html", tr("Accounts"),
                      {{"rows", rows}, {"sections", sections_view(context)}}, "accounts");
}

Response upload_class_list(CourseRequest& context) {
  return change_and_propose(context, [&context] {
    authoring::SavedFiles saved;
    with_sole_upload(context, [&](const fs::path& file) {
      saved = authoring::replace_class_list(context.app.source.file, editable_folder(context), file,
                                            context.account->username);
    });
    return saved;
  });
}

}  // namespace

CourseRoutes course_account_routes() {
  using enum Access;
  return {{"GET", "/teacher/accounts", teacher, for_reader<accounts_page>},
          {"POST", "/teacher/accounts", teacher, upload_class_list}};
}

}  // namespace judge::web
