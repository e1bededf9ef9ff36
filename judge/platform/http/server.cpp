#include "http/server.hpp"

#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <list>
#include <set>
#include <utility>

// Asio 1.74 needs <utility> first.
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "base/error.hpp"
#include "http/body_budget.hpp"
#include "http/certificate.hpp"
#include "http/channel.hpp"

namespace judge::http {

namespace asio = boost::asio;
namespace wire = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

namespace {

constexpr auto kSweepPeriod = std::chrono::milliseconds(250);
/// How long the rest of a refused request is read and dropped, so that the client gets to see the refusal.
/// A browser looks for an answer only once it has sent everything, so this counts from the last bytes.
constexpr auto kLinger = std::chrono::seconds(5);
/// Beast reads no more at a time than its buffer has room for.
constexpr Bytes kUploadBuffer = kibibytes(64);
constexpr auto kRenewalPeriod = std::chrono::seconds(2);
/// No HTTP request starts so.
constexpr char kFirstByteOfTls = 0x16;

std::string text_of(boost::beast::string_view view) {
  return {view.data(), view.size()};
}

std::string head_of(const Response& response, std::string_view framing, bool keep_alive) {
  std::string head = fmt::format("HTTP/1.1 {} {}\r\n{}Connection: {}\r\n", response.status,
                                 text_of(wire::obsolete_reason(static_cast<wire::status>(response.status))),
                                 framing, keep_alive ? "keep-alive" : "close");
  const auto add = [&](std::string_view name, std::string_view value) {
    head += fmt::format("{}: {}\r\n", name, value.substr(0, value.find_first_of("\r\n")));
  };
  if (!response.type.empty()) add("Content-Type", response.type);
  for (const auto& [name, value] : response.headers) add(name, value);
  return head += "\r\n";
}

Response refusal(int status, const std::string& why) {
  return {status, "application/json", body_of(fmt::format(R"({{"code":{},"message":"{}"}})", status, why))};
}

}  // namespace

struct Server::State {
  explicit State(const ServerLimits& stated) : limits(stated) {}

  void accept();
  void sweep();
  void repeat(asio::steady_timer& timer, Duration period, std::function<void()> task);

  ServerLimits limits;
  // Declared before the context, because destroying the context destroys the connections, which use this.
  std::set<Connection*> connections;
  std::set<Connection*> streams;
  BodyBudget budget{limits.all_bodies, limits.large_body};
  asio::io_context context{1};
  /// Those whose body has no room yet, in the order in which they came.
  std::list<std::shared_ptr<Connection>> waiting;
  Handler handler;
  std::optional<Certificate> certificate;
  tcp::acceptor acceptor{context};
  bool accepting = false;
  std::list<asio::steady_timer> timers;
};

class Server::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(State& server, tcp::socket socket) : server_(server), socket_(std::move(socket)) {
    ErrorCode gone;
    peer_ = socket_.remote_endpoint(gone).address().to_string();
    std::ignore = socket_.set_option(tcp::no_delay(true), gone);
    server_.connections.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(); }

  void begin() {
    if (!server_.certificate) {
      read_request();
      return;
    }
    await_request();
    socket_.async_receive(asio::buffer(&first_byte_, 1), tcp::socket::message_peek, then(&Connection::greet));
  }

  void read_request() {
    await_request();
    wire::async_read_header(channel_, buffer_, *parser_, then(&Connection::screen_body));
  }

  void close() {
    ErrorCode already;
    std::ignore = socket_.close(already);
    server_.connections.erase(this);
    server_.streams.erase(this);
  }

  /// For one whose body had no room. False if it must wait on.
  bool end_wait(Clock::time_point now) {
    if (!socket_.is_open() || take_room()) return true;
    if (now < deadline_) return false;
    refuse(refusal(503, "the server is busy with other uploads; send it again"));
    return true;
  }

  /// The time by which the whole request must have arrived; the maximum if no request is awaited.
  Clock::time_point request_deadline() const { return parser_ ? deadline_ : Clock::time_point::max(); }

  void keep_time(Clock::time_point now) {
    if (now < deadline_) return;
    if (stream_ && !writing_) {
      write_piece(stream_->filler);
    } else {
      close();
    }
  }

  void pull() {
    if (writing_) return;
    const std::optional<std::string> piece = stream_->next();
    if (!piece) {
      server_.streams.erase(this);
      write(chunked_ ? "0\r\n\r\n" : "", nullptr, &Connection::close);
    } else if (!piece->empty()) {
      write_piece(*piece);
    }
  }

 private:
  using Step = void (Connection::*)();

  /// A completion handler that goes on to `step`, unless the connection has failed.
  struct Then {
    std::shared_ptr<Connection> self;
    Step step;

    void operator()(const ErrorCode& error, std::size_t /*bytes*/ = 0) const {
      if (error) {
        self->fail(error);
        return;
      }
      ((*self).*step)();
    }
  };

  Then then(Step step) { return {shared_from_this(), step}; }

  void await_request() {
    parser_.emplace();
    parser_->header_limit(static_cast<std::uint32_t>(server_.limits.header.count()));
    // The limit depends on the header. Boost 1.74 cannot be told that there is none.
    parser_->body_limit(UINT64_MAX);
    deadline_ = Clock::now() + server_.limits.reading;
  }

  /// Someone who types only a host and a port sends plain HTTP.
  void greet() {
    first_byte_ == kFirstByteOfTls
        ? channel_.async_secure(server_.certificate->context(), then(&Connection::read_request))
        : read_request();
  }

  void fail(const ErrorCode& error) {
    const bool is_malformed = error.category() == make_error_code(wire::error::bad_method).category() &&
                              error != wire::error::end_of_stream && error != wire::error::partial_message;
    if (!is_malformed) {
      close();
    } else if (error == wire::error::body_limit) {
      refuse(refusal(413, "the request is larger than " + to_string(body_limit_)));
    } else if (error == wire::error::header_limit) {
      refuse(refusal(431, "the headers are larger than " + to_string(server_.limits.header)));
    } else {
      refuse(refusal(400, "this is not an HTTP request"));
    }
  }

  /// Answers a request that has not been read to its end.
  void refuse(Response response) {
    parser_.reset();
    keep_alive_ = false;
    respond(std::move(response));
  }

  /// Nothing if it comes in chunks.
  std::optional<Bytes> declared_size() const {
    if (parser_->chunked()) return std::nullopt;
    return Bytes(
        static_cast<std::int64_t>(std::min<std::uint64_t>(parser_->content_length().value_or(0), INT64_MAX)));
  }

  void screen_body() {
    head_only_ = parser_->get().method() == wire::verb::head;
    if (server_.certificate && !channel_.is_secure()) {
      const Request plain = request_of(parser_->get());
      refuse({.status = 307, .headers = {{"Location", "https://" + plain.header("host") + plain.target}}});
      return;
    }
    const std::optional<Bytes> size = declared_size();
    if (size && *size <= std::min(server_.limits.header, server_.limits.body)) {
      read_body();
      return;
    }
    deadline_ = Clock::now() + server_.limits.writing;
    Request head = request_of(parser_->get());
    head.accept_body = [self = shared_from_this()](const Allowance& given) { self->accept_body(given); };
    server_.handler(std::move(head),
                    [self = shared_from_this()](Response response) { self->refuse(std::move(response)); });
  }

  void accept_body(const Allowance& allowance) {
    if (!socket_.is_open()) return;
    sender_ = allowance.sender;
    body_limit_ = allowance.largest;
    if (declared_size() > body_limit_) {
      fail(wire::error::body_limit);
      return;
    }
    parser_->body_limit(body_limit_.size());
    if (!take_room()) server_.waiting.push_back(shared_from_this());
  }

  /// Starts to read the body if there is room for it now.
  bool take_room() {
    room_ = server_.budget.take(sender_, declared_size().value_or(body_limit_));
    if (!room_) return false;
    deadline_ = Clock::now() + server_.limits.reading;
    buffer_.reserve(kUploadBuffer.size());
    read_body();
    return true;
  }

  void read_body() {
    if (parser_->is_done()) {
      dispatch();
      return;
    }
    if (parser_->get().count(wire::field::expect) > 0) {
      parser_->get().erase(wire::field::expect);
      head_ = "HTTP/1.1 100 Continue\r\n\r\n";
      asio::async_write(channel_, asio::buffer(head_), then(&Connection::read_body));
      return;
    }
    parser_->eager(true);
    received_ = parser_->get().body().size();
    wire::async_read_some(channel_, buffer_, *parser_, then(&Connection::keep_pace));
  }

  /// Each byte buys time, but none can be saved up for a long silence.
  void keep_pace() {
    const auto more = static_cast<std::int64_t>(parser_->get().body().size() - received_);
    const Duration bought = Duration(std::chrono::seconds(more)) / server_.limits.slowest_upload.count();
    deadline_ = std::min(deadline_ + bought, Clock::now() + server_.limits.reading);
    read_body();
  }

  /// Without its body.
  Request request_of(const wire::request<wire::string_body>& message) const {
    Request request{message.method() == wire::verb::head ? "GET" : text_of(message.method_string()),
                    text_of(message.target()),
                    {},
                    "",
                    peer_};
    request.came_by_tls = channel_.is_secure();
    for (const auto& field : message) {
      const std::string name = lowercase(text_of(field.name_string()));
      const auto [header, is_new] = request.headers.emplace(name, text_of(field.value()));
      // Some proxies add a line of their own after the client's.
      if (!is_new && name == "x-forwarded-for") header->second += ", " + text_of(field.value());
    }
    return request;
  }

  void dispatch() {
    wire::request<wire::string_body> message = parser_->release();
    parser_.reset();
    deadline_ = Clock::time_point::max();
    keep_alive_ = message.keep_alive();
    chunked_ = message.version() >= 11;
    Request request = request_of(message);
    request.body = std::move(message.body());
    server_.handler(std::move(request),
                    [self = shared_from_this()](Response response) { self->respond(std::move(response)); });
  }

  void respond(Response response) {
    room_.reset();
    if (!socket_.is_open()) return;
    if (response.stream && !head_only_) {
      stream_ = std::move(response.stream);
      server_.streams.insert(this);
      write(head_of(response, chunked_ ? "Transfer-Encoding: chunked\r\n" : "", false), nullptr,
            &Connection::await_more);
      drop_input();
      return;
    }
    const bool has_no_body = response.status == 204 || response.status == 304;
    const std::string length =
        has_no_body ? "" : fmt::format("Content-Length: {}\r\n", response.body ? response.body->size() : 0);
    write(head_of(response, length, keep_alive_), head_only_ ? nullptr : response.body,
          &Connection::end_response);
  }

  void write(std::string head, Body body, Step step) {
    head_ = std::move(head);
    body_ = std::move(body);
    writing_ = true;
    deadline_ = Clock::now() + server_.limits.writing;
    const std::array<asio::const_buffer, 2> pieces{asio::buffer(head_),
                                                   body_ ? asio::buffer(*body_) : asio::const_buffer()};
    // Asio's default completion condition would make one system call for every 64 KiB.
    const auto whole = [](const ErrorCode& error, std::size_t) -> std::size_t {
      return error ? 0 : SIZE_MAX;
    };
    asio::async_write(channel_, pieces, whole, then(step));
  }

  void write_piece(const std::string& piece) {
    write(chunked_ ? fmt::format("{:x}\r\n{}\r\n", piece.size(), piece) : piece, nullptr,
          &Connection::await_more);
  }

  void await_more() {
    writing_ = false;
    deadline_ = Clock::now() + server_.limits.silence;
    pull();
  }

  void end_response() {
    writing_ = false;
    body_.reset();
    buffer_.shrink_to_fit();
    if (keep_alive_) {
      read_request();
      return;
    }
    ErrorCode gone;
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, gone);
    lingers_until_ = Clock::now() + server_.limits.writing;
    drop_input();
  }

  /// Until the client closes its end.
  void drop_input() {
    if (lingers_until_) deadline_ = std::min<Clock::time_point>(Clock::now() + kLinger, *lingers_until_);
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kibibytes(4).size()), then(&Connection::drop_input));
  }

  State& server_;
  tcp::socket socket_;
  Channel channel_{socket_};
  std::string peer_;
  /// Only a chunk's header that never ends could fill it.
  boost::beast::flat_buffer buffer_{(server_.limits.header + kUploadBuffer * 2).size()};
  std::optional<wire::request_parser<wire::string_body>> parser_;
  Clock::time_point deadline_;
  std::optional<Clock::time_point> lingers_until_;
  Bytes body_limit_;
  std::string sender_;
  BodyBudget::Room room_;
  std::size_t received_ = 0;
  char first_byte_ = 0;
  bool keep_alive_ = false;
  bool chunked_ = true;
  bool head_only_ = false;
  bool writing_ = false;
  std::string head_;
  Body body_;
  std::optional<Stream> stream_;
};

void Server::State::accept() {
  accepting = true;
  acceptor.async_accept([this](const ErrorCode& error, tcp::socket socket) {
    if (error == asio::error::no_descriptors || connections.size() >= limits.connections) {
      const auto oldest = std::ranges::min_element(connections, {}, &Connection::request_deadline);
      const bool makes_way =
          oldest != connections.end() && (*oldest)->request_deadline() != Clock::time_point::max();
      if (makes_way) (*oldest)->close();
      // Otherwise the next sweep tries again.
      accepting = makes_way;
      if (!makes_way) return;
    }
    if (!error) {
      fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
      std::make_shared<Connection>(*this, std::move(socket))->begin();
    }
    accept();
  });
}

// One sweep over all connections costs less than a timer for each request.
void Server::State::sweep() {
  const Clock::time_point now = Clock::now();
  std::erase_if(waiting, [&](const std::shared_ptr<Connection>& each) { return each->end_wait(now); });
  for (Connection* const connection : std::vector(connections.begin(), connections.end()))
    connection->keep_time(now);
  if (!accepting) accept();
}

void Server::State::repeat(asio::steady_timer& timer, Duration period, std::function<void()> task) {
  timer.expires_after(period);
  timer.async_wait([this, &timer, period, task = std::move(task)](const ErrorCode& cancelled) {
    if (cancelled) return;
    task();
    repeat(timer, period, task);
  });
}

Address parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto port =
      colon == std::string_view::npos ? std::nullopt : parse_number<std::uint16_t>(text.substr(colon + 1));
  if (!port) throw InputError("expected HOST:PORT, such as 0.0.0.0:8080, not " + in_quotes(text));
  const std::string host = join(split(text.substr(0, colon), "[]"), "");
  return {host.empty() ? "0.0.0.0" : host, *port};
}

Strings urls_of(const Address& address) {
  const auto url = [&](const std::string& host) {
    return fmt::format("{}://{}:{}/", address.has_tls ? "https" : "http",
                       has_text(host, ":") ? "[" + host + "]" : host, address.port);
  };
  if (address.host != "0.0.0.0" && address.host != "::") return {url(address.host)};
  Strings urls;
  ifaddrs* first = nullptr;
  getifaddrs(&first);
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* each = first; each; each = each->ifa_next) {
    if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
      continue;
    const in_addr& number = reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr;
    urls.push_back(url(asio::ip::address_v4(ntohl(number.s_addr)).to_string()));
  }
  return urls.empty() ? Strings{url("127.0.0.1")} : urls;
}

std::string advice_on_reaching(const Address& address, std::string_view kernel_release) {
  if (address.host.starts_with("127.") || address.host == "::1")
    return fmt::format("Only this computer can reach it. For a class, add --listen 0.0.0.0:{}", address.port);
  if (!has_text(kernel_release, "microsoft-standard")) return "";
  return fmt::format(
      "Under WSL2, other computers can reach this address only with networkingMode=mirrored in .wslconfig,\n"
      "and with port {} open in Windows's and Hyper-V's firewalls. Try it from a student's computer.",
      address.port);
}

Server::Server(const Address& address, const ServerLimits& limits) : state_(std::make_unique<State>(limits)) {
  try {
    tcp::acceptor& acceptor = state_->acceptor;
    const tcp::endpoint endpoint =
        *tcp::resolver(state_->context)
             .resolve(address.host, std::to_string(address.port), tcp::resolver::passive)
             .begin();
    acceptor.open(endpoint.protocol());
    fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    acceptor.set_option(tcp::acceptor::reuse_address(true));
    acceptor.bind(endpoint);
    acceptor.listen();
  } catch (const boost::system::system_error& error) {
    throw InputError(fmt::format("cannot listen on {}:{}: {}; choose another address with --listen",
                                 printable(address.host), address.port, error.code().message()));
  }
}

Server::~Server() = default;

Address Server::address() const {
  const tcp::endpoint endpoint = state_->acceptor.local_endpoint();
  return {endpoint.address().to_string(), endpoint.port(), state_->certificate.has_value()};
}

void Server::use_tls(const TlsFiles& files, const std::function<void(const std::string&)>& warn) {
  state_->certificate.emplace(files);
  every(kRenewalPeriod, [this, warn] {
    try {
      state_->certificate->renew();
    } catch (const std::exception& error) {
      warn(std::string(error.what()) + "; going on with the earlier certificate");
    }
  });
}

void Server::run(Handler handler) {
  state_->handler = std::move(handler);
  asio::signal_set signals(state_->context, SIGINT, SIGTERM);
  signals.async_wait([this](const ErrorCode&, int) { stop(); });
  state_->accept();
  every(kSweepPeriod, [this] { state_->sweep(); });
  state_->context.run();
  for (Connection* const connection : std::exchange(state_->connections, {})) connection->close();
}

const ServerLimits& Server::limits() const {
  return state_->limits;
}

void Server::wake_streams() {
  for (Connection* const stream : std::vector(state_->streams.begin(), state_->streams.end())) stream->pull();
}

void Server::every(Duration period, std::function<void()> task) {
  state_->repeat(state_->timers.emplace_back(state_->context), period, std::move(task));
}

void Server::post(std::function<void()> task) {
  asio::post(state_->context, std::move(task));
}

void Server::stop() {
  state_->context.stop();
}

}  // namespace judge::http
