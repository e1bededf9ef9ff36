#pragma once

// Hand-ins' files, the jobs for them, and their results. Each function works on the connection that it is
// given, and throws what the database does.

#include "course/course.hpp"
#include "intake/programs.hpp"
#include "jobs/job.hpp"
#include "marks/result_summary.hpp"
#include "tables/course_tables.hpp"

namespace judge::course {

/// As tables::HandIn has it.
inline std::string digest_of(const toolchain::Submission& program) {
  constexpr std::size_t kLength = 32;
  return program.sha256().substr(0, kLength);
}

/// Keeps a hand-in whole.
void store_files(const tables::Store& store, std::int64_t hand_in, const intake::GatheredProgram& program);
jobs::Source source_of(const tables::Store& store, std::int64_t hand_in);
/// Everything that was handed in.
FileSet files_sent(const tables::Store& store, std::int64_t hand_in);

/// The activity's, or else the one that was found for the source.
inline const std::string& encoding_for(const Activity& activity, const jobs::Source& source) {
  return activity.encoding.empty() ? source.encoding : activity.encoding;
}

/// A hand-in's program as it is judged.
toolchain::Submission stored_program(const tables::Store& store, const Activity& activity,
                                     const tables::HandIn& hand_in, const toolchain::Languages& languages);

/// A request to grade this source for the problem.
jobs::JobRequest request_for(const Activity& activity, const ActivityProblem& problem,
                             const std::string& language, jobs::Source source);

/// Queues a hand-in for its problem as `course` has it. Does nothing if the course has no such problem.
void queue_grading(const tables::Store& store, const Course& course, const tables::HandIn& hand_in,
                   tables::Priority priority);

/// A result that cannot be read is a JE.
grade::Result decode_result(const std::optional<std::string>& record);
tables::JudgementRow judgement_row(const grade::Result& result, std::int64_t revision);

/// Enough for a mark. Its verdict is SKIP if the hand-in has yet to be judged.
marks::ResultSummary summary_of(const tables::Store& store, const tables::JudgedHandIn& hand_in,
                                const ActivityProblem& problem);

/// Under its problem as `activity` has it. Nothing if it has yet to be judged.
std::optional<grade::Result> result_of(const tables::Store& store, const Activity& activity,
                                       const tables::JudgedHandIn& hand_in);

/// The job that grades it, under its problem as `activity` has it.
jobs::GradingJob grading_job(const Activity& activity, const tables::HandIn& hand_in);

/// Queues the rest of a grading job that has ended with this unfinished result. Nothing else keeps such a
/// result, so it cannot become a mark.
void queue_rest_of_grading(const tables::Store& store, tables::Job ended, const std::string& record);
/// The verdict of a hand-in whose score is still being worked out; nothing at any other time.
std::optional<Verdict> early_verdict(const tables::Store& store, const Activity& activity,
                                     const tables::HandIn& hand_in);

/// The search for an input on which an accepted program fails. Only staff may know of it.
struct SearchState {
  bool is_over = false;
  std::optional<grade::Finding> failure{};
  /// Whether judge or one of the problem's programs failed first.
  bool was_cut_short = false;
};
SearchState search_of(const tables::Store& store, const Activity& activity, const tables::HandIn& hand_in);
/// For an accepted hand-in whose search is not over. It starts after `delay`, even if it was queued with
/// another.
void queue_search(const tables::Store& store, const Activity& activity, const tables::HandIn& hand_in,
                  Duration delay);

/// An account has one trial at a time.
struct TrialState {
  bool is_running = false;
  std::optional<jobs::Trial> last{};
};
TrialState trial_of(const tables::Store& store, const std::string& username);
/// Throws Refusal if their last has not finished.
void queue_trial(const tables::Store& store, const std::string& username, jobs::JobRequest request);

}  // namespace judge::course
