#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// The page of a problem that takes answers. With the query's "as", staff get a student's.
Response answers_page(CourseRequest& context, const tables::Store& store, const course::Activity& activity,
                      const course::ActivityProblem& problem);
/// The same for one hand-in, which cannot be changed.
Response answers_page(CourseRequest& context, const tables::Store& store, const tables::JudgedHandIn& hand_in,
                      const people::Account& owner);

}  // namespace judge::web
