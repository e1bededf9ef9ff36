// The teacher's desk: the clock, judging and rejudges.

#include <fmt/format.h>

#include "base/message.hpp"
#include "jobs/worker.hpp"
#include "report/view.hpp"
#include "web/contest/report_pages.hpp"
#include "web/contest/request.hpp"
#include "web/contest/views.hpp"

namespace judge::web {
namespace {

using contest::Contest;
using contest::ContestTask;

constexpr const char* kDesk = "/teacher";
constexpr Bytes kLowOnDisk = mebibytes(200);

Json judging_view(App& app) {
  std::vector<jobs::WorkerInfo> workers_info;
  Json workers = Json::array();
  for (const store::WorkerRow& row : app.store.queue().workers()) {
    const jobs::WorkerInfo info = jobs::decode_worker_info(row.description);
    const bool is_lost = row.silent_for > jobs::kLeaseTerm;
    if (!is_lost) workers_info.push_back(info);
    Strings languages;
    for (const auto& [id, compiler] : info.compilers) languages.push_back(id);
    workers.push_back(
        {{"name", info.name},
         {"jobs", info.jobs},
         {"sandbox", info.sandbox},
         {"languages", join(languages, ", ")},
         {"lost", is_lost},
         {"pace", fmt::format("{:.1f} ms", std::chrono::duration<double, std::milli>(info.pace).count())}});
  }
  store::Backlog total;
  for (const store::Backlog& line : app.store.queue().backlog())
    total = {"", total.waiting + line.waiting, total.running + line.running,
             std::max(total.longest_wait, line.longest_wait)};
  std::vector<Message> warnings = jobs::warnings_about(workers_info, app.contest().languages());
  std::error_code unknown;
  if (const fs::space_info disk = fs::space(app.setup.data, unknown);
      !unknown && disk.available < kLowOnDisk.size())
    warnings.push_back(tr("The server's disk is nearly full."));
  if (app.contest().clock_step() != contest::Span())
    warnings.push_back(clock_step_warning(app.contest().clock_step()));
  Json notices = Json::array();
  for (const Message& warning : warnings) notices.push_back(report::view_of(warning));
  return {{"workers", workers},
          {"warnings", notices},
          {"queued", total.waiting},
          {"in_hand", total.running},
          {"longest_wait", std::chrono::floor<std::chrono::seconds>(total.longest_wait).count()}};
}

Response desk(ContestRequest& context) {
  const Contest& contest = context.contest();
  const std::vector<contest::ScoreboardRow> rows = contest.standings(contest::Viewpoint::teacher);
  Json tasks = tasks_view(contest, context.member());
  for (const ContestTask& task : contest.tasks()) {
    tasks[task.index].update({{"count", task.submissions.size()},
                              {"tests", task.current.version.tests},
                              {"proposed", task.proposed.has_value()},
                              {"solved", std::ranges::count_if(rows, [&](const contest::ScoreboardRow& row) {
                                 return row.cells[task.index].solved;
                               })}});
  }
  const auto errors = std::ranges::count_if(contest.submissions(), [&](const contest::Submission& each) {
    return contest.judgement(each) != nullptr && contest.judgement(each)->result.verdict == Verdict::JE;
  });
  Json view = judging_view(context.app);
  view.update({{"tasks", tasks},
               {"students", rows.size()},
               {"submitted", contest.submissions().size()},
               {"errors", errors > 0 ? Json(errors) : Json()},
               {"length", clock_text(contest.timeline().length_for(""))},
               {"frozen", contest.is_frozen()},
               {"length_ms", contest.timeline().length_for("").count()},
               {"under_way", contest.timeline().started() && !contest.timeline().ended()},
               {"report", report_view(context.app)}});
  return context.page("teacher.html", tr("Desk"), view, "desk");
}

Response clock(ContestRequest& context) {
  contest::Controls& controls = context.app.controls;
  const std::string& action = context.path[2];
  if (action == "start") {
    controls.start();
  } else if (action == "pause" || action == "resume") {
    controls.pause(action == "pause");
  } else if (action == "extend") {
    return context.go_to(kDesk, add_minutes(context, nullptr));
  } else if (action == "end") {
    controls.end();
  } else if (action == "release") {
    controls.release();
  } else {
    refuse_as_missing();
  }
  return context.go_to(kDesk);
}

Response reveal(ContestRequest& context) {
  context.field("all").empty() ? context.app.controls.reveal() : context.app.controls.thaw();
  return context.go_to(context.field("all").empty() ? "/projector" : kDesk);
}

Response reload_problem(ContestRequest& context) {
  App& app = context.app;
  return context.later(app.teacher_work, [&context, &app, id = context.task(1).id]() -> RequestContext::Step {
    const store::Store own(app.setup.database);
    const contest::ProblemEntry problem = app.setup.snapshot(id, own);
    app.snapshots.get(problem.version.snapshot, own);
    return [&context, &app, problem] {
      app.judging.revise(problem);
      const ContestTask& task = context.task(1);
      if (task.proposed) return context.go_to(link_to(task) + "/rejudge");
      return context.go_to(kDesk, tr("The problem has been updated; nothing needs rejudging."));
    };
  });
}

Json rank_changes(const Contest& contest, const ContestTask& task) {
  std::map<std::size_t, int> before;
  for (const contest::ScoreboardRow& row : contest.standings(contest::Viewpoint::teacher))
    before[row.team] = row.rank;
  Json moves = Json::array();
  for (const contest::ScoreboardRow& row : contest.standings_after_rejudge(task)) {
    if (before[row.team] != row.rank)
      moves.push_back(
          {{"name", contest.members()[row.team].label()}, {"was", before[row.team]}, {"becomes", row.rank}});
  }
  return moves;
}

Response rejudge_page(ContestRequest& context) {
  const Contest& contest = context.contest();
  const ContestTask& task = context.task(1);
  if (!task.proposed) return context.go_to(kDesk);
  std::size_t done = 0;
  Json changes = Json::array();
  for (const std::int64_t number : task.submissions) {
    const contest::Submission& submission = *contest.submission(number);
    const auto next = submission.judgements.find(task.proposed->number);
    if (next == submission.judgements.end()) continue;
    ++done;
    const contest::ContestJudgement* const current = contest.judgement(submission);
    if (current == nullptr || current->result == next->second.result) continue;
    Json change = submission_view(contest, submission, *context.member());
    change["next"] = brief_result_view(contest, next->second.result);
    // Under ICPC rules, a change of score alone does not matter.
    if (contest.rules().scoring != contest::Scoring::icpc || change["next"] != change["mark"])
      changes.push_back(std::move(change));
  }
  const Json moves = rank_changes(contest, task);
  return context.page("rejudge.html", tr("Rejudge"),
                      {{"task", task_view(task)},
                       {"revision", task.proposed->number},
                       {"done", done},
                       {"total", task.submissions.size()},
                       {"ready", done == task.submissions.size()},
                       {"changes", changes},
                       {"changed", changes.size()},
                       {"has_changes", !changes.empty()},
                       {"moves", moves},
                       {"has_moves", !moves.empty()},
                       {"same_files", task.proposed->version.judging == task.current.version.judging},
                       {"tests_before", task.current.version.tests},
                       {"tests_after", task.proposed->version.tests}},
                      "desk");
}

Response settle(ContestRequest& context) {
  context.app.judging.settle(context.task(1),
                             parse_number<std::int64_t>(context.field("revision")).value_or(0),
                             context.field("choice") == "apply");
  return context.go_to(kDesk);
}

Response test_file(ContestRequest& context) {
  jobs::LoadedProblem& loaded = context.app.loaded(context.task(1));
  const fs::path name = context.path[3];
  const std::size_t number = parse_number<std::size_t>(name.stem().native()).value_or(0);
  if (number == 0 || number > loaded.problem().tests.size()) refuse_as_missing();
  return download(
      name.filename(),
      (name.extension() == ".in" ? loaded.input(number - 1) : loaded.answer(number - 1)).contents());
}

}  // namespace

Message add_minutes(ContestRequest& context, const contest::Member* team) {
  const std::optional<double> minutes = parse_number<double>(trim(context.field("minutes")));
  if (!minutes || *minutes == 0 || !(std::abs(*minutes) <= 60 * 24 * 366))
    throw Refusal(Refusal::Kind::invalid, tr("Give a number of minutes."));
  const auto length = [&] { return context.contest().timeline().length_for(team ? team->username : ""); };
  if (!context.field("length").empty() && context.field("length") != std::to_string(length().count())) {
    const std::string present = clock_text(length());
    throw Refusal(Refusal::Kind::conflict,
                  tr("The time had been changed already, to {} in all. Nothing more was added.", present));
  }
  context.app.controls.extend(std::chrono::round<contest::Span>(std::chrono::minutes(1) * *minutes), team);
  return tr("The time is now {} in all.", clock_text(length()));
}

ContestRoutes teacher_routes() {
  using enum Access;
  return {{"GET", "/teacher", teacher, desk},
          {"POST", "/teacher/clock/*", teacher, clock},
          {"POST", "/teacher/reveal", teacher, reveal},
          {"POST", "/problems/*/reload", teacher, reload_problem},
          {"GET", "/problems/*/rejudge", teacher, rejudge_page},
          {"POST", "/problems/*/rejudge", teacher, settle},
          {"GET", "/problems/*/tests/*", teacher, test_file}};
}

}  // namespace judge::web
