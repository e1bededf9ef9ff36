#pragma once

#include "base/message.hpp"
#include "classroom/judging.hpp"

namespace judge::classroom {

struct Lateness {
  bool late = false;
  /// Nothing if only the platform's word is known.
  std::optional<std::chrono::seconds> by{};
  /// The share that is lost; nothing if it depends on a time that is not known.
  std::optional<double> penalty = 0;
};

/// What the gradebook holds for a mark or a total. Every page and figure is made from these.
struct Cell {
  /// To two decimals. Nothing if it is pending, or if there was nothing to mark.
  std::optional<double> score{};
  bool is_pending = false;

  /// Empty if there is no score.
  std::string text() const;
  bool operator==(const Cell&) const = default;
};

/// One student's mark for one task.
struct Mark {
  /// The attempt that counts; nothing if none was graded.
  std::optional<std::size_t> hand_in{};
  /// Out of the task's points: by the tests alone, and after lateness and adjustments.
  double earned = 0;
  double score = 0;
  Lateness lateness{};
  /// Why the teacher must look before this is a mark; empty if it is one.
  Message pending{};
  /// Whether an adjustment gave the score, so that neither the tests nor lateness count.
  bool is_set_by_hand = false;

  bool is_pending() const { return !pending.en.empty(); }
  bool is_late() const { return lateness.late && !is_set_by_hand; }
  Cell cell() const;
};

struct Row {
  /// In the order of the tasks.
  std::vector<Mark> marks{};
  std::vector<const Adjustment*> adjustments{};
  double total = 0;
  /// The names of their files that are unmatched.
  Strings ungraded{};
  /// Those of them that are in a language which is not allowed.
  std::vector<const Loose*> refused{};

  Cell total_cell() const;
  bool is_pending() const { return std::ranges::any_of(marks, &Mark::is_pending); }
  bool is_absent() const;
};

using OutcomeOf = std::function<const Outcome&(std::size_t hand_in)>;

/// One for each student.
std::vector<Row> work_out_marks(const Assignment& assignment, const Mapping& mapping,
                                const OutcomeOf& outcome);

/// The attempts that count.
std::vector<std::size_t> counted_hand_ins(const std::vector<Row>& rows);

/// What the teacher should know beyond the mapping's own warnings: marks that may rest on a misread encoding,
/// and a deadline that could not be applied.
std::vector<Message> doubts_about(const Assignment& assignment, const Mapping& mapping,
                                  const OutcomeOf& outcome);

double to_two_decimals(double points);
/// With at most two decimals.
std::string points_text(double points);

}  // namespace judge::classroom
