#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// Brings the stored course in step with its files. If that would move a mark, lock someone out or publish
/// work, or the teacher has previewed changes and not applied them, the files become a proposal. If they are
/// faulty, it goes on with the stored course, or throws InputError if there is none.
void open_course(CourseApp& app);

/// Those that a course has besides its contests' and the ones that every site has.
CourseRoutes course_routes();

/// Until the server is stopped.
void serve_course(CourseApp& app);

}  // namespace judge::web
