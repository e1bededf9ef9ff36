#pragma once

// Whether one of a draw's problems was harder than the others. A problem may have gone to weaker students, so
// each student's share of it is taken less their share of the rest of the paper. Welch's t then compares that
// for the problem with the same for the draw's other problems.

#include <map>
#include <string>
#include <vector>

namespace judge::report {

/// One student's work on one drawn problem. Shares are from 0 to 1.
struct DrawnResult {
  std::string problem;
  double share = 0;
  /// Of the problems that were not in this draw; 0 if there are none.
  double other_share = 0;
};

struct DrawStanding {
  enum class Finding : std::uint8_t { too_few, alike, harder, easier };

  std::size_t students = 0;
  double mean = 0;
  /// Above the other problems, allowing for the students.
  double lead = 0;
  Finding finding = Finding::too_few;
};

/// By problem.
std::map<std::string, DrawStanding> compare_draw(const std::vector<DrawnResult>& results);

}  // namespace judge::report
