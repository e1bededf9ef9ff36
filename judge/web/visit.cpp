#include "web/visit.hpp"

#include <array>

#include "base/unicode.hpp"
#include "report/class_report.hpp"
#include "web/views.hpp"

namespace judge::web {
namespace {

constexpr int kLater = 0;
constexpr std::int64_t kWrongPasswordsAMinute = 10;
constexpr const char* kPolicy =
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'";

/// In the order of Refusal::Kind.
constexpr std::array kStatuses{400, 403, 404, 409, 413, 429};

void add_default(Response& response, const char* name, const char* value) {
  if (std::ranges::none_of(response.headers, [&](const auto& header) { return header.first == name; }))
    response.headers.emplace_back(name, value);
}

}  // namespace

void refuse_as_missing() {
  throw Refusal(Refusal::Kind::missing, tr("There is nothing here."));
}

Response json_response(std::string text, int status) {
  return {status, "application/json", http::body_of(std::move(text))};
}

Response download(const std::string& name, std::string bytes, const std::string& type) {
  return {200,
          type,
          http::body_of(std::move(bytes)),
          {{"Content-Disposition", "attachment; filename*=UTF-8''" + percent_encoded(name)}}};
}

Visit::Visit(App& shared, http::Request asked, http::Reply reply)
    : app(shared),
      request(std::move(asked)),
      path(request.path()),
      fields(request.method == "POST" && !is_api() ? http::parse_form(request.body) : request.query()),
      reply_(std::move(reply)) {}

Response Visit::attempt(const Step& step) const {
  try {
    try {
      app.host.keep_up();
    } catch (const store::Unavailable&) {
      // What is known can still be shown.
      if (request.method != "GET") throw;
    }
    return step();
  } catch (const Refusal& refusal) {
    return failure(kStatuses.at(static_cast<std::size_t>(refusal.kind())), refusal.message());
  } catch (const store::DiskFull& error) {
    app.setup.warn(error.what());
    return failure(507, tr("The server's disk is full or failing, so this was not saved. Tell your teacher, "
                           "and send it again."));
  } catch (const store::Unavailable& error) {
    app.setup.warn(error.what());
    return failure(503, tr("The database cannot be used just now. Try again in a moment."));
  } catch (const std::exception& error) {
    // It may name the teacher's files.
    if (is_teacher())
      return failure(dynamic_cast<const InputError*>(&error) ? 400 : 500, {printable(error.what())});
    app.setup.warn(request.target + ": " + error.what());
    return failure(500, tr("The server failed. Tell your teacher."));
  }
}

void Visit::answer(const Step& step) {
  Response response = attempt(step);
  if (response.status == kLater) return;
  add_default(response, "Cache-Control", "no-store");
  add_default(response, "X-Content-Type-Options", "nosniff");
  if (response.stream) add_default(response, "X-Accel-Buffering", "no");
  if (response.status == 429) add_default(response, "Retry-After", "60");
  if (is_api()) {
    add_default(response, "Access-Control-Allow-Origin", "*");
    if (response.status == 401)
      add_default(response, "WWW-Authenticate", R"(Basic realm="contest", charset="UTF-8")");
  } else {
    add_default(response, "Content-Security-Policy", kPolicy);
    add_default(response, "Referrer-Policy", "same-origin");
  }
  reply_(std::move(response));
}

Response Visit::later(Background& background, std::function<Step()> work) {
  const bool accepted = background.run([self = shared_from_this(), work = std::move(work)]() mutable {
    Step step;
    try {
      step = work();
    } catch (...) {
      step = [error = std::current_exception()]() -> Response { std::rethrow_exception(error); };
    }
    // The visit holds its connection, which must end on the server's thread.
    http::Server& server = self->app.server;
    server.post([visit = std::move(self), step = std::move(step)] { visit->answer(step); });
  });
  return accepted ? Response{kLater} : failure(503, tr("The server is busy. Try again in a moment."));
}

Response Visit::authenticate(const std::string& username, const std::string& password, const Step& then,
                             const Step& otherwise) {
  const contest::Member* const claimed = contest().member(trim(plain_width(username)));
  if (claimed == nullptr || !claimed->listed) return otherwise();
  // By address too, so that nobody can lock out a classmate at another computer.
  const std::string key =
      "guess " + claimed->username + " " + http::client_address(request, app.setup.file.trusted_proxies);
  const auto require_tries_left = [this, key] {
    if (app.gate.throttle().count(key) < kWrongPasswordsAMinute) return;
    if (!request.header("x-forwarded-proto").empty() && app.setup.file.trusted_proxies.empty())
      app.setup.warn(
          "wrong passwords came through a proxy, and lock that account out for everyone behind it; name "
          "the proxy in the contest file's trusted_proxies");
    throw Refusal(Refusal::Kind::too_often, tr("Too many wrong passwords. Wait a minute."));
  };
  require_tries_left();
  if (app.gate.remembers(claimed->username, password)) {
    member = claimed;
    return then();
  }
  return later(app.hashing, [=, this, hash = app.gate.hash_of(claimed->username)]() -> Step {
    return [=, this, is_right = is_password_of(hash, password)] {
      // Guesses that were sent together get no more answers than those sent in turn.
      require_tries_left();
      if (!is_right || hash != app.gate.hash_of(claimed->username)) {
        app.gate.throttle().note(key);
        return otherwise();
      }
      app.gate.remember(claimed->username, password);
      member = claimed;
      return then();
    };
  });
}

void Visit::throttle(const std::string& activity, std::int64_t most) const {
  if (member->is_admin) return;
  const std::string key = activity + " " + member->username;
  if (app.gate.throttle().count(key) >= most) {
    throw Refusal(Refusal::Kind::too_often,
                  tr("That is more than {} in a minute. Wait a little.", std::to_string(most)));
  }
  app.gate.throttle().note(key);
}

bool Visit::chinese() const {
  const std::string chosen = request.cookie("language");
  if (!chosen.empty()) return chosen == "zh";
  return app.setup.file.chinese.value_or(request.header("accept-language").starts_with("zh"));
}

const contest::Task& Visit::task(std::size_t piece) const {
  const contest::Task* const found = contest().task(path.at(piece));
  if (found == nullptr || !contest().shows_problems_to(member)) refuse_as_missing();
  return *found;
}

const contest::Submission& Visit::own_submission(std::size_t piece) const {
  const contest::Submission* const found =
      contest().submission(parse_number<std::int64_t>(path.at(piece)).value_or(0));
  if (found == nullptr || (!is_teacher() && found->account != member->username)) refuse_as_missing();
  return *found;
}

const contest::Member& Visit::named_member(std::size_t piece) const {
  const contest::Member* const found = contest().member(path.at(piece));
  if (found == nullptr) refuse_as_missing();
  return *found;
}

const contest::Member* Visit::clock_owner() const {
  return field("board") == "projector" || (!path.empty() && path.front() == "projector") ? nullptr : member;
}

Json Visit::live_state() const {
  return state_of(contest(), app.live.stamps(contest(), member), member, clock_owner());
}

Response Visit::page(const std::string& name, const Message& title, Json values,
                     const std::string& section) const {
  const bool in_chinese = chinese();
  const Message& contest_name = contest().rules().name;
  values.update(frame_view(contest(), member, clock_owner()));
  values.update(
      {{"chinese", in_chinese},
       {"page_title", title.in(in_chinese) + " · " + contest_name.in(in_chinese)},
       {"in_" + section, true},
       {"here", percent_encoded(request.method == "GET" ? request.target : "/")},
       {"token", session.empty() ? "" : Gate::form_token(session)},
       {"live", member != nullptr || contest().rules().public_scoreboard ? api::to_text(live_state()) : ""}});
  return {200, "text/html; charset=utf-8", http::body_of(app.templates.render(name, values))};
}

Response Visit::go_to(const std::string& location, const Message& notice) const {
  if (request.header("x-requested-with").empty()) return {.status = 303, .headers = {{"Location", location}}};
  return json_response(api::to_text({{"location", location}, {"message", notice.in(chinese())}}));
}

Response Visit::failure(int status, const Message& message) const {
  if (is_api() || !request.header("x-requested-with").empty())
    return json_response(api::to_text({{"code", status}, {"message", message.in(!is_api() && chinese())}}),
                         status);
  Response response =
      page("failure.html", tr("Sorry"), {{"status", status}, {"reason", report::view_of(message)}});
  response.status = status;
  return response;
}

}  // namespace judge::web
