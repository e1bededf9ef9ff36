#pragma once

// Inputs on which accepted programs fail, on the class's page, and the button that makes one a test.

#include "web/course/request.hpp"

namespace judge::web {

/// An accepted hand-in that counts, and its author as the page shows them.
struct AcceptedWork {
  tables::HandIn hand_in;
  Json author;
};

/// For course/missed.html; null if the problem cannot be searched. It has any search that is not over start
/// at once.
Json missed_view(const CourseRequest& context, const tables::Store& store, const course::Activity& activity,
                 const course::ActivityProblem& problem, const std::vector<AcceptedWork>& accepted);

/// The form names a hand-in, whose failing input is added. It leads to the usual preview.
Response add_missed_test(CourseRequest& context);

}  // namespace judge::web
