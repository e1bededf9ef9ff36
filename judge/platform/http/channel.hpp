#pragma once

#include <optional>
#include <utility>

// Asio 1.74 needs <utility> first.
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>

namespace judge::http {

/// A socket as an Asio stream, which may go on in TLS.
class Channel {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming): Asio's name.

  /// `socket` must outlive it.
  explicit Channel(Socket& socket) : socket_(socket) {}

  bool is_secure() const { return tls_.has_value(); }

  template <class Done>
  void async_secure(boost::asio::ssl::context& context, Done&& done) {
    tls_.emplace(socket_, context)
        .async_handshake(boost::asio::ssl::stream_base::server, std::forward<Done>(done));
  }

  executor_type get_executor() { return socket_.get_executor(); }

  template <class Buffers, class Done>
  void async_read_some(const Buffers& buffers, Done&& done) {
    tls_ ? tls_->async_read_some(buffers, std::forward<Done>(done))
         : socket_.async_read_some(buffers, std::forward<Done>(done));
  }

  template <class Buffers, class Done>
  void async_write_some(const Buffers& buffers, Done&& done) {
    tls_ ? tls_->async_write_some(buffers, std::forward<Done>(done))
         : socket_.async_write_some(buffers, std::forward<Done>(done));
  }

 private:
  Socket& socket_;
  std::optional<boost::asio::ssl::stream<Socket&>> tls_;
};

}  // namespace judge::http
