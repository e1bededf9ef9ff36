#include "course/answering.hpp"

namespace judge::course {

Answering AnswerGate::phase_of(const Activity& activity, const Dates& dates) const {
  using enum Answering;
  if (activity.feedback == marks::Feedback::immediate) return immediate;
  if (activity.contest) {
    const contest::Status& status = contests_.at(activity.id);
    if (status.is_released) return shown;
    return status.has_ended ? closed : open;
  }
  const std::optional<Moment> end = dates.end_of_answers();
  if (end && *end < now_) return released_at(activity) || has_closed_for_all(activity) ? shown : closed;
  // A release ends the answering, but must not cut short an exam, or time that was granted.
  const bool has_own_time =
      dates.extension || (activity.scheme.deadline && dates.deadline > activity.scheme.deadline->due.moment);
  return !activity.exam && !has_own_time && released_at(activity) ? shown : open;
}

std::optional<Moment> AnswerGate::released_at(const Activity& activity) const {
  if (!releases_) releases_ = tables::MarkingTables(store_).releases();
  const tables::Release& latest = (*releases_)[activity.id];
  return latest.is_released ? std::optional(latest.made) : std::nullopt;
}

bool AnswerGate::has_ended(const Activity& activity) const {
  if (activity.contest) return contests_.at(activity.id).is_released;
  std::optional<Moment> last = activity.closes;
  if (activity.scheme.deadline) last = std::max(last, std::optional(activity.scheme.deadline->due.moment));
  if (!last) return false;
  for (const auto* dates : {&activity.section_deadlines, &activity.extensions}) {
    for (const auto& [whose, due] : *dates) last = std::max(*last, due);
  }
  if (*last >= now_) return false;
  const tables::CourseTables tables(store_);
  return std::ranges::none_of(tables.given_time_past(activity.id, now_), [&](const std::string& username) {
    const Account* const student = course_.account(username);
    if (student == nullptr) return false;
    const Dates dates = dates_of(activity, *student, tables.exceptions_of(username));
    return !dates.is_excused() && dates.end_of_answers() >= now_;
  });
}

bool AnswerGate::has_closed_for_all(const Activity& activity) const {
  if (!closed_.contains(&activity)) {
    closed_[&activity] =
        &activity != &course_.practice && std::ranges::all_of(course_.activities, [&](const Activity& each) {
          return !each.is_akin_to(activity) || has_ended(each);
        });
  }
  return closed_.at(&activity);
}

bool AnswerGate::withholds_from_practice(const ActivityProblem& problem) const {
  if (!problem.version.takes_answers) return false;
  if (!withheld_) {
    withheld_.emplace();
    for (const Activity& activity : course_.activities) {
      const bool has_opened =
          activity.opens <= now_ && (!activity.contest || contests_.at(activity.id).has_started);
      if (!has_opened || activity.feedback == marks::Feedback::immediate || !activity.takes_answers() ||
          has_closed_for_all(activity) || (!activity.contest && released_at(activity)))
        continue;
      for (const ActivityProblem& each : activity.problems) withheld_->insert(each.id);
    }
  }
  return withheld_->contains(problem.id);
}

}  // namespace judge::course
