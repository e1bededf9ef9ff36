#pragma once

#include "web/core/router.hpp"

namespace judge::web {

/// Signing in and out, choosing a language, and static files.
std::vector<Route<RequestContext>> core_routes();

/// Redirects to the sign-in page, which afterwards leads back to the page that was asked for.
Response go_to_sign_in(const RequestContext& context);
/// Opens a session for the context's account, and adds its cookie to the response.
Response with_new_session(const RequestContext& context, Response response);

}  // namespace judge::web
