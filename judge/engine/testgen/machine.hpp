#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "base/parallel.hpp"

namespace judge {

/// The processors, which all the threads of a command share.
class Machine {
 public:
  /// The least busy physical core, which counts as busier for as long as this lasts.
  class Core {
   public:
    explicit Core(Machine& machine);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;
    ~Core();

    int cpu() const { return machine_.cores_[index_]; }

   private:
    Machine& machine_;
    std::size_t index_;
  };

  /// While this lasts, the thread does work that can wait, which is not all within among_others(). It must
  /// call rest() now and then.
  class Background {
   public:
    explicit Background(Machine& machine);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

   private:
    Machine& machine_;
  };

  std::size_t core_count() const { return cores_.size(); }

  /// Does `work` beside others' work, and returns its result. None of these three calls may be made from
  /// within another.
  auto among_others(const auto& work) {
    std::unique_lock queue = queue_up();
    const std::shared_lock share(working_);
    queue.unlock();
    return work();
  }
  /// Does `work` once all other work has ended, and starts none meanwhile. Threads in the background are
  /// given a few seconds to come to rest.
  void alone(const std::function<void()>& work);
  /// Returns once `pause` has, and no work is being done alone.
  void rest(const std::function<void()>& pause) { queue_up(pause); }

 private:
  std::unique_lock<std::mutex> queue_up(const std::function<void()>& pause = {});

  /// Threads in the background that are not at rest.
  std::atomic<int> awake_ = 0;
  std::vector<int> cores_ = physical_cores();
  std::mutex counting_;
  std::vector<int> users_ = std::vector<int>(cores_.size());
  std::shared_mutex working_;
  /// New work queues here while alone() waits, so that alone() is not starved.
  std::mutex turnstile_;
};

}  // namespace judge
