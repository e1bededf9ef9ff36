#pragma once

// A student who is stuck asks the staff from a hand-in's page, and reads their reply there.

#include "web/course/remarks.hpp"

namespace judge::web {

/// What has been asked and replied on all of the owner's attempts at this problem, for course/help.html. Null
/// where nobody can ask.
Json help_view(const CourseRequest& context, const tables::Store& store, const tables::HandIn& hand_in);

/// The questions of the reader's students that wait for a reply, the oldest first.
Json waiting_questions_view(const CourseRequest& context, const tables::Store& store);

/// The replies that a student has had in the last week, the latest first.
Json recent_replies_view(const CourseRequest& context, const tables::Store& store);

}  // namespace judge::web
