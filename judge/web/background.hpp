#pragma once

#include <functional>
#include <memory>

namespace judge::web {

/// Threads for work that is too slow for the server's own. Destruction drops what has not begun.
class Background {
 public:
  explicit Background(std::size_t threads);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  /// False, and nothing is done, if two thousand tasks are waiting. `task` must not throw.
  bool run(std::function<void()> task);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::web
