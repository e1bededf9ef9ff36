#include "web/core/router.hpp"

#include "base/hash.hpp"
#include "web/core/session_pages.hpp"

namespace judge::web {
namespace {

bool matches(const Strings& pattern, const Strings& path) {
  const bool is_open = !pattern.empty() && pattern.back() == "**";
  if (is_open ? path.size() < pattern.size() : path.size() != pattern.size()) return false;
  return std::equal(pattern.begin(), pattern.end(), path.begin(),
                    [](const std::string& wanted, const std::string& piece) {
                      return wanted.front() == '*' || wanted == piece;
                    });
}

bool needs_signing_in(const RequestContext& context, Access access) {
  return context.account == nullptr && access != Access::anyone &&
         (access != Access::viewer || !context.is_public());
}

Response enter(RequestContext& context, Access access, const RequestContext::Step& handle) {
  if ((access == Access::teacher && !context.is_teacher()) ||
      (access == Access::staff && !context.is_staff()))
    return context.failure(403, tr("This is for the teacher."));
  if (std::optional<Response> elsewhere = context.detour()) return std::move(*elsewhere);
  context.admit(access);
  return handle();
}

void recognise(RequestContext& context) {
  const std::string cookie = context.request.cookie(context.session_cookie_name());
  const people::Account* const account = context.find_account(context.services.auth.owner_of(cookie));
  if (account == nullptr) return;
  context.account = account;
  context.session = cookie;
}

bool comes_from_elsewhere(const http::Request& request) {
  const std::string origin = request.header("origin");
  return !origin.empty() && !origin.ends_with("://" + request.header("host"));
}

Response admit_browser(RequestContext& context, Access access, const RequestContext::Step& handle) {
  recognise(context);
  const http::Request& request = context.request;
  if (needs_signing_in(context, access)) {
    if (request.method == "GET" && request.header("x-requested-with").empty()) return go_to_sign_in(context);
    return context.failure(401, tr("You are not signed in."));
  }
  const bool lacks_token =
      access != Access::anyone && !same_secret(context.field("token"), Auth::form_token(context.session));
  if (request.method != "GET" && (lacks_token || comes_from_elsewhere(request)))
    return context.failure(403, tr("This form is out of date. Reload the page."));
  return enter(context, access, handle);
}

// The API ignores cookies. A browser may remember a password for it, so a body from another origin must be
// JSON, which another site's form cannot send.
Response admit_program(RequestContext& context, Access access, const RequestContext::Step& handle) {
  const http::Request& request = context.request;
  if (!request.body.empty() && comes_from_elsewhere(request) &&
      !request.header("content-type").starts_with("application/json"))
    return context.failure(403, {"Send Content-Type: application/json."});
  const std::string authorization = request.header("authorization");
  const auto refuse = [&context] {
    return context.failure(401, {"A valid username and password are required."});
  };
  const auto proceed = [&context, access, handle] { return enter(context, access, handle); };
  if (authorization.empty()) return needs_signing_in(context, access) ? refuse() : proceed();
  const std::string pair =
      lowercase(authorization).starts_with("basic ") ? from_base64(authorization.substr(6)).value_or("") : "";
  const std::size_t colon = pair.find(':');
  return colon == std::string::npos
             ? refuse()
             : context.authenticate(pair.substr(0, colon), pair.substr(colon + 1), proceed, refuse);
}

}  // namespace

Response Router::dispatch(RequestContext& context) const {
  bool exists = false;
  for (const Target& target : targets_) {
    if (!matches(target.pattern, context.path)) continue;
    exists = exists || target.method != "OPTIONS";
    if (target.method != context.request.method) continue;
    const RequestContext::Step handle = [&] { return target.handle(context); };
    return context.is_api() ? admit_program(context, target.access, handle)
                            : admit_browser(context, target.access, handle);
  }
  if (!context.is_api()) recognise(context);
  if (!exists) refuse_as_missing();
  return context.failure(405, tr("That cannot be done here."));
}

}  // namespace judge::web
