#include "web/contest/site.hpp"

#include "web/contest/request.hpp"
#include "web/core/api_body.hpp"
#include "web/core/job_watcher.hpp"
#include "web/core/session_pages.hpp"

namespace judge::web {

Router contest_router() {
  Router router;
  for (const auto routes : {scoreboard_routes, question_routes, api_routes, problem_routes, submission_routes,
                            account_routes, teacher_routes, report_routes})
    router.add(routes());
  router.add(core_api_routes());
  return router;
}

void enrol_at_start(ContestApp& app) {
  const people::Enrolment enrolment = app.read_enrolment(app.store);
  const auto& warn = app.services.host.warn;
  for (const Message& notice : enrolment.notices) warn(notice.en);
  if (const auto usernames = changes_to(app.contest().listed_accounts(), enrolment).lost_zeros) {
    warn(people::lost_zeros_warning(*usernames).en +
         " The stored accounts stay in use; if you meant it, read the file again under Accounts.");
    return;
  }
  app.services.passwords.apply(app.store, enrolment.passwords);
  app.enrol(enrolment);
}

void serve_contest(ContestApp& app) {
  Router router = contest_router();
  router.add(core_routes());
  router.add(enrolment_routes());
  const JobWatcher watcher(app.services, {}, [&app] { app.collect(); });
  app.services.server.every(kTick, [&app] {
    app.journal.advance_clock();
    app.services.server.wake_streams();
  });
  app.services.run([&](http::Request request, http::Reply reply) {
    const auto context = std::make_shared<ContestRequest>(app, std::move(request), std::move(reply));
    context->answer([&] { return router.dispatch(*context); });
  });
}

}  // namespace judge::web
