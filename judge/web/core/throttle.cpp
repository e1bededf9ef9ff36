#include "web/core/throttle.hpp"

namespace judge::web {
namespace {

constexpr auto kWindow = std::chrono::minutes(1);

}  // namespace

std::int64_t Throttle::count(const std::string& key) {
  const auto found = times_.find(key);
  if (found == times_.end()) return 0;
  std::deque<Clock::time_point>& times = found->second;
  while (!times.empty() && times.front() < Clock::now() - kWindow) times.pop_front();
  return std::ssize(times);
}

void Throttle::tidy() {
  std::erase_if(times_, [](const auto& each) {
    return each.second.empty() || each.second.back() < Clock::now() - kWindow;
  });
}

}  // namespace judge::web
