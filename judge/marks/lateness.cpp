#include "marks/lateness.hpp"

namespace judge::marks {

Lateness lateness_of(const HandInTime& handed_in, const std::optional<Deadline>& deadline,
                     std::optional<Moment> extension) {
  const bool is_flagged = handed_in.is_flagged_late;
  if (!deadline) return {is_flagged};
  const Penalty& penalty = deadline->penalty;
  if (!handed_in.time) {
    // A flag alone settles a fixed penalty, unless the student has a deadline that the platform does not
    // know.
    const bool needs_time =
        is_flagged ? extension || penalty.unit != Penalty::Unit::once : handed_in.is_time_lost;
    if (needs_time && penalty.share > 0) return {is_flagged, std::nullopt, std::nullopt};
    return {is_flagged, std::nullopt, is_flagged ? penalty.share : 0};
  }
  const Moment due = extension.value_or(deadline->due.moment);
  if (*handed_in.time <= due) return {};
  return {true, *handed_in.time - due, penalty.share_lost(due, *handed_in.time, deadline->due.zone)};
}

}  // namespace judge::marks
