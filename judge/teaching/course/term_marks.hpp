#pragma once

// The gradebook is never stored. Each student's row is computed from their own rows alone, by the code that
// marks a download, so nothing that is done for one student can move another's mark.

#include "course/answering.hpp"

namespace judge::course {

/// All that is stored about one person's work.
struct StudentRecord {
  StudentRecord(const tables::Store& store, const std::string& username);

  std::vector<tables::JudgedHandIn> hand_ins;
  std::vector<tables::Exception> exceptions;
  std::vector<tables::HandMark> hand_marks;

  /// Null if it is not theirs.
  const tables::JudgedHandIn* hand_in(marks::AttemptId id) const;
};

struct ActivityMarks {
  const Activity* activity = nullptr;
  Dates dates{};
  /// A contest has opened once it has started too. If this is false, there are no marks.
  bool has_opened = false;
  double max_score = 0;
  /// An attempt's id is that of its hand-in.
  marks::StudentMarks marks{};
  int late_days = 0;
  /// After any extension and late days; nothing if the activity has no deadline.
  std::optional<Moment> deadline{};
  /// The usernames of all who own a hand-in with them.
  Strings partners{};
  /// Those of the others who own the latest, or while there is none, would.
  Strings team{};
  /// Their paper, in the order of `marks`. Empty for practice.
  std::vector<const ActivityProblem*> problems{};
  /// Null if their paper and deadline are everyone's.
  std::shared_ptr<const marks::Scheme> own_scheme{};
  /// The ids of the problems whose results they have been shown. Only a make-up lets them answer those again.
  Strings told{};
  /// Set while they have extra time for the questions about a program that came late.
  std::optional<Moment> own_questions_until{};
  /// Whether no question could be made about their programs. `max_score` is then without those.
  bool excuses_own_work = false;
  /// See answering_of.
  Answering answering = Answering::immediate;
  /// False until the student's deadline, or else its close or a contest's end. True if it has none of them.
  bool is_due = false;

  const marks::Scheme& scheme() const { return own_scheme ? *own_scheme : activity->scheme; }
  /// A blank one if the problem is not theirs.
  const marks::Mark& mark_of(const ActivityProblem& problem) const;
  /// For a problem that takes answers.
  Answering answering_of(const ActivityProblem& problem) const {
    if (is_sealed(answering) && contains(told, problem.id)) return Answering::shown;
    return problem.is_own_work() && own_questions_until ? Answering::open : answering;
  }
  /// Whether its author may not know its result yet.
  bool seals(const ActivityProblem& problem) const {
    return problem.version.takes_answers && is_sealed(answering_of(problem));
  }
  /// Answers that are saved as they are given have no limit.
  std::optional<int> attempts_allowed(const ActivityProblem& problem) const {
    return problem.version.takes_answers && answering != Answering::immediate
               ? std::nullopt
               : activity->max_attempts_of(problem);
  }
  /// Whether the whole activity is, or all that it asks of them.
  bool is_excused() const { return dates.is_excused() || (excuses_own_work && problems.size() == 1); }
  bool counts() const { return has_opened && !is_excused(); }
  /// Empty unless it counts.
  marks::Cell cell() const { return counts() ? marks.total_cell() : marks::Cell(); }
};

struct TermMarks {
  /// What they were computed from, less what the viewpoint may not know.
  StudentRecord record;
  /// In the course's order.
  std::vector<ActivityMarks> activities{};
  int late_days_used = 0;
  /// Out of 100, with each pending mark as it stands. Nothing while no activity counts.
  std::optional<double> total{};
  bool is_pending = false;
  /// It has no marks.
  ActivityMarks practice{};

  marks::Cell cell() const { return {is_pending ? std::nullopt : total, is_pending}; }
  /// The same over the activities that are due, so that work in hand does not look like work that was missed.
  marks::Cell cell_of_due_work() const;
  const ActivityMarks& of(const Activity& activity) const {
    return activity.is_practice() ? practice
                                  : *std::ranges::find(activities, &activity, &ActivityMarks::activity);
  }
};

/// Computes marks as they stand at one moment. The arguments must outlive it. Unless `viewpoint` is the
/// teacher's, it knows nothing of the rubric marks that have not been released, or of results that a contest
/// hides, or of those of sealed answers.
class Marker {
 public:
  Marker(const Course& course, const ContestStatuses& contests, const tables::Store& store, Moment now,
         contest::Viewpoint viewpoint = contest::Viewpoint::teacher);

  /// Whether the activity's rubric marks and comments may be shown from this viewpoint.
  bool shows_marking(const std::string& activity) const {
    return !released_ || released_->contains(activity);
  }
  TermMarks term_of(const Account& student) const;
  Moment now() const { return now_; }
  const AnswerGate& gate() const { return gate_; }

 private:
  ActivityMarks unmarked(const Activity& activity, const Account& student, const StudentRecord& record) const;
  /// Forgets the results of one problem's answers, unless the viewpoint may know them.
  void seal(const ActivityMarks& found, const ActivityProblem& problem, StudentRecord& record) const;
  void finish_answers(const Account& student, TermMarks& term, ActivityMarks& found) const;
  void join_team(const Account& student, const StudentRecord& record, ActivityMarks& found) const;
  void follow_contest(const Account& student, ActivityMarks& found) const;

  const Course& course_;
  const ContestStatuses& contests_;
  const tables::Store& store_;
  Moment now_;
  contest::Viewpoint viewpoint_;
  /// The ids of activities; nothing if all is shown.
  std::optional<std::set<std::string>> released_;
  AnswerGate gate_{course_, contests_, store_, now_};
};

/// For just before an extension, or anything else that may open an activity again: makes the results of
/// answers that are on show stay so. `marker` is the teacher's.
void keep_results_shown(const Marker& marker, const Course& course, const Activity& activity,
                        const tables::Store& store);

/// What the site took as an attempt stays within `max_attempts`, whatever is judged again or edited later.
marks::Attempt::Limit limit_on(const tables::HandIn& hand_in, const Dates& dates,
                               const marks::Scheme& scheme);

/// The assignment file's adjustments for the student, and then those made on the site that still stand.
std::vector<marks::Adjustment> adjustments_of(const Activity& activity, const std::string& student,
                                              const Dates& dates,
                                              const std::vector<tables::HandMark>& hand_marks);

}  // namespace judge::course
