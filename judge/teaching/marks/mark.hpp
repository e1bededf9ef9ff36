#pragma once

// What marks are made from, and what they are.

#include <map>

#include "marks/lateness.hpp"
#include "marks/result_summary.hpp"
#include "marks/scoring.hpp"

namespace judge::marks {

/// Something that is marked by hand.
struct Criterion {
  std::string name;
  double points = 0;
};

double points_of(const std::vector<Criterion>& rubric);

/// A course that release 1.1.0 or an earlier one stored keeps the `first` edition of the rules, and so its
/// marks, until the teacher has seen what the `second` would move. Stored by position.
enum class Edition : std::uint8_t { first, second };

/// The rules by which results become marks.
struct Scheme {
  struct Item {
    std::string problem;
    double points = 0;
    /// Its own, in place of the scheme's.
    std::optional<int> max_attempts{};
    std::optional<std::vector<Criterion>> rubric{};
  };

  std::vector<Item> problems{};
  Scoring scoring = Scoring::last;
  std::optional<Deadline> deadline{};
  /// Students' own deadlines, by their ids.
  std::map<std::string, Moment> extensions{};
  /// For each problem. Those that get CE or JE are not counted, and any after the last are passed over.
  std::optional<int> max_attempts{};
  std::vector<Criterion> rubric{};
  Edition edition = Edition::second;

  /// Whether a student's own deadline takes the place of the usual one. It never shortens it.
  bool is_extended_by(Moment own) const;
  /// These four are for the problem at a position.
  std::optional<int> max_attempts_of(std::size_t problem) const;
  const std::vector<Criterion>& rubric_of(std::size_t problem) const;
  double rubric_points(std::size_t problem) const { return points_of(rubric_of(problem)); }
  double max_score(std::size_t problem) const { return problems[problem].points + rubric_points(problem); }
  /// Whether any problem has one.
  bool has_rubric() const;
  double full_marks() const;
};

inline bool uses_an_attempt(Verdict verdict) {
  return verdict != Verdict::CE && verdict != Verdict::JE;
}

/// The caller's own number for an attempt.
using AttemptId = std::size_t;

/// One program of one student's for one problem.
struct Attempt {
  /// How `max_attempts` applies to it.
  enum class Limit : std::uint8_t {
    /// It is passed over if the attempts before it have used them all.
    applies,
    /// It was within the limit when it was taken, and stays so.
    met,
    /// The same, and its author was told that it uses no attempt.
    waived,
  };

  AttemptId id = 0;
  std::string student{};
  std::string problem{};
  HandInTime handed_in{};
  /// Why a failure might be judge's fault, as when the source's encoding is unknown. Usually empty.
  Message doubt{};
  /// The same for identical programs; may be empty. Sending a program again does not make it late.
  std::string digest{};
  Limit limit = Limit::applies;
  /// The deadline that its author had at the time. What moves it afterwards, such as late days, takes away a
  /// penalty, but does not let a worse attempt count.
  std::optional<Moment> due_then{};
  /// A team's deadline, in place of any that its author has.
  std::optional<Moment> due{};
};

/// A change that the teacher makes by hand.
struct Adjustment {
  std::string student{};
  /// Empty to add to the total, which cannot be replaced.
  std::string problem{};
  /// The points to add, or with `replaces` the new mark.
  double points = 0;
  bool replaces = false;
  std::string note{};
  /// If this is given, `points` are the mark for that criterion of the rubric, in place of any earlier one.
  std::string criterion{};
  /// For a criterion: the start of the digest of the program that was marked, which is empty if there was
  /// none. Points that name nothing are for whichever program leads on its tests.
  std::optional<std::string> program{};
  /// For a criterion: its maximum when the points were given. They are scaled to its present one.
  std::optional<double> out_of{};
  /// The student has no mark for the assignment, whatever they handed in.
  bool excuses = false;
};

/// What the gradebook holds for a mark or a total.
struct Cell {
  /// To two decimals. Nothing if it is pending or excused, or is one mark for which nothing was handed in.
  std::optional<double> score{};
  bool is_pending = false;

  /// Empty if there is no score.
  std::string text() const;
  bool operator==(const Cell&) const = default;
};

/// One student's mark for one problem.
struct Mark {
  /// The attempt that counts; nothing if none was graded.
  std::optional<AttemptId> attempt{};
  /// The points that the tests give.
  double earned = 0;
  /// The points after lateness and adjustments.
  double score = 0;
  Lateness lateness{};
  /// Why the teacher must decide this mark; empty if it is settled.
  Message pending{};
  /// Whether an adjustment gave the score, so that neither the tests nor lateness count.
  bool is_set_by_hand = false;
  /// The contest rule that gave the score in place of the tests; usually empty.
  Message overruled_by{};
  /// How many attempts count towards the scheme's limit.
  int attempts_used = 0;
  /// The earliest attempt with the same program as the one that counts.
  AttemptId first_copy = 0;
  /// The digest of that program, which is the one that a rubric is filled in for.
  std::string program{};
  /// Whether it is pending only because a criterion has no points.
  bool lacks_rubric = false;
  /// While it is pending, the most that the score could become.
  double ceiling = 0;

  double at_most() const { return is_pending() ? std::max(score, ceiling) : score; }
  bool is_pending() const { return !pending.en.empty(); }
  bool is_late() const { return lateness.late && !is_set_by_hand; }
  Cell cell() const;
};

struct StudentMarks {
  /// In the order of the scheme's problems.
  std::vector<Mark> marks{};
  std::vector<Adjustment> adjustments{};
  /// Of each attempt that is late.
  std::map<AttemptId, Lateness> late_attempts{};

  double total() const;
  Cell total_cell() const;
  bool is_pending() const { return std::ranges::any_of(marks, &Mark::is_pending); }
  /// The points for a criterion that stand; null if none were given for the program that counts.
  const Adjustment* given_for(const std::string& problem, const std::string& criterion) const;
  bool has_attempt() const;
  bool is_excused() const { return std::ranges::any_of(adjustments, &Adjustment::excuses); }
  /// Whether there is nothing to mark: no attempt, no adjustment and nothing pending.
  bool is_absent() const { return adjustments.empty() && !is_pending() && !has_attempt(); }
};

double to_two_decimals(double points);
/// With at most two decimals.
std::string points_text(double points);

}  // namespace judge::marks
