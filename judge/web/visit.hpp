#pragma once

#include "base/message.hpp"
#include "web/app.hpp"

namespace judge::web {

using contest::Refusal;
using http::Response;

inline constexpr std::int64_t kQuestionsAMinute = 10;

/// Who may use a route. A viewer is anyone if the scoreboard is public, and else a member.
enum class Access : std::uint8_t { anyone, viewer, member, teacher };

class Visit;

struct Route {
  std::string_view method;
  /// A "*" stands for one piece of the path, and a closing "**" for the rest.
  std::string_view pattern;
  Access access;
  Response (*handle)(Visit&);
};
using Routes = std::vector<Route>;

Routes account_routes();
Routes api_routes();
Routes common_routes();
Routes problem_routes();
Routes question_routes();
Routes report_routes();
Routes session_routes();
Routes submission_routes();
Routes teacher_routes();

/// One request, from its arrival to its answer. Handlers throw Refusal, and it becomes a page or a document.
class Visit : public std::enable_shared_from_this<Visit> {
 public:
  using Step = std::function<Response()>;

  Visit(App& shared, http::Request asked, http::Reply reply);

  /// Sends what `step` returns or throws, unless that is the result of later().
  void answer(const Step& step);
  /// Does `work` in the background, and then answers with the step that it returns.
  Response later(Background& background, std::function<Step()> work);
  /// Goes on with `then` as the member whose password this is, or else with `otherwise`.
  Response authenticate(const std::string& username, const std::string& password, const Step& then,
                        const Step& otherwise);
  /// Refuses if the member has done this `most` times in the last minute.
  void throttle(const std::string& activity, std::int64_t most) const;

  const contest::Contest& contest() const { return app.contest(); }
  bool is_teacher() const { return member != nullptr && member->is_admin; }
  contest::Sight sight() const { return is_teacher() ? contest::Sight::teacher : contest::Sight::everyone; }
  /// Whose clock the page shows. The projector shows the class's, whoever has opened it.
  const contest::Member* clock_owner() const;
  bool is_api() const { return !path.empty() && path.front() == "api"; }
  bool chinese() const;
  /// Of the form, or for a GET of the query.
  std::string field(std::string_view name) const { return http::value_of(fields, name); }
  std::string session_cookie_name() const { return "judge-" + contest().rules().id; }

  /// What a piece of the path names, if the visitor may see it. Otherwise they refuse, and alike whether or
  /// not it exists.
  const contest::Task& task(std::size_t piece) const;
  const contest::Submission& own_submission(std::size_t piece) const;
  const contest::Member& named_member(std::size_t piece) const;

  /// A template within the site's frame. `section` names the link to mark.
  Response page(const std::string& name, const Message& title, Json values = Json::object(),
                const std::string& section = "") const;
  /// After a form. `notice` is shown if our script sent it.
  Response go_to(const std::string& location, const Message& notice = {}) const;
  Response failure(int status, const Message& message) const;
  /// For the page's script: the stamps and the clock.
  Json live_state() const;

  App& app;
  http::Request request;
  Strings path;
  http::Fields fields;
  /// Null for a visitor who is not signed in.
  const contest::Member* member = nullptr;
  std::string session;

 private:
  Response attempt(const Step& step) const;

  http::Reply reply_;
};

/// Adds the form's field "minutes", which may be negative, to the time of a team, or if that is null of all.
/// Refuses if the field "length" shows that the form was made before another change. Returns what to say.
Message add_minutes(Visit& visit, const contest::Member* team);

/// The way to the sign-in page, which then leads back to the one that was asked for.
Response go_to_sign_in(const Visit& visit);
/// Opens a session for the visit's member, and adds its cookie.
Response with_new_session(const Visit& visit, Response response);

[[noreturn]] void refuse_as_missing();
Response json_response(std::string text, int status = 200);
Response download(const std::string& name, std::string bytes,
                  const std::string& type = "application/octet-stream");

}  // namespace judge::web
