#pragma once

#include "course/coursework.hpp"
#include "web/core/responses.hpp"
#include "web/core/services.hpp"

namespace judge::web {

/// Who may use a route. `viewer` means anyone if the site is public, and otherwise a member. `staff` are the
/// assistants and the teachers. `platform` is like `anyone`, but takes forms from other sites too.
enum class Access : std::uint8_t { platform, anyone, viewer, member, staff, teacher };

/// The status of a step's response that is not to be sent, since the answer comes later.
inline constexpr int kAnsweredLater = 0;

/// The path beneath which a contest's own pages are.
inline std::string mount_of(const course::Course& course, const course::Activity& contest) {
  return course.is_lone_contest ? "" : "/contests/" + contest.id;
}

/// One request, from its arrival to its response. It sees the course as it was when it arrived. Handlers
/// throw Refusal, which becomes an error page or a JSON document.
class RequestContext : public std::enable_shared_from_this<RequestContext> {
 public:
  using Step = std::function<Response()>;

  RequestContext(Services& shared, course::SharedCourse course, http::Request asked, http::Reply reply,
                 const course::Activity* site);
  RequestContext(const RequestContext&) = delete;
  RequestContext& operator=(const RequestContext&) = delete;
  virtual ~RequestContext() = default;

  /// Whether routes with Access::viewer are open to people who are not signed in.
  virtual bool is_public() const { return false; }
  /// Throws Refusal if this visitor may not use a route of this kind here and now, whatever their role.
  virtual void admit(Access access) = 0;
  /// Where this visitor belongs, if not at the route that they asked for.
  virtual std::optional<Response> detour() const { return std::nullopt; }

  /// Sends what `step` returns or throws. If it returns later(), the response is sent when that work has
  /// ended.
  void answer(const Step& step);
  /// Does `work` on another thread, and then answers with the step that it returns.
  Response later(TaskPool& pool, std::function<Step()> work);

  /// If the password is right, sets `account` and goes on with `then`. If not, goes on with `otherwise`.
  Response authenticate(const std::string& username, const std::string& password, const Step& then,
                        const Step& otherwise);
  /// Refuses if the account has done this `most` times in the last minute. Teachers have no limit.
  void throttle(const std::string& activity, std::int64_t most) const;

  const course::Course& course() const { return *shared_course; }
  std::string session_cookie_name() const {
    return "judge-" + (services.site.id.empty() ? course().id : services.site.id);
  }
  /// Where others reach the top of the site, with no slash at its end.
  std::string public_url() const;
  bool is_teacher() const { return account != nullptr && account->is_admin(); }
  bool is_staff() const { return account != nullptr && !account->is_student(); }
  /// Whether a platform vouched for them, so that the session opens this course alone.
  bool is_launched() const { return !sign_in.course.empty(); }
  bool is_api() const { return !path.empty() && path.front() == "api"; }
  bool chinese() const { return chinese_; }
  std::string address() const;
  /// A field of the form, or for a GET of the query.
  std::string field(std::string_view name) const { return http::value_of(fields, name); }

  /// A template within the site's frame. `section` names the link to highlight. For each list NAME among
  /// `values`, the template also gets has_NAME.
  Response page(const std::string& name, const Message& title, Json values = Json::object(),
                const std::string& section = "") const;
  /// A template alone, as HTML to put into a page.
  std::string part(const std::string& name, Json values) const;
  /// Redirects after a form. `notice` is shown if our script sent the form. go_to starts from `base`,
  /// redirect from the course's top, and leave_for from the site's.
  Response go_to(const std::string& location, const Message& notice = {}) const {
    return redirect(base + location, notice);
  }
  Response redirect(const std::string& location, const Message& notice = {}) const {
    return leave_for(services.root + location, notice);
  }
  Response leave_for(const std::string& location, const Message& notice = {}) const;
  Response failure(int status, const Message& message) const;

  Services& services;
  const course::SharedCourse shared_course;
  /// The contest among whose pages it is; usually null.
  const course::Activity* const mounted;
  /// Its target is from the course's top.
  http::Request request;
  std::string base;
  /// Beneath `base`.
  Strings path;
  http::Fields fields;
  /// Null for a visitor who is not signed in.
  const people::Account* account = nullptr;
  /// The value of their session cookie.
  std::string session;
  tables::SignIn sign_in{};
  /// Whether the answer may be shown in another site's frame.
  bool may_be_framed = false;
  /// Whether they are signed in to the site, and are not in this course.
  bool is_outsider = false;

 protected:
  /// Brings the site's state up to the present, before each step. Throws sql::Unavailable.
  virtual void refresh() const {}
  /// The template values that every page has. They include "site_name". For the server's thread.
  virtual Json frame() const;

  /// For a page that is made on another thread. It has the stamps from before the database was read, so that
  /// no later change goes unnoticed.
  Json kept_frame_;

 private:
  Response attempt(const Step& step) const;

  http::Reply reply_;
  bool chinese_ = false;
};

/// A request to a page that needs nothing of any one course.
class FrontRequest : public RequestContext {
 public:
  FrontRequest(Services& shared, course::SharedCourse course, http::Request asked, http::Reply reply)
      : RequestContext(shared, std::move(course), std::move(asked), std::move(reply), nullptr) {}

  void admit(Access /*access*/) override {}

 protected:
  Json frame() const override;
};

}  // namespace judge::web
