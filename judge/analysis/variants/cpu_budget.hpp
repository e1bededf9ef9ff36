#pragma once

#include <ctime>

#include "base/units.hpp"

namespace judge::variants {

/// CPU time for one thread and the programs that it starts. A busy machine makes the work slower, not less.
class CpuBudget {
 public:
  explicit CpuBudget(Duration allowed) : end_(thread_time() + allowed) {}

  /// For what another process has used.
  void charge(Duration used) { end_ -= used; }
  Duration left() const { return end_ - thread_time(); }
  bool is_spent() const { return left() <= Duration(); }

 private:
  static Duration thread_time() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::duration_cast<Duration>(std::chrono::seconds(used.tv_sec) +
                                                std::chrono::nanoseconds(used.tv_nsec));
  }

  Duration end_;
};

}  // namespace judge::variants
