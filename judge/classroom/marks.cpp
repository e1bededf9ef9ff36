#include "classroom/marks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "grade/scoring.hpp"

namespace judge::classroom {
namespace {

using grade::rounded;
using Weight = Loose::Weight;

class Calendar {
 public:
  Calendar(const Assignment& assignment, const Mapping& mapping)
      : deadline_(assignment.deadline), students_(mapping.students) {
    for (std::size_t index = 0; index < mapping.extended.size(); ++index)
      set_once(extensions_, mapping.extended[index], assignment.extensions[index]);
    for (std::size_t index = 0; index < mapping.timed.size(); ++index)
      set_once(times_, mapping.timed[index], assignment.handed_in[index]);
    for (std::size_t index = 0; index < students_.size(); ++index) {
      if (const auto time = read_moodle_time(students_[index].handed_in.value_or(""), assignment.zone()))
        times_.emplace(index, *time);
    }
  }

  /// Whether nothing at all says when it was handed in.
  bool is_untimed(const HandIn& hand_in) const {
    return !time_of(hand_in) && !hand_in.timing.late && !should_have_time(hand_in);
  }

  Lateness lateness(const HandIn& hand_in) const {
    const bool is_flagged = hand_in.timing.late.value_or(false);
    if (!deadline_) return {is_flagged};
    const Penalty& penalty = deadline_->penalty;
    const std::optional<Moment> time = time_of(hand_in);
    const auto extension = extensions_.find(hand_in.student);
    const bool extended = extension != extensions_.end();
    if (!time) {
      const bool needs_time =
          is_flagged ? extended || penalty.unit != Penalty::Unit::once : should_have_time(hand_in);
      if (needs_time && penalty.share > 0) return {is_flagged, std::nullopt, std::nullopt};
      return {is_flagged, std::nullopt, is_flagged ? penalty.share : 0};
    }
    const Moment due = extended ? extension->second : deadline_->due.moment;
    if (*time <= due) return {};
    return {true, *time - due, penalty.share_lost(due, *time, deadline_->due.offset)};
  }

 private:
  /// A student may be named twice, by their id and by their name.
  static void set_once(std::map<std::size_t, Moment>& times, std::size_t student, const StudentTime& given) {
    if (times.emplace(student, given.time).first->second != given.time)
      given.student.fail(in_quotes(given.student.text()) + " has been given another time already");
  }

  std::optional<Moment> time_of(const HandIn& hand_in) const {
    const auto stated = times_.find(hand_in.student);
    return stated == times_.end() ? hand_in.timing.time : stated->second;
  }

  bool should_have_time(const HandIn& hand_in) const {
    return hand_in.timing.is_unreadable || students_[hand_in.student].handed_in.has_value();
  }

  std::optional<Deadline> deadline_;
  const std::vector<Student>& students_;
  std::map<std::size_t, Moment> extensions_;
  std::map<std::size_t, Moment> times_;
};

Mark mark_of(std::size_t index, const HandIn& hand_in, const Outcome& outcome, double points,
             const Lateness& lateness) {
  Mark mark{.hand_in = index, .earned = rounded(outcome.share * points), .lateness = lateness};
  mark.score = rounded(mark.earned * (1 - lateness.penalty.value_or(0)));
  const auto misread = std::ranges::find(outcome.findings, "unknown-test-encoding", &grade::Finding::kind);
  if (outcome.verdict == Verdict::JE) {
    const std::string reason = printable(first_line(outcome.complaint.en), 300);
    mark.pending = tr("the judge failed: {}", reason);
  } else if (outcome.share < 1 && !hand_in.doubt.en.empty()) {
    mark.pending = hand_in.doubt;
  } else if (outcome.share < 1 && misread != outcome.findings.end()) {
    mark.pending = misread->message;
  } else if (!lateness.penalty && mark.earned > 0 && lateness.late) {
    mark.pending = tr("it is late, but the download does not say by how much; give the time under handed_in");
  } else if (!lateness.penalty && mark.earned > 0) {
    mark.pending =
        tr("the time at which it was handed in is missing or cannot be read; give it under handed_in");
  }
  return mark;
}

/// One attempt whose mark is unknown makes the best unknown, unless another has full marks.
void keep_better(Mark& best, Mark other, double points) {
  const Message pending = best.is_pending() ? best.pending : other.pending;
  if (!best.hand_in || other.score > best.score || (other.score == best.score && !other.lateness.late))
    best = std::move(other);
  if (best.score < points) best.pending = pending;
}

/// Holds back the marks that a file which was not graded could change.
class LooseFiles {
 public:
  LooseFiles(const Assignment& assignment, const Mapping& mapping, std::vector<Row>& rows)
      : assignment_(assignment), mapping_(mapping), rows_(rows) {}

  void hold_marks() {
    for (const Loose& loose : mapping_.unmatched) {
      for (const std::size_t student : loose.students) hold_own(loose, rows_[student]);
    }
    std::set<std::optional<std::size_t>> held;
    for (const Loose& loose : mapping_.unmatched) {
      if (loose.may_be_anyones && loose.weight == Weight::program && held.insert(loose.task).second)
        hold_missing(loose);
    }
  }

 private:
  /// Whether the file could be the answer that a mark is for, in place of any that was graded.
  bool could_replace(const Loose& loose, const Mark& mark, double points) const {
    if (!mark.hand_in) return true;
    const std::optional<Moment>& graded = mapping_.hand_ins[*mark.hand_in].timing.time;
    const bool is_later = graded && loose.time > graded;
    const bool is_earlier = graded && loose.time && loose.time < graded;
    const bool is_rival = loose.weight == Weight::program && loose.task;
    if (assignment_.best_attempt) return mark.score < points && (is_later || is_rival);
    // The last attempt counts even if it is worse.
    if (is_rival && is_later && !loose.is_owner_in_doubt) return true;
    return mark.earned < points && (is_later || (is_rival && !is_earlier));
  }

  void hold_own(const Loose& loose, Row& row) const {
    row.ungraded.push_back(fs::path(loose.file).filename());
    if (loose.refused_language != nullptr && !loose.is_owner_in_doubt) row.refused.push_back(&loose);
    // If it is all that they handed in, any document may hold their answer.
    if (loose.weight == Weight::slight &&
        std::ranges::any_of(row.marks, [](const Mark& mark) { return mark.hand_in.has_value(); }))
      return;
    for (std::size_t task = 0; task < row.marks.size(); ++task) {
      Mark& mark = row.marks[task];
      if (mark.is_pending() || loose.task.value_or(task) != task ||
          !could_replace(loose, mark, assignment_.tasks[task].points))
        continue;
      mark.pending = tr("{} was not graded: {}", loose.file, loose.reason);
    }
  }

  void hold_missing(const Loose& loose) {
    for (Row& row : rows_) {
      for (std::size_t task = 0; task < row.marks.size(); ++task) {
        Mark& mark = row.marks[task];
        if (mark.hand_in || mark.is_pending() || loose.task.value_or(task) != task) continue;
        mark.pending = tr("{} has no known owner, and may be theirs", loose.file);
      }
    }
  }

  const Assignment& assignment_;
  const Mapping& mapping_;
  std::vector<Row>& rows_;
};

void adjust(Row& row, const Adjustment& adjustment) {
  row.adjustments.push_back(&adjustment);
  if (!adjustment.task) {
    row.total += adjustment.points;
    return;
  }
  Mark& mark = row.marks[*adjustment.task];
  mark.score = std::max(0.0, rounded(adjustment.points + (adjustment.replaces ? 0 : mark.score)));
  if (!adjustment.replaces) return;
  mark.pending = {};
  mark.is_set_by_hand = true;
}

}  // namespace

std::string Cell::text() const {
  return score ? points_text(*score) : "";
}

Cell Mark::cell() const {
  if (is_pending() || (!hand_in && !is_set_by_hand && score == 0)) return {std::nullopt, is_pending()};
  return {to_two_decimals(score)};
}

Cell Row::total_cell() const {
  return is_pending() ? Cell{std::nullopt, true} : Cell{to_two_decimals(total)};
}

bool Row::is_absent() const {
  return adjustments.empty() && !is_pending() &&
         std::ranges::none_of(marks, [](const Mark& mark) { return mark.hand_in.has_value(); });
}

std::vector<Row> work_out_marks(const Assignment& assignment, const Mapping& mapping,
                                const OutcomeOf& outcome) {
  std::vector<Row> rows(mapping.students.size(), {std::vector<Mark>(assignment.tasks.size())});
  const Calendar calendar(assignment, mapping);
  for (std::size_t index = 0; index < mapping.hand_ins.size(); ++index) {
    const HandIn& hand_in = mapping.hand_ins[index];
    const double points = assignment.tasks[hand_in.task].points;
    keep_better(rows[hand_in.student].marks[hand_in.task],
                mark_of(index, hand_in, outcome(index), points, calendar.lateness(hand_in)), points);
  }
  LooseFiles(assignment, mapping, rows).hold_marks();
  for (std::size_t index = 0; index < mapping.adjusted.size(); ++index)
    adjust(rows[mapping.adjusted[index]], assignment.adjustments[index]);
  for (Row& row : rows) {
    for (const Mark& mark : row.marks) row.total += mark.score;
    row.total = std::max(0.0, rounded(row.total));
  }
  return rows;
}

std::vector<std::size_t> counted_hand_ins(const std::vector<Row>& rows) {
  std::vector<std::size_t> counted;
  for (const Row& row : rows) {
    for (const Mark& mark : row.marks) {
      if (mark.hand_in) counted.push_back(*mark.hand_in);
    }
  }
  return counted;
}

std::vector<Message> doubts_about(const Assignment& assignment, const Mapping& mapping,
                                  const OutcomeOf& outcome) {
  std::vector<Message> doubts;
  const Calendar calendar(assignment, mapping);
  std::size_t untimed = 0;
  std::set<std::size_t> misread_tasks;
  for (std::size_t index = 0; index < mapping.hand_ins.size(); ++index) {
    const HandIn& hand_in = mapping.hand_ins[index];
    if (calendar.is_untimed(hand_in)) ++untimed;
    for (const grade::Finding& finding : outcome(index).findings) {
      const bool of_tests =
          finding.kind == "unknown-test-encoding" && misread_tasks.insert(hand_in.task).second;
      if (!of_tests && finding.kind != "unknown-encoding") continue;
      const std::string& subject =
          of_tests ? assignment.tasks[hand_in.task].problem.id : hand_in.files.front();
      doubts.push_back(tr("{}: {}", subject, finding.message));
    }
  }
  const auto ownerless = std::ranges::count_if(mapping.unmatched, [](const Loose& loose) {
    return loose.weight != Weight::slight && loose.students.empty();
  });
  if (ownerless > 0) {
    doubts.push_back(
        tr("nobody is known to own {} of the files that were not graded; look at them before you record a 0",
           ownerless));
  }
  if (assignment.deadline && untimed > 0) {
    doubts.push_back(
        tr("{} hand-ins carry no time, so they count as on time; handed_in or file_times gives them one",
           untimed));
  }
  return doubts;
}

double to_two_decimals(double points) {
  return std::round(points * 100) / 100;
}

std::string points_text(double points) {
  return fmt::format("{}", to_two_decimals(points));
}

}  // namespace judge::classroom
