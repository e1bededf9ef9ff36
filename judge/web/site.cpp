#include "web/site.hpp"

#include <thread>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

constexpr Duration kTick = std::chrono::milliseconds(200);

std::map<std::string, http::Prepared> load_assets(const Installation& installation) {
  const std::map<std::string, std::string> types{{".css", "text/css"},
                                                 {".js", "text/javascript; charset=utf-8"},
                                                 {".svg", "image/svg+xml"},
                                                 {".woff2", "font/woff2"}};
  std::map<std::string, http::Prepared> assets;
  const auto add = [&](const fs::path& path, const fs::path& file) {
    assets.emplace(path, http::Prepared(types.at(path.extension()), read_or_empty(file)));
  };
  for (const fs::path& name : list_files(installation.site() / "static"))
    add(name, installation.site() / "static" / name);
  for (const fs::path& name : list_files(installation.codemirror()))
    add("codemirror" / name, installation.codemirror() / name);
  for (const fs::path& name : list_files(installation.katex())) {
    if (name.extension() == ".woff2" || name.stem() == "katex.min")
      add("katex" / name, installation.katex() / name);
  }
  for (const char* name : {"style.css", "maths.js"}) add(name, installation.templates() / name);
  return assets;
}

class Router {
 public:
  Router() {
    for (const auto list : {common_routes, session_routes, question_routes, api_routes, problem_routes,
                            submission_routes, account_routes, teacher_routes, report_routes}) {
      for (const Route& route : list()) routes_.emplace_back(split(route.pattern, "/"), route);
    }
  }

  Response dispatch(Visit& visit) const {
    bool exists = false;
    for (const auto& [pattern, route] : routes_) {
      if (!matches(pattern, visit.path)) continue;
      exists = exists || route.method != "OPTIONS";
      if (route.method == visit.request.method)
        return visit.is_api() ? admit_program(visit, route) : admit_browser(visit, route);
    }
    if (!visit.is_api()) recognise(visit);
    if (!exists) refuse_as_missing();
    return visit.failure(405, tr("That cannot be done here."));
  }

 private:
  static bool matches(const Strings& pattern, const Strings& path) {
    const bool is_open = !pattern.empty() && pattern.back() == "**";
    if (is_open ? path.size() < pattern.size() : path.size() != pattern.size()) return false;
    return std::equal(pattern.begin(), pattern.end(), path.begin(),
                      [](const std::string& wanted, const std::string& piece) {
                        return wanted.front() == '*' || wanted == piece;
                      });
  }

  static bool needs_signing_in(const Visit& visit, Access access) {
    return visit.member == nullptr && access != Access::anyone &&
           (access != Access::viewer || !visit.contest().rules().public_scoreboard);
  }

  static Response enter(Visit& visit, const Route& route) {
    if (route.access == Access::teacher && !visit.is_teacher())
      return visit.failure(403, tr("This is for the teacher."));
    return route.handle(visit);
  }

  static void recognise(Visit& visit) {
    const std::string cookie = visit.request.cookie(visit.session_cookie_name());
    const contest::Member* const member = visit.contest().member(visit.app.gate.owner_of(cookie));
    if (member == nullptr || !member->listed) return;
    visit.member = member;
    visit.session = cookie;
  }

  static bool comes_from_elsewhere(const http::Request& request) {
    const std::string origin = request.header("origin");
    return !origin.empty() && !origin.ends_with("://" + request.header("host"));
  }

  static Response admit_browser(Visit& visit, const Route& route) {
    recognise(visit);
    const http::Request& request = visit.request;
    if (needs_signing_in(visit, route.access)) {
      if (request.method == "GET" && request.header("x-requested-with").empty()) return go_to_sign_in(visit);
      return visit.failure(401, tr("You are not signed in."));
    }
    const bool lacks_token =
        route.access != Access::anyone && !same_secret(visit.field("token"), Gate::form_token(visit.session));
    if (request.method != "GET" && (lacks_token || comes_from_elsewhere(request)))
      return visit.failure(403, tr("This form is out of date. Reload the page."));
    return enter(visit, route);
  }

  // The API takes no cookie. A browser may remember a password for it, but sends no JSON for another site
  // unasked.
  static Response admit_program(Visit& visit, const Route& route) {
    const http::Request& request = visit.request;
    if (!request.body.empty() && comes_from_elsewhere(request) &&
        !request.header("content-type").starts_with("application/json"))
      return visit.failure(403, {"Send Content-Type: application/json."});
    const std::string authorization = request.header("authorization");
    const auto refuse = [&visit] {
      return visit.failure(401, {"A valid username and password are required."});
    };
    const auto proceed = [&visit, &route] { return enter(visit, route); };
    if (authorization.empty()) return needs_signing_in(visit, route.access) ? refuse() : proceed();
    const std::string pair = lowercase(authorization).starts_with("basic ")
                                 ? from_base64(authorization.substr(6)).value_or("")
                                 : "";
    const std::size_t colon = pair.find(':');
    return colon == std::string::npos
               ? refuse()
               : visit.authenticate(pair.substr(0, colon), pair.substr(colon + 1), proceed, refuse);
  }

  std::vector<std::pair<Strings, Route>> routes_;
};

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
        if (!asked_.exchange(true)) app_.server.post([this] { collect(); });
      } catch (const Error& error) {
        app_.setup.warn(error.what());
        std::this_thread::sleep_for(std::chrono::seconds(1));
      }
    }
  }

  void collect() {
    asked_ = false;
    try {
      app_.host.keep_up();
      const contest::Span step = app_.contest().clock_step();
      if (std::exchange(clock_step_, step) != step) app_.setup.warn(clock_step_warning(step).en);
      for (const std::string& username : app_.host.collect()) app_.live.touch(username);
    } catch (const std::exception& error) {
      app_.setup.warn(error.what());
    }
    app_.server.wake_streams();
  }

  App& app_;
  contest::Span clock_step_{};
  std::atomic<bool> asked_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

}  // namespace

App::App(Setup given, const store::Store& connection, contest::Shelf& problems, http::Server& listener)
    : setup(std::move(given)),
      store(connection),
      shelf(problems),
      server(listener),
      assets(load_assets(installation)) {}

void App::enrol(const contest::Enrolment& enrolment) {
  gate.reload();
  host.enrol(enrolment.accounts);
  proposed_accounts.reset();
  setup.keep_accounts(enrolment.file);
}

Site::Site(Setup setup, const store::Store& store, contest::Shelf& shelf, http::Server& server)
    : app_(std::make_unique<App>(std::move(setup), store, shelf, server)) {}

Site::~Site() = default;

contest::Host& Site::host() {
  return app_->host;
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
  const Router router;
  const Collector collector(app);
  app.server.every(kTick, [&app] {
    app.host.tick();
    app.server.wake_streams();
  });
  app.server.every(std::chrono::minutes(1), [&app] { app.gate.throttle().tidy(); });
  app.server.run([&](http::Request request, http::Reply reply) {
    const auto visit = std::make_shared<Visit>(app, std::move(request), std::move(reply));
    visit->answer([&] { return router.dispatch(*visit); });
  });
}

}  // namespace judge::web
