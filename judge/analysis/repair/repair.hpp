#pragma once

// The search for the smallest change that makes a wrong program right.

#include "grade/grader.hpp"
#include "repair/cases.hpp"

namespace judge::repair {

struct Found {
  /// It has been accepted by the grader, and unless it is partial agrees with the reference on fresh cases.
  std::optional<grade::Repair> repair{};
  /// What was wrong, in the order of the lines; they do not give the edits away. With no repair, there may be
  /// one for a line whose change mends some failures.
  std::vector<grade::Finding> findings{};
  /// Of the repair's edits together.
  double cost = 0;
};

/// `result` is what `grader` gave the submission, with any counterexample. The search tries no further edits
/// once it has used `time` of one processor, twice that in Java, or half on each of several files, and may
/// take four times as long again to prove one. Throws Error if the problem's own programs fail.
Found find_repair(grade::Grader& grader, const EditableSubmission& editable, const grade::Result& result,
                  FreshCases& fresh, Duration time);

}  // namespace judge::repair
