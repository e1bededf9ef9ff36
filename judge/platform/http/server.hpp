#pragma once

#include "base/fd.hpp"
#include "base/units.hpp"
#include "http/message.hpp"

namespace judge::http {

struct Address {
  std::string host = "127.0.0.1";
  /// 0 for any that is free.
  std::uint16_t port = 0;
  bool has_tls = false;
};

/// In PEM form. The certificate is followed by those that vouch for it.
struct TlsFiles {
  fs::path certificate;
  fs::path key;
};

/// Reads "HOST:PORT", "[::1]:PORT", or ":PORT" for every interface. Throws InputError.
Address parse_address(std::string_view text);

/// The URLs by which others reach a server that listens there.
Strings urls_of(const Address& address);

/// What may keep other computers from reaching a server that listens there; empty if nothing is known to.
/// `kernel_release` is what `uname -r` prints.
std::string advice_on_reaching(const Address& address, std::string_view kernel_release);

struct ServerLimits {
  Bytes header = kibibytes(16);
  Bytes body = mebibytes(1);
  /// The usual allowance for a file. It is also the most that one sender may have under way, but for one
  /// larger body alone.
  Bytes large_body = mebibytes(48);
  /// For all the bodies that are being read or answered, but for those that are no larger than a header.
  /// Further ones wait for their turn, for as long as `writing`.
  Bytes all_bodies = mebibytes(240);
  /// For a request to arrive, counting from the last response. A body has longer, while it keeps up this many
  /// bytes a second.
  Duration reading = std::chrono::seconds(30);
  Bytes slowest_upload = kibibytes(4);
  /// For a response to be taken.
  Duration writing = std::chrono::seconds(120);
  /// How long a stream may be silent before its filler is sent.
  Duration silence = std::chrono::seconds(20);
  /// At this many, a new connection replaces the one that has waited longest for its request.
  std::size_t connections = 8192;
};

/// Called once for each request, at once or later, on the server's thread.
using Reply = std::function<void(Response)>;
/// A request whose body is larger than a header may be comes twice. The first time it has no body, and the
/// handler either refuses by replying, or calls Request::accept_body.
using Handler = std::function<void(Request, Reply)>;

/// An HTTP/1.1 server on one thread, which knows nothing of contests. Handlers and tasks must not throw.
class Server {
 public:
  /// Listens at once. InputError if it cannot.
  explicit Server(const Address& address, const ServerLimits& limits = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// From now on it speaks HTTPS, and redirects plain HTTP to that. It takes up renewed files within seconds,
  /// and tells `warn` of any that cannot be used. Throws InputError.
  void use_tls(const TlsFiles& files, const std::function<void(const std::string&)>& warn);

  /// With the port that was chosen.
  Address address() const;

  const ServerLimits& limits() const;

  /// Serves on the calling thread until stop(), SIGINT or SIGTERM.
  void run(Handler handler);
  /// Asks each waiting stream whether it has more to send.
  void wake_streams();
  void every(Duration period, std::function<void()> task);

  /// These two may be called from any thread.
  void post(std::function<void()> task);
  void stop();

 private:
  struct State;
  class Connection;
  std::unique_ptr<State> state_;
};

}  // namespace judge::http
