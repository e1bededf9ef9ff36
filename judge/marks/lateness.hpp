#pragma once

#include "marks/deadline.hpp"

namespace judge::marks {

/// What is known of when an attempt was handed in.
struct HandInTime {
  std::optional<Moment> time{};
  /// The platform says that it was late. This counts only if there is no `time`.
  bool is_flagged_late = false;
  /// There should be a time, but it is missing or cannot be read. If this is not set, an attempt that has no
  /// time and no flag counts as on time.
  bool is_time_lost = false;
};

struct Lateness {
  bool late = false;
  /// Nothing if the platform says only that it was late.
  std::optional<std::chrono::seconds> by{};
  /// The share of the mark that is lost. Nothing if that depends on a time that is not known.
  std::optional<double> penalty = 0;
};

/// Decides whether an attempt is late, and what that costs. `extension` is the student's own deadline.
Lateness lateness_of(const HandInTime& handed_in, const std::optional<Deadline>& deadline,
                     std::optional<Moment> extension);

}  // namespace judge::marks
