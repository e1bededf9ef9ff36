#include <fmt/format.h>

#include "tables/site_tables.hpp"
#include "web/core/session_pages.hpp"

namespace judge::web {
namespace {

constexpr std::int64_t kSignInsAMinute = 30;
constexpr std::chrono::seconds kLinkLife = std::chrono::minutes(10);
constexpr std::chrono::seconds kLanguageLife = std::chrono::days(365);
constexpr std::size_t kLongestLink = 1000;

std::string launch_cookie_name(const RequestContext& context, const std::string& course, CookieReach reach) {
  return context.session_cookie_name() + (reach == CookieReach::own_site ? "-tab-" : "-frame-") + course;
}

/// Ends each of the browser's sessions that `stays` does not keep.
void close_sessions(const RequestContext& context, const std::function<bool(const tables::SignIn&)>& stays) {
  for (const std::string& pair : split(context.request.header("cookie"), "; ")) {
    const std::string cookie = pair.substr(pair.find('=') + 1);
    const tables::SignIn* const session = context.services.auth.session_of(cookie);
    if (session != nullptr && !stays(*session)) context.services.auth.close_session(cookie);
  }
}

std::string link_cookie_name(const RequestContext& context) {
  return context.session_cookie_name() + "-link";
}

bool is_on_this_site(const std::string& link) {
  return link.starts_with('/') && !link.starts_with("//") &&
         std::ranges::all_of(link, [](char byte) { return byte > ' ' && byte != '\\'; });
}

Response login_page(RequestContext& context) {
  if (context.account != nullptr) return context.go_to("/");
  if (context.request.header("sec-fetch-dest") == "iframe") {
    context.may_be_framed = true;
    return context.page("lti/signed_out.html", tr("Sign in"));
  }
  if (context.services.is_in_site()) return context.leave_for("/login");
  // A frame's session does not reach a link that is opened in a new tab.
  const bool has_platforms = !tables::SiteTables(context.services.site.store).platforms().empty();
  return context.page("login.html", tr("Sign in"), {{"has_platforms", has_platforms}});
}

Response welcome(const RequestContext& context) {
  context.throttle("sign in", kSignInsAMinute);
  const std::string link = percent_decoded(context.request.cookie(link_cookie_name(context)));
  const char* const first_page = context.is_teacher() && context.course().is_lone_contest ? "/teacher" : "/";
  if (!is_on_this_site(link)) return with_new_session(context, context.go_to(first_page));
  return with_cookie(context, with_new_session(context, context.leave_for(link)), link_cookie_name(context),
                     "", std::chrono::seconds(0));
}

Response sign_in(RequestContext& context) {
  const auto refuse = [&context] {
    return context.failure(401, tr("The username or the password is wrong."));
  };
  return context.authenticate(
      context.field("username"), std::string(trim(context.field("password"))),
      [&context] { return welcome(context); }, refuse);
}

Response sign_out(RequestContext& context) {
  close_sessions(context, [](const tables::SignIn&) { return false; });
  return with_cookie(context, context.leave_for("/login"), context.session_cookie_name(), "",
                     std::chrono::seconds(0));
}

Response asset(RequestContext& context) {
  const auto found =
      context.services.site.assets.find(join({context.path.begin() + 1, context.path.end()}, "/"));
  if (found == context.services.site.assets.end()) refuse_as_missing();
  return found->second.for_request(context.request);
}

Response choose_language(RequestContext& context) {
  const std::string back = context.field("back");
  return with_cookie(context, context.leave_for(is_on_this_site(back) ? back : "/"), "language",
                     context.path[1] == "zh" ? "zh" : "en", kLanguageLife,
                     context.request.header("sec-fetch-dest") == "iframe" ? CookieReach::other_sites
                                                                          : CookieReach::own_site);
}

}  // namespace

Response go_to_sign_in(const RequestContext& context) {
  const std::string link = context.services.root + context.request.target;
  // Remember only pages that a person asked for, and not the parts that an open page fetches by itself.
  const bool was_followed =
      link != "/" && context.path != Strings{"live"} && context.request.header("x-refresh").empty();
  if (!was_followed || link.size() > kLongestLink) return context.leave_for("/login");
  return with_cookie(context, context.leave_for("/login"), link_cookie_name(context), percent_encoded(link),
                     kLinkLife);
}

void recognise(RequestContext& context) {
  const std::string& course = context.course().id;
  const std::string in_frame = launch_cookie_name(context, course, CookieReach::other_sites);
  // The last that holds is taken, so that a launch moves nobody's seat in an exam.
  for (const std::string& name : {in_frame, launch_cookie_name(context, course, CookieReach::own_site),
                                  context.session_cookie_name()}) {
    const std::string cookie = context.request.cookie(name);
    const tables::SignIn* const session = context.services.auth.session_of(cookie);
    if (session == nullptr || (!session->course.empty() && session->course != course)) continue;
    const people::Account* const account = context.course().account(session->username);
    context.is_outsider = account == nullptr && context.services.is_in_site();
    if (account == nullptr) continue;
    context.account = account;
    context.session = cookie;
    context.sign_in = *session;
    // Another site's frame does not get this cookie.
    context.may_be_framed = context.may_be_framed || name == in_frame;
  }
}

Response with_cookie(const RequestContext& context, Response response, const std::string& name,
                     const std::string& value, std::optional<std::chrono::seconds> life, CookieReach reach) {
  std::string cookie = fmt::format("{}={}; Path=/; HttpOnly", name, value);
  if (reach == CookieReach::own_site) cookie += "; SameSite=Lax";
  if (life) cookie += fmt::format("; Max-Age={}", life->count());
  if (context.request.is_secure() || context.services.site.url.starts_with("https:"))
    cookie += reach == CookieReach::own_site ? "; Secure" : "; Secure; SameSite=None; Partitioned";
  response.headers.emplace_back("Set-Cookie", cookie);
  return response;
}

Response with_launched_session(const RequestContext& context, Response response,
                               const tables::SignIn& session, CookieReach reach) {
  close_sessions(context, [&](const tables::SignIn& other) {
    return lowercase(other.username) == lowercase(session.username);
  });
  const std::string name = launch_cookie_name(context, session.course, reach);
  // Their open pages carry the token of the session that they have.
  if (context.services.auth.session_of(context.request.cookie(name)) != nullptr) return response;
  return with_cookie(context, std::move(response), name, context.services.auth.open_session(session),
                     std::nullopt, reach);
}

Response with_new_session(const RequestContext& context, Response response) {
  close_sessions(context, [](const tables::SignIn&) { return false; });
  // It ends with the browser, as it should on a shared computer.
  return with_cookie(context, std::move(response), context.session_cookie_name(),
                     context.services.auth.open_session({context.account->username, {}}), std::nullopt);
}

std::vector<Route<RequestContext>> core_routes() {
  using enum Access;
  return {{"GET", "/language/*", anyone, choose_language},
          {"GET", "/login", anyone, login_page},
          {"POST", "/login", anyone, sign_in},
          {"POST", "/logout", member, sign_out},
          {"GET", "/static/**", anyone, asset}};
}

}  // namespace judge::web
