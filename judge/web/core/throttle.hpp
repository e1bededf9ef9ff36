#pragma once

#include <deque>
#include <map>
#include <string>

#include "base/units.hpp"

namespace judge::web {

/// Counts what has happened under each key in the last minute.
class Throttle {
 public:
  std::int64_t count(const std::string& key);
  void note(const std::string& key) { times_[key].push_back(Clock::now()); }
  /// Forgets the keys under which nothing has happened lately.
  void tidy();

 private:
  std::map<std::string, std::deque<Clock::time_point>> times_;
};

}  // namespace judge::web
