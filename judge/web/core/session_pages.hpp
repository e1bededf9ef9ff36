#pragma once

#include "web/core/router.hpp"

namespace judge::web {

/// Signing in and out, choosing a language, and static files.
std::vector<Route<RequestContext>> core_routes();

/// Redirects to the sign-in page, which afterwards leads back to the page that was asked for.
Response go_to_sign_in(const RequestContext& context);
/// Finds out from the cookies who is asking.
void recognise(RequestContext& context);
/// Opens a session for the context's account, and adds its cookie to the response. The browser's other
/// sessions end.
Response with_new_session(const RequestContext& context, Response response);

/// Which requests a browser sends a cookie with.
enum class CookieReach : std::uint8_t {
  /// Those from this site's pages, and links from others.
  own_site,
  /// Also forms and frames of other sites. Each site that frames this one has its own. Only for HTTPS.
  other_sites,
};
/// With no `life` it ends with the browser. A life of zero removes it.
Response with_cookie(const RequestContext& context, Response response, const std::string& name,
                     const std::string& value, std::optional<std::chrono::seconds> life,
                     CookieReach reach = CookieReach::own_site);
/// For someone whom a platform vouches for: a session for that course alone, unless the browser has theirs
/// already. Its sessions of other people end.
Response with_launched_session(const RequestContext& context, Response response,
                               const tables::SignIn& session, CookieReach reach);

}  // namespace judge::web
