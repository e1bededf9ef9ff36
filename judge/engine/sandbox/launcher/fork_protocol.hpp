#pragma once

// What the launcher and the fork hook say to each other. The hook is a library that is preloaded into a
// program, and turns it into a fork server where it first opens a certain file.
//
//   on kOrderSocket    <- Halt, once
//   on kTriggerSocket  one byte ->     the server forks
//   on kOrderSocket    Order ->        with the run's files; only the new process reads it
//                      <- its id
//
// So the server never holds anything of a run's.

#include <sys/resource.h>

#include <array>
#include <cstddef>

namespace judge::sandbox {

/// The descriptors with which a server starts, above any of a run's.
inline constexpr int kHookFile = 11;
inline constexpr int kTriggerSocket = 12;
inline constexpr int kOrderSocket = 13;
/// Holds the end of the path of the file at which to halt.
inline constexpr const char* kHaltVariable = "JUDGE_HALT_AT";
/// No such file exists. A script of judge's own tries to open it where it wants to be halted.
inline constexpr const char* kChosenHalt = "/.halt";

struct Halt {
  /// What it took to get there.
  rusage used;

  void fields(auto& archive) { archive(used); }
};

struct ResourceLimit {
  int resource;
  rlimit limit;
};

struct Order {
  std::array<ResourceLimit, 8> resources;
  std::size_t resource_count;
  /// Negative for any.
  int cpu;

  void fields(auto& archive) { archive(*this); }
};

}  // namespace judge::sandbox
