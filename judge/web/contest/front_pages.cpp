// A contest's list of problems, and its history of submissions.

#include "web/contest/request.hpp"
#include "web/contest/views.hpp"

namespace judge::web {
namespace {

using contest::Contest;
using contest::ContestSubmission;
using contest::ContestTask;

constexpr std::size_t kListed = 50;

/// The reader's own standing on a problem, by the results that they may see.
Json progress_view(const Contest& contest, const ContestTask& task, const contest::Member& reader) {
  marks::Tally tally;
  bool solved_in_practice = false;
  for (const std::int64_t number : reader.submissions) {
    const ContestSubmission& made = *contest.submission(number);
    if (made.problem != task.id || contest.is_replaced(made)) continue;
    const contest::ContestJudgement* const judged =
        contest.shows_result_to(&reader, made) ? contest.judgement(made) : nullptr;
    if (made.counts) tally.add(contest.rules().scoring, judged ? &judged->result : nullptr);
    if (!made.counts && judged != nullptr && judged->result.verdict == Verdict::AC) solved_in_practice = true;
  }
  if (!tally.attempt && !solved_in_practice) return nullptr;
  return {{"solved", tally.solved || solved_in_practice},
          {"in_practice", !tally.solved && solved_in_practice},
          {"open", !tally.solved && !solved_in_practice && tally.pending > 0},
          {"score", marks::points_text(tally.score)}};
}

Response home(ContestRequest& context) {
  const Contest& contest = context.contest();
  Json tasks = tasks_view(contest, context.member());
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const ContestTask& task = contest.tasks()[index];
    const Limits& limits =
        context.services.snapshots.get(task.current.version.snapshot, context.services.store)
            ->problem()
            .limits;
    tasks[index].update({{"progress", progress_view(contest, task, *context.member())},
                         {"limits", task.current.version.takes_answers
                                        ? ""
                                        : to_string(limits.time) + " · " + to_string(limits.memory)}});
  }
  const contest::Span length = contest.length_for(context.member());
  const contest::Span frozen_for = length - contest.timeline().freeze_point().value_or(length);
  return context.page("home.html", tr("Problems"),
                      {{"tasks", tasks},
                       {"length", clock_text(length)},
                       {"penalty", contest.rules().penalty.count()},
                       {"freeze", frozen_for > contest::Span()
                                      ? Json(std::chrono::ceil<std::chrono::minutes>(frozen_for).count())
                                      : Json()}},
                      "problems");
}

bool is_wanted(const ContestRequest& context, const ContestSubmission& submission) {
  const std::string account = context.is_teacher() ? context.field("account") : context.member()->username;
  if (context.contest().is_replaced(submission)) return false;
  if (!account.empty() && lowercase(account) != lowercase(submission.account)) return false;
  if (!context.field("problem").empty() && context.field("problem") != submission.problem) return false;
  if (!context.is_teacher() || context.field("verdict").empty()) return true;
  const contest::ContestJudgement* const judgement = context.contest().judgement(submission);
  return judgement != nullptr && to_string(judgement->result.verdict) == context.field("verdict");
}

Response history(ContestRequest& context) {
  const Contest& contest = context.contest();
  std::int64_t number = std::ssize(contest.submissions());
  number =
      std::clamp(parse_number<std::int64_t>(context.field("from")).value_or(number), std::int64_t(), number);
  Json rows = Json::array();
  std::string older;
  for (; number > 0 && older.empty(); --number) {
    if (!is_wanted(context, *contest.submission(number))) continue;
    if (rows.size() < kListed) {
      rows.push_back(submission_view(contest, *contest.submission(number), *context.member()));
      continue;
    }
    http::Fields query = context.fields;
    query["from"] = std::to_string(number);
    older = "/submissions?" + http::encode_form(query);
  }
  Json tasks = tasks_view(contest, context.member());
  for (Json& task : tasks) task["chosen"] = task["id"] == context.field("problem");
  Json verdicts = Json::array();
  for (const std::string& code : words("AC WA PC PE TLE MLE OLE RE RV CE JE"))
    verdicts.push_back({{"code", code}, {"chosen", code == context.field("verdict")}});
  return context.page("submissions.html", tr("Submissions"),
                      {{"rows", rows},
                       {"older", older},
                       {"tasks", tasks},
                       {"verdicts", verdicts},
                       {"account_sought", context.field("account")}},
                      "submissions");
}

}  // namespace

ContestRoutes front_routes() {
  using enum Access;
  return {{"GET", "/", member, home}, {"GET", "/submissions", member, history}};
}

}  // namespace judge::web
