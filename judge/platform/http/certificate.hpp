#pragma once

#include <utility>

// Asio 1.74 needs <utility> first.
#include <boost/asio/ssl/context.hpp>

#include "http/server.hpp"

namespace judge::http {

/// What a server proves itself with. For one thread.
class Certificate {
 public:
  /// Throws InputError.
  explicit Certificate(TlsFiles files);

  /// Takes up the files if they have changed. If they cannot be used, it throws InputError once, and goes on
  /// as it was.
  void renew();
  /// A connection that has begun with it needs it no longer.
  boost::asio::ssl::context& context() { return context_; }

 private:
  TlsFiles files_;
  std::string stamp_;
  boost::asio::ssl::context context_{boost::asio::ssl::context::tls_server};
};

}  // namespace judge::http
