#include "course/progress.hpp"

#include <ranges>

namespace judge::course {
namespace {

constexpr std::size_t kRecentActivities = 3;
constexpr double kLowAverage = 60;
constexpr std::chrono::days kLongAbsence{14};

std::optional<Moment> end_of(const ActivityMarks& marked) {
  return marked.deadline ? marked.deadline : marked.dates.closes;
}

/// Work that has no end is never missed.
bool has_been_due(const ActivityMarks& marked) {
  return marked.counts() && marked.max_score > 0 && marked.activity->weight > 0 && marked.is_due &&
         (end_of(marked) || marked.activity->contest);
}

}  // namespace

Averages averages_of(const TermMarks& term) {
  const auto average = [&](bool of_exams) {
    double sum = 0;
    double weights = 0;
    for (const ActivityMarks& each : term.activities) {
      const Activity& activity = *each.activity;
      const bool is_done = has_been_due(each) || (each.is_due && each.marks.has_attempt());
      if (!is_done || !each.cell().score || each.max_score <= 0 ||
          (activity.exam || activity.contest) != of_exams)
        continue;
      sum += activity.weight * 100 * *each.cell().score / each.max_score;
      weights += activity.weight;
    }
    return weights > 0 ? std::optional(sum / weights) : std::nullopt;
  };
  return {average(false), average(true)};
}

std::optional<Moment> last_seen_of(const TermMarks& term, const std::string& username,
                                   const std::map<std::string, Moment>& visits) {
  std::optional<Moment> last;
  if (visits.contains(username)) last = visits.at(username);
  for (const tables::JudgedHandIn& each : term.record.hand_ins) {
    if (each.student == username) last = std::max(last, std::optional(each.arrived));
  }
  return last;
}

std::vector<Message> concerns_about(const TermMarks& term, std::optional<Moment> last_seen, Moment now) {
  std::vector<const ActivityMarks*> due;
  bool has_waiting_work = false;
  for (const ActivityMarks& each : term.activities) {
    if (has_been_due(each)) due.push_back(&each);
    has_waiting_work = has_waiting_work || (each.counts() && each.marks.is_absent());
  }
  std::ranges::stable_sort(due, {}, [](const ActivityMarks* each) {
    return end_of(*each).value_or(each->dates.opens.value_or(Moment()));
  });
  std::vector<Message> concerns;
  Strings missed;
  for (const ActivityMarks* each :
       due | std::views::drop(due.size() - std::min(due.size(), kRecentActivities))) {
    if (each->marks.is_absent()) missed.push_back(each->activity->id);
  }
  if (missed.size() > 1 || (!due.empty() && due.back()->marks.is_absent()))
    concerns.push_back(tr("handed in nothing for {}", join_list(missed)));
  const Averages averages = averages_of(term);
  if (!due.empty() && averages.homework.value_or(100) < kLowAverage)
    concerns.push_back(tr("homework averages {:.0f}%", std::floor(*averages.homework)));
  if (averages.exams.value_or(100) < kLowAverage)
    concerns.push_back(tr("exams average {:.0f}%", std::floor(*averages.exams)));
  if (!last_seen && !due.empty()) concerns.push_back(tr("has never come"));
  if (last_seen && has_waiting_work && now - *last_seen >= kLongAbsence)
    concerns.push_back(
        tr("not seen for {} days", std::chrono::floor<std::chrono::days>(now - *last_seen).count()));
  return concerns;
}

}  // namespace judge::course
