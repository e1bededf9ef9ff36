#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// For course/question_editor.html. `folder` need not exist. Throws InputError.
Json question_form_view(const CourseRequest& context, const fs::path& folder);

}  // namespace judge::web
