#pragma once

#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "random.hpp"

namespace judge {

/// `size` numbers from `low` to `high`.
template <class Low, class High>
auto random_array(Random& random, int size, Low low, High high) {
  std::vector<std::common_type_t<Low, High>> numbers;
  random.part([&] {
    for (int count = 0; count < size; ++count) numbers.push_back(random.between(low, high));
  });
  return numbers;
}

/// `size` different numbers from `low` to `high`, in random order.
template <class Low, class High>
auto distinct_array(Random& random, int size, Low low, High high) {
  using Number = std::common_type_t<Low, High>;
  // Floyd's method makes one draw for each number, so it ends on any replay.
  std::set<Number> chosen;
  random.part([&] {
    for (int left = size - 1; left >= 0; --left) {
      const auto top = static_cast<Number>(static_cast<Number>(high) - static_cast<Number>(left));
      if (!chosen.insert(random.between(low, top)).second) chosen.insert(top);
    }
  });
  std::vector<Number> numbers(chosen.begin(), chosen.end());
  random.shuffle(numbers);
  return numbers;
}

/// `size` numbers, each at least `least`, that add up to `total`.
inline std::vector<long long> random_partition(Random& random, int size, long long total,
                                               long long least = 1) {
  if (size < 1) throw std::invalid_argument("a partition has at least one part");
  std::vector<long long> parts = random_array(random, size - 1, 0LL, total - least * size);
  parts.push_back(total - least * size);
  if (parts.back() < 0) throw std::invalid_argument("the total is too small for so many parts");
  std::sort(parts.begin(), parts.end());
  std::adjacent_difference(parts.begin(), parts.end(), parts.begin());
  for (long long& each : parts) each += least;
  return parts;
}

/// The numbers from `first` to `first + size - 1`, in random order.
inline std::vector<int> random_permutation(Random& random, int size, int first = 1) {
  std::vector<int> numbers(static_cast<std::size_t>(size));
  std::iota(numbers.begin(), numbers.end(), first);
  random.shuffle(numbers);
  return numbers;
}

/// Repeat a letter in `alphabet` to make it likelier. The first is the simplest.
inline std::string random_string(Random& random, int size,
                                 const std::string& alphabet = "abcdefghijklmnopqrstuvwxyz") {
  std::string letters;
  random.part([&] {
    for (int count = 0; count < size; ++count) letters += random.pick(alphabet);
  });
  return letters;
}

}  // namespace judge
