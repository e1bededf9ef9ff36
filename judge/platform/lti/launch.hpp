#pragma once

// What passes through the browser: LTI 1.3's launch, and Deep Linking 2.0.

#include "base/moment.hpp"
#include "lti/platform.hpp"
#include "lti/token.hpp"

namespace judge::lti {

/// The platform asks which links to add.
struct LinkRequest {
  std::string return_url{};
  std::string deployment{};
  Json data{};
  bool takes_several = false;
};

struct Launch {
  Person person{};
  Context context{};
  /// As in the Link that was followed; empty if it has none.
  std::string activity{};
  /// That of the link's column in the platform's gradebook; may be empty.
  std::string column_url{};
  std::optional<LinkRequest> link_request{};
};

/// Where to send a browser that a platform has sent with the fields `asked`. The platform sends it on to
/// `launch_url`, with `state` and a token that has `nonce`.
std::string login_url(const Platform& platform, const http::Fields& asked, const std::string& launch_url,
                      const std::string& state, const std::string& nonce);

/// Checks all but the signature of a token, and reads it. Throws Refusal.
Launch read_launch(const Json& claims, const Platform& platform, const std::string& nonce, Moment now);

/// By LTI's whole names for roles, or by their short ones. Only roles in the course count.
Person::Role role_among(const Strings& roles);
/// From a launch's claims, or from a member's.
std::string name_in(const Json& claims);

struct Link {
  /// Empty for the whole course.
  std::string activity{};
  std::string title{};
  /// If it is above 0, the link gets a column in the platform's gradebook.
  double max_score = 0;
};

/// The token that answers a launch that has a link_request.
std::string links_token(const Platform& platform, const Launch& launch, const std::vector<Link>& links,
                        const std::string& launch_url, Moment now);

/// The claims by which the tool says who signs, for whom and when.
Json signed_claims(const Platform& platform, const std::string& audience, Moment now);

}  // namespace judge::lti
