#include "marks/late_days.hpp"

#include <cmath>

namespace judge::marks {
namespace {

Moment own_deadline(const StudentWork& work) {
  return work.scheme->deadline ? work.extension.value_or(work.scheme->deadline->due.moment) : Moment::max();
}

WorkMarks mark_with(const std::string& student, const StudentWork& work, int late_days) {
  WorkMarks marked{.late_days = late_days, .extension = work.extension};
  if (late_days > 0)
    marked.extension = days_after(own_deadline(work), late_days, work.scheme->deadline->due.zone);
  Scheme scheme = *work.scheme;
  if (marked.extension) scheme.extensions[student] = *marked.extension;
  MarkSheet sheet(std::move(scheme), {student});
  for (const auto& [made, result] : work.attempts) {
    Attempt attempt = made;
    attempt.due_then =
        std::min(attempt.due_then.value_or(Moment::max()), attempt.due.value_or(own_deadline(work)));
    sheet.add(std::move(attempt), result);
  }
  sheet.finish(work.adjustments);
  marked.marks = sheet.rows().front();
  return marked;
}

/// Whether any attempt at the problem, or at any problem if that is empty, may still lose marks for lateness.
bool is_penalised(const StudentWork& work, const WorkMarks& marked, const std::string& problem = "") {
  return std::ranges::any_of(work.attempts, [&](const auto& each) {
    return (problem.empty() || each.first.problem == problem) &&
           lateness_of(each.first.handed_in, work.scheme->deadline, marked.extension).penalty != 0.0;
  });
}

/// One assignment's marks with no late days, with one, and so on while a penalty is left.
struct Options {
  const StudentWork* work = nullptr;
  std::vector<WorkMarks> by_days{};
  /// Where the chosen one goes.
  WorkMarks* chosen = nullptr;
};

/// What a way of spending days is worth, in the order of importance.
struct Worth {
  double in_total = 0;
  /// The shares of full marks in assignments that have no weight.
  double outside_total = 0;
  std::size_t days = 0;

  Worth operator+(const Worth& other) const {
    return {in_total + other.in_total, outside_total + other.outside_total, days + other.days};
  }
  bool is_below(const Worth& other) const {
    constexpr double kRoundingError = 1e-9;
    if (std::abs(in_total - other.in_total) > kRoundingError) return in_total < other.in_total;
    if (std::abs(outside_total - other.outside_total) > kRoundingError)
      return outside_total < other.outside_total;
    return days > other.days;
  }
};

Worth worth_of(const Options& options, std::size_t days) {
  StudentMarks hoped{.adjustments = options.by_days[days].marks.adjustments};
  for (const Mark& mark : options.by_days[days].marks.marks) hoped.marks.push_back({.score = mark.at_most()});
  const double full_marks = options.work->scheme->full_marks();
  const double share = full_marks > 0 ? hoped.total() / full_marks : 0;
  return {share * options.work->weight, options.work->weight == 0 ? share : 0, days};
}

/// A knapsack. Of equal ways, it takes the one that gives earlier deadlines more.
void spend_for_best_total(const std::vector<Options>& term, std::size_t available) {
  // For each number of days, the most that they are worth in the assignments seen so far, which are the
  // later.
  std::vector<Worth> best(available + 1);
  std::map<const Options*, std::vector<std::size_t>> spent;
  for (std::size_t index = term.size(); index-- > 0;) {
    const Options& options = term[index];
    std::vector<Worth> next(available + 1);
    std::vector<std::size_t>& own = spent[&options] = std::vector<std::size_t>(available + 1);
    for (std::size_t days = 0; days < options.by_days.size(); ++days) {
      const Worth worth = worth_of(options, days);
      for (std::size_t all = days; all <= available; ++all) {
        const Worth sum = worth + best[all - days];
        if (days == 0 || !sum.is_below(next[all])) std::tie(next[all], own[all]) = std::tie(sum, days);
      }
    }
    best = std::move(next);
  }
  for (const Options& options : term) {
    const std::size_t days = spent[&options][available];
    *options.chosen = options.by_days[days];
    available -= days;
  }
}

bool has_pending_late_work(const Options& options) {
  const std::vector<Mark>& marks = options.chosen->marks.marks;
  for (std::size_t item = 0; item < marks.size(); ++item) {
    if (marks[item].is_pending() &&
        is_penalised(*options.work, options.by_days.front(), options.work->scheme->problems[item].problem))
      return true;
  }
  return false;
}

Message waits_for_late_days() {
  return tr("other late work is pending, and may need the late days");
}

void hold_what_days_could_change(const Options& options) {
  std::vector<Mark>& marks = options.chosen->marks.marks;
  for (std::size_t item = 0; item < marks.size(); ++item) {
    const auto differs = [&](const WorkMarks& other) {
      return other.marks.marks[item].at_most() != marks[item].score;
    };
    if (!marks[item].is_pending() && std::ranges::any_of(options.by_days, differs))
      marks[item].pending = waits_for_late_days();
  }
}

/// As the first edition did: each assignment in turn takes the days that raise its own mark.
void spend_earliest_first(const std::vector<Options>& term, int available) {
  bool are_days_in_doubt = false;
  for (const auto& [work, by_days, marked] : term) {
    *marked = *std::ranges::max_element(
        by_days.begin(), by_days.begin() + std::min<std::ptrdiff_t>(std::ssize(by_days), available + 1), {},
        [](const WorkMarks& each) { return each.marks.total(); });
    available -= marked->late_days;
    const bool were_days_in_doubt = are_days_in_doubt;
    for (std::size_t item = 0; item < marked->marks.marks.size(); ++item) {
      Mark& mark = marked->marks.marks[item];
      const std::string& problem = work->scheme->problems[item].problem;
      if (mark.is_pending()) {
        are_days_in_doubt = are_days_in_doubt || (available > 0 && is_penalised(*work, *marked, problem));
      } else if (were_days_in_doubt && !mark.is_set_by_hand &&
                 is_penalised(*work, by_days.front(), problem)) {
        mark.pending = waits_for_late_days();
      }
    }
  }
}

}  // namespace

std::vector<WorkMarks> mark_term(const std::string& student, const std::vector<StudentWork>& term,
                                 int late_days) {
  std::vector<WorkMarks> all;
  all.reserve(term.size());
  std::vector<Options> late;
  int wanted = 0;
  for (const StudentWork& work : term) {
    WorkMarks& marked = all.emplace_back(mark_with(student, work, 0));
    if (late_days == 0 || !work.takes_late_days || !is_penalised(work, marked)) continue;
    std::vector<WorkMarks>& by_days = late.emplace_back(Options{&work, {marked}, &marked}).by_days;
    for (; by_days.back().late_days < late_days && is_penalised(work, by_days.back()); ++wanted)
      by_days.push_back(mark_with(student, work, by_days.back().late_days + 1));
  }
  if (late.empty()) return all;
  std::ranges::stable_sort(late, {}, [](const Options& each) { return own_deadline(*each.work); });
  if (late.front().work->scheme->edition == Edition::first) {
    spend_earliest_first(late, late_days);
    return all;
  }
  spend_for_best_total(late, static_cast<std::size_t>(std::min(wanted, late_days)));
  if (wanted > late_days && std::ranges::any_of(late, has_pending_late_work))
    std::ranges::for_each(late, hold_what_days_could_change);
  return all;
}

}  // namespace judge::marks
