#include "http/server.hpp"

#include <atomic>
#include <list>
#include <thread>

#include "base/error.hpp"
#include "http/network.hpp"
#include "testing/client.hpp"
#include "testing/testing.hpp"

namespace judge::http {
namespace {

using namespace std::chrono_literals;

class ServerTest : public ::testing::Test {
 protected:
  void start(const ServerLimits& limits = {}) {
    server.emplace(Address(), limits);
    port = server->address().port;
    thread = std::jthread([this, limits] {
      server->run([this, limits](const Request& request, const Reply& reply) {
        if (request.accept_body) {
          request.accept_body({"", limits.body});
        } else {
          reply(answer(request));
        }
      });
    });
  }

  void TearDown() override { server->stop(); }

  Response answer(const Request& request) {
    if (request.target == "/stream")
      return {.stream = Stream{[this] { return std::exchange(news, ""); }, "filler\n"}};
    if (request.target == "/endless") {
      return {.stream = Stream{[this] { return ++pieces < 2000 ? std::string(65536, 'x') : ""; }, "\n"}};
    }
    return {200,
            "text/plain",
            body_of(join(request.path(), "|") + request.cookie("b") + request.body),
            {{"X-Echo", value_of(request.query(), "q")}}};
  }

  std::optional<std::string> news = "";
  std::atomic<int> pieces = 0;
  std::optional<Server> server;
  std::uint16_t port = 0;
  std::jthread thread;
};

TEST_F(ServerTest, AnswersSeveralRequestsOnOneConnection) {
  start();
  Client client(port);
  EXPECT_EQ(client.send({"GET", "/a%2Fb/%E4%B8%AD/", {{"Cookie", "ab=1; b=2"}}}).body, "a/b|中2");
  EXPECT_EQ(client.send({"POST", "/", {}, "body"}).body, "body");
  const Answer split = client.send({"GET", "/?q=a+b%0D%0AInjected:+1"});
  EXPECT_EQ(value_of(split.headers, "x-echo"), "a b");
  EXPECT_FALSE(split.headers.contains("injected"));
}

TEST_F(ServerTest, RefusesWhatIsTooLargeOrNoRequest) {
  start();
  EXPECT_EQ(Client(port).send({"POST", "/", {}, std::string(1U << 20, 'x')}).status, 200);
  EXPECT_EQ(Client(port).send({"POST", "/", {}, std::string(4U << 20, 'x')}).status, 413);
  EXPECT_EQ(Client(port).send({"GET", "/", {{"Cookie", std::string(20'000, 'x')}}}).status, 431);
  Client garbled(port);
  garbled.write("\x16\x03\x01 hello\r\n\r\n");
  EXPECT_EQ(garbled.read().status, 400);
}

TEST_F(ServerTest, DropsARequestThatNeverEnds) {
  start({.reading = 100ms});
  Client slow(port);
  slow.write("GET / HTTP/1.1\r\n");
  EXPECT_THROW(slow.read(), Error);
  EXPECT_EQ(Client(port).send({}).status, 200);
}

TEST_F(ServerTest, IdleConnectionsMakeWayForANewOne) {
  start({.reading = 1h, .connections = 4});
  std::list<Client> idle;
  for (int count = 0; count < 10; ++count) idle.emplace_back(port);
  EXPECT_EQ(Client(port).send({}).status, 200);
  EXPECT_THROW(idle.front().send({}), Error);
}

TEST_F(ServerTest, StreamsUntilTheSourceEnds) {
  start({.silence = 50ms});
  Client client(port);
  EXPECT_EQ(client.send({"GET", "/stream"}).status, 200);
  EXPECT_EQ(client.next_line(), "filler");
  for (const std::optional<std::string>& next :
       {std::optional<std::string>("news\n"), std::optional<std::string>()}) {
    server->post([&] {
      news = next;
      server->wake_streams();
    });
    std::optional<std::string> line = client.next_line();
    while (line == "filler") line = client.next_line();
    EXPECT_EQ(line.has_value(), next.has_value());
  }
}

TEST_F(ServerTest, AStreamWaitsForASlowReader) {
  start();
  Client slow(port);
  slow.send({"GET", "/endless"});
  std::this_thread::sleep_for(300ms);
  EXPECT_EQ(Client(port).send({}).status, 200);
  EXPECT_LT(pieces, 1000);
}

TEST(Network, HoldsItsOwnAddressesInEitherForm) {
  const Network lab = Network::parse("10.1.2.128/25");
  for (const char* address : {"10.1.2.128", "10.1.2.255", "::ffff:10.1.2.200"})
    EXPECT_TRUE(lab.holds(address));
  for (const char* address : {"10.1.2.127", "10.1.3.200", "::1", "unknown", ""})
    EXPECT_FALSE(lab.holds(address));
  EXPECT_TRUE(Network::parse("::1").holds("0:0:0:0:0:0:0:1"));
  for (const char* text : {"localhost", "10.0.0.0/33", "10.0.0", "10.0.0.0/"})
    EXPECT_THAT(error_of([&] { Network::parse(text); }), HasSubstr("expected an address"));
}

TEST(Network, CountsAShortPrefixOfAMappedAddressAsIpv4Does) {
  for (const char* text : {"::ffff:192.0.2.0/24", "::FFFF:c000:200/24", "::ffff:192.0.2.0/120"}) {
    EXPECT_TRUE(Network::parse(text).holds("192.0.2.7")) << text;
    EXPECT_FALSE(Network::parse(text).holds("::ffff:203.0.113.9")) << text;
  }
  EXPECT_THAT(error_of([] { Network::parse("::ffff:192.0.2.0/64"); }), HasSubstr("expected an address"));
  EXPECT_TRUE(Network::parse("2001:db8::/32").holds("2001:db8:1::1"));
}

TEST(Network, GivesAClientOneAddressHoweverAProxyWritesIt) {
  const std::vector proxies{Network::parse("127.0.0.1")};
  for (const auto& [header, address] : FileSet{{"192.0.2.7:50001", "192.0.2.7"},
                                               {"::ffff:192.0.2.7", "192.0.2.7"},
                                               {"[::ffff:192.0.2.7]:50002", "192.0.2.7"},
                                               {"[2001:DB8:0::1]:443", "2001:db8::1"},
                                               {"2001:db8::1", "2001:db8::1"},
                                               {"192.0.2.1, 192.0.2.7:1, 127.0.0.1:2", "192.0.2.7"}})
    EXPECT_EQ(client_address({.headers = {{"x-forwarded-for", header}}, .peer = "::ffff:127.0.0.1"}, proxies),
              address);
}

TEST(Address, ComesWithAdviceWhereOthersCannotReachIt) {
  EXPECT_THAT(advice_on_reaching({"127.0.0.1", 80}, "6.1.0-13-amd64"), HasSubstr("--listen 0.0.0.0:80"));
  EXPECT_EQ(advice_on_reaching({"0.0.0.0", 80}, "6.1.0-13-amd64"), "");
  EXPECT_THAT(advice_on_reaching({"0.0.0.0", 80}, "5.15.167.4-microsoft-standard-WSL2"),
              HasSubstr("networkingMode=mirrored"));
}

}  // namespace
}  // namespace judge::http
