#include "testgen/machine.hpp"

#include <latch>
#include <thread>

#include "testing/testing.hpp"

namespace judge {
namespace {

TEST(Machine, WorkInTheBackgroundRestsWhileOtherWorkIsDoneAlone) {
  Machine machine;
  std::atomic<int> steps = 0;
  std::latch started(1);
  const std::jthread explaining([&](const std::stop_token& token) {
    const Machine::Background background(machine);
    started.count_down();
    while (!token.stop_requested()) {
      std::this_thread::sleep_for(30ms);
      ++steps;
      steps.notify_all();
      machine.rest({});
    }
  });
  started.wait();
  int before = 0;
  machine.alone([&] {
    before = steps;
    std::this_thread::sleep_for(100ms);
    EXPECT_EQ(steps, before);
  });
  steps.wait(before);
}

}  // namespace
}  // namespace judge
