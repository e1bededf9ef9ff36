#include <fmt/format.h>

#include <thread>

#include "base/error.hpp"
#include "http/server.hpp"
#include "testing/client.hpp"
#include "testing/testing.hpp"

namespace judge::http {
namespace {

using namespace std::chrono_literals;

/// The sender is the path. Those in /large/ may send large bodies, and /refused may send none.
class Uploads : public ::testing::Test {
 protected:
  void start(ServerLimits limits) {
    limits.body = kibibytes(50);
    limits.large_body = kibibytes(100);
    limits.all_bodies = kibibytes(200);
    server.emplace(Address(), limits);
    port = server->address().port;
    thread = std::jthread([this] { server->run(handle); });
  }

  static void handle(const Request& request, const Reply& reply) {
    if (request.target == "/refused") {
      reply({401});
    } else if (request.accept_body) {
      request.accept_body(
          {request.target, request.target.starts_with("/large/") ? kibibytes(100) : kibibytes(50)});
    } else {
      reply({200, "text/plain", body_of(std::to_string(request.body.size()))});
    }
  }

  void TearDown() override { server->stop(); }

  /// The server answers 100 once it has room for the body.
  static void announce(Client& client, const std::string& target, Bytes size) {
    client.write(fmt::format("POST {} HTTP/1.1\r\nContent-Length: {}\r\nExpect: 100-continue\r\n\r\n", target,
                             size.count()));
  }

  Answer post(const std::string& target, Bytes size) const {
    return Client(port).send({"POST", target, {}, std::string(size.size(), 'x')});
  }

  std::optional<Server> server;
  std::uint16_t port = 0;
  std::jthread thread;
};

TEST_F(Uploads, AreAsLargeAsTheirAllowance) {
  start({});
  EXPECT_EQ(post("/large/ann", kibibytes(100)).body, "102400");
  EXPECT_THAT(post("/large/ann", kibibytes(101)).body, HasSubstr("larger than 100 KiB"));
  EXPECT_THAT(post("/ann", kibibytes(51)).body, HasSubstr("larger than 50 KiB"));
  EXPECT_EQ(post("/refused", kibibytes(20)).status, 401);
  for (const auto& [target, status] : {std::pair("/large/ann", 200), {"/ann", 413}}) {
    Client chunked(port);
    chunked.write(
        fmt::format("POST {} HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n10000\r\n{}\r\n0\r\n\r\n", target,
                    std::string(0x10000, 'x')));
    EXPECT_EQ(chunked.read().status, status);
  }
}

TEST_F(Uploads, WaitForRoomAndNoSenderTakesItAll) {
  start({.reading = 1h});
  std::optional<Client> first(port);
  announce(*first, "/large/ann", kibibytes(100));
  ASSERT_EQ(first->read().status, 100);
  Client second(port);
  announce(second, "/large/ann", kibibytes(100));
  EXPECT_EQ(post("/large/bob", kibibytes(100)).status, 200);
  first.reset();
  ASSERT_EQ(second.read().status, 100);
  second.write(std::string(kibibytes(100).size(), 'x'));
  EXPECT_EQ(second.read().body, "102400");
}

TEST_F(Uploads, AreRefusedInWordsIfNoRoomComes) {
  start({.reading = 1h, .writing = 1s});
  Client ann(port);
  Client bob(port);
  announce(ann, "/large/ann", kibibytes(100));
  announce(bob, "/large/bob", kibibytes(100));
  ASSERT_EQ(ann.read().status + bob.read().status, 200);
  EXPECT_EQ(post("/cat", kibibytes(1)).status, 200);
  Client cat(port);
  announce(cat, "/large/cat", kibibytes(100));
  EXPECT_THAT(cat.read().body, HasSubstr("busy with other uploads"));
}

TEST_F(Uploads, GoOnWhileTheyKeepPace) {
  start({.reading = 3s, .slowest_upload = kibibytes(1)});
  Client steady(port);
  Client trickle(port);
  for (Client* const client : {&steady, &trickle}) {
    announce(*client, client == &steady ? "/large/ann" : "/large/bob", kibibytes(100));
    ASSERT_EQ(client->read().status, 100);
  }
  trickle.write("x");
  for (int piece = 0; piece < 20; ++piece) {
    steady.write(std::string(kibibytes(5).size(), 'x'));
    std::this_thread::sleep_for(200ms);
  }
  EXPECT_EQ(steady.read().body, "102400");
  EXPECT_THROW(trickle.read(), Error);
}

TEST(Manual, ItsNginxBlockPassesTheLargestUpload) {
  const fs::path checkout = fs::canonical(build_folder() / "share/judge/problems").parent_path();
  EXPECT_THAT(read_file(checkout / "docs/server.md", mebibytes(1)),
              HasSubstr(fmt::format("client_max_body_size {}m;", ServerLimits().large_body.mib())));
}

}  // namespace
}  // namespace judge::http
