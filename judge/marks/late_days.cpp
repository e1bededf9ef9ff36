#include "marks/late_days.hpp"

#include <numeric>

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
  for (const auto& [attempt, result] : work.attempts) sheet.add(attempt, result);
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

WorkMarks spend_on(const std::string& student, const StudentWork& work, int available) {
  WorkMarks best = mark_with(student, work, 0);
  for (WorkMarks tried = best; tried.late_days < available && is_penalised(work, tried);) {
    tried = mark_with(student, work, tried.late_days + 1);
    if (tried.marks.total() > best.marks.total()) best = tried;
  }
  return best;
}

}  // namespace

std::vector<WorkMarks> mark_term(const std::string& student, const std::vector<StudentWork>& term,
                                 int late_days) {
  std::vector<std::size_t> order(term.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return own_deadline(term[index]); });
  std::vector<WorkMarks> all(term.size());
  bool are_days_in_doubt = false;
  for (const std::size_t index : order) {
    const StudentWork& work = term[index];
    WorkMarks& marked = all[index] = spend_on(student, work, late_days);
    late_days -= marked.late_days;
    const bool were_days_in_doubt = are_days_in_doubt;
    for (std::size_t item = 0; item < marked.marks.marks.size(); ++item) {
      Mark& mark = marked.marks.marks[item];
      const std::string& problem = work.scheme->problems[item].problem;
      if (mark.is_pending()) {
        are_days_in_doubt = are_days_in_doubt || (late_days > 0 && is_penalised(work, marked, problem));
      } else if (were_days_in_doubt && !mark.is_set_by_hand &&
                 is_penalised(work, {.extension = work.extension}, problem)) {
        mark.pending = tr("an earlier mark is pending, and may take the late days");
      }
    }
  }
  return all;
}

}  // namespace judge::marks
