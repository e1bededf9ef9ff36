#pragma once

#include "base/error.hpp"
#include "http/message.hpp"

namespace judge::http {

/// There was no answer. The same call may succeed later.
class Unreachable : public Error {
 public:
  using Error::Error;
};

/// Calls other servers by HTTP or HTTPS, and keeps its connections for the next call. It trusts the machine's
/// certificate authorities, or those in the file that SSL_CERT_FILE names. For one thread at a time.
class Caller {
 public:
  /// The request's target is a whole URL. It follows no redirect. Throws Unreachable if the answer takes over
  /// 20 s, or is over 16 MiB.
  Answer call(const Request& request);

 private:
  std::shared_ptr<void> handle_;
};

/// Whether it is a whole URL of HTTP or HTTPS, with no name or password in it.
bool is_web_address(const std::string& url);
/// Such as "https://example.org:8443"; empty unless is_web_address.
std::string origin_of(const std::string& url);
std::string with_query(const std::string& url, const Fields& more);

}  // namespace judge::http
