#include "testgen/machine.hpp"

#include <algorithm>
#include <thread>

#include "base/units.hpp"

namespace judge {
namespace {

constexpr Duration kLongestStep = std::chrono::seconds(3);

/// One or none.
int& threads_own_backgrounds() {
  thread_local int count = 0;
  return count;
}

}  // namespace

Machine::Background::Background(Machine& machine) : machine_(machine) {
  const std::lock_guard queue(machine_.turnstile_);
  ++threads_own_backgrounds();
  ++machine_.awake_;
}

Machine::Background::~Background() {
  --threads_own_backgrounds();
  --machine_.awake_;
}

std::unique_lock<std::mutex> Machine::queue_up(const std::function<void()>& pause) {
  awake_ -= threads_own_backgrounds();
  if (pause) pause();
  std::unique_lock queue(turnstile_);
  awake_ += threads_own_backgrounds();
  return queue;
}

Machine::Core::Core(Machine& machine) : machine_(machine) {
  const std::lock_guard lock(machine_.counting_);
  index_ = static_cast<std::size_t>(std::ranges::min_element(machine_.users_) - machine_.users_.begin());
  ++machine_.users_[index_];
}

Machine::Core::~Core() {
  const std::lock_guard lock(machine_.counting_);
  --machine_.users_[index_];
}

void Machine::alone(const std::function<void()>& work) {
  const std::unique_lock queue = queue_up();
  const std::lock_guard whole(working_);
  const Clock::time_point latest = Clock::now() + kLongestStep;
  while (awake_ > threads_own_backgrounds() && Clock::now() < latest)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  work();
}

}  // namespace judge
