#pragma once

#include <map>

#include "marks/lateness.hpp"
#include "marks/result_summary.hpp"

namespace judge::marks {

/// Something that is marked by hand, for each problem.
struct Criterion {
  std::string name;
  double points = 0;
};

/// The rules by which results become marks.
struct Scheme {
  struct Item {
    std::string problem;
    double points = 0;
  };

  std::vector<Item> problems{};
  /// Whether a student's best attempt at a problem counts. Otherwise the last one does.
  bool best_attempt = false;
  std::optional<Deadline> deadline{};
  /// Students' own deadlines, by their ids.
  std::map<std::string, Moment> extensions{};
  /// For each problem. Those that get CE or JE are not counted, and any after the last are passed over.
  std::optional<int> max_attempts{};
  std::vector<Criterion> rubric{};

  /// What the rubric adds to each problem's maximum.
  double rubric_points() const;
  double full_marks() const;
};

inline bool uses_an_attempt(Verdict verdict) {
  return verdict != Verdict::CE && verdict != Verdict::JE;
}

/// The caller's own number for an attempt.
using AttemptId = std::size_t;

/// One program of one student's for one problem.
struct Attempt {
  AttemptId id = 0;
  std::string student{};
  std::string problem{};
  HandInTime handed_in{};
  /// Why a failure might be judge's fault, as when the source's encoding is unknown. Usually empty.
  Message doubt{};
  /// The same for identical programs; may be empty. Sending a program again does not make it late.
  std::string digest{};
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
  /// For a criterion: the latest attempt that its marker could have read, where ids rise with time. The mark
  /// is for the program that counted then.
  AttemptId last_seen = SIZE_MAX;
  /// For a criterion: the start of the digest of the program that was marked. If it is known, `last_seen` is
  /// not used.
  std::string program{};
};

/// What the gradebook holds for a mark or a total.
struct Cell {
  /// To two decimals. Nothing if it is pending, or if it is one mark and nothing was handed in for it.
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

  bool is_pending() const { return !pending.en.empty(); }
  bool is_late() const { return lateness.late && !is_set_by_hand; }
  Cell cell() const;
};

struct StudentMarks {
  /// In the order of the scheme's problems.
  std::vector<Mark> marks{};
  std::vector<Adjustment> adjustments{};

  double total() const;
  Cell total_cell() const;
  bool is_pending() const { return std::ranges::any_of(marks, &Mark::is_pending); }
  /// The points for a criterion that stand; null if none were given for the program that counts.
  const Adjustment* given_for(const std::string& problem, const std::string& criterion) const;
  bool has_attempt() const;
  /// Whether there is nothing to mark: no attempt, no adjustment and nothing pending.
  bool is_absent() const { return adjustments.empty() && !is_pending() && !has_attempt(); }
};

/// The marks of a class. Homework and contests both fill one in, and every report is made from one.
///
/// Add all the attempts first, then hold back the marks that are in doubt, and call finish() last.
/// Students and problems go by their ids, and an unknown id throws std::out_of_range.
class MarkSheet {
 public:
  /// Throws Error if a student or a problem is listed twice.
  MarkSheet(Scheme scheme, const Strings& students);

  /// Each student's attempts at a problem must come in the order in which they were made. The verdict of
  /// one that has yet to be judged is SKIP.
  void add(const Attempt& attempt, const ResultSummary& result);
  /// Makes a mark pending, or gives it a new reason.
  void hold(const std::string& student, const std::string& problem, Message reason);
  /// Settles a mark by a contest's `rule`, in place of the result of its attempt.
  void overrule(const std::string& student, const std::string& problem, double score, Message rule);
  /// Adds the marks for the rubric, less any late penalty, and then makes the other adjustments in order. A
  /// program's mark is pending until its rubric is filled.
  void finish(const std::vector<Adjustment>& adjustments);

  /// In the order in which the students were given.
  const std::vector<StudentMarks>& rows() const { return rows_; }
  const Mark& mark(const std::string& student, const std::string& problem) const;
  std::vector<AttemptId> counted_attempts() const;

 private:
  Mark& change(const std::string& student, const std::string& problem);
  void add_rubric(const std::vector<Adjustment>& adjustments);
  /// Whether the points for a criterion were given for the program that counts now.
  bool was_marked(const Mark& mark, const Adjustment& given) const;
  /// Whether the points, which may be null, stand. It makes the mark pending if they are missing or in doubt.
  bool take_criterion(Mark& mark, const Criterion& criterion, const Adjustment* given) const;
  void add_points(Mark& mark, double points) const;
  void adjust(const Adjustment& adjustment);

  Scheme scheme_;
  std::vector<StudentMarks> rows_;
  std::map<std::string, std::size_t> students_;
  std::map<std::string, std::size_t> problems_;
  /// Under a rubric, each mark's candidates for the best attempt.
  std::multimap<const Mark*, Mark> candidates_;
  /// Under a rubric, each mark's attempts in order, with the first copy of the program that counted after it.
  std::multimap<const Mark*, std::pair<AttemptId, AttemptId>> counted_after_;
  /// The attempt in which each program first came, by its mark and its digest.
  std::map<std::pair<const Mark*, std::string>, std::pair<AttemptId, HandInTime>> first_copies_;
};

double to_two_decimals(double points);
/// With at most two decimals.
std::string points_text(double points);

}  // namespace judge::marks
