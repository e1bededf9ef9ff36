// Signing in and out, and choosing a language.

#include <fmt/format.h>

#include "base/message.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

constexpr std::int64_t kSignInsAMinute = 30;
constexpr std::chrono::seconds kLinkLife = std::chrono::minutes(10);
constexpr std::chrono::seconds kLanguageLife = std::chrono::days(365);
constexpr std::size_t kLongestLink = 1000;

/// With no `life` it ends with the browser. A life of zero removes it.
Response with_cookie(const Visit& visit, Response response, const std::string& name, const std::string& value,
                     std::optional<std::chrono::seconds> life) {
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; HttpOnly; SameSite=Lax{}{}", name, value,
                                life ? fmt::format("; Max-Age={}", life->count()) : "",
                                visit.request.header("x-forwarded-proto") == "https" ? "; Secure" : ""));
  return response;
}

std::string link_cookie_name(const Visit& visit) {
  return visit.session_cookie_name() + "-link";
}

bool is_on_this_site(const std::string& link) {
  return link.starts_with('/') && !link.starts_with("//") &&
         std::ranges::all_of(link, [](char byte) { return byte > ' ' && byte != '\\'; });
}

Response login_page(Visit& visit) {
  return visit.member ? visit.go_to("/") : visit.page("login.html", tr("Sign in"));
}

Response welcome(const Visit& visit) {
  visit.throttle("sign in", kSignInsAMinute);
  const std::string link = percent_decoded(visit.request.cookie(link_cookie_name(visit)));
  if (!is_on_this_site(link))
    return with_new_session(visit, visit.go_to(visit.is_teacher() ? "/teacher" : "/"));
  return with_cookie(visit, with_new_session(visit, visit.go_to(link)), link_cookie_name(visit), "",
                     std::chrono::seconds(0));
}

Response sign_in(Visit& visit) {
  const auto refuse = [&visit] { return visit.failure(401, tr("The username or the password is wrong.")); };
  return visit.authenticate(
      visit.field("username"), std::string(trim(visit.field("password"))),
      [&visit] { return welcome(visit); }, refuse);
}

Response sign_out(Visit& visit) {
  visit.app.gate.close_session(visit.session);
  return with_cookie(visit, visit.go_to("/login"), visit.session_cookie_name(), "", std::chrono::seconds(0));
}

Response choose_language(Visit& visit) {
  const std::string back = visit.field("back");
  return with_cookie(visit, visit.go_to(is_on_this_site(back) ? back : "/"), "language",
                     visit.path[1] == "zh" ? "zh" : "en", kLanguageLife);
}

}  // namespace

Response go_to_sign_in(const Visit& visit) {
  const std::string& link = visit.request.target;
  // What an open page fetches by itself is not where the next person wants to go.
  const bool was_followed =
      !visit.path.empty() && visit.path[0] != "live" && visit.request.header("x-refresh").empty();
  if (!was_followed || link.size() > kLongestLink) return visit.go_to("/login");
  return with_cookie(visit, visit.go_to("/login"), link_cookie_name(visit), percent_encoded(link), kLinkLife);
}

Response with_new_session(const Visit& visit, Response response) {
  // It ends with the browser, as it should on a shared computer.
  return with_cookie(visit, std::move(response), visit.session_cookie_name(),
                     visit.app.gate.open_session(visit.member->username), std::nullopt);
}

Routes session_routes() {
  using enum Access;
  return {{"GET", "/language/*", anyone, choose_language},
          {"GET", "/login", anyone, login_page},
          {"POST", "/login", anyone, sign_in},
          {"POST", "/logout", member, sign_out}};
}

}  // namespace judge::web
