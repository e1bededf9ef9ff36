#pragma once

#include "web/hosting/site.hpp"

namespace judge::web {

/// The routes of a site's own pages, and those beneath /lti.
Router lobby_router();
Router platform_router();

/// These two serve until the server is stopped. The course must have begun.
void serve_alone(ServedCourse& course);
void serve_site(Site& site);

}  // namespace judge::web
