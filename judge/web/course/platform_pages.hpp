#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// For the teacher's first page: what keeps marks from the platform. Null if nothing does.
Json platform_trouble_view(const CourseRequest& context, const tables::Store& store);

}  // namespace judge::web
