#include "course/explaining.hpp"

#include "grade/record.hpp"

namespace judge::course {
namespace {

using explain::Stage;
using tables::Priority;

/// What is stored of an explanation.
struct StoredExplanation {
  std::optional<jobs::Explanation> found{};
  std::optional<Stage> next{};
};

StoredExplanation stored_explanation(const tables::Store& store, const std::string& job) {
  const std::optional<std::string> record = store.result(job);
  if (!record) return {.next = Stage::input};
  try {
    const jobs::Explanation found = jobs::decode_explanation(*record);
    return {found, found.next};
  } catch (const std::exception&) {
    return {};  // It was given up, or is damaged. The result stands without it.
  }
}

grade::Result with_explanation(grade::Result result, std::optional<jobs::Explanation> explanation) {
  if (!explanation) return result;
  result.counterexample = std::move(explanation->counterexample);
  result.findings = std::move(explanation->findings);
  result.repair = std::move(explanation->repair);
  result.trace = std::move(explanation->trace);
  return result;
}

bool needs_explaining(const Activity& activity, const tables::JudgedHandIn& hand_in) {
  const tables::JudgementRow* const judgement = hand_in.judgement(grading_job(activity, hand_in).revision);
  return judgement != nullptr && hand_in.language != toolchain::kAnswersId &&
         activity.hints != marks::Hints::none && judgement->verdict != Verdict::AC &&
         judgement->verdict != Verdict::JE;
}

/// The search for a repair also finds the faulty line, so `line` needs every stage.
bool students_see(Stage stage, const Activity& activity) {
  return stage <= Stage::trace || activity.hints >= marks::Hints::line;
}

std::optional<Stage> stage_wanted(std::optional<Stage> next, const Activity& activity, const Asker& asker) {
  return next && (asker.is_staff || students_see(*next, activity)) ? next : std::nullopt;
}

bool is_latest(const tables::Store& store, const tables::HandIn& hand_in) {
  return tables::CourseTables(store).latest(hand_in, "") == hand_in.id;
}

bool may_queue(const tables::Store& store, const tables::HandIn& hand_in, const Asker& asker) {
  return asker.interest == Asker::Interest::opening || is_latest(store, hand_in);
}

}  // namespace

jobs::ExplainingJob explaining_job(const Activity& activity, const tables::HandIn& hand_in) {
  return {hand_in.student, grading_job(activity, hand_in)};
}

ExplainedResult explained_result(const tables::Store& store, const Activity& activity,
                                 const tables::JudgedHandIn& hand_in, const Asker& asker) {
  std::optional<grade::Result> result = result_of(store, activity, hand_in);
  if (!result) return {};
  const std::string job = to_string(explaining_job(activity, hand_in));
  // In the other order, a job that ended meanwhile would seem to have been dropped.
  const bool is_queued = store.queue().has(job);
  StoredExplanation stored = stored_explanation(store, job);
  const std::optional<Stage> missing =
      needs_explaining(activity, hand_in) ? stage_wanted(stored.next, activity, asker) : std::nullopt;
  return {with_explanation(std::move(*result), std::move(stored.found)), missing,
          missing && (is_queued || may_queue(store, hand_in, asker))};
}

void queue_explanation(const tables::Store& store, const Activity& activity,
                       const tables::JudgedHandIn& hand_in, const Asker& asker) {
  const jobs::ExplainingJob job = explaining_job(activity, hand_in);
  if (!needs_explaining(activity, hand_in) || store.queue().has(to_string(job))) return;
  StoredExplanation stored = stored_explanation(store, to_string(job));
  const std::optional<Stage> stage = stage_wanted(stored.next, activity, asker);
  if (!stage || !may_queue(store, hand_in, asker)) return;
  jobs::JobRequest request = request_for(activity, *activity.problem(hand_in.problem), hand_in.language,
                                         source_of(store, hand_in.id));
  request.kind = jobs::JobRequest::Kind::explain;
  request.stage = *stage;
  request.result =
      grade::encode(with_explanation(result_of(store, activity, hand_in).value(), std::move(stored.found)));
  const Priority priority = is_latest(store, hand_in) && students_see(*stage, activity)
                                ? Priority::explanation
                                : Priority::explanation_on_demand;
  store.queue().add(job_for(job, asker.username, priority, request));
}

void record_explanation(const tables::Store& store, const Course& course, const tables::Job& ended,
                        const std::string& record) {
  if (record.empty()) {
    // A stage that was given up ends the explanation, but takes nothing from it.
    std::optional<jobs::Explanation> found = stored_explanation(store, ended.id).found;
    if (found) found->next.reset();
    store.put_result(ended.id, found ? encode(*found) : "");
    return;
  }
  store.put_result(ended.id, record);
  const jobs::GradingJob graded = std::get<jobs::ExplainingJob>(jobs::parse_job_id(ended.id)).graded;
  const std::optional<tables::JudgedHandIn> hand_in = tables::CourseTables(store).hand_in(graded.submission);
  const ActivityProblem* const problem =
      hand_in ? course.problem(hand_in->activity, hand_in->problem) : nullptr;
  if (problem == nullptr || problem->revision != graded.revision) return;
  const Account* const account = course.account(ended.owner);
  using enum Asker::Interest;
  queue_explanation(store, *course.activity(hand_in->activity), *hand_in,
                    {ended.owner, account != nullptr && !account->is_student(),
                     ended.priority == Priority::explanation_on_demand ? opening : watching});
}

void supersede_explanation(const tables::Store& store, const Activity& activity,
                           const tables::HandIn& newer) {
  const tables::CourseTables tables(store);
  if (const std::optional<std::int64_t> earlier = tables.latest(newer, ""))
    store.queue().withdraw(to_string(explaining_job(activity, tables.hand_in(*earlier).value())),
                           Priority::explanation);
}

}  // namespace judge::course
