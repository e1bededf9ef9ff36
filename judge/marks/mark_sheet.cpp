#include "marks/mark_sheet.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "grade/scoring.hpp"

namespace judge::marks {
namespace {

using grade::rounded;

/// Why a penalty is not known.
Message untimed(const Lateness& lateness) {
  return lateness.late
             ? tr("it is late, but the download does not say by how much; give the time under handed_in")
             : tr("the time at which it was handed in is missing or cannot be read; give it under handed_in");
}

Mark mark_of(const Attempt& attempt, const ResultSummary& result, double points, const Lateness& lateness) {
  Mark mark{.attempt = attempt.id, .earned = rounded(result.share * points), .lateness = lateness};
  mark.score = rounded(mark.earned * (1 - lateness.penalty.value_or(0)));
  const auto misread = std::ranges::find(result.findings, "unknown-test-encoding", &grade::Finding::kind);
  if (result.verdict == Verdict::SKIP) {
    mark.pending = tr("a submission has yet to be judged");
  } else if (result.verdict == Verdict::JE) {
    const std::string reason = printable(first_line(result.complaint.en), 300);
    mark.pending = tr("the judge failed: {}", reason);
  } else if (result.share < 1 && !attempt.doubt.en.empty()) {
    mark.pending = attempt.doubt;
  } else if (result.share < 1 && misread != result.findings.end()) {
    mark.pending = misread->message;
  } else if (!lateness.penalty && mark.earned > 0) {
    mark.pending = untimed(lateness);
  }
  return mark;
}

/// While one attempt's mark is pending, the best is pending too, unless another attempt has full marks.
void keep_better(Mark& best, Mark other, double points) {
  const Message pending = best.is_pending() ? best.pending : other.pending;
  if (!best.attempt || other.score > best.score || (other.score == best.score && !other.lateness.late))
    best = std::move(other);
  if (best.score < points) best.pending = pending;
}

void add_position(std::map<std::string, std::size_t>& positions, const std::string& id) {
  if (!positions.emplace(id, positions.size()).second)
    throw Error(in_quotes(id) + " is on the mark sheet twice");
}

}  // namespace

double Scheme::rubric_points() const {
  double sum = 0;
  for (const Criterion& criterion : rubric) sum += criterion.points;
  return sum;
}

double Scheme::full_marks() const {
  double sum = 0;
  for (const Item& item : problems) sum += item.points + rubric_points();
  return sum;
}

std::string Cell::text() const {
  return score ? points_text(*score) : "";
}

Cell Mark::cell() const {
  if (is_pending() || (!attempt && !is_set_by_hand && score == 0)) return {std::nullopt, is_pending()};
  return {to_two_decimals(score)};
}

double StudentMarks::total() const {
  double sum = 0;
  for (const Adjustment& adjustment : adjustments) sum += adjustment.problem.empty() ? adjustment.points : 0;
  for (const Mark& mark : marks) sum += mark.score;
  return std::max(0.0, rounded(sum));
}

Cell StudentMarks::total_cell() const {
  return is_pending() ? Cell{std::nullopt, true} : Cell{to_two_decimals(total())};
}

const Adjustment* StudentMarks::given_for(const std::string& problem, const std::string& criterion) const {
  const auto found = std::ranges::find_if(adjustments, [&](const Adjustment& each) {
    return each.problem == problem && each.criterion == criterion;
  });
  return found == adjustments.end() ? nullptr : &*found;
}

bool StudentMarks::has_attempt() const {
  return std::ranges::any_of(marks, [](const Mark& mark) { return mark.attempt.has_value(); });
}

MarkSheet::MarkSheet(Scheme scheme, const Strings& students)
    : scheme_(std::move(scheme)), rows_(students.size(), {std::vector<Mark>(scheme_.problems.size())}) {
  for (const std::string& student : students) add_position(students_, student);
  for (const Scheme::Item& item : scheme_.problems) add_position(problems_, item.problem);
}

const Mark& MarkSheet::mark(const std::string& student, const std::string& problem) const {
  return rows_[students_.at(student)].marks[problems_.at(problem)];
}

Mark& MarkSheet::change(const std::string& student, const std::string& problem) {
  return rows_[students_.at(student)].marks[problems_.at(problem)];
}

void MarkSheet::add(const Attempt& attempt, const ResultSummary& result) {
  const double points = scheme_.problems[problems_.at(attempt.problem)].points;
  std::optional<Moment> extension;
  if (scheme_.extensions.contains(attempt.student)) extension = scheme_.extensions.at(attempt.student);
  Mark& counted = change(attempt.student, attempt.problem);
  const int used = counted.attempts_used;
  if (used == scheme_.max_attempts) return;
  std::pair first(attempt.id, attempt.handed_in);
  if (!attempt.digest.empty())
    first = first_copies_.try_emplace({&counted, attempt.digest}, first).first->second;
  Mark next = mark_of(attempt, result, points, lateness_of(first.second, scheme_.deadline, extension));
  next.first_copy = first.first;
  next.program = attempt.digest;
  if (scheme_.best_attempt) {
    if (!scheme_.rubric.empty() && !next.is_pending()) candidates_.emplace(&counted, next);
    keep_better(counted, std::move(next), points);
  } else {
    counted = std::move(next);
  }
  counted.attempts_used = used + (uses_an_attempt(result.verdict) ? 1 : 0);
  if (!scheme_.rubric.empty()) counted_after_.emplace(&counted, std::pair(attempt.id, counted.first_copy));
}

bool MarkSheet::was_marked(const Mark& mark, const Adjustment& given) const {
  if (!given.program.empty()) return mark.program.starts_with(given.program);
  const AttemptId last_seen = given.last_seen;
  AttemptId counted_then = mark.first_copy;
  for (auto [each, end] = counted_after_.equal_range(&mark); each != end; ++each) {
    if (each->second.first <= last_seen) counted_then = each->second.second;
  }
  return mark.first_copy <= last_seen && mark.first_copy == counted_then;
}

void MarkSheet::hold(const std::string& student, const std::string& problem, Message reason) {
  change(student, problem).pending = std::move(reason);
}

void MarkSheet::overrule(const std::string& student, const std::string& problem, double score, Message rule) {
  Mark& overruled = change(student, problem);
  overruled.score = rounded(score);
  overruled.pending = {};
  overruled.overruled_by = std::move(rule);
}

void MarkSheet::finish(const std::vector<Adjustment>& adjustments) {
  if (!scheme_.rubric.empty()) add_rubric(adjustments);
  for (const Adjustment& adjustment : adjustments) {
    if (adjustment.criterion.empty()) adjust(adjustment);
  }
}

void MarkSheet::add_rubric(const std::vector<Adjustment>& adjustments) {
  std::map<std::tuple<std::string, std::string, std::string>, const Adjustment*> latest;
  for (const Adjustment& each : adjustments) {
    if (each.criterion.empty()) continue;
    // A student may go back to a program that was marked before.
    const Adjustment*& kept = latest[{each.student, each.problem, each.criterion}];
    const Mark& marked = mark(each.student, each.problem);
    if (kept == nullptr || was_marked(marked, each) || !was_marked(marked, *kept)) kept = &each;
  }
  for (const auto& [student, row] : students_) {
    for (const Scheme::Item& item : scheme_.problems) {
      Mark& marked = change(student, item.problem);
      double points = 0;
      for (const Criterion& criterion : scheme_.rubric) {
        const auto given = latest.find({student, item.problem, criterion.name});
        if (take_criterion(marked, criterion, given == latest.end() ? nullptr : given->second)) {
          rows_[row].adjustments.push_back(*given->second);
          points += given->second->points;
        }
      }
      add_points(marked, points);
    }
  }
}

bool MarkSheet::take_criterion(Mark& mark, const Criterion& criterion, const Adjustment* given) const {
  if (given == nullptr) {
    if (!mark.attempt || mark.is_pending()) return false;
    mark.pending = tr("{} has yet to be marked by hand", criterion.name);
    mark.lacks_rubric = true;
    return false;
  }
  if (!was_marked(mark, *given)) {
    mark.pending = tr("{} was marked for another program, and must be marked again", criterion.name);
    return false;
  }
  if (given->points > criterion.points)
    mark.pending = tr("the mark for {} is above its maximum", criterion.name);
  return true;
}

void MarkSheet::add_points(Mark& mark, double points) const {
  const auto with_points = [&](const Mark& each) {
    return each.score + points * (1 - each.lateness.penalty.value_or(0));
  };
  // The penalty takes from these points too, which can make an earlier attempt the best.
  for (auto [each, end] = candidates_.equal_range(&mark); each != end; ++each) {
    const Mark& other = each->second;
    if (with_points(other) > with_points(mark))
      std::tie(mark.attempt, mark.earned, mark.score, mark.lateness) =
          std::tie(other.attempt, other.earned, other.score, other.lateness);
  }
  mark.score = rounded(with_points(mark));
  if (!mark.lateness.penalty && points > 0 && !mark.is_pending()) mark.pending = untimed(mark.lateness);
}

void MarkSheet::adjust(const Adjustment& adjustment) {
  rows_[students_.at(adjustment.student)].adjustments.push_back(adjustment);
  if (adjustment.problem.empty()) return;
  Mark& adjusted = change(adjustment.student, adjustment.problem);
  adjusted.score = std::max(0.0, rounded(adjustment.points + (adjustment.replaces ? 0 : adjusted.score)));
  if (!adjustment.replaces) return;
  adjusted.pending = {};
  adjusted.lacks_rubric = false;
  adjusted.is_set_by_hand = true;
}

std::vector<AttemptId> MarkSheet::counted_attempts() const {
  std::vector<AttemptId> counted;
  for (const StudentMarks& row : rows_) {
    for (const Mark& each : row.marks) {
      if (each.attempt) counted.push_back(*each.attempt);
    }
  }
  return counted;
}

double to_two_decimals(double points) {
  return std::round(points * 100) / 100;
}

std::string points_text(double points) {
  return fmt::format("{}", to_two_decimals(points));
}

}  // namespace judge::marks
