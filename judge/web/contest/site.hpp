#pragma once

#include "web/contest/app.hpp"
#include "web/core/router.hpp"
#include "web/course/app.hpp"

namespace judge::web {

/// Which routes there are: at the top of a course, beneath one of its contests, and for a contest that is
/// served alone.
Router course_router();
Router contest_router();
Router lone_contest_router();

/// A course with its contests, and all their pages.
class ServedCourse {
 public:
  /// Reads only what is stored. `services` must outlive it.
  ServedCourse(Services& services, CourseSource source)
      : contests(services), app(services, contests, std::move(source)) {}

  /// Takes in the teacher's files, as open_course does. It is slow, and any one thread may call it.
  void open();
  /// The rest are for the server's thread, once it is open. Call this first.
  void begin();
  /// The request's target is from the course's top.
  void answer(http::Request request, http::Reply reply);

  Contests contests;
  CourseApp app;

 private:
  std::jthread watcher_;
};

/// Has the server move the clocks of whichever courses are open, and tidy up after them.
void keep_time(SiteServices& site, const std::function<std::vector<ServedCourse*>()>& courses);

}  // namespace judge::web
