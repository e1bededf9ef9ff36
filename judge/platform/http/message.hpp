#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::http {

using Fields = std::map<std::string, std::string, std::less<>>;

/// Empty if there is no such field.
std::string value_of(const Fields& fields, std::string_view name);

/// Reads a query or a form's body.
Fields parse_form(std::string_view text);
std::string encode_form(const Fields& fields);

/// Leave to send a body.
struct Allowance {
  /// Whose share of the server's memory it takes. All who are not known have one share between them.
  std::string sender{};
  /// The most that it may be.
  Bytes largest{};
};

struct Request {
  std::string method = "GET";
  /// As it was sent, with any query.
  std::string target = "/";
  /// By their names in lower case.
  Fields headers{};
  std::string body{};
  /// The address that it came from.
  std::string peer{};
  /// Set only for a request that is being screened, whose body has not been read. Call this or reply, once.
  std::function<void(Allowance)> accept_body{};
  bool came_by_tls = false;

  /// Whether the browser sees HTTPS, be it ours or a proxy's.
  bool is_secure() const { return came_by_tls || header("x-forwarded-proto") == "https"; }
  /// The decoded pieces between slashes.
  Strings path() const;
  Fields query() const;
  std::string header(std::string_view name) const { return value_of(headers, name); }
  std::string cookie(std::string_view name) const;
};

/// A response as its caller gets it.
struct Answer {
  int status = 0;
  /// By their names in lower case. The values of one that is repeated have commas between them.
  Fields headers{};
  std::string body{};
};

/// A body without end. It is asked for more only when the client has taken the last piece, so a slow client
/// costs no memory.
struct Stream {
  /// Returns the next piece: "" if there is nothing new yet, or nullopt to end the response.
  std::function<std::optional<std::string>()> next;
  /// Sent when there has been nothing for a while, so that a client which has gone is noticed.
  std::string filler;
};

/// Shared, so that a cached page is sent to many without a copy.
using Body = std::shared_ptr<const std::string>;

inline Body body_of(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

struct Response {
  int status = 200;
  std::string type{};
  Body body{};
  std::vector<std::pair<std::string, std::string>> headers{};
  std::optional<Stream> stream{};
};

/// A body that is sent often, and so is worth compressing once.
class Prepared {
 public:
  Prepared(std::string type, std::string bytes);

  /// Compressed if the client can take that, and empty if it has these bytes already.
  Response for_request(const Request& request) const;
  const std::string& digest() const { return digest_; }
  const std::string& bytes() const { return *plain_; }

 private:
  std::string type_;
  Body plain_;
  Body deflated_;
  std::string digest_;
};

}  // namespace judge::http
