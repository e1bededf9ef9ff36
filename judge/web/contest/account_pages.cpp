// The teacher's pages for accounts.

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "report/view.hpp"
#include "sheet/sheet.hpp"
#include "web/contest/request.hpp"
#include "web/contest/views.hpp"
#include "web/core/session_pages.hpp"

namespace judge::web {
namespace {

using SharedEnrolment = std::shared_ptr<const contest::Enrolment>;

constexpr const char* kAccounts = "/teacher/accounts";

std::string file_name(const ContestRequest& context) {
  return sheet_file(context.app.setup.file.accounts).filename();
}

Response accounts_page(ContestRequest& context) {
  const contest::Contest& contest = context.contest();
  Json rows = Json::array();
  for (const contest::Member& member : contest.members()) {
    if (!member.listed && member.submissions.empty()) continue;
    const contest::Span extra = contest.timeline().extra_for(member.username);
    rows.push_back({{"username", member.username},
                    {"name", member.name},
                    {"admin", member.is_admin},
                    {"removed", !member.listed},
                    {"out", member.disqualified},
                    {"count", member.submissions.size()},
                    {"length", contest.timeline().length_for(member.username).count()},
                    {"extra", extra > contest::Span() ? clock_text(extra) : ""}});
  }
  return context.page("accounts.html", tr("Accounts"), {{"rows", rows}, {"file", file_name(context)}},
                      "accounts");
}

/// The address by which students can reach the server, which may not be the one that the teacher uses.
std::string public_address(const ContestRequest& context) {
  const std::string host = context.request.header("host");
  if (host.starts_with("localhost") || host.starts_with("127."))
    return http::urls_of(context.app.services.server.address()).front();
  return (context.request.header("x-forwarded-proto") == "https" ? "https://" : "http://") + host + "/";
}

Response slips_page(ContestRequest& context) {
  const contest::ContestFile& file = context.app.setup.file;
  std::map<std::string, std::string> passwords = context.app.passwords.generated();
  for (const auto& [account, password] : people::read_accounts(file.accounts, file.rules.encoding)) {
    if (const contest::Member* const member = context.contest().member(account.username))
      passwords.emplace(member->username, password);
  }
  const std::string only = context.field("account");
  Json slips = Json::array();
  for (const contest::Member& member : context.contest().members()) {
    if (!member.listed || (only.empty() ? member.is_admin : member.username != only)) continue;
    slips.push_back(
        {{"username", member.username}, {"name", member.name}, {"password", passwords[member.username]}});
  }
  return context.page("slips.html", tr("Sign-in slips"),
                      {{"slips", slips}, {"address", public_address(context)}}, "accounts");
}

Message summary_of(const contest::AccountChanges& changes, const contest::Enrolment& enrolment) {
  const std::size_t changed = changes.renamed.size() + changes.new_role.size();
  Message summary = tr("Added: {}. Removed: {}. New passwords: {}. New names or roles: {}.",
                       changes.added.size(), changes.removed.size(), changes.new_password.size(), changed);
  for (const Message& notice : enrolment.notices)
    summary = {summary.en + "\n" + notice.en, summary.zh + "\n" + notice.in_chinese()};
  return summary;
}

Response take_in(ContestRequest& context, const SharedEnrolment& enrolment) {
  App& app = context.app;
  return context.later(app.teacher_work, [&context, &app, enrolment]() -> RequestContext::Step {
    app.passwords.apply(store::Store(app.setup.database), enrolment->passwords);
    return [&context, &app, enrolment] {
      const Message summary = summary_of(changes_to(app.contest(), *enrolment), *enrolment);
      app.enrol(*enrolment);
      return context.go_to(kAccounts, summary);
    };
  });
}

Response reload(ContestRequest& context) {
  App& app = context.app;
  return context.later(app.teacher_work, [&context, &app]() -> RequestContext::Step {
    const SharedEnrolment enrolment = std::make_shared<const contest::Enrolment>(
        contest::read_enrolment(app.setup.file, app.passwords, store::Store(app.setup.database)));
    return [&context, &app, enrolment] {
      if (!changes_to(app.contest(), *enrolment).needs_confirming()) return take_in(context, enrolment);
      app.proposed_accounts = enrolment;
      return context.go_to("/teacher/accounts/changes");
    };
  });
}

Response changes_page(ContestRequest& context) {
  const SharedEnrolment enrolment = context.app.proposed_accounts;
  if (!enrolment) return context.go_to(kAccounts);
  const contest::AccountChanges changes = changes_to(context.contest(), *enrolment);
  Json lists = Json::array();
  const auto list = [&](const Message& heading, const std::vector<people::Account>& accounts) {
    Json rows = Json::array();
    for (const people::Account& account : accounts)
      rows.push_back({{"username", account.username}, {"name", account.name}, {"admin", account.is_admin}});
    if (!rows.empty())
      lists.push_back({{"heading", report::view_of(heading)}, {"count", rows.size()}, {"rows", rows}});
  };
  list(tr("Could no longer sign in"), changes.removed);
  list(tr("Would be signed out, with a new password"), changes.new_password);
  list(tr("Would have another role"), changes.new_role);
  list(tr("Would be added"), changes.added);
  list(tr("Would have another name"), changes.renamed);
  Json warnings = Json::array();
  if (changes.lost_zeros)
    warnings.push_back(report::view_of(contest::lost_zeros_warning(*changes.lost_zeros)));
  for (const Message& notice : enrolment->notices) warnings.push_back(report::view_of(notice));
  return context.page("account_changes.html", tr("Accounts"),
                      {{"lists", lists},
                       {"warnings", warnings},
                       {"file", file_name(context)},
                       {"digest", sha256(enrolment->file)}},
                      "accounts");
}

Response settle_changes(ContestRequest& context) {
  const SharedEnrolment enrolment = context.app.proposed_accounts;
  if (!enrolment || context.field("digest") != sha256(enrolment->file))
    throw Refusal(Refusal::Kind::conflict, tr("These changes are no longer open. Read the file again."));
  context.app.proposed_accounts.reset();
  return context.field("choice") == "apply" ? take_in(context, enrolment) : context.go_to(kAccounts);
}

Response reset_password(ContestRequest& context) {
  App& app = context.app;
  return context.later(
      app.teacher_work,
      [&context, &app, username = context.named_member(2).username]() -> RequestContext::Step {
        app.passwords.reset(store::Store(app.setup.database), username);
        return [&context, &app, username] {
          app.services.auth.reload();
          const Response to_slip = context.go_to("/teacher/slips?account=" + username);
          // A new password ends the account's sessions, and the teacher has yet to read theirs.
          return username == context.member()->username ? with_new_session(context, to_slip) : to_slip;
        };
      });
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
          {"GET", "/teacher/slips", teacher, slips_page},
          {"POST", "/teacher/accounts", teacher, reload},
          {"GET", "/teacher/accounts/changes", teacher, changes_page},
          {"POST", "/teacher/accounts/changes", teacher, settle_changes},
          {"POST", "/teacher/accounts/*/password", teacher, reset_password},
          {"POST", "/teacher/accounts/*/time", teacher, add_time},
          {"POST", "/teacher/accounts/*/disqualify", teacher, disqualify}};
}

}  // namespace judge::web
