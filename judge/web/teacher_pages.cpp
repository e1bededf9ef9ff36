// The teacher's desk: the clock, judging and rejudges.

#include <fmt/format.h>

#include "base/message.hpp"
#include "contest/worker.hpp"
#include "report/class_report.hpp"
#include "web/report_pages.hpp"
#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using contest::Contest;
using contest::Task;

constexpr const char* kDesk = "/teacher";
constexpr Bytes kLowOnDisk = mebibytes(200);

Json judging_view(App& app) {
  std::vector<contest::WorkerCard> cards;
  Json workers = Json::array();
  for (const store::WorkerRow& row : app.store.queue().workers()) {
    const contest::WorkerCard card = contest::decode_card(row.description);
    const bool is_lost = row.silent_for > contest::kLeaseTerm;
    if (!is_lost) cards.push_back(card);
    Strings languages;
    for (const auto& [id, compiler] : card.compilers) languages.push_back(id);
    workers.push_back(
        {{"name", card.name},
         {"jobs", card.jobs},
         {"sandbox", card.sandbox},
         {"languages", join(languages, ", ")},
         {"lost", is_lost},
         {"pace", fmt::format("{:.1f} ms", std::chrono::duration<double, std::milli>(card.pace).count())}});
  }
  store::Backlog total;
  for (const store::Backlog& line : app.store.queue().backlog())
    total = {"", total.waiting + line.waiting, total.running + line.running,
             std::max(total.longest_wait, line.longest_wait)};
  std::vector<Message> warnings = contest::doubts_about(cards, app.contest().languages());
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

Response desk(Visit& visit) {
  const Contest& contest = visit.contest();
  const std::vector<contest::Row> rows = contest.standings(contest::Sight::teacher);
  Json tasks = tasks_view(contest, visit.member);
  for (const Task& task : contest.tasks()) {
    tasks[task.index].update({{"count", task.submissions.size()},
                              {"tests", task.current.edition.tests},
                              {"proposed", task.proposed.has_value()},
                              {"solved", std::ranges::count_if(rows, [&](const contest::Row& row) {
                                 return row.cells[task.index].solved;
                               })}});
  }
  const auto errors = std::ranges::count_if(contest.submissions(), [&](const contest::Submission& each) {
    return contest.outcome(each) != nullptr && contest.outcome(each)->mark.verdict == Verdict::JE;
  });
  Json view = judging_view(visit.app);
  view.update({{"tasks", tasks},
               {"students", rows.size()},
               {"submitted", contest.submissions().size()},
               {"errors", errors > 0 ? Json(errors) : Json()},
               {"length", clock_text(contest.timeline().length_for(""))},
               {"frozen", contest.is_frozen()},
               {"length_ms", contest.timeline().length_for("").count()},
               {"under_way", contest.timeline().started() && !contest.timeline().ended()},
               {"report", report_view(visit.app)}});
  return visit.page("teacher.html", tr("Desk"), view, "desk");
}

Response clock(Visit& visit) {
  contest::Host& host = visit.app.host;
  const std::string& action = visit.path[2];
  if (action == "start") {
    host.start();
  } else if (action == "pause" || action == "resume") {
    host.pause(action == "pause");
  } else if (action == "extend") {
    return visit.go_to(kDesk, add_minutes(visit, nullptr));
  } else if (action == "end") {
    host.end();
  } else if (action == "release") {
    host.release();
  } else {
    refuse_as_missing();
  }
  return visit.go_to(kDesk);
}

Response reveal(Visit& visit) {
  visit.field("all").empty() ? visit.app.host.reveal() : visit.app.host.thaw();
  return visit.go_to(visit.field("all").empty() ? "/projector" : kDesk);
}

Response reload_problem(Visit& visit) {
  App& app = visit.app;
  return visit.later(app.chores, [&visit, &app, id = visit.task(1).id]() -> Visit::Step {
    const store::Store own(app.setup.database);
    const contest::ProblemEntry problem = app.setup.snapshot(id, own);
    app.shelf.get(problem.edition.snapshot, own);
    return [&visit, &app, problem] {
      app.host.revise(problem);
      const Task& task = visit.task(1);
      if (task.proposed) return visit.go_to(link_to(task) + "/rejudge");
      return visit.go_to(kDesk, tr("The problem has been updated; nothing needs rejudging."));
    };
  });
}

Json rank_changes(const Contest& contest, const Task& task) {
  std::map<std::size_t, int> before;
  for (const contest::Row& row : contest.standings(contest::Sight::teacher)) before[row.team] = row.rank;
  Json moves = Json::array();
  for (const contest::Row& row : contest.standings_after_rejudge(task)) {
    if (before[row.team] != row.rank)
      moves.push_back(
          {{"name", contest.members()[row.team].label()}, {"was", before[row.team]}, {"becomes", row.rank}});
  }
  return moves;
}

Response rejudge_page(Visit& visit) {
  const Contest& contest = visit.contest();
  const Task& task = visit.task(1);
  if (!task.proposed) return visit.go_to(kDesk);
  std::size_t done = 0;
  Json changes = Json::array();
  for (const std::int64_t number : task.submissions) {
    const contest::Submission& submission = *contest.submission(number);
    const auto next = submission.outcomes.find(task.proposed->number);
    if (next == submission.outcomes.end()) continue;
    ++done;
    const contest::Outcome* const current = contest.outcome(submission);
    if (current == nullptr || current->mark == next->second.mark) continue;
    Json change = submission_view(contest, submission, *visit.member);
    change["next"] = mark_view(contest, next->second.mark);
    // Under ICPC rules a score is nothing to anyone.
    if (contest.rules().scoring != contest::Scoring::icpc || change["next"] != change["mark"])
      changes.push_back(std::move(change));
  }
  const Json moves = rank_changes(contest, task);
  return visit.page("rejudge.html", tr("Rejudge"),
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
                     {"same_files", task.proposed->edition.judging == task.current.edition.judging},
                     {"tests_before", task.current.edition.tests},
                     {"tests_after", task.proposed->edition.tests}},
                    "desk");
}

Response settle(Visit& visit) {
  visit.app.host.settle(visit.task(1), parse_number<std::int64_t>(visit.field("revision")).value_or(0),
                        visit.field("choice") == "apply");
  return visit.go_to(kDesk);
}

Response test_file(Visit& visit) {
  contest::Shelved& shelved = visit.app.shelved(visit.task(1));
  const fs::path name = visit.path[3];
  const std::size_t number = parse_number<std::size_t>(name.stem().native()).value_or(0);
  if (number == 0 || number > shelved.problem().tests.size()) refuse_as_missing();
  return download(
      name.filename(),
      (name.extension() == ".in" ? shelved.input(number - 1) : shelved.answer(number - 1)).contents());
}

}  // namespace

Message add_minutes(Visit& visit, const contest::Member* team) {
  const std::optional<double> minutes = parse_number<double>(trim(visit.field("minutes")));
  if (!minutes || *minutes == 0 || !(std::abs(*minutes) <= 60 * 24 * 366))
    throw Refusal(Refusal::Kind::invalid, tr("Give a number of minutes."));
  const auto length = [&] { return visit.contest().timeline().length_for(team ? team->username : ""); };
  if (!visit.field("length").empty() && visit.field("length") != std::to_string(length().count())) {
    const std::string present = clock_text(length());
    throw Refusal(Refusal::Kind::conflict,
                  tr("The time had been changed already, to {} in all. Nothing more was added.", present));
  }
  visit.app.host.extend(std::chrono::round<contest::Span>(std::chrono::minutes(1) * *minutes), team);
  return tr("The time is now {} in all.", clock_text(length()));
}

Routes teacher_routes() {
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
