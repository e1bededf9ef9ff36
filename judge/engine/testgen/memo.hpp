#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::testgen {

/// Texts by a key, in bounded memory. When it is full it starts again. Threads may share one.
class Memo {
 public:
  std::optional<Strings> find(const std::string& key) const {
    const std::lock_guard lock(mutex_);
    const auto found = known_.find(key);
    return found == known_.end() ? std::nullopt : std::optional(found->second);
  }

  void keep(const std::string& key, Strings texts) {
    constexpr std::size_t kOverhead = 160;
    std::size_t size = key.size() + kOverhead;
    for (const std::string& text : texts) size += text.size();
    const std::lock_guard lock(mutex_);
    if (size_ + size > mebibytes(4).size()) {
      known_.clear();
      size_ = 0;
    }
    if (known_.emplace(key, std::move(texts)).second) size_ += size;
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<std::string, Strings> known_;
  std::size_t size_ = 0;
};

}  // namespace judge::testgen
