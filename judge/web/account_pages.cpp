// The teacher's pages for accounts.

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "report/class_report.hpp"
#include "sheet/sheet.hpp"
#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using Enrolment = std::shared_ptr<const contest::Enrolment>;

constexpr const char* kAccounts = "/teacher/accounts";

std::string file_name(const Visit& visit) {
  return sheet_file(visit.app.setup.file.accounts).filename();
}

Response accounts_page(Visit& visit) {
  const contest::Contest& contest = visit.contest();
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
  return visit.page("accounts.html", tr("Accounts"), {{"rows", rows}, {"file", file_name(visit)}},
                    "accounts");
}

/// The address by which students can reach the server, which may not be the one that the teacher uses.
std::string public_address(const Visit& visit) {
  const std::string host = visit.request.header("host");
  if (host.starts_with("localhost") || host.starts_with("127."))
    return http::urls_of(visit.app.server.address()).front();
  return (visit.request.header("x-forwarded-proto") == "https" ? "https://" : "http://") + host + "/";
}

Response slips_page(Visit& visit) {
  const contest::ContestFile& file = visit.app.setup.file;
  std::map<std::string, std::string> passwords = visit.app.passwords.generated();
  for (const auto& [account, password] : contest::read_accounts(file.accounts, file.rules.encoding)) {
    if (const contest::Member* const member = visit.contest().member(account.username))
      passwords.emplace(member->username, password);
  }
  const std::string only = visit.field("account");
  Json slips = Json::array();
  for (const contest::Member& member : visit.contest().members()) {
    if (!member.listed || (only.empty() ? member.is_admin : member.username != only)) continue;
    slips.push_back(
        {{"username", member.username}, {"name", member.name}, {"password", passwords[member.username]}});
  }
  return visit.page("slips.html", tr("Sign-in slips"), {{"slips", slips}, {"address", public_address(visit)}},
                    "accounts");
}

Message summary_of(const contest::AccountChanges& changes, const contest::Enrolment& enrolment) {
  const std::size_t changed = changes.renamed.size() + changes.new_role.size();
  Message summary = tr("Added: {}. Removed: {}. New passwords: {}. New names or roles: {}.",
                       changes.added.size(), changes.removed.size(), changes.new_password.size(), changed);
  for (const Message& notice : enrolment.notices)
    summary = {summary.en + "\n" + notice.en, summary.zh + "\n" + notice.in_chinese()};
  return summary;
}

Response take_in(Visit& visit, const Enrolment& enrolment) {
  App& app = visit.app;
  return visit.later(app.chores, [&visit, &app, enrolment]() -> Visit::Step {
    app.passwords.apply(store::Store(app.setup.database), enrolment->passwords);
    return [&visit, &app, enrolment] {
      const Message summary = summary_of(changes_to(app.contest(), *enrolment), *enrolment);
      app.enrol(*enrolment);
      return visit.go_to(kAccounts, summary);
    };
  });
}

Response reload(Visit& visit) {
  App& app = visit.app;
  return visit.later(app.chores, [&visit, &app]() -> Visit::Step {
    const Enrolment enrolment = std::make_shared<const contest::Enrolment>(
        contest::read_enrolment(app.setup.file, app.passwords, store::Store(app.setup.database)));
    return [&visit, &app, enrolment] {
      if (!changes_to(app.contest(), *enrolment).needs_confirming()) return take_in(visit, enrolment);
      app.proposed_accounts = enrolment;
      return visit.go_to("/teacher/accounts/changes");
    };
  });
}

Response changes_page(Visit& visit) {
  const Enrolment enrolment = visit.app.proposed_accounts;
  if (!enrolment) return visit.go_to(kAccounts);
  const contest::AccountChanges changes = changes_to(visit.contest(), *enrolment);
  Json lists = Json::array();
  const auto list = [&](const Message& heading, const std::vector<contest::Account>& accounts) {
    Json rows = Json::array();
    for (const contest::Account& account : accounts)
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
  return visit.page("account_changes.html", tr("Accounts"),
                    {{"lists", lists},
                     {"warnings", warnings},
                     {"file", file_name(visit)},
                     {"digest", sha256(enrolment->file)}},
                    "accounts");
}

Response settle_changes(Visit& visit) {
  const Enrolment enrolment = visit.app.proposed_accounts;
  if (!enrolment || visit.field("digest") != sha256(enrolment->file))
    throw Refusal(Refusal::Kind::conflict, tr("These changes are no longer open. Read the file again."));
  visit.app.proposed_accounts.reset();
  return visit.field("choice") == "apply" ? take_in(visit, enrolment) : visit.go_to(kAccounts);
}

Response reset_password(Visit& visit) {
  App& app = visit.app;
  return visit.later(app.chores, [&visit, &app, username = visit.named_member(2).username]() -> Visit::Step {
    app.passwords.reset(store::Store(app.setup.database), username);
    return [&visit, &app, username] {
      app.gate.reload();
      const Response to_slip = visit.go_to("/teacher/slips?account=" + username);
      // A new password ends the account's sessions, and the teacher has yet to read theirs.
      return username == visit.member->username ? with_new_session(visit, to_slip) : to_slip;
    };
  });
}

Response add_time(Visit& visit) {
  return visit.go_to(kAccounts, add_minutes(visit, &visit.named_member(2)));
}

Response disqualify(Visit& visit) {
  visit.app.host.disqualify(visit.named_member(2), visit.field("undo").empty());
  return visit.go_to(kAccounts);
}

}  // namespace

Routes account_routes() {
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
