#pragma once

// What a set of inputs shows about the values in each slot of a layout.

#include <set>

#include "inputs/layout.hpp"

namespace judge::inputs {

/// Fewer values than this show a rule only by chance.
inline constexpr std::size_t kEnoughValues = 12;

/// How a number, or the length of a word, compares with an earlier whole number.
struct Relation {
  /// Of this less that.
  Range difference{INT64_MAX, INT64_MIN};
  bool was_equal = false;
};

/// The values of a slot in one run, or in one pass through the block around it.
struct Series {
  Words values{};
  SlotValues before{};
};

struct SlotEvidence {
  Words values{};
  /// For each value, the position of its input.
  std::vector<std::size_t> inputs{};
  /// Empty for a single value outside any block.
  std::vector<Series> series{};
  std::map<Slot, Relation> by_value{};
  std::map<Slot, Relation> by_length{};
};

/// By slot. The layout must fit the inputs.
using Evidence = std::map<Slot, SlotEvidence>;
Evidence gather_evidence(const Layout& layout, const std::vector<SplitInput>& inputs);

/// These say whether each series is so, and some series is long enough to show it.
bool are_distinct(const std::vector<Series>& series);
bool are_in_order(const std::vector<Series>& series, bool descending);

/// How likely values that are drawn at random would be to come in one order, and to differ.
double chance_of_order(const std::vector<Series>& series);
double chance_of_distinct(const SlotEvidence& seen);

/// 0 if it is none.
double number_of(std::string_view word);

}  // namespace judge::inputs
