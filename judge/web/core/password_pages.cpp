#include "web/core/password_pages.hpp"

#include "sheet/sheet.hpp"
#include "tables/site_tables.hpp"
#include "web/core/session_pages.hpp"

namespace judge::web {
namespace {

constexpr std::size_t kShortestPassword = 8;
constexpr std::size_t kLongestPassword = 200;
constexpr std::int64_t kPasswordChangesAMinute = 10;

/// By username in lower case. A file that has changed may have passwords that are not in use yet.
std::map<std::string, std::string> listed_passwords(const course::Course& course) {
  std::map<std::string, std::string> passwords;
  if (course.accounts_file.digest.empty() ||
      contains(course.changed_files(), sheet_file(course.accounts_file.path)))
    return passwords;
  for (const auto& [account, password] : people::read_accounts(course.accounts_file.path, course.encoding))
    passwords[lowercase(account.username)] = password;
  return passwords;
}

/// A slip for each account that is not a teacher's, or only for the query's "account" or "section". A
/// password that its owner has changed is not shown.
Json slips_view(const RequestContext& context) {
  std::map<std::string, std::string> generated = context.services.passwords.generated();
  std::map<std::string, tables::Credentials> credentials = context.services.passwords.credentials();
  std::map<std::string, std::string> in_file = listed_passwords(context.course());
  const PasswordPowers powers(context);
  const std::string only = context.field("account");
  const std::string section = context.field("section");
  Json slips = Json::array();
  for (const people::Account& account : context.course().people) {
    if (only.empty() ? account.is_admin() : account.username != only) continue;
    if (!section.empty() && !contains(account.sections, section)) continue;
    const std::string key = lowercase(account.username);
    std::string password = powers.covers(key) ? generated[key] : "";
    if (credentials[key].hash == credentials[key].listed_hash)
      password = powers.was_first_listed_here(key) && !credentials[key].hash.empty() ? in_file[key] : "";
    slips.push_back({{"username", account.username},
                     {"name", account.name},
                     {"password", password},
                     {"is_shared", !powers.covers(key)}});
  }
  return slips;
}

Response slips_page(RequestContext& context) {
  return context.later(context.services.hashing, [&context]() -> RequestContext::Step {
    return [&context, slips = slips_view(context)] {
      return context.page("slips.html", tr("Sign-in slips"),
                          {{"slips", slips}, {"address", context.public_url() + "/"}}, "accounts");
    };
  });
}

/// For when a new password has ended the reader's own session.
Response with_renewed_session(const RequestContext& context, Response response) {
  if (!context.is_launched()) return with_new_session(context, std::move(response));
  return with_launched_session(context, std::move(response), context.sign_in,
                               context.may_be_framed ? CookieReach::other_sites : CookieReach::own_site);
}

/// Gives the account a new generated password, and leads to its slip.
Response reset_password(RequestContext& context) {
  const std::string& username = or_missing(context.course().account(context.path[2])).username;
  Services& services = context.services;
  return context.later(services.hashing, [&context, &services, username]() -> RequestContext::Step {
    refuse_unless(PasswordPowers(context).covers(username), Refusal::Kind::forbidden,
                  tr("{} uses this password outside your courses too. Ask an admin of the site.", username));
    services.passwords.reset(username);
    return [&context, &services, username] {
      services.auth.reload();
      const Response to_slip = context.go_to("/teacher/slips?account=" + username);
      // A new password ends the account's sessions, and the teacher has yet to read theirs.
      return username == context.account->username ? with_renewed_session(context, to_slip) : to_slip;
    };
  });
}

Response password_page(RequestContext& context) {
  return context.page("course/password.html", tr("Change your password"),
                      {{"changed", !context.field("changed").empty()}}, "password");
}

Response set_password(RequestContext& context, const std::string& password) {
  Services& services = context.services;
  return context.later(services.hashing, [&context, &services, password]() -> RequestContext::Step {
    services.passwords.change(context.account->username, password);
    return [&context, &services] {
      services.auth.reload();
      // The change has ended all of the account's sessions, this one too.
      return with_renewed_session(context, context.go_to("/password?changed=1"));
    };
  });
}

Response change_password(RequestContext& context) {
  context.throttle("password", kPasswordChangesAMinute);
  const std::string password(trim(context.field("new")));
  refuse_unless(password.size() >= kShortestPassword && password.size() <= kLongestPassword,
                Refusal::Kind::invalid,
                tr("Use from {} to {} characters.", kShortestPassword, kLongestPassword));
  refuse_unless(password == trim(context.field("again")), Refusal::Kind::invalid,
                tr("The two new passwords differ."));
  return context.authenticate(
      context.account->username, std::string(trim(context.field("old"))),
      [&context, password] { return set_password(context, password); },
      [&context] { return context.failure(403, tr("Your present password is wrong.")); });
}

}  // namespace

PasswordPowers::PasswordPowers(const RequestContext& context) : context_(context) {
  if (!context.services.is_in_site()) return;
  listings_ = tables::SiteTables(tables::Store(context.services.site.host.database)).listings();
  // Someone who came from a platform has shown who they are to this course alone.
  if (!context.is_launched()) others_ = context.services.site.neighbours->all_courses();
}

bool PasswordPowers::covers(const std::string& username) const {
  if (!context_.services.is_in_site()) return true;
  const Neighbours& site = *context_.services.site.neighbours;
  const std::string& reader = context_.account->username;
  if (site.is_admin(reader) && !context_.is_launched()) return true;
  const auto teaches = [&](const std::string& id) {
    const people::Account* const there = others_.contains(id) ? others_.at(id)->account(reader) : nullptr;
    return id == context_.course().id || (there != nullptr && there->is_admin());
  };
  const auto courses = listings_.find(lowercase(username));
  return !site.is_admin(username) && courses != listings_.end() &&
         std::ranges::all_of(courses->second, teaches);
}

bool PasswordPowers::was_first_listed_here(const std::string& username) const {
  const auto courses = listings_.find(lowercase(username));
  return !context_.services.is_in_site() ||
         (courses != listings_.end() && courses->second.front() == context_.course().id);
}

std::vector<Route<RequestContext>> slip_routes() {
  using enum Access;
  return {{"GET", "/teacher/slips", teacher, slips_page},
          {"POST", "/teacher/accounts/*/password", teacher, reset_password}};
}

std::vector<Route<RequestContext>> password_routes() {
  using enum Access;
  return {{"GET", "/password", member, password_page}, {"POST", "/password", member, change_password}};
}

}  // namespace judge::web
