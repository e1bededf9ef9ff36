#pragma once

#include <functional>

#include "sandbox/launcher/process_tree.hpp"

namespace judge::sandbox {

/// The CPU time that being examined may cost a run, in all. A step takes a millisecond under emulation.
inline constexpr std::chrono::seconds kMostCostOfProof{1};

/// Tries now and then to prove that a run's first process will never end. It can do so only on x86-64, and
/// where the kernel lets a process trace its child.
class EndlessLoopProver {
 public:
  /// Call it with each sample, while the process is the whole run; `is_alone` says whether that still holds.
  bool proves(const ProcessSample& process, const std::function<bool()>& is_alone);
  /// Call it with each sample too. It lets go of a process that was too slow to stop.
  void release();

  /// The CPU time that being examined has cost the process.
  Duration cost() const { return cost_; }

 private:
  pid_t traced_ = 0;
  Duration next_try_ = std::chrono::milliseconds(20);
  Duration cost_{};
};

}  // namespace judge::sandbox
