#pragma once

// A student has some late days for the whole term. Each moves one of their deadlines by a day. They are spent
// on the earliest deadline first, and only as far as they raise the mark.
//
// For example, Ann has 3, and late work loses 10% a day. She hands in week 1 two days late, and spends 2. Her
// late program for week 2 earns nothing, so she spends none. Week 3 is three days late: she spends her last
// one, and loses 20%.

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
};

struct WorkMarks {
  StudentMarks marks{};
  int late_days = 0;
  /// The student's own deadline, after any late days; nothing if it is the assignment's.
  std::optional<Moment> extension{};
};

/// The marks for each of `term`, in its order. While a pending mark might yet take late days, the marks for
/// late work with later deadlines are pending too.
std::vector<WorkMarks> mark_term(const std::string& student, const std::vector<StudentWork>& term,
                                 int late_days);

}  // namespace judge::marks
