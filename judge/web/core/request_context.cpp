#include "web/core/request_context.hpp"

#include "base/unicode.hpp"
#include "http/caller.hpp"
#include "report/view.hpp"

namespace judge::web {
namespace {

constexpr std::int64_t kWrongPasswordsAMinute = 10;
constexpr const char* kPolicy =
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'";

/// In the order of Refusal::Kind.
constexpr std::array kStatuses{400, 403, 404, 409, 413, 429};

/// An error keeps errno only in its words, which every layer above passes on.
bool is_for_lack_of_space(const std::exception& error) {
  return dynamic_cast<const sql::DiskFull*>(&error) != nullptr ||
         std::ranges::any_of(std::array{ENOSPC, EDQUOT, EFBIG}, [&](int number) {
           return has_text(error.what(), ": " + std::generic_category().message(number));
         });
}

void add_default(Response& response, const char* name, const std::string& value) {
  if (std::ranges::none_of(response.headers, [&](const auto& header) { return header.first == name; }))
    response.headers.emplace_back(name, value);
}

}  // namespace

RequestContext::RequestContext(Services& shared, course::SharedCourse course, http::Request asked,
                               http::Reply reply, const course::Activity* site)
    : services(shared),
      shared_course(std::move(course)),
      mounted(site),
      request(std::move(asked)),
      base(site == nullptr ? "" : mount_of(*shared_course, *site)),
      path(request.path()),
      fields(request.method == "POST" && !is_api() ? http::parse_form(request.body) : request.query()),
      reply_(std::move(reply)) {
  if (!is_api()) path.erase(path.begin(), path.begin() + std::ranges::count(base, '/'));
  const std::string chosen = request.cookie("language");
  chinese_ = chosen.empty()
                 ? shared_course->chinese.value_or(request.header("accept-language").starts_with("zh"))
                 : chosen == "zh";
}

std::string RequestContext::address() const {
  std::vector<http::Network> proxies;
  for (const std::string& proxy : course().trusted_proxies) proxies.push_back(http::Network::parse(proxy));
  return http::client_address(request, proxies);
}

std::string RequestContext::public_url() const {
  if (!services.site.url.empty()) return services.site.url;
  const std::string host = request.header("host");
  // The teacher may be at the server itself.
  if (host.starts_with("localhost") || host.starts_with("127."))
    return http::origin_of(http::urls_of(services.server.address()).front());
  return (request.is_secure() ? "https://" : "http://") + host;
}

Response RequestContext::attempt(const Step& step) const {
  try {
    try {
      refresh();
    } catch (const sql::Unavailable&) {
      // Pages can still be shown from what is in memory.
      if (request.method != "GET") throw;
    }
    return step();
  } catch (const Refusal& refusal) {
    return failure(kStatuses.at(static_cast<std::size_t>(refusal.kind())),
                   services.host.for_pages(refusal.message()));
  } catch (const std::exception& error) {
    if (is_for_lack_of_space(error)) {
      services.host.warn(error.what());
      return failure(507,
                     tr("The server's disk is full or failing, so this was not saved. Tell your teacher, "
                        "and send it again."));
    }
    if (dynamic_cast<const sql::Unavailable*>(&error) != nullptr) {
      services.host.warn(error.what());
      return failure(503, tr("The database cannot be used just now. Try again in a moment."));
    }
    // Only the teacher sees the error, since it may name their files.
    if (is_teacher())
      return failure(dynamic_cast<const InputError*>(&error) ? 400 : 500,
                     services.host.for_pages({printable(error.what())}));
    services.host.warn(request.target + ": " + error.what());
    return failure(500, tr("The server failed. Tell your teacher."));
  }
}

void RequestContext::answer(const Step& step) {
  Response response = attempt(step);
  if (response.status == kAnsweredLater) return;
  add_default(response, "Cache-Control", "no-store");
  add_default(response, "X-Content-Type-Options", "nosniff");
  if (response.stream) add_default(response, "X-Accel-Buffering", "no");
  if (response.status == 429) add_default(response, "Retry-After", "60");
  if (is_api()) {
    add_default(response, "Access-Control-Allow-Origin", "*");
    if (response.status == 401)
      add_default(response, "WWW-Authenticate", R"(Basic realm="contest", charset="UTF-8")");
  } else {
    add_default(response, "Content-Security-Policy",
                kPolicy + std::string(may_be_framed ? "" : "; frame-ancestors 'none'"));
    add_default(response, "Referrer-Policy", "same-origin");
  }
  reply_(std::move(response));
}

Response RequestContext::later(TaskPool& pool, std::function<Step()> work) {
  const bool accepted = pool.run([self = shared_from_this(), work = std::move(work)]() mutable {
    Step step;
    try {
      step = work();
    } catch (...) {
      step = [error = std::current_exception()]() -> Response { std::rethrow_exception(error); };
    }
    // The context owns the connection, which must be destroyed on the server's thread.
    http::Server& server = self->services.server;
    server.post([context = std::move(self), step = std::move(step)] { context->answer(step); });
  });
  return accepted ? Response{kAnsweredLater} : failure(503, tr("The server is busy. Try again in a moment."));
}

Response RequestContext::authenticate(const std::string& username, const std::string& password,
                                      const Step& then, const Step& otherwise) {
  const std::string claimed = lowercase(trim(plain_width(username)));
  const people::Account* const member = course().account(claimed);
  if (member == nullptr && (!services.is_in_site() || services.auth.hash_of(claimed).empty()))
    return otherwise();
  const Step let_in = [=, this] {
    account = &or_missing(member);
    return then();
  };
  // Wrong passwords are counted by address too, so that nobody can lock out a classmate at another computer.
  const std::string key = "guess " + claimed + " " + address();
  const auto require_tries_left = [this, key] {
    if (services.throttle.count(key) < kWrongPasswordsAMinute) return;
    if (!request.header("x-forwarded-proto").empty() && course().trusted_proxies.empty())
      services.host.warn(
          "wrong passwords came through a proxy, and lock that account out for everyone behind it; name "
          "the proxy in the contest or course file's trusted_proxies");
    throw Refusal(Refusal::Kind::too_often, tr("Too many wrong passwords. Wait a minute."));
  };
  require_tries_left();
  if (services.auth.remembers(claimed, password)) return let_in();
  return later(services.hashing, [=, this, hash = services.auth.hash_of(claimed)]() -> Step {
    return [=, this, is_right = is_password_of(hash, password)] {
      // Check again, or guesses that were sent all at once would get past the limit.
      require_tries_left();
      if (!is_right || hash != services.auth.hash_of(claimed)) {
        services.throttle.note(key);
        return otherwise();
      }
      services.auth.remember(claimed, password);
      return let_in();
    };
  });
}

void RequestContext::throttle(const std::string& activity, std::int64_t most) const {
  if (account->is_admin()) return;
  const std::string key = activity + " " + account->username + services.root;
  if (services.throttle.count(key) >= most) {
    throw Refusal(Refusal::Kind::too_often,
                  tr("That is more than {} in a minute. Wait a little.", std::to_string(most)));
  }
  services.throttle.note(key);
}

Json RequestContext::frame() const {
  Json view{{"site_name", report::view_of(course().name)}};
  if (account == nullptr) return view;
  view.update({{"me", account->username},
               {"my_name", account->name},
               {"teacher", is_teacher()},
               {"staff", is_staff()}});
  return view;
}

Json FrontRequest::frame() const {
  Json view = RequestContext::frame();
  view["is_front"] = services.site.neighbours != nullptr;
  return view;
}

Response RequestContext::page(const std::string& name, const Message& title, Json values,
                              const std::string& section) const {
  Json lists = Json::object();
  for (const auto& [key, value] : values.items()) {
    if (value.is_array()) lists["has_" + key] = !value.empty();
  }
  values.update(lists);
  values.update(kept_frame_.is_null() ? frame() : kept_frame_);
  values.update({{"chinese", chinese()},
                 {"page_title", title.in(chinese()) + " · " +
                                    values.at("site_name").at(chinese() ? "zh" : "en").get<std::string>()},
                 {"in_" + section, true},
                 {"base", base},
                 {"root", services.root},
                 {"is_launched", is_launched()},
                 {"is_framed", may_be_framed},
                 {"here", percent_encoded(services.root + (request.method == "GET" ? request.target : "/"))},
                 {"token", session.empty() ? "" : Auth::form_token(session)}});
  return {200, "text/html; charset=utf-8", http::body_of(services.templates.render(name, values))};
}

std::string RequestContext::part(const std::string& name, Json values) const {
  values.update({{"chinese", chinese()}, {"root", services.root}, {"token", Auth::form_token(session)}});
  return services.templates.render(name, values);
}

Response RequestContext::leave_for(const std::string& location, const Message& notice) const {
  if (request.header("x-requested-with").empty()) return {.status = 303, .headers = {{"Location", location}}};
  return json_response(to_text({{"location", location}, {"message", notice.in(chinese())}}));
}

Response RequestContext::failure(int status, const Message& message) const {
  if (is_api() || !request.header("x-requested-with").empty())
    return json_response(to_text({{"code", status}, {"message", message.in(!is_api() && chinese())}}),
                         status);
  Response response =
      page("failure.html", tr("Sorry"), {{"status", status}, {"reason", report::view_of(message)}});
  response.status = status;
  return response;
}

}  // namespace judge::web
