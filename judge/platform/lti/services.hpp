#pragma once

// What the tool asks of a platform directly: Names and Roles 2.0, and Assignment and Grade Services 2.0.

#include "base/machine_clock.hpp"
#include "lti/platform.hpp"
#include "lti/token.hpp"

namespace judge::lti {

/// Those that the tool needs, with spaces between them.
std::string wanted_scopes();

/// For one thread at a time. Methods throw http::Unreachable or Declined.
class Services {
 public:
  Services(Platform platform, MachineClock clock)
      : platform_(std::move(platform)), clock_(std::move(clock)) {}

  /// Without those who are suspended or have left.
  std::vector<Person> members(const Context& context);
  std::vector<Column> columns(const Context& context);
  void send(const std::string& column_url, const std::string& subject, const Score& score);

 private:
  struct Access {
    std::string token;
    Moment good_until;
  };

  const std::string& token_for(const std::string& scope);
  http::Answer call(http::Request request, const std::string& scope);
  std::vector<Json> pages(std::string url, const std::string& type, const std::string& scope);

  Platform platform_;
  MachineClock clock_;
  http::Caller caller_;
  /// By scope, since a platform may grant some and not others.
  std::map<std::string, Access> access_;
};

/// The URL that a Link header gives for the next page; empty if it gives none.
std::string next_page_in(std::string_view header);

}  // namespace judge::lti
