#pragma once

// A small LTI 1.3 platform, with the habits of Moodle and Canvas that trip tools up.

#include <mutex>
#include <set>
#include <thread>

#include "http/server.hpp"
#include "lti/token.hpp"

namespace judge {

/// Writes a new self-signed certificate for this machine's loopback, and its key.
http::TlsFiles make_certificate(const fs::path& folder, const std::string& name = "judge");

/// It serves HTTPS as "localhost", which is another site than 127.0.0.1. It has one course. Its keys state no
/// algorithm, it wants an audience of its own for access tokens, and it lists two things to a page.
class MockPlatform {
 public:
  using Json = nlohmann::json;

  struct User {
    std::string name{};
    std::string id_number{};
    std::string role = "Learner";
  };
  struct Mark {
    /// In the column's own scale.
    double points = 0;
    std::string submitted{};
  };
  struct State {
    /// By subject.
    std::map<std::string, User> users{};
    std::string client_id = "client-1";
    std::string deployment = "1";
    std::string context = "course-7";
    /// Whether it registers tools as an older Canvas does.
    bool is_canvas = false;
    /// As the tool described it; a line item's number is its position.
    std::vector<Json> links{};
    /// By the column's number, and subject.
    std::map<std::pair<std::size_t, std::string>, Mark> marks{};
    int scores_taken = 0;
    /// What the tool's services answer; 0 while all is well.
    int outage = 0;
    /// How far its clock is behind the tool's.
    std::chrono::seconds lag{5};
    lti::SigningKey key = lti::SigningKey::generate();
    /// What the tool registered.
    Json tool{};
    std::set<std::string> access_tokens{};
  };

  explicit MockPlatform(const http::TlsFiles& tls);
  MockPlatform(const MockPlatform&) = delete;
  MockPlatform& operator=(const MockPlatform&) = delete;
  ~MockPlatform();

  const std::string& url() const { return url_; }
  template <class Use>
  auto with(const Use& use) {
    const std::lock_guard lock(mutex_);
    return use(state_);
  }
  /// A column's marks, as in "ann=70 bob=0".
  std::string marks_in(std::size_t column);

  /// The fields with which it begins a launch. `link` is a number, or "pick" for Deep Linking.
  http::Fields login_fields(const std::string& subject, const std::string& link);
  /// What its token says, for the query with which the tool sent the browser back.
  Json claims_for(const http::Fields& query);
  /// A page that is all frame, in which a launch begins.
  std::string page_for(const std::string& subject, const std::string& link) const;

 private:
  http::Response answer(const http::Request& request);
  http::Response answer_service(const http::Request& request);
  /// Null unless the tool signed it, by a key that it describes in full.
  Json claims_from_tool(const std::string& text);
  http::Response grant_token(const http::Fields& form);
  http::Response take_links(const http::Fields& form);
  http::Response page_of(const http::Request& request, const std::vector<Json>& items, const char* key) const;
  http::Response take_score(std::size_t column, const Json& score);
  std::string column_url(std::size_t number) const;

  std::recursive_mutex mutex_;
  State state_;
  Json tool_keys_;
  std::map<std::pair<std::size_t, std::string>, std::string> last_changed_;
  http::Server server_{{}};
  std::string url_;
  std::jthread thread_;
};

/// A browser without scripts, which keeps cookies and follows redirects.
class Traveller {
 public:
  /// `site` is the tool's address.
  explicit Traveller(std::string site) : site_(std::move(site)) {}

  /// The last answer. It stops at a redirect to another site.
  http::Answer get(const std::string& target);
  /// With the form token of the last page that had one.
  http::Answer post(const std::string& target, http::Fields fields = {});
  /// The target of the last request.
  const std::string& here() const { return here_; }

  /// Begins a launch, and returns the form that the platform would send back, after `change` has had its way.
  http::Fields begin_launch(MockPlatform& platform, const std::string& subject, const std::string& link,
                            const std::function<void(nlohmann::json&)>& change = {});
  http::Answer launch(MockPlatform& platform, const std::string& subject, const std::string& link = "0") {
    return post("/lti/launch", begin_launch(platform, subject, link));
  }
  /// Sends a form of the launch's latest page.
  http::Answer go_on(const std::string& target, http::Fields fields);

  bool keeps_cookies = true;

 private:
  http::Answer send(http::Request request);

  std::string site_;
  http::Caller caller_;
  http::Fields cookies_;
  std::string token_;
  std::string here_;
  std::string state_;
};

}  // namespace judge
