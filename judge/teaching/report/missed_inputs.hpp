#pragma once

#include "report/class_report.hpp"

namespace judge::report {

/// A generated input on which accepted programs fail.
struct MissedInput {
  /// Empty if it is too large to show.
  std::string input;
  /// What is said of the first of them.
  Message message;
  /// A shell command that adds the input to the tests; empty if that cannot be done.
  std::string command;
  /// Their positions in the class.
  std::vector<std::size_t> students{};
};

/// From the findings of each student's program, which are null for one who has none. The shortest comes
/// first.
std::vector<MissedInput> missed_inputs(const Problem& problem,
                                       const std::vector<const std::vector<grade::Finding>*>& findings);
/// There are none unless the results have been explained.
std::vector<MissedInput> missed_inputs(const ClassReport& report, std::size_t task);

}  // namespace judge::report
