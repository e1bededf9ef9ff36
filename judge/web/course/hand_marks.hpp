#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// Checks a mark against the assignment, and stores it. Only a teacher may give any but a rubric's. Throws
/// Refusal.
void record_hand_mark(CourseRequest& context, const store::Store& store, const course::Activity& activity,
                      store::HandMark mark);

}  // namespace judge::web
