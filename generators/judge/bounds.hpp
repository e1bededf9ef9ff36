#pragma once

#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <string>

namespace judge {

/// Both ends are included.
template <class Number>
struct Interval {
  Number low;
  Number high;
};

/// What the judge tells a problem's program; empty if it says nothing.
inline std::string setting(const char* name) {
  const char* const value = std::getenv(name);
  return value ? value : "";
}

/// A bound of problem.yaml, as narrowed for this group or test. Use bound<long long> past the range of int.
template <class Number = int>
Interval<Number> bound(const std::string& name) {
  const std::string bounds = " " + setting("JUDGE_BOUNDS");
  const std::size_t at = bounds.find(" " + name + "=");
  if (at == std::string::npos)
    throw std::invalid_argument("problem.yaml has no bound named \"" + name + "\"");
  char* dots = nullptr;
  const long long low = std::strtoll(&bounds[at + name.size() + 2], &dots, 10);
  const long long high = std::strtoll(*dots == '.' ? dots + 2 : &bounds[at + name.size() + 2], nullptr, 10);
  if (low < std::numeric_limits<Number>::min() || high > std::numeric_limits<Number>::max()) {
    throw std::invalid_argument("the bound \"" + name +
                                "\" needs a wider type: write <long long> after the function's name");
  }
  return {static_cast<Number>(low), static_cast<Number>(high)};
}

}  // namespace judge
