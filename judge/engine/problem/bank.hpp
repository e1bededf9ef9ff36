#pragma once

// What a workspace's problems say of themselves, so that they can be found and drawn without being read
// whole.

#include "base/yaml.hpp"
#include "problem/workspace.hpp"

namespace judge {

inline constexpr int kHighestLevel = 5;

struct BankLabels {
  Strings tags{};
  /// From 1 to kHighestLevel, or 0 for none.
  int level = 0;
  bool is_for_practice = false;

  /// Tags match in any letter case and width.
  bool has_tag(std::string_view tag) const;
  bool empty() const { return tags.empty() && level == 0 && !is_for_practice; }
};

/// A list, or tags between commas. Throws InputError.
Strings read_tags(const Yaml& value);
/// From the root of a problem.yaml. Throws InputError.
BankLabels read_labels(const Yaml& root);

struct BankEntry {
  std::string id;
  Message title{};
  BankLabels labels{};
  /// Why its problem.yaml cannot be read; usually empty.
  std::string fault{};
};

/// It reads only problem.yaml, and never throws.
BankEntry read_bank_entry(const fs::path& folder);
std::vector<BankEntry> read_bank(const Workspace& workspace);

}  // namespace judge
