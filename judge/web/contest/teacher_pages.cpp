// The teacher's desk: the clock, the reveal, and how judging is going.

#include "base/message.hpp"
#include "report/view.hpp"
#include "web/contest/request.hpp"
#include "web/contest/views.hpp"
#include "web/core/worker_view.hpp"
#include "web/course/editing.hpp"

namespace judge::web {
namespace {

using contest::Contest;
using contest::ContestTask;

constexpr const char* kDesk = "/teacher";

Response desk(ContestRequest& context) {
  const Contest& contest = context.contest();
  const std::vector<contest::ScoreboardRow> rows = contest.standings(contest::Viewpoint::teacher);
  Json tasks = tasks_view(contest, context.member());
  for (const ContestTask& task : contest.tasks()) {
    tasks[task.index].update({{"count", task.submissions.size()},
                              {"tests", task.current.version.tests},
                              {"solved", std::ranges::count_if(rows, [&](const contest::ScoreboardRow& row) {
                                 return row.cells[task.index].solved;
                               })}});
  }
  const auto errors =
      std::ranges::count_if(contest.submissions(), [&](const contest::ContestSubmission& each) {
        return contest.judgement(each) != nullptr && contest.judgement(each)->result.verdict == Verdict::JE;
      });
  Json view = workers_view(context, context.services.store, contest.languages());
  if (contest.clock_step() != contest::Span())
    view["warnings"].push_back(report::view_of(clock_step_warning(contest.clock_step())));
  view.update({{"tasks", tasks},
               {"students", rows.size()},
               {"submitted", contest.submissions().size()},
               {"errors", errors > 0 ? Json(errors) : Json()},
               {"length", clock_text(contest.timeline().length_for(""))},
               {"frozen", contest.is_frozen()},
               {"length_ms", contest.timeline().length_for("").count()},
               {"under_way", contest.timeline().started() && !contest.timeline().ended()},
               {"only_disqualified", contest.waits_only_for_disqualified()},
               {"report", report_view(context)}});
  view.update(proposal_view(context));
  return context.page("teacher.html", tr("Desk"), view, "desk");
}

Response clock(ContestRequest& context) {
  contest::Controls& controls = context.contest_app.controls;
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
  context.field("all").empty() ? context.contest_app.controls.reveal() : context.contest_app.controls.thaw();
  return context.go_to(context.field("all").empty() ? "/projector" : kDesk);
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
  context.contest_app.controls.extend(std::chrono::round<contest::Span>(std::chrono::minutes(1) * *minutes),
                                      team);
  return tr("The time is now {} in all.", clock_text(length()));
}

ContestRoutes teacher_routes() {
  using enum Access;
  return {{"GET", "/teacher", teacher, desk},
          {"POST", "/teacher/clock/*", teacher, clock},
          {"POST", "/teacher/reveal", teacher, reveal}};
}

}  // namespace judge::web
