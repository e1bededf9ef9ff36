#pragma once

#include <map>

#include "sandbox/launcher/process_tree.hpp"
#include "sandbox/launcher/spawn.hpp"

namespace judge::sandbox {

/// What one run has used so far, and the limit that it has broken, if any. Every kind of isolation
/// measures memory in this one way; a cgroup adds a hard ceiling and an exact sum of CPU time.
class Usage {
 public:
  /// Call just before the run starts. `output` is its standard output.
  Usage(const BoxState& box, const RunLimits& limits, const Fd& output);

  /// Updates the usage from a sample of the run's processes.
  void observe(const std::vector<ProcessSample>& processes);
  /// Records a large mmap that `thread` is about to make.
  void note_mapping(pid_t thread, Bytes length, std::uint64_t protection, std::uint64_t flags);
  void note_errors(Bytes written) { errors_ += written; }
  void note_reaped(const Totals& totals);
  /// What the server that it was forked from has spared it.
  void note_start_up(const Totals& totals);
  /// All the CPU time so far that was the launcher's doing.
  void refund(Duration cpu) { refund_ = cpu; }
  void note_endless() { is_endless_ = true; }

  Breach breach() const;

  /// The measurements of a run whose processes are all reaped. `status` is the wait status of its first
  /// process. Throws Error if the machine was at fault for how it ended, as when the machine itself ran out
  /// of memory.
  Measurements conclude(int status, bool stopped, const std::string& program);

 private:
  Duration charged_cpu() const { return std::max(start_up_cpu_ + cpu_ - refund_, Duration()); }
  void observe_memory(const std::vector<ProcessSample>& processes);
  void observe_cpu(const std::vector<ProcessSample>& processes);

  const BoxState& box_;
  RunLimits limits_;
  const Fd& output_;
  Duration cgroup_cpu_before_{};
  std::int64_t kills_before_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point observed_ = started_;

  Totals reaped_;
  std::map<pid_t, Duration> cpu_by_process_;
  Duration start_up_cpu_{};
  Duration cpu_{};
  Duration refund_{};
  Duration waiting_{};
  Bytes memory_;
  Bytes previous_sum_;
  Bytes mapped_files_;
  Bytes refused_;
  Bytes errors_;
  bool overfull_ = false;
  bool is_endless_ = false;
};

}  // namespace judge::sandbox
