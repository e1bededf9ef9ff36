#include "course/judging.hpp"

#include "base/refusal.hpp"
#include "grade/answer_sheet.hpp"
#include "grade/record.hpp"

namespace judge::course {
namespace {

using StoredFiles = tables::CourseTables::Files;

}  // namespace

jobs::GradingJob grading_job(const Activity& activity, const tables::HandIn& hand_in) {
  return {hand_in.id, activity.problem(hand_in.problem)->revision};
}

void store_files(const tables::Store& store, std::int64_t hand_in, const intake::GatheredProgram& program) {
  const toolchain::Submission& submission = program.submission;
  const tables::CourseTables tables(store);
  tables.put_files(
      hand_in, StoredFiles::program,
      encode(jobs::Source{submission.files, submission.encoding, program.others, program.asked}));
  if (!program.others.empty())
    tables.put_files(hand_in, StoredFiles::upload, encode(jobs::Source{program.sent}));
}

FileSet files_sent(const tables::Store& store, std::int64_t hand_in) {
  jobs::Source source = source_of(store, hand_in);
  if (source.others.empty()) return std::move(source.files);
  return jobs::decode_source(tables::CourseTables(store).files(hand_in, StoredFiles::upload)).files;
}

jobs::Source source_of(const tables::Store& store, std::int64_t hand_in) {
  return jobs::decode_source(tables::CourseTables(store).files(hand_in, StoredFiles::program));
}

toolchain::Submission stored_program(const tables::Store& store, const Activity& activity,
                                     const tables::HandIn& hand_in, const toolchain::Languages& languages) {
  const jobs::Source stored = source_of(store, hand_in.id);
  return jobs::program_of(languages.named(hand_in.language), stored.files, encoding_for(activity, stored));
}

jobs::JobRequest request_for(const Activity& activity, const ActivityProblem& problem,
                             const std::string& language, jobs::Source source) {
  const std::string encoding = encoding_for(activity, source);
  if (!source.asked.empty()) source.files[grade::kAskedFile] = source.asked;
  return {.snapshot = problem.version.snapshot,
          .language = language,
          .files = std::move(source.files),
          .extent = activity.scheme.scoring == marks::Scoring::icpc ? grade::Extent::while_it_matters
                                                                    : grade::Extent::unless_slow,
          .encoding = encoding,
          .flags = activity.flags.contains(language) ? activity.flags.at(language) : Strings()};
}

void queue_grading(const tables::Store& store, const Course& course, const tables::HandIn& hand_in,
                   tables::Priority priority) {
  const ActivityProblem* const problem = course.problem(hand_in.activity, hand_in.problem);
  if (problem == nullptr) return;
  const jobs::JobRequest request = request_for(*course.activity(hand_in.activity), *problem, hand_in.language,
                                               source_of(store, hand_in.id));
  store.queue().add(
      job_for(jobs::GradingJob{hand_in.id, problem->revision}, hand_in.student, priority, request));
}

grade::Result decode_result(const std::optional<std::string>& record) {
  return grade::decode(record.value_or(""))
      .value_or(grade::Result{.error = "the stored result cannot be read"});
}

tables::JudgementRow judgement_row(const grade::Result& result, std::int64_t revision) {
  const bool is_doubtful =
      result.verdict == Verdict::JE ||
      std::ranges::count(result.findings, grade::kUnknownTestEncoding, &grade::Finding::kind) > 0;
  marks::ResultSummary summary = marks::summarise(result);
  return {revision, result.verdict, summary.share, is_doubtful, std::move(summary.parts)};
}

marks::ResultSummary summary_of(const tables::Store& store, const tables::JudgedHandIn& hand_in,
                                const ActivityProblem& problem) {
  const tables::JudgementRow* const judgement = hand_in.judgement(problem.revision);
  if (judgement == nullptr) return {Verdict::SKIP};
  if (!judgement->is_doubtful)
    return {.verdict = judgement->verdict, .share = judgement->share, .parts = judgement->parts};
  marks::ResultSummary summary = marks::summarise(
      decode_result(store.result(to_string(jobs::GradingJob{hand_in.id, problem.revision}))));
  // Students read why a mark is pending, and the judge's own error may quote a test.
  if (summary.verdict == Verdict::JE) summary.complaint = {"#" + std::to_string(hand_in.number())};
  return summary;
}

std::optional<grade::Result> result_of(const tables::Store& store, const Activity& activity,
                                       const tables::JudgedHandIn& hand_in) {
  const jobs::GradingJob job = grading_job(activity, hand_in);
  if (hand_in.judgement(job.revision) == nullptr) return std::nullopt;
  return decode_result(store.result(to_string(job)));
}

void queue_rest_of_grading(const tables::Store& store, tables::Job ended, const std::string& record) {
  jobs::JobRequest request = jobs::decode_request(ended.request);
  request.result = record;
  ended.request = encode(request);
  ended.stage = 1;
  store.queue().add(ended);
}

std::optional<Verdict> early_verdict(const tables::Store& store, const Activity& activity,
                                     const tables::HandIn& hand_in) {
  const std::optional<tables::Job> job = store.queue().find(to_string(grading_job(activity, hand_in)));
  if (!job || job->stage == 0) return std::nullopt;
  return decode_result(jobs::decode_request(job->request).result).verdict;
}

SearchState search_of(const tables::Store& store, const Activity& activity, const tables::HandIn& hand_in) {
  const std::optional<std::string> record =
      store.result(to_string(jobs::SearchingJob{grading_job(activity, hand_in)}));
  if (!record) return {};
  const grade::Result found = decode_result(record);
  if (!found.findings.empty() && found.findings.front().kind == grade::kMissedFailure)
    return {true, found.findings.front()};
  return {.is_over = true, .was_cut_short = !found.findings.empty() || !found.error.empty()};
}

void queue_search(const tables::Store& store, const Activity& activity, const tables::HandIn& hand_in,
                  Duration delay) {
  const jobs::SearchingJob job{grading_job(activity, hand_in)};
  if (!store.queue().has(to_string(job))) {
    jobs::JobRequest request = request_for(activity, *activity.problem(hand_in.problem), hand_in.language,
                                           source_of(store, hand_in.id));
    request.kind = jobs::JobRequest::Kind::search;
    request.result = store.result(to_string(job.graded)).value_or("");
    store.queue().add(job_for(job, hand_in.student, tables::Priority::search, request));
  }
  store.queue().put_off(to_string(job), delay);
}

TrialState trial_of(const tables::Store& store, const std::string& username) {
  const std::string job = to_string(jobs::TrialJob{username});
  if (store.queue().has(job)) return {true};
  const std::optional<std::string> record = store.result(job);
  return {false, record ? std::optional(jobs::decode_trial(*record)) : std::nullopt};
}

void queue_trial(const tables::Store& store, const std::string& username, jobs::JobRequest request) {
  const jobs::TrialJob job{username};
  tables::Queue queue = store.queue();
  refuse_unless(!queue.has(to_string(job)), Refusal::Kind::conflict, tr("Your last run has not finished."));
  request.kind = jobs::JobRequest::Kind::trial;
  queue.add(job_for(job, username, tables::Priority::live, request));
}

}  // namespace judge::course
