#include "web/contest/site.hpp"

#include <thread>

#include "base/message.hpp"
#include "contest/configuration.hpp"
#include "web/contest/request.hpp"
#include "web/contest/views.hpp"
#include "web/core/session_pages.hpp"

namespace judge::web {
namespace {

constexpr Duration kTick = std::chrono::milliseconds(200);

/// Has the server take in results as soon as workers have them, and each second in any case.
class Collector {
 public:
  explicit Collector(App& app) : app_(app) {}

 private:
  void watch(const std::stop_token& stop) {
    std::optional<store::Store> own;
    while (!stop.stop_requested()) {
      try {
        if (!own) own.emplace(app_.setup.database);
        own->database().wait(store::Channel::finished, std::chrono::seconds(1));
        if (!asked_.exchange(true)) app_.services.server.post([this] { collect(); });
      } catch (const Error& error) {
        app_.setup.warn(error.what());
        std::this_thread::sleep_for(std::chrono::seconds(1));
      }
    }
  }

  void collect() {
    asked_ = false;
    try {
      app_.journal.refresh();
      const contest::Span step = app_.contest().clock_step();
      if (std::exchange(clock_step_, step) != step) app_.setup.warn(clock_step_warning(step).en);
      for (const std::string& username : app_.judging.collect()) app_.live.touch(username);
    } catch (const std::exception& error) {
      app_.setup.warn(error.what());
    }
    app_.services.server.wake_streams();
  }

  App& app_;
  contest::Span clock_step_{};
  std::atomic<bool> asked_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

}  // namespace

App::App(Setup given, const store::Store& database, jobs::SnapshotCache& cache, http::Server& listener)
    : setup(std::move(given)),
      store(database),
      snapshots(cache),
      services({setup.file.chinese, setup.file.trusted_proxies, setup.warn}, database, listener) {}

void App::enrol(const contest::Enrolment& enrolment) {
  services.auth.reload();
  contest::enrol(journal, enrolment.accounts);
  proposed_accounts.reset();
  setup.keep_accounts(enrolment.file);
}

Site::Site(Setup setup, const store::Store& store, jobs::SnapshotCache& snapshots, http::Server& server)
    : app_(std::make_unique<App>(std::move(setup), store, snapshots, server)) {}

Site::~Site() = default;

contest::Journal& Site::journal() {
  return app_->journal;
}

fs::path Site::enrol() {
  App& app = *app_;
  const contest::Enrolment enrolment = contest::read_enrolment(app.setup.file, app.passwords, app.store);
  for (const Message& notice : enrolment.notices) app.setup.warn(notice.en);
  if (const auto usernames = changes_to(app.contest(), enrolment).lost_zeros) {
    app.setup.warn(contest::lost_zeros_warning(*usernames).en +
                   " The stored accounts stay in use; if you meant it, read the file again under Accounts.");
  } else {
    app.passwords.apply(app.store, enrolment.passwords);
    app.enrol(enrolment);
  }
  return app.passwords.generated().empty() ? fs::path() : app.passwords.sheet();
}

void Site::serve() {
  App& app = *app_;
  Router router;
  router.add(core_routes());
  for (const auto routes : {scoreboard_routes, question_routes, api_routes, problem_routes, submission_routes,
                            account_routes, teacher_routes, report_routes})
    router.add(routes());
  const Collector collector(app);
  app.services.server.every(kTick, [&app] {
    app.journal.advance_clock();
    app.services.server.wake_streams();
  });
  app.services.server.every(std::chrono::minutes(1), [&app] { app.services.auth.throttle().tidy(); });
  app.services.server.run([&](http::Request request, http::Reply reply) {
    const auto context = std::make_shared<ContestRequest>(app, std::move(request), std::move(reply));
    context->answer([&] { return router.dispatch(*context); });
  });
}

}  // namespace judge::web
