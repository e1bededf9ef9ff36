#include "sandbox/launcher/fork_servers.hpp"

#include <csignal>

namespace judge::sandbox {
namespace {

template <class Value>
struct Bare {
  Value value{};

  void fields(auto& archive) { archive(value); }
};

}  // namespace

std::optional<pid_t> ForkServer::fork(const Order& order, std::span<const int> files) const {
  kill(id, SIGCONT);  // An earlier run may have stopped it.
  std::vector<Fd> none;
  const bool is_sent = orders.send(order, files) && trigger.send(Bare<char>());
  const std::optional<Bare<pid_t>> reply = is_sent ? orders.receive<Bare<pid_t>>(none) : std::nullopt;
  return reply && reply->value > 0 ? std::optional(reply->value) : std::nullopt;
}

std::vector<pid_t> ids_of(const ForkServers& servers) {
  std::vector<pid_t> ids;
  for (const auto& [name, server] : servers) ids.push_back(server.id);
  return ids;
}

Bytes memory_of(const ForkServers& servers) {
  Bytes sum;
  for (const auto& [name, server] : servers) sum += server.start_up.largest_resident;
  return sum;
}

}  // namespace judge::sandbox
