#include "testing/client.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <utility>

// Asio 1.74 needs <utility> first.
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "base/error.hpp"

namespace judge::http {

namespace asio = boost::asio;
namespace wire = boost::beast::http;

struct Client::State {
  void require() const {
    if (error) throw Error("HTTP: " + error.message());
  }

  /// Parses what has come, waiting for more if that is not enough. False at the end, or after `patience`.
  bool advance(Duration patience) {
    if (buffer.size() > 0) {
      const std::size_t used = parser->put(buffer.data(), error);
      buffer.consume(used);
      if (error != wire::error::need_more) require();
      if (used > 0) return true;
    }
    pollfd ready{socket.native_handle(), POLLIN, 0};
    if (poll(&ready, 1, static_cast<int>(whole_milliseconds(patience))) != 1) return false;
    buffer.commit(socket.read_some(buffer.prepare(kibibytes(64).size()), error));
    return !error;
  }

  asio::io_context context{1};
  asio::ip::tcp::socket socket{context};
  boost::system::error_code error;
  boost::beast::flat_buffer buffer;
  std::optional<wire::response_parser<wire::string_body>> parser;
};

Client::Client(std::uint16_t port) : state_(std::make_unique<State>()) {
  std::ignore = state_->socket.connect({asio::ip::address_v4::loopback(), port}, state_->error);
  state_->require();
  fcntl(state_->socket.native_handle(), F_SETFD, FD_CLOEXEC);
}

Client::~Client() = default;

void Client::write(std::string_view bytes) {
  asio::write(state_->socket, asio::buffer(bytes.data(), bytes.size()), state_->error);
  state_->require();
}

Answer Client::send(const Request& request) {
  std::string text = fmt::format("{} {} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {}\r\n",
                                 request.method, request.target, request.body.size());
  for (const auto& [name, value] : request.headers) text += fmt::format("{}: {}\r\n", name, value);
  write(text + "\r\n" + request.body);
  return read();
}

Answer Client::read() {
  auto& parser = state_->parser.emplace();
  parser.body_limit(mebibytes(1024).size());
  while (!parser.is_done() && !(parser.is_header_done() && parser.chunked())) {
    if (!state_->advance(std::chrono::minutes(5))) throw Error("HTTP: the server did not answer");
  }
  Answer answer{static_cast<int>(parser.get().result_int()), {}, std::exchange(parser.get().body(), {})};
  for (const auto& field : parser.get()) {
    std::string& value = answer.headers[lowercase(std::string(field.name_string()))];
    value += (value.empty() ? "" : ", ") + std::string(field.value());
  }
  return answer;
}

std::optional<std::string> Client::next_line(Duration patience) {
  std::string& body = state_->parser->get().body();
  while (!has_text(body, "\n")) {
    if (state_->parser->is_done() || !state_->advance(patience)) return std::nullopt;
  }
  std::string line = body.substr(0, body.find('\n'));
  body.erase(0, line.size() + 1);
  return line;
}

}  // namespace judge::http
