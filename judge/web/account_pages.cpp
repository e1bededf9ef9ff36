// The teacher's pages for accounts.

#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

constexpr const char* kAccounts = "/teacher/accounts";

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
                    {"extra", extra > contest::Span() ? clock_text(extra) : ""}});
  }
  return visit.page("accounts.html", {"Accounts", "账号"},
                    {{"rows", rows}, {"file", visit.app.setup.file.accounts.filename().string()}},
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
  const std::map<std::string, std::string> generated = visit.app.passwords.generated();
  const std::string only = visit.field("account");
  Json slips = Json::array();
  for (const auto& [account, password] : contest::read_accounts(file.accounts, file.encoding)) {
    const contest::Member* const member = visit.contest().member(account.username);
    if (member == nullptr || (only.empty() ? account.is_admin : member->username != only)) continue;
    slips.push_back(
        {{"username", account.username},
         {"name", account.name},
         {"password", generated.contains(member->username) ? generated.at(member->username) : password}});
  }
  return visit.page("slips.html", {"Sign-in slips", "登录条"},
                    {{"slips", slips}, {"address", public_address(visit)}}, "accounts");
}

Response reload(Visit& visit) {
  App& app = visit.app;
  return visit.later(app.chores, [&visit, &app]() -> Visit::Step {
    return [&visit, &app, accounts = app.read_accounts(store::Store(app.setup.database))] {
      app.gate.reload();
      app.host.enrol(accounts);
      return visit.go_to(kAccounts, {"The accounts are up to date.", "账号已更新。"});
    };
  });
}

Response reset_password(Visit& visit) {
  App& app = visit.app;
  return visit.later(app.chores, [&visit, &app, username = visit.named_member(2).username]() -> Visit::Step {
    app.passwords.reset(store::Store(app.setup.database), username);
    return [&visit, &app, username] {
      app.gate.reload();
      return visit.go_to("/teacher/slips?account=" + username);
    };
  });
}

Response add_time(Visit& visit) {
  visit.app.host.extend(minutes_in(visit), &visit.named_member(2));
  return visit.go_to(kAccounts, {"The time has been changed.", "时间已调整。"});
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
          {"POST", "/teacher/accounts/*/password", teacher, reset_password},
          {"POST", "/teacher/accounts/*/time", teacher, add_time},
          {"POST", "/teacher/accounts/*/disqualify", teacher, disqualify}};
}

}  // namespace judge::web
