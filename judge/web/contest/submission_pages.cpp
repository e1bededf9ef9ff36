// The history of submissions, and each one's source and result.

#include <fmt/format.h>

#include "base/message.hpp"
#include "report/disclosure.hpp"
#include "report/result_view.hpp"
#include "report/view.hpp"
#include "web/contest/request.hpp"
#include "web/contest/views.hpp"

namespace judge::web {
namespace {

using contest::Contest;
using contest::JobState;
using contest::Submission;
using marks::Disclosure;

constexpr std::size_t kListed = 50;

bool is_wanted(const ContestRequest& context, const Submission& submission) {
  const std::string account = context.is_teacher() ? context.field("account") : context.member()->username;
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
                       {"has_rows", !rows.empty()},
                       {"older", older},
                       {"tasks", tasks},
                       {"verdicts", verdicts},
                       {"account_sought", context.field("account")}},
                      "submissions");
}

/// While the contest is on, even a test's time and memory would let a program spell out its input.
Disclosure disclosure_for(const ContestRequest& context) {
  if (context.is_teacher()) return Disclosure::first_failure;
  return context.contest().is_released() ? Disclosure::verdicts : Disclosure::groups;
}

Response submission_page(ContestRequest& context) {
  const Contest& contest = context.contest();
  const contest::Judging& judging = context.app.judging;
  const Submission& submission = context.visible_submission(1);
  const contest::ContestJudgement* const judgement =
      contest.shows_result_to(context.member(), submission) ? contest.judgement(submission) : nullptr;
  const bool explains = contest.explains_to(*context.member(), submission);
  grade::Result result = judgement ? judging.result(*judgement, explains) : grade::Result();
  // The problem may be homework too.
  if (!context.is_teacher()) result = report::with_hints(std::move(result), marks::Hints::line);
  jobs::LoadedProblem& loaded = context.app.loaded(*contest.task(submission.problem));
  const toolchain::Submission source = judging.program(submission);
  const report::TestInput input = [&](std::size_t test) {
    return loaded.grader().data().tests[test].input.open();
  };

  Json view{{"submission", submission_view(contest, submission, *context.member())},
            {"result", report::result_view(loaded.problem(), input, source, result, disclosure_for(context),
                                           context.is_teacher())},
            {"failed_to_judge", judgement != nullptr && result.verdict == Verdict::JE}};
  view["submission"]["is_editable"] =
      submission.account == context.member()->username && source.files.size() == 1;
  if (contest.rules().scoring == contest::Scoring::icpc && disclosure_for(context) == Disclosure::groups)
    view["result"]["ran"] = false;
  if (explains) {
    const JobState state = judging.explanation(submission);
    view.update({{"can_explain", state == JobState::not_asked},
                 {"explaining", state == JobState::waiting},
                 {"explained_in_vain",
                  state == JobState::done && !result.counterexample && view["result"]["findings"].empty()}});
  }
  if (context.is_teacher())
    view.update(
        {{"tests", tests_view(result)}, {"has_tests", !tests_view(result).empty()}, {"error", result.error}});
  return context.page("submission.html", tr("Submission {}", submission.number), view, "submissions");
}

Response ask_explanation(ContestRequest& context) {
  const Submission& submission = context.visible_submission(1);
  context.app.judging.ask_explanation(*context.member(), submission);
  return context.go_to(fmt::format("/submissions/{}", submission.number));
}

Response retry(ContestRequest& context) {
  const Submission& submission = context.visible_submission(1);
  context.app.judging.retry(submission);
  return context.go_to(fmt::format("/submissions/{}", submission.number));
}

}  // namespace

ContestRoutes submission_routes() {
  using enum Access;
  return {{"GET", "/submissions", member, history},
          {"GET", "/submissions/*", member, submission_page},
          {"POST", "/submissions/*/explain", member, ask_explanation},
          {"POST", "/submissions/*/retry", teacher, retry}};
}

}  // namespace judge::web
