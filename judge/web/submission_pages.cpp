// The history of submissions, and each one's source and result.

#include <fmt/format.h>

#include "base/message.hpp"
#include "report/class_report.hpp"
#include "report/result_view.hpp"
#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using classroom::Disclosure;
using contest::Contest;
using contest::Submission;
using Errand = contest::Host::Errand;

constexpr std::size_t kListed = 50;

bool is_wanted(const Visit& visit, const Submission& submission) {
  const std::string account = visit.is_teacher() ? visit.field("account") : visit.member->username;
  if (!account.empty() && lowercase(account) != lowercase(submission.account)) return false;
  if (!visit.field("problem").empty() && visit.field("problem") != submission.problem) return false;
  if (!visit.is_teacher() || visit.field("verdict").empty()) return true;
  const contest::Outcome* const outcome = visit.contest().outcome(submission);
  return outcome != nullptr && to_string(outcome->mark.verdict) == visit.field("verdict");
}

Response history(Visit& visit) {
  const Contest& contest = visit.contest();
  std::int64_t number = std::ssize(contest.submissions());
  number =
      std::clamp(parse_number<std::int64_t>(visit.field("from")).value_or(number), std::int64_t(), number);
  Json rows = Json::array();
  std::string older;
  for (; number > 0 && older.empty(); --number) {
    if (!is_wanted(visit, *contest.submission(number))) continue;
    if (rows.size() < kListed) {
      rows.push_back(submission_view(contest, *contest.submission(number), *visit.member));
      continue;
    }
    http::Fields query = visit.fields;
    query["from"] = std::to_string(number);
    older = "/submissions?" + http::encode_form(query);
  }
  Json tasks = tasks_view(contest, visit.member);
  for (Json& task : tasks) task["chosen"] = task["id"] == visit.field("problem");
  Json verdicts = Json::array();
  for (const std::string& code : words("AC WA PC PE TLE MLE OLE RE CE JE"))
    verdicts.push_back({{"code", code}, {"chosen", code == visit.field("verdict")}});
  return visit.page("submissions.html", tr("Submissions"),
                    {{"rows", rows},
                     {"has_rows", !rows.empty()},
                     {"older", older},
                     {"tasks", tasks},
                     {"verdicts", verdicts},
                     {"account_sought", visit.field("account")}},
                    "submissions");
}

Json tests_view(const grade::Result& result) {
  Json list = Json::array();
  for (const grade::TestResult& test : result.tests) {
    if (test.judgement.verdict == Verdict::SKIP) continue;
    list.push_back({{"name", test.name},
                    {"position", &test - result.tests.data() + 1},
                    {"code", to_string(test.judgement.verdict)},
                    {"cpu", to_string(test.cpu)},
                    {"memory", to_string(test.memory)},
                    {"message", report::view_of(test.judgement.message)}});
  }
  return list;
}

/// While the contest is on, even a test's time and memory would let a program spell out its input.
Disclosure disclosure_for(const Visit& visit) {
  if (visit.is_teacher()) return Disclosure::first_failure;
  return visit.contest().is_released() ? Disclosure::verdicts : Disclosure::groups;
}

Response submission_page(Visit& visit) {
  const Contest& contest = visit.contest();
  const contest::Host& host = visit.app.host;
  const Submission& submission = visit.own_submission(1);
  const contest::Outcome* const outcome =
      contest.shows_result_to(visit.member, submission) ? contest.outcome(submission) : nullptr;
  const bool explains = host.explains_to(*visit.member, submission);
  const grade::Result result = outcome ? host.result(*outcome, explains) : grade::Result();
  contest::Shelved& shelved = visit.app.shelved(*contest.task(submission.problem));
  const toolchain::Submission source = host.program(submission);
  const report::TestInput input = [&](std::size_t test) {
    return shelved.grader().data().tests[test].input.open();
  };

  Json view{{"submission", submission_view(contest, submission, *visit.member)},
            {"result", report::result_view(shelved.problem(), input, source, result, disclosure_for(visit),
                                           visit.is_teacher())},
            {"failed_to_judge", outcome != nullptr && result.verdict == Verdict::JE}};
  if (contest.rules().scoring == contest::Scoring::icpc && disclosure_for(visit) == Disclosure::groups)
    view["result"]["ran"] = false;
  if (explains) {
    const Errand errand = host.explanation(submission);
    view.update({{"can_explain", errand == Errand::not_asked},
                 {"explaining", errand == Errand::waiting},
                 {"explained_in_vain",
                  errand == Errand::done && !result.counterexample && view["result"]["findings"].empty()}});
  }
  if (visit.is_teacher())
    view.update(
        {{"tests", tests_view(result)}, {"has_tests", !tests_view(result).empty()}, {"error", result.error}});
  return visit.page("submission.html", tr("Submission {}", submission.number), view, "submissions");
}

Response explain(Visit& visit) {
  const Submission& submission = visit.own_submission(1);
  visit.app.host.ask_explanation(*visit.member, submission);
  return visit.go_to(fmt::format("/submissions/{}", submission.number));
}

Response retry(Visit& visit) {
  const Submission& submission = visit.own_submission(1);
  visit.app.host.retry(submission);
  return visit.go_to(fmt::format("/submissions/{}", submission.number));
}

}  // namespace

Routes submission_routes() {
  using enum Access;
  return {{"GET", "/submissions", member, history},
          {"GET", "/submissions/*", member, submission_page},
          {"POST", "/submissions/*/explain", member, explain},
          {"POST", "/submissions/*/retry", teacher, retry}};
}

}  // namespace judge::web
