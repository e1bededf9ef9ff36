#pragma once

#include <functional>
#include <memory>

namespace judge::web {

/// Threads for work that is too slow for the server's own. Destruction drops what has not begun.
class TaskPool {
 public:
  explicit TaskPool(std::size_t threads);
  TaskPool(const TaskPool&) = delete;
  TaskPool& operator=(const TaskPool&) = delete;
  ~TaskPool();

  /// False, and nothing is done, if two thousand tasks are waiting. `task` must not throw.
  bool run(std::function<void()> task);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::web
