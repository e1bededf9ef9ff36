#pragma once

#include <map>

#include "sandbox/channel.hpp"
#include "sandbox/launcher/fork_protocol.hpp"
#include "sandbox/launcher/process_tree.hpp"

namespace judge::sandbox {

/// A program that has started up, and is forked for each run; see fork_protocol.hpp.
struct ForkServer {
  pid_t id = 0;
  Channel trigger;
  Channel orders;
  /// Where the seccomp filter of the server, and so of its runs, refers calls.
  Fd listener;
  /// What starting it took, which each run is charged.
  Totals start_up;

  /// Returns the id of a new child of the launcher, with `files` as its descriptors from 0 up; nothing if the
  /// server has gone.
  std::optional<pid_t> fork(const Order& order, std::span<const int> files) const;
};

/// The servers of one box, by the names that the judge gave them. They are the only processes that outlive a
/// run.
using ForkServers = std::map<std::string, ForkServer>;

std::vector<pid_t> ids_of(const ForkServers& servers);
/// At least what they hold, though files that they share count for each.
Bytes memory_of(const ForkServers& servers);

}  // namespace judge::sandbox
