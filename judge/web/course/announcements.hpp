#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// The announcements that stand at the top of each of the reader's pages until they dismiss them. For the
/// server's thread.
Json banners_view(const CourseRequest& context);

}  // namespace judge::web
