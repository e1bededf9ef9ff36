#pragma once

#include <vector>

#include "sandbox/launcher/cgroup.hpp"
#include "sandbox/launcher/fork_servers.hpp"
#include "sandbox/launcher/scratch.hpp"
#include "sandbox/protocol.hpp"

namespace judge::sandbox {

/// The launcher keeps descriptors below this number free of its own files, for laying out a run's.
inline constexpr int kReservedDescriptors = kOrderSocket + 1;
static_assert(kFirstAttachment + kMostAttachments <= kHookFile);

/// The lasting parts of a box, which each run uses.
struct BoxState {
  const Setup& setup;
  /// Null unless limits are by cgroup.
  Cgroup* cgroup;
  Scratch scratch;
  Fd null;
  /// The library that makes fork servers; empty if there can be none.
  Fd hook;
  /// The machine's /proc/vmstat; empty if it is hidden, or if there is a cgroup.
  Fd machine_events;
  ForkServers servers{};
};

struct Child {
  pid_t id = 0;
  /// Readable once the process has ended.
  Fd handle;
  /// Where the seccomp filter refers calls; empty if it refers none.
  Fd listener;
};

/// Does once the steps that every run inherits: it drops the right to gain privileges, makes timing and
/// addresses repeatable, and installs the list of allowed calls.
void prepare_to_spawn(const Setup& setup);

/// Starts the request's program, confined, in a process group of its own. `files` become its
/// descriptors from 0 up, but for those that are negative. Throws Error if the program could not be started.
Child spawn(const BoxState& box, const LauncherRequest& request, const std::vector<int>& files);

/// The same by forking a server. Nothing if the server has gone.
std::optional<Child> spawn_from(const ForkServer& server, const BoxState& box, const LauncherRequest& request,
                                const std::vector<int>& files);

/// The size at which any one file of a run stops growing: one byte past what is allowed.
Bytes largest_file(const RunLimits& limits);

}  // namespace judge::sandbox
