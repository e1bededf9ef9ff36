#pragma once

#include "base/fd.hpp"
#include "http/message.hpp"

namespace judge::http {

/// One connection to a server on this machine's loopback, for tests and benchmarks. Methods throw Error.
class Client {
 public:
  explicit Client(std::uint16_t port);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  /// Sends a request and reads the answer, or only the head of one that is a stream.
  Answer send(const Request& request);
  /// The stream's next line; nothing if it has ended, or has none within `patience`.
  std::optional<std::string> next_line(Duration patience = std::chrono::minutes(1));

  /// For bytes that are no proper request.
  void write(std::string_view bytes);
  Answer read();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::http
