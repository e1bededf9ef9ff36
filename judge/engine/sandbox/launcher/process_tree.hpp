#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <vector>

#include "base/units.hpp"

namespace judge::sandbox {

/// One process as /proc shows it at a moment.
struct ProcessSample {
  pid_t id = 0;
  pid_t parent = 0;
  std::vector<pid_t> threads;
  /// Some thread is on a processor or queueing for one.
  bool runnable = false;
  /// Every thread is in an interruptible wait.
  bool asleep = true;
  bool zombie = false;
  Duration own_cpu{};
  Duration reaped_children_cpu{};
};

/// Every descendant of this process, which is a subreaper and so loses none of them. The children
/// that are `spared` are left out.
std::vector<ProcessSample> sample_descendants(const std::vector<pid_t>& spared);

struct MemorySample {
  /// Resident or swapped.
  Bytes anonymous;
  /// Shared mappings, and mapped files that live in memory, such as the test's input.
  Bytes shared;
  Bytes address_space;
  Bytes peak_address_space;
};

MemorySample sample_memory(const ProcessSample& process);

/// With pages that several processes have in common divided between them. Slow.
MemorySample sample_proportional_memory(const ProcessSample& process);

/// Whether a thread is in a sleep that no input can end.
bool waits_for_nothing(const ProcessSample& process);

/// What the kernel reports of processes that have ended.
struct Totals {
  Duration cpu{};
  Bytes largest_resident;

  void add(const rusage& usage);
};

/// Kills and reaps every descendant.
Totals reap_descendants();

}  // namespace judge::sandbox
