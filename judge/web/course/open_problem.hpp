#pragma once

// What the pages of a problem have in common, whatever is handed in for it. Each function throws Refusal.

#include "web/course/request.hpp"

namespace judge::web {

/// Students use a contest's problems only among its own pages, which have its clock and its announcements.
const course::Activity& activity_with_editor(const CourseRequest& context, const std::string& id);
/// It refuses alike if there is none, and if it was drawn only for others.
const course::ActivityProblem& problem_for_reader(const CourseRequest& context,
                                                  const course::Activity& activity, const std::string& id);

/// What /activities/ID/problems/ID names, if it is open to the reader.
struct OpenProblem {
  OpenProblem(const CourseRequest& context, const tables::Store& store);

  const course::Activity& activity;
  const course::ActivityProblem* problem;
  std::shared_ptr<jobs::LoadedProblem> loaded;
};

/// The reader, or for staff the student whom the query's "as" names.
const people::Account& paper_owner(const CourseRequest& context, const course::Activity& activity,
                                   const course::ActivityProblem& problem);

/// For the template paper.html: the activity's heading, and the owner's problems. `marked` is theirs.
Json paper_view(const CourseRequest& context, const course::ActivityMarks& marked,
                const course::ActivityProblem& problem, const people::Account& owner);

/// The link of the site's frame under which its problems are.
std::string section_of(const CourseRequest& context, const course::Activity& activity);

}  // namespace judge::web
