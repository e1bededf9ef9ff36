#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// Those of the reader's students who seem to be falling behind, with the reasons. For the thread of
/// whole-class pages.
Json falling_behind_view(const CourseRequest& context, const tables::Store& store);

}  // namespace judge::web
