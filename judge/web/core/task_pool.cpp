#include "web/core/task_pool.hpp"

#include <atomic>
#include <utility>

// Asio 1.74 needs <utility> first.
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace judge::web {

struct TaskPool::State {
  explicit State(std::size_t threads) : pool(threads) {}

  std::atomic<int> waiting = 0;
  boost::asio::thread_pool pool;
};

TaskPool::TaskPool(std::size_t threads) : state_(std::make_unique<State>(threads)) {}

TaskPool::~TaskPool() = default;

bool TaskPool::run(std::function<void()> task) {
  if (state_->waiting >= 2000) return false;
  ++state_->waiting;
  boost::asio::post(state_->pool, [state = state_.get(), task = std::move(task)] {
    --state->waiting;
    task();
  });
  return true;
}

}  // namespace judge::web
