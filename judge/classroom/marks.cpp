#include "classroom/marks.hpp"

#include <fmt/core.h>

#include <cmath>

#include "grade/scoring.hpp"

namespace judge::classroom {
namespace {

using grade::rounded;

class Calendar {
 public:
  Calendar(const Assignment& assignment, const Mapping& mapping) : deadline_(assignment.deadline) {
    for (std::size_t index = 0; index < mapping.extended.size(); ++index)
      extensions_[mapping.extended[index]] = assignment.extensions[index].time;
    for (std::size_t index = 0; index < mapping.students.size(); ++index) {
      if (const auto time = read_moodle_time(mapping.students[index].handed_in, assignment.zone()))
        times_[index] = *time;
    }
    for (std::size_t index = 0; index < mapping.timed.size(); ++index)
      times_[mapping.timed[index]] = assignment.handed_in[index].time;
  }

  std::optional<Moment> time_of(const HandIn& hand_in) const {
    const auto stated = times_.find(hand_in.student);
    return stated == times_.end() ? hand_in.timing.time : stated->second;
  }

  Lateness lateness(const HandIn& hand_in) const {
    const std::optional<Moment> time = time_of(hand_in);
    const auto extension = extensions_.find(hand_in.student);
    const bool extended = extension != extensions_.end();
    if (!deadline_) return {hand_in.timing.late.value_or(false)};
    if (!time) {
      if (!hand_in.timing.late.value_or(false)) return {};
      const bool needs_time = deadline_->penalty > 0 && (extended || deadline_->period);
      return {true, std::nullopt, needs_time ? std::nullopt : std::optional(deadline_->penalty)};
    }
    const std::chrono::seconds by = *time - (extended ? extension->second : deadline_->due.moment);
    if (by.count() <= 0) return {};
    const std::int64_t periods =
        deadline_->period ? (by - std::chrono::seconds(1)) / *deadline_->period + 1 : 1;
    return {true, by, std::min(1.0, deadline_->penalty * static_cast<double>(periods))};
  }

 private:
  std::optional<Deadline> deadline_;
  std::map<std::size_t, Moment> extensions_;
  std::map<std::size_t, Moment> times_;
};

Mark mark_of(std::size_t hand_in, const Outcome& outcome, double points, const Lateness& lateness) {
  Mark mark{.hand_in = hand_in, .earned = rounded(outcome.share * points), .lateness = lateness};
  mark.score = rounded(mark.earned * (1 - lateness.penalty.value_or(0)));
  if (outcome.verdict == Verdict::JE) {
    const std::string reason = printable(first_line(outcome.complaint.en), 300);
    mark.pending = {"the judge failed: " + reason, "评测系统出错：" + reason};
  } else if (!lateness.penalty && mark.earned > 0) {
    mark.pending = {"it is late, but the download does not say by how much; give the time under handed_in",
                    "迟交，但不知道迟了多久；请在 handed_in 下写明提交时间"};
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

/// Whether the file could be the answer that a mark is for, in place of any that was graded.
bool could_replace(const Loose& loose, const Mark& mark, double points, const Mapping& mapping) {
  if (!mark.hand_in) return true;
  const std::optional<Moment>& graded = mapping.hand_ins[*mark.hand_in].timing.time;
  return mark.earned < points && graded && loose.time > graded;
}

void hold_for_loose_files(std::vector<Row>& rows, const Assignment& assignment, const Mapping& mapping) {
  for (const Loose& loose : mapping.unmatched) {
    for (const std::size_t student : loose.students) {
      // If it is all that they handed in, even a document may hold their answer.
      if (!loose.may_be_work &&
          std::ranges::any_of(rows[student].marks, [](const Mark& mark) { return mark.hand_in.has_value(); }))
        continue;
      for (std::size_t task = 0; task < rows[student].marks.size(); ++task) {
        Mark& mark = rows[student].marks[task];
        if (mark.is_pending() || loose.task.value_or(task) != task ||
            !could_replace(loose, mark, assignment.tasks[task].points, mapping))
          continue;
        mark.pending = {fmt::format("{} was not graded: {}", loose.file, loose.reason.en),
                        fmt::format("{} 未评测：{}", loose.file, loose.reason.in_chinese())};
      }
    }
  }
}

void adjust(Row& row, const Adjustment& adjustment) {
  row.adjustments.push_back(&adjustment);
  if (!adjustment.task) {
    row.total += adjustment.points;
    return;
  }
  Mark& mark = row.marks[*adjustment.task];
  mark.score = std::max(0.0, rounded(adjustment.points + (adjustment.replaces ? 0 : mark.score)));
  if (adjustment.replaces) mark.pending = {};
}

}  // namespace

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
                mark_of(index, outcome(index), points, calendar.lateness(hand_in)), points);
  }
  hold_for_loose_files(rows, assignment, mapping);
  for (const Loose& loose : mapping.unmatched) {
    for (const std::size_t student : loose.students)
      rows[student].ungraded.push_back(fs::path(loose.file).filename());
  }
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
    if (!calendar.time_of(hand_in) && !hand_in.timing.late) ++untimed;
    for (const grade::Finding& finding : outcome(index).findings) {
      const bool of_tests =
          finding.kind == "unknown-test-encoding" && misread_tasks.insert(hand_in.task).second;
      if (!of_tests && finding.kind != "unknown-encoding") continue;
      const std::string& subject =
          of_tests ? assignment.tasks[hand_in.task].problem.id : hand_in.files.front();
      doubts.push_back({subject + ": " + finding.message.en, subject + "：" + finding.message.in_chinese()});
    }
  }
  const auto ownerless = std::ranges::count_if(
      mapping.unmatched, [](const Loose& loose) { return loose.may_be_work && loose.students.empty(); });
  if (ownerless > 0) {
    doubts.push_back(
        {fmt::format("nobody is known to own {} of the files that were not graded; look at them before you "
                     "record a 0",
                     ownerless),
         fmt::format("有 {} 个文件可能是学生的作业，但无法确定是谁的；登记 0 分之前请先核实", ownerless)});
  }
  if (assignment.deadline && untimed > 0) {
    doubts.push_back(
        {fmt::format(
             "{} hand-ins carry no time, so they count as on time; handed_in or file_times gives them one",
             untimed),
         fmt::format("有 {} 份提交没有时间信息，按未迟交处理；可用 handed_in 或 file_times 补上", untimed)});
  }
  return doubts;
}

std::string points_text(double points) {
  return fmt::format("{}", std::round(points * 100) / 100);
}

}  // namespace judge::classroom
