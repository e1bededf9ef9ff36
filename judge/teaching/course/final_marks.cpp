#include "course/final_marks.hpp"

namespace judge::course {

std::optional<lti::Score> FinalMarks::in(const Activity& activity) const {
  for (const ActivityMarks& other : known_.activities) {
    if (other.activity->replaces == activity.id && other.dates.is_set_for_them &&
        !known_.of(activity).dates.is_set_for_them)
      return in(*other.activity);
  }
  const ActivityMarks& marked = known_.of(activity);
  const bool has_an_end = marked.deadline || marked.dates.closes || activity.contest;
  if (!marked.counts() || (marked.marks.is_absent() && !(has_an_end && marked.is_due))) return lti::Score();
  const marks::Cell cell = marked.cell();
  const bool is_under_way = activity.contest ? !marked.is_due : activity.exam && marked.dates.closes >= now_;
  if (is_under_way || cell.is_pending || !cell.score || cell != shown_.of(activity).cell() ||
      marked.max_score <= 0)
    return std::nullopt;
  lti::Score score{marks::to_two_decimals(*cell.score), marked.max_score};
  for (const marks::Mark& mark : marked.marks.marks) {
    const tables::HandIn* const counted = mark.attempt ? known_.record.hand_in(*mark.attempt) : nullptr;
    if (counted != nullptr && counted->timing == tables::HandIn::Timing::exact)
      score.submitted = std::max(score.submitted, std::optional(counted->arrived));
  }
  return score;
}

}  // namespace judge::course
