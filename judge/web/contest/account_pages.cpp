// The teacher's pages for accounts.

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "sheet/sheet.hpp"
#include "web/contest/request.hpp"
#include "web/contest/views.hpp"
#include "web/core/account_views.hpp"

namespace judge::web {
namespace {

using SharedEnrolment = std::shared_ptr<const people::Enrolment>;

constexpr const char* kAccounts = "/teacher/accounts";

std::string file_name(const ContestRequest& context) {
  return sheet_file(context.app.accounts_file.path).filename();
}

Response accounts_page(ContestRequest& context) {
  const contest::Contest& contest = context.contest();
  Json rows = Json::array();
  for (const contest::Member& member : contest.members()) {
    if (!member.listed && member.submissions.empty()) continue;
    const contest::Span extra = contest.timeline().extra_for(member.username);
    rows.push_back({{"username", member.username},
                    {"name", member.name},
                    {"admin", member.is_admin()},
                    {"removed", !member.listed},
                    {"out", member.disqualified},
                    {"count", member.submissions.size()},
                    {"length", contest.timeline().length_for(member.username).count()},
                    {"extra", extra > contest::Span() ? clock_text(extra) : ""}});
  }
  return context.page("accounts.html", tr("Accounts"), {{"rows", rows}, {"file", file_name(context)}},
                      "accounts");
}

Response slips(ContestRequest& context) {
  const AccountsFile& file = context.app.accounts_file;
  return slips_page(context, context.contest().listed_accounts(), context.app.store,
                    people::read_accounts(file.path, file.encoding), public_address(context));
}

Message summary_of(const people::AccountChanges& changes, const people::Enrolment& enrolment) {
  const std::size_t changed = changes.renamed.size() + changes.new_role.size();
  Message summary = tr("Added: {}. Removed: {}. New passwords: {}. New names or roles: {}.",
                       changes.added.size(), changes.removed.size(), changes.new_password.size(), changed);
  for (const Message& notice : enrolment.notices)
    summary = {summary.en + "\n" + notice.en, summary.zh + "\n" + notice.in_chinese()};
  return summary;
}

Response take_in(ContestRequest& context, const SharedEnrolment& enrolment) {
  ContestApp& app = context.app;
  return context.later(app.services.teacher_work, [&context, &app, enrolment]() -> RequestContext::Step {
    app.services.passwords.apply(app.connect(), enrolment->passwords);
    return [&context, &app, enrolment] {
      const Message summary = summary_of(changes_to(app.contest().listed_accounts(), *enrolment), *enrolment);
      app.enrol(*enrolment);
      return context.go_to(kAccounts, summary);
    };
  });
}

Response reload(ContestRequest& context) {
  ContestApp& app = context.app;
  return context.later(app.services.teacher_work, [&context, &app]() -> RequestContext::Step {
    const SharedEnrolment enrolment =
        std::make_shared<const people::Enrolment>(app.read_enrolment(app.connect()));
    return [&context, &app, enrolment] {
      if (!changes_to(app.contest().listed_accounts(), *enrolment).needs_confirming())
        return take_in(context, enrolment);
      app.proposed_accounts = enrolment;
      return context.go_to("/teacher/accounts/changes");
    };
  });
}

Response changes_page(ContestRequest& context) {
  const SharedEnrolment enrolment = context.app.proposed_accounts;
  if (!enrolment) return context.go_to(kAccounts);
  const people::AccountChanges changes = changes_to(context.contest().listed_accounts(), *enrolment);
  Json view = account_changes_view(changes, enrolment->notices);
  view.update({{"file", file_name(context)}, {"digest", sha256(enrolment->file)}});
  return context.page("account_changes.html", tr("Accounts"), view, "accounts");
}

Response settle_changes(ContestRequest& context) {
  const SharedEnrolment enrolment = context.app.proposed_accounts;
  if (!enrolment || context.field("digest") != sha256(enrolment->file))
    throw Refusal(Refusal::Kind::conflict, tr("These changes are no longer open. Read the file again."));
  context.app.proposed_accounts.reset();
  return context.field("choice") == "apply" ? take_in(context, enrolment) : context.go_to(kAccounts);
}

Response reset(ContestRequest& context) {
  return reset_password(context, context.named_member(2).username);
}

Response add_time(ContestRequest& context) {
  return context.go_to(kAccounts, add_minutes(context, &context.named_member(2)));
}

Response disqualify(ContestRequest& context) {
  context.app.controls.disqualify(context.named_member(2), context.field("undo").empty());
  return context.go_to(kAccounts);
}

}  // namespace

ContestRoutes account_routes() {
  using enum Access;
  return {{"GET", "/teacher/accounts", teacher, accounts_page},
          {"POST", "/teacher/accounts/*/time", teacher, add_time},
          {"POST", "/teacher/accounts/*/disqualify", teacher, disqualify}};
}

ContestRoutes enrolment_routes() {
  using enum Access;
  return {{"GET", "/teacher/slips", teacher, slips},
          {"POST", "/teacher/accounts", teacher, reload},
          {"GET", "/teacher/accounts/changes", teacher, changes_page},
          {"POST", "/teacher/accounts/changes", teacher, settle_changes},
          {"POST", "/teacher/accounts/*/password", teacher, reset}};
}

}  // namespace judge::web
