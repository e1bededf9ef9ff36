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
  return context.account == nullptr && access > Access::anyone &&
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

bool comes_from_elsewhere(const http::Request& request) {
  const std::string origin = request.header("origin");
  return !origin.empty() && !origin.ends_with("://" + request.header("host"));
}

Response admit_browser(RequestContext& context, Access access, const RequestContext::Step& handle) {
  recognise(context);
  const http::Request& request = context.request;
  if (needs_signing_in(context, access)) {
    if (context.is_outsider) return context.failure(404, tr("You are not in this course."));
    if (request.method == "GET" && request.header("x-requested-with").empty()) return go_to_sign_in(context);
    return context.failure(401, tr("You are not signed in."));
  }
  const bool lacks_token =
      access > Access::anyone && !same_secret(context.field("token"), Auth::form_token(context.session));
  if (request.method != "GET" && access != Access::platform && (lacks_token || comes_from_elsewhere(request)))
    return context.failure(403, tr("This form is out of date. Reload the page."));
  return enter(context, access, handle);
}

/// Goes on with `proceed` if the password is right, or if there is none and the route needs none.
Response identify_program(RequestContext& context, Access access, const RequestContext::Step& proceed) {
  const std::string authorization = context.request.header("authorization");
  const auto refuse = [&context] {
    return context.failure(401, {"A valid username and password are required."});
  };
  if (authorization.empty()) return needs_signing_in(context, access) ? refuse() : proceed();
  const std::string pair =
      lowercase(authorization).starts_with("basic ") ? from_base64(authorization.substr(6)).value_or("") : "";
  const std::size_t colon = pair.find(':');
  return colon == std::string::npos
             ? refuse()
             : context.authenticate(pair.substr(0, colon), pair.substr(colon + 1), proceed, refuse);
}

// The API ignores cookies. A browser may remember a password for it, so a body from another origin must be
// JSON, which another site's form cannot send.
Response admit_program(RequestContext& context, Access access, const RequestContext::Step& handle) {
  const http::Request& request = context.request;
  if (!request.body.empty() && comes_from_elsewhere(request) &&
      !request.header("content-type").starts_with("application/json"))
    return context.failure(403, {"Send Content-Type: application/json."});
  return identify_program(context, access,
                          [&context, access, handle] { return enter(context, access, handle); });
}

bool takes_a_program(const Strings& pattern) {
  return !pattern.empty() && contains(words("submit submissions try draft"), pattern.back());
}

/// Decides, before a body is read, how large it may be. The request comes again with its body, and is then
/// checked like any other.
Response screen_body(RequestContext& context, Access access, bool is_for_a_program) {
  const auto decide = [&context, access, is_for_a_program]() -> Response {
    const bool is_large = context.is_teacher() || (context.account != nullptr && is_for_a_program);
    const http::ServerLimits& limits = context.services.server.limits();
    Bytes most = is_large ? limits.large_body : limits.body;
    // Base64 in a form makes a file up to half as large again.
    if (is_large && is_for_a_program) most = std::max(most, context.services.largest_hand_in / 2 * 3);
    if (parse_number<std::uint64_t>(context.request.header("content-length")) <= most.size()) {
      context.request.accept_body({context.account != nullptr ? context.account->username : "", most});
      return {kAnsweredLater};
    }
    if (needs_signing_in(context, access)) return context.failure(401, tr("You are not signed in."));
    return context.failure(413,
                           tr("That is too large to send. The limit for a request is {}.", to_string(most)));
  };
  if (context.is_api()) return identify_program(context, access, decide);
  recognise(context);
  return decide();
}

}  // namespace

Strings Router::names() const {
  Strings all;
  for (const Target& target : targets_)
    all.push_back(std::string(target.method) + " /" + join(target.pattern, "/"));
  return all;
}

Response Router::dispatch(RequestContext& context) const {
  bool exists = false;
  for (const Target& target : targets_) {
    if (!matches(target.pattern, context.path)) continue;
    exists = exists || target.method != "OPTIONS";
    if (target.method != context.request.method) continue;
    if (context.request.accept_body)
      return screen_body(context, target.access, takes_a_program(target.pattern));
    const RequestContext::Step handle = [&] { return target.handle(context); };
    return context.is_api() ? admit_program(context, target.access, handle)
                            : admit_browser(context, target.access, handle);
  }
  if (!context.is_api()) recognise(context);
  if (!exists) refuse_as_missing();
  return context.failure(405, tr("That cannot be done here."));
}

}  // namespace judge::web
