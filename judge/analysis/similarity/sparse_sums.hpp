#pragma once

#include <cstddef>
#include <vector>

namespace judge::similarity {

/// A sum for each number below `count`, of which few are used between one clearing and the next. Its cost
/// follows how many are.
class SparseSums {
 public:
  explicit SparseSums(std::size_t count) : sums_(count) {}

  /// `amount` must be above 0.
  void add(std::size_t number, double amount) {
    if (sums_[number] == 0) used_.push_back(number);
    sums_[number] += amount;
  }
  void clear() {
    for (const std::size_t number : used_) sums_[number] = 0;
    used_.clear();
  }

  const std::vector<std::size_t>& used() const { return used_; }
  double sum_of(std::size_t number) const { return sums_[number]; }

 private:
  std::vector<double> sums_;
  std::vector<std::size_t> used_;
};

}  // namespace judge::similarity
