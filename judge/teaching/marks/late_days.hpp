#pragma once

// A student has some late days for the whole term. Each moves one of their deadlines by a day. They are spent
// so as to give the highest total, and no more of them than that takes.
//
// For example, Ann has 2. She hands in week 1 two days late, where that loses 10% a day, and week 2 one day
// late, where it loses 50%. One day goes to week 2, and the other to week 1.

#include "marks/mark_sheet.hpp"

namespace judge::marks {

/// All that decides one student's marks for one assignment.
struct StudentWork {
  /// It must have no extensions.
  const Scheme* scheme = nullptr;
  std::optional<Moment> extension{};
  /// In the order in which they were made.
  std::vector<std::pair<Attempt, ResultSummary>> attempts{};
  std::vector<Adjustment> adjustments{};
  /// The assignment's weight in the total.
  double weight = 1;
  bool takes_late_days = true;
};

struct WorkMarks {
  StudentMarks marks{};
  int late_days = 0;
  /// The student's own deadline, after any late days; nothing if it is the assignment's.
  std::optional<Moment> extension{};
};

/// The marks for each of `term`, in its order. A pending mark is taken at the most that it could become.
/// While late work is pending and the days do not suffice for all, each mark that they could change is
/// pending too.
std::vector<WorkMarks> mark_term(const std::string& student, const std::vector<StudentWork>& term,
                                 int late_days);

}  // namespace judge::marks
