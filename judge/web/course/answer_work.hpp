#pragma once

// One person's answers to one problem, for pages and for scripts. Each function throws Refusal.

#include "course/own_work.hpp"
#include "report/answer_form.hpp"
#include "web/core/api_body.hpp"
#include "web/course/request.hpp"

namespace judge::web {

class AnswerWork {
 public:
  /// It starts from their answers that count, or from `chosen`, which may be null.
  AnswerWork(const CourseRequest& context, const tables::Store& store, const course::Activity& activity,
             const course::ActivityProblem& problem, const people::Account& owner,
             const tables::JudgedHandIn* chosen = nullptr);
  AnswerWork(const AnswerWork&) = delete;
  AnswerWork& operator=(const AnswerWork&) = delete;
  ~AnswerWork() = default;

  /// Goes on to what they can answer now: the questions about the programs that count now, and where answers
  /// are handed in on request, their draft.
  void resume();
  /// Takes a JSON object from ids to answers. An empty one takes an answer back.
  void change(const RequestBody& given);
  /// Stores them as the phase has it: as a hand-in, or as a draft. Returns a number that grows with each
  /// change.
  std::int64_t save(CourseRequest& context) const;
  tables::HandIn hand_in(CourseRequest& context, const std::string& nonce) const;

  /// Differs if answers that were given to these questions could mean something else.
  std::string basis() const;
  /// With the result and the keys, as far as the reader may see them.
  report::AnswerForm marked_form() const;
  double points() const { return activity.scheme.problems[activity.position_of(problem)].points; }

  const course::Activity& activity;
  const course::ActivityProblem& problem;
  const people::Account& owner;
  const std::shared_ptr<jobs::LoadedProblem> loaded;
  const course::TermMarks term;
  const course::ActivityMarks& marked = term.of(activity);
  /// Whether results here would tell them what to answer in another activity, which is open.
  const bool is_withheld = is_open_elsewhere();
  const course::Answering phase = is_withheld ? course::Answering::closed : marked.answering_of(problem);
  /// Null if there is none.
  const tables::JudgedHandIn* stored = nullptr;
  std::optional<grade::Result> result;
  std::vector<Question> questions;
  grade::Answers answers;
  /// That of the answers, as save() gives it.
  std::int64_t version = 0;
  /// For questions about their own programs: whether those are still being made, and whether they are other
  /// than the ones that were last answered.
  bool is_awaited = false;
  bool is_asked_anew = false;

 private:
  const QuestionSet& set() const { return loaded->problem().questions.value(); }
  void start_from(const tables::JudgedHandIn& hand_in);
  void ask_about_own_work();
  bool shows_keys() const;
  bool is_open_elsewhere() const;

  const CourseRequest& context_;
  const tables::Store& store_;
  /// The members of a team are asked alike.
  std::string reader_;
  grade::Answers stored_answers_;
};

/// A hand-in of answers as it is judged.
toolchain::Submission stored_answers(const tables::Store& store, const course::Activity& activity,
                                     const tables::HandIn& hand_in);

}  // namespace judge::web
