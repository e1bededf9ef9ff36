#pragma once

#include "web/hosting/site.hpp"

namespace judge::web {

/// A request to one of a site's own pages. Its course is Site::everyone, so its teachers are the admins.
class SiteRequest : public FrontRequest {
 public:
  SiteRequest(Site& shared, http::Request asked, http::Reply reply)
      : FrontRequest(shared.lobby(), shared.everyone(), std::move(asked), std::move(reply)), site(shared) {}

  Site& site;
};

using SiteRoutes = std::vector<Route<SiteRequest>>;
SiteRoutes lobby_routes();
SiteRoutes admin_routes();

}  // namespace judge::web
