#pragma once

// A record of draws, seen as single values and lists. A draw's role is its place in the record, with all the
// repetitions of a block counted as one place, so that it stands for one name of the description.

#include <map>

#include "inputs/bounds.hpp"
#include "judge/record.hpp"

namespace judge::search {

struct Draw {
  long long* value = nullptr;
  std::uint64_t role = 0;
};

/// A run of values, a word's letters, a column of a block, or one of its rows.
struct DrawList {
  std::uint64_t role = 0;
  std::vector<Draw> draws{};
};

/// It points into the record, whose shape must not change meanwhile.
struct DrawView {
  explicit DrawView(Record& record);

  std::vector<Draw> all;
  /// Those that are in no list.
  std::vector<Draw> singles;
  std::vector<DrawList> lists;
  /// The parts that hold repetitions.
  std::vector<Record*> blocks;
};

/// What is known of the draws that have one role.
struct DrawRole {
  /// All that they have been seen to take.
  Range range{INT64_MAX, INT64_MIN};
  /// Whether they say how many other draws there are.
  bool is_size = false;
};
using DrawRoles = std::map<std::uint64_t, DrawRole>;

}  // namespace judge::search
