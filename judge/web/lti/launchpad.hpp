#pragma once

#include <deque>

#include "lti/launch.hpp"
#include "lti/registration.hpp"
#include "web/contest/site.hpp"
#include "web/core/session_pages.hpp"

namespace judge::web {

/// One browser's way from a link on a platform into a course.
struct Visit {
  std::string state = random_token();
  std::string nonce = random_token();
  lti::Platform platform{};
  /// What the platform sent it here with.
  http::Fields asked{};
  Clock::time_point began = Clock::now();
  /// Whether a token has come for it. No second one is taken.
  bool is_answered = false;
  /// Once that has been checked.
  std::optional<lti::Launch> launch{};
  /// What the teacher has picked for the platform to link to.
  std::optional<std::vector<lti::Link>> links{};
};

/// What the pages beneath /lti share. For the server's thread, but for `keys_verify`.
class Launchpad {
 public:
  /// `courses` gives those that are open. `site` must outlive it.
  Launchpad(SiteServices& site, std::function<std::vector<ServedCourse*>()> courses);

  std::vector<ServedCourse*> courses() const { return courses_(); }
  /// The one to which a platform's course is connected, or null.
  ServedCourse* course_of(const lti::Context& context) const;
  /// A tool that is installed again has a new deployment. If the gradebook is that of a connected class, this
  /// gives the context that class's deployment, so that it stays one class with one set of marks.
  void recognise(lti::Context& context) const;

  /// Call it once the platforms or the tool's key have changed in the database.
  void reload();
  const std::vector<lti::Platform>& platforms() const { return platforms_; }
  /// The tool's public keys, as a JWK set.
  const std::string& key_set() const { return key_set_; }

  /// Visits are kept in memory, for half an hour. When there are too many, the oldest goes.
  std::shared_ptr<Visit> begin_visit(const lti::Platform& platform, http::Fields asked);
  /// Null if there is none.
  std::shared_ptr<Visit> visit(const std::string& state);
  void end_visit(const std::string& state) { visits_.erase(state); }

  /// For `calls`. Whether one of the platform's keys signed the token. Its keys are fetched again if they are
  /// a few minutes old, or do not fit. Throws Error.
  bool keys_verify(const lti::Token& token, const lti::Platform& platform);

  /// For calls to platforms, which may be slow to answer.
  TaskPool& calls() { return calls_; }

 private:
  struct KeySet {
    std::mutex mutex;
    lti::Json keys;
    Clock::time_point fetched;
    Throttle fetches;
  };

  SiteServices& site_;
  std::function<std::vector<ServedCourse*>()> courses_;
  std::vector<lti::Platform> platforms_;
  std::string key_set_;
  std::map<std::string, std::shared_ptr<Visit>> visits_;
  std::deque<std::string> states_in_order_;
  std::mutex keys_mutex_;
  /// By their URLs.
  std::map<std::string, KeySet> platforms_keys_;
  TaskPool calls_{4};
};

/// A request to a page that is no one course's. `front` is the site's own, or that of a course served alone.
class PlatformRequest : public FrontRequest {
 public:
  PlatformRequest(Launchpad& shared, Services& front, course::SharedCourse course, http::Request asked,
                  http::Reply reply)
      : FrontRequest(front, std::move(course), std::move(asked), std::move(reply)), launchpad(shared) {}

  void admit(Access access) override;
  lti::ToolAddresses tool() const;

  Launchpad& launchpad;

 protected:
  Json frame() const override;

 private:
  bool is_for_teacher_ = false;
};

using PlatformRoutes = std::vector<Route<PlatformRequest>>;
PlatformRoutes launch_routes();
PlatformRoutes registration_routes();

}  // namespace judge::web
