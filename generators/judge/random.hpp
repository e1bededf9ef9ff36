#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "record.hpp"

namespace judge {

/// Random numbers that are the same with every compiler and standard library, and that can be recorded
/// and replayed. Any record can be replayed, however it was edited: a value outside its range gives the
/// nearer end, and a missing one counts as 0. Values nearer to 0 should give simpler inputs.
///
/// C++ does not fix the order in which arguments or operands are evaluated, so make at most one draw in
/// each statement, or list them in braces.
class Random {
 public:
  /// With `favour_edges`, half of the numbers are at or next to an end of their range.
  explicit Random(std::uint64_t seed, bool favour_edges = false)
      : state_(seed), favour_edges_(favour_edges) {}
  Random(const Random&) = delete;
  Random& operator=(const Random&) = delete;

  /// Each of these comes before the first draw.
  void start_recording() { recording_.push_back(&recorded_); }
  void replay(Record record) {
    script_ = std::move(record);
    replaying_.push_back({&script_, 0, 0});
  }
  const Record& record() const { return recorded_; }

  /// A whole number from `low` to `high`, both included.
  template <class Low, class High>
  std::common_type_t<Low, High> between(Low low, High high) {
    using Number = std::common_type_t<Low, High>;
    static_assert(std::is_integral_v<Number>, "between draws whole numbers; real draws the others");
    const auto first = static_cast<Number>(low);
    const auto last = static_cast<Number>(high);
    if (first > last)
      throw std::invalid_argument("no number is between " + std::to_string(low) + " and " +
                                  std::to_string(high));
    const std::uint64_t span = distance(first, last);
    return editable(plus(first, favour_edges_ ? near_edge(span) : uniform(span)), first, last);
  }

  /// A position in a collection of `size` things. It does not favour edges.
  std::size_t index(std::size_t size) {
    if (size == 0) throw std::invalid_argument("there is nothing to pick from");
    return editable<std::size_t>(uniform(size - 1), 0, size - 1);
  }

  /// True `percent` times in a hundred. The simpler outcome is false.
  bool chance(int percent) {
    const bool drawn = static_cast<int>(uniform(99)) < percent;
    return percent <= 0 || percent >= 100 ? drawn : editable(drawn ? 1 : 0, 0, 1) == 1;
  }

  /// One of about a billion evenly spaced numbers from `low` to `high`.
  double real(double low, double high) {
    constexpr int kSteps = 1 << 30;
    // Kept apart, because a compiler that fused the product with the sum would round differently.
    const volatile double offset = (high - low) * (static_cast<double>(between(0, kSteps)) / kSteps);
    return std::min(high, low + offset);
  }

  template <class Items>
  typename Items::value_type pick(const Items& items) {
    return items[index(items.size())];
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[index(items.size())];
  }

  /// The simplest outcome leaves the order as it is.
  template <class Items>
  void shuffle(Items& items) {
    part([&] {
      for (std::size_t at = 0; at + 1 < items.size(); ++at) {
        const std::size_t other = at + index(items.size() - at);
        std::iter_swap(items.begin() + static_cast<std::ptrdiff_t>(at),
                       items.begin() + static_cast<std::ptrdiff_t>(other));
      }
    });
  }

  /// Runs `body` with its draws kept together, as one thing that can be removed or edited.
  template <class Body>
  auto part(Body body) {
    const Scope scope(*this);
    return body();
  }

  /// Runs `body` `count` times, each as a part.
  template <class Body>
  void repeat(long long count, Body body) {
    part([&] {
      for (; count > 0; --count) part(body);
    });
  }

  /// Returns `value`, and records it as if `between(low, high)` had drawn it. A replay may then change it.
  template <class Number>
  Number editable(Number value, Number low, Number high) {
    if (!replaying_.empty()) {
      Position& at = replaying_.back();
      const long long recorded =
          at.record != nullptr && at.draws < at.record->draws.size() ? at.record->draws[at.draws++] : 0;
      using Wide = std::conditional_t<std::is_signed_v<Number>, long long, unsigned long long>;
      value = static_cast<Number>(std::clamp<Wide>(static_cast<Wide>(recorded), low, high));
    }
    if (!recording_.empty()) recording_.back()->draws.push_back(static_cast<long long>(value));
    return value;
  }

  /// A source for planning whose draws are not recorded one by one.
  Random unrecorded() { return Random(editable<std::uint64_t>(next() >> 32, 0, UINT32_MAX), favour_edges_); }

 protected:
  /// The draw that `index` would make, unrecorded.
  std::size_t plain_index(std::size_t size) { return uniform(size - 1); }

 private:
  struct Position {
    /// Null in a part that the record lacks.
    const Record* record;
    std::size_t draws;
    std::size_t parts;
  };

  class Scope {
   public:
    explicit Scope(Random& random) : random_(random) {
      if (!random.recording_.empty())
        random.recording_.push_back(&random.recording_.back()->parts.emplace_back());
      if (random.replaying_.empty()) return;
      Position& at = random.replaying_.back();
      const bool present = at.record != nullptr && at.parts < at.record->parts.size();
      random.replaying_.push_back({present ? &at.record->parts[at.parts++] : nullptr, 0, 0});
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      if (!random_.recording_.empty()) random_.recording_.pop_back();
      if (!random_.replaying_.empty()) random_.replaying_.pop_back();
    }

   private:
    Random& random_;
  };

  /// These two work without a sign, so that the widest ranges do not overflow.
  template <class Number>
  static std::uint64_t distance(Number from, Number to) {
    return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  }
  template <class Number>
  static Number plus(Number from, std::uint64_t steps) {
    steps += static_cast<std::uint64_t>(from);
    return static_cast<Number>(steps);
  }

  /// SplitMix64, by Steele, Lea and Flood. Committed manifests depend on every bit of it.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
  }

  std::uint64_t uniform(std::uint64_t high) {
    if (high == UINT64_MAX) return next();
    const std::uint64_t uneven = (UINT64_MAX - high) % (high + 1);
    std::uint64_t bits = next();
    while (bits < uneven) bits = next();
    return bits % (high + 1);
  }

  std::uint64_t near_edge(std::uint64_t high) {
    const std::uint64_t roll = uniform(11);
    if (roll >= 6) return uniform(high);
    const std::uint64_t inward = roll >= 4 && high > 0 ? 1 : 0;
    return roll % 2 == 0 ? inward : high - inward;
  }

  std::uint64_t state_;
  bool favour_edges_;
  Record recorded_;
  std::vector<Record*> recording_;
  Record script_;
  std::vector<Position> replaying_;
};

}  // namespace judge
