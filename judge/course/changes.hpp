#pragma once

// How two versions of a course differ.

#include "course/term_marks.hpp"

namespace judge::course {

/// A student's mark for an activity, or their total, that is not the same in both.
struct MarkChange {
  struct Side {
    marks::Cell cell{};
    double max_score = 0;
    /// For a mark that is pending. Students see their tests' points meanwhile.
    double so_far = 0;
    bool operator==(const Side&) const = default;
  };

  /// As the later course has them.
  const Account* student = nullptr;
  /// Empty for the term's total.
  std::string activity{};
  Side before{};
  Side after{};
};

/// For the students of both courses. An activity that comes or goes is left out for those who have no marks
/// in it, but its effect on their totals is not.
std::vector<MarkChange> changed_marks(const Course& present, const Marker& before, const Course& next,
                                      const Marker& after);

/// A sentence for each setting, activity or problem that differs.
std::vector<Message> changed_settings(const Course& present, const Course& next);

/// Takes back those changes in `next` that would have hand-ins judged again, and returns a sentence about
/// each.
Strings keep_results(const store::Store& store, const Course& present, Course& next);

}  // namespace judge::course
