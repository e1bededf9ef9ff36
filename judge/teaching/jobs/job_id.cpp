#include "jobs/job_id.hpp"

#include <fmt/format.h>

#include <span>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::jobs {
namespace {

std::string grading_text(const GradingJob& job) {
  return fmt::format("g:{}:{}:{}", job.submission, job.revision, job.retries);
}

std::optional<GradingJob> parse_grading(std::span<const std::string> parts) {
  if (parts.size() != 4 || parts[0] != "g") return std::nullopt;
  const auto submission = parse_number<std::int64_t>(parts[1]);
  const auto revision = parse_number<std::int64_t>(parts[2]);
  const auto retries = parse_number<int>(parts[3]);
  if (!submission || !revision || !retries) return std::nullopt;
  return GradingJob{*submission, *revision, *retries};
}

}  // namespace

std::string to_string(const JobId& id) {
  if (const auto* const trial = std::get_if<TrialJob>(&id)) return "t:" + trial->account;
  if (const auto* const explaining = std::get_if<ExplainingJob>(&id))
    return "e:" + explaining->account + ":" + grading_text(explaining->graded);
  if (const auto* const searching = std::get_if<SearchingJob>(&id))
    return "s:" + grading_text(searching->graded);
  if (const auto* const asking = std::get_if<AskingJob>(&id))
    return fmt::format("q:{}:{}:{}", asking->account, asking->submission, asking->count);
  return grading_text(std::get<GradingJob>(id));
}

JobId parse_job_id(std::string_view text) {
  const Strings parts = split(text, ":");
  if (parts.size() == 2 && parts[0] == "t") return TrialJob{parts[1]};
  if (parts.size() == 4 && parts[0] == "q")
    return AskingJob{parts[1], parse_number<std::int64_t>(parts[2]).value_or(0),
                     parse_number<int>(parts[3]).value_or(0)};
  const bool explains = parts.size() > 2 && parts[0] == "e";
  const bool searches = !parts.empty() && parts[0] == "s";
  const std::size_t prefix = explains ? 2 : static_cast<std::size_t>(searches);
  const std::optional<GradingJob> graded = parse_grading(std::span(parts).subspan(prefix));
  if (!graded) throw Error(in_quotes(text) + " is not the id of a job");
  if (searches) return SearchingJob{*graded};
  return explains ? JobId(ExplainingJob{parts[1], *graded}) : JobId(*graded);
}

}  // namespace judge::jobs
