#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// Brings the stored course in step with its files, except that no hand-in is judged again without the
/// teacher's word. If the files are faulty, it goes on with the stored course, or throws InputError if there
/// is none.
void open_course(CourseApp& app);

/// Those that a course has besides its contests' and the ones that every site has.
CourseRoutes course_routes();

/// Until the server is stopped.
void serve_course(CourseApp& app);

}  // namespace judge::web
