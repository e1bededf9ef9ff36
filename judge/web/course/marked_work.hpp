#pragma once

#include "tables/marking_tables.hpp"
#include "web/course/request.hpp"

namespace judge::web {

/// One student's answer to one problem, as those who mark it by hand see it. The arguments must outlive it.
class MarkedWork {
 public:
  enum class State : std::uint8_t { nothing_to_mark, unmarked, outdated, marked };

  MarkedWork(const course::ActivityMarks& marked, const course::StudentRecord& record,
             const course::ActivityProblem& problem)
      : marked_(marked), record_(record), problem_(problem) {}

  const marks::Mark& mark() const { return marked_.mark_of(problem_); }
  /// The first hand-in of the program that is to be marked; null if none counts.
  const tables::JudgedHandIn* hand_in() const {
    return mark().attempt ? record_.hand_in(mark().first_copy) : nullptr;
  }
  /// All the rubric marks that were ever given for it, in the order of time.
  std::vector<tables::HandMark> history() const;
  /// `outdated` if it was marked, and another program has come to count.
  State state() const;
  /// Marks for its rubric, made out to each of those whose hand-in counts.
  std::vector<tables::HandMark> for_each_owner(std::vector<tables::HandMark> marks,
                                               const tables::Store& store) const;
  /// Each criterion with the points that stand, for the templates.
  Json rubric_view() const;

 private:
  const course::ActivityMarks& marked_;
  const course::StudentRecord& record_;
  const course::ActivityProblem& problem_;
};

/// What /activities/ID/marking/PROBLEM/STUDENT names. Throws Refusal if the reader may not see it.
struct MarkingTarget {
  MarkingTarget(const CourseRequest& context, const tables::Store& store);
  MarkingTarget(const MarkingTarget&) = delete;
  MarkingTarget& operator=(const MarkingTarget&) = delete;
  ~MarkingTarget() = default;

  const people::Account& student;
  const course::Activity& activity;
  const course::ActivityProblem& problem;
  course::TermMarks term;
  const course::ActivityMarks& marked = term.of(activity);
  MarkedWork work{marked, term.record, problem};
};

std::string marking_page(const course::Activity& activity, const std::string& problem,
                         const std::string& student);

}  // namespace judge::web
