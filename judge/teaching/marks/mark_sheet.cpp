#include "marks/mark_sheet.hpp"

#include "base/error.hpp"
#include "grade/scoring.hpp"
#include "marks/rubric.hpp"

namespace judge::marks {
namespace {

using grade::rounded;

/// Why the points that the tests give may be too few; empty if they stand.
Message doubt_about(const Attempt& attempt, const ResultSummary& result) {
  if (result.verdict == Verdict::SKIP) return tr("a submission is still being judged");
  for (const grade::Finding& finding : result.findings) {
    if (finding.kind == grade::kSeveralPrograms || finding.kind == grade::kBlameless) return finding.message;
  }
  if (result.verdict == Verdict::JE)
    return tr("the judge failed: {}", printable(first_line(result.complaint.en), 300));
  if (result.share >= 1) return {};
  const auto misread = std::ranges::find(result.findings, grade::kUnknownTestEncoding, &grade::Finding::kind);
  return attempt.doubt.en.empty() && misread != result.findings.end() ? misread->message : attempt.doubt;
}

Contender contender_for(const Attempt& attempt, const ResultSummary& result, const Scheme& scheme,
                        double points, const Lateness& lateness) {
  const double kept = 1 - lateness.penalty.value_or(0);
  Mark mark{.attempt = attempt.id,
            .earned = rounded(result.share * points),
            .lateness = lateness,
            .pending = doubt_about(attempt, result),
            .program = attempt.digest};
  mark.score = rounded(mark.earned * kept);
  const double best_case = mark.is_pending() ? rounded(points * kept) : mark.score;
  const bool compiles = result.verdict != Verdict::CE || mark.is_pending();
  if (!lateness.penalty && mark.earned > 0 && !mark.is_pending()) mark.pending = why_unknown(lateness);
  if (scheme.edition == Edition::first)
    return {std::move(mark), scheme.scoring == Scoring::best && lateness.late, true, points};
  // The penalty goes by a program's first copy, but a copy that comes late must not displace better work.
  const std::optional<Moment>& time = attempt.handed_in.time;
  const bool came_late =
      time ? attempt.due_then && time > attempt.due_then : lateness.late || !lateness.penalty;
  return {std::move(mark), came_late, compiles, best_case};
}

/// The attempt that stands for a contest's tally, with the tally's score.
Contender as_tallied(const Tally& tally, const std::vector<Contender>& entries, Scoring scoring) {
  Contender counted = entries[tally.attempt.value()];
  Mark& mark = counted.mark;
  if (mark.is_pending()) return counted;
  const double score = scoring == Scoring::icpc && tally.solved ? mark.score : tally.score;
  if (score != mark.score) {
    mark.overruled_by =
        scoring == Scoring::icpc
            ? tr("the tests give {}, but ICPC rules give no partial credit", points_text(mark.score))
            : tr("the best score for each subtask counts, from any attempt; together they give {}",
                 points_text(score));
    mark.score = score;
  }
  if (tally.pending > 0 && !tally.solved && scoring != Scoring::oi)
    mark.pending = tr("a submission is still being judged");
  return counted;
}

void add_position(std::map<std::string, std::size_t>& positions, const std::string& id) {
  if (!positions.emplace(id, positions.size()).second)
    throw Error(in_quotes(id) + " is on the mark sheet twice");
}

}  // namespace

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

void MarkSheet::add(Attempt attempt, const ResultSummary& result) {
  const double points = scheme_.problems[problems_.at(attempt.problem)].points;
  History& history = histories_[{attempt.student, attempt.problem}];
  const bool is_spent = history.attempts_used == scheme_.max_attempts_of(problems_.at(attempt.problem));
  if (is_spent && attempt.limit == Attempt::Limit::applies) return;
  if (!is_spent && attempt.limit != Attempt::Limit::waived && uses_an_attempt(result.verdict))
    ++history.attempts_used;

  std::optional<Moment> extension;
  if (const auto own = scheme_.extensions.find(attempt.student);
      own != scheme_.extensions.end() && scheme_.is_extended_by(own->second))
    extension = own->second;
  if (attempt.due) extension = attempt.due;
  if (scheme_.deadline)
    attempt.due_then =
        std::min(attempt.due_then.value_or(Moment::max()), extension.value_or(scheme_.deadline->due.moment));
  std::pair first(attempt.id, attempt.handed_in);
  if (!attempt.digest.empty()) first = history.first_copies.try_emplace(attempt.digest, first).first->second;
  const Lateness lateness = lateness_of(first.second, scheme_.deadline, extension);
  if (lateness.late) rows_[students_.at(attempt.student)].late_attempts[attempt.id] = lateness;

  Contender next = contender_for(attempt, result, scheme_, points, lateness);
  next.mark.first_copy = first.first;
  if (is_tallied(scheme_.scoring)) {
    const BriefResult brief{result.verdict, next.mark.earned, result.parts};
    history.tally.add(scheme_.scoring, result.verdict == Verdict::SKIP ? nullptr : &brief);
    history.entries.push_back(next);
    history.contenders = {};
    next = as_tallied(history.tally, history.entries, scheme_.scoring);
  }
  history.contenders.add(std::move(next), scheme_.scoring == Scoring::best);
  Mark& counted = change(attempt.student, attempt.problem) = history.contenders.leader();
  counted.attempts_used = history.attempts_used;
}

void MarkSheet::hold(const std::string& student, const std::string& problem, Message reason) {
  change(student, problem).pending = std::move(reason);
}

void MarkSheet::finish(const std::vector<Adjustment>& adjustments) {
  if (scheme_.has_rubric()) fill_rubrics(adjustments);
  for (const Adjustment& adjustment : adjustments) {
    if (adjustment.criterion.empty()) adjust(adjustment);
  }
  for (StudentMarks& row : rows_) {
    if (!row.is_excused()) continue;
    row.marks.assign(row.marks.size(), {});
    std::erase_if(row.adjustments, [](const Adjustment& each) { return !each.excuses; });
  }
}

void MarkSheet::fill_rubrics(const std::vector<Adjustment>& adjustments) {
  std::map<std::pair<std::string, std::string>, std::vector<const Adjustment*>> given;
  for (const Adjustment& each : adjustments) {
    if (!each.criterion.empty()) given[{each.student, each.problem}].push_back(&each);
  }
  for (const auto& [student, row] : students_) {
    for (const Scheme::Item& item : scheme_.problems) {
      const std::vector<Criterion>& rubric = scheme_.rubric_of(problems_.at(item.problem));
      if (rubric.empty()) continue;
      const std::pair key(student, item.problem);
      append(rows_[row].adjustments, add_rubric(change(student, item.problem), histories_[key].contenders,
                                                {rubric, scheme_.edition}, given[key]));
    }
  }
}

void MarkSheet::adjust(const Adjustment& adjustment) {
  rows_[students_.at(adjustment.student)].adjustments.push_back(adjustment);
  if (adjustment.problem.empty()) return;
  Mark& adjusted = change(adjustment.student, adjustment.problem);
  adjusted.score = std::max(0.0, rounded(adjustment.points + (adjustment.replaces ? 0 : adjusted.score)));
  adjusted.ceiling += adjustment.points;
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

}  // namespace judge::marks
