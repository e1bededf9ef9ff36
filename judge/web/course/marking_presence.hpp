#pragma once

#include <map>
#include <mutex>

#include "base/moment.hpp"

namespace judge::web {

/// Which page each marker opened last, so that two are not sent to the same program. Threads may share one.
class MarkingPresence {
 public:
  void note(const std::string& marker, const std::string& page, Moment now) {
    const std::lock_guard lock(mutex_);
    latest_[marker] = {page, now};
  }

  /// Someone other than `marker` who opened the page in the last ten minutes, and no other since; empty if
  /// nobody did.
  std::string other_at(const std::string& marker, const std::string& page, Moment now) const {
    const std::lock_guard lock(mutex_);
    for (const auto& [other, visit] : latest_) {
      if (other != marker && visit.first == page && now - visit.second < std::chrono::minutes(10))
        return other;
    }
    return "";
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::pair<std::string, Moment>> latest_;
};

}  // namespace judge::web
