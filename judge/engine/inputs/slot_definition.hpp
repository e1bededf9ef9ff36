#pragma once

#include "base/error.hpp"
#include "base/message.hpp"
#include "inputs/evidence.hpp"

namespace judge::inputs {

/// No description can safely be inferred; the message says why.
class Declined : public Error {
 public:
  using Error::Error;
};

/// An earlier whole number, which a definition may name.
struct KnownSlot {
  std::string name;
  Range range;
};
using KnownSlots = std::map<Slot, KnownSlot>;

/// What to do with a rule that the inputs may obey only by chance.
enum class ChanceRules : std::uint8_t { kept, left_out };

/// A rule is taken as meant if chance would give it less often than this.
inline constexpr double kMostChance = 0.001;

struct SlotDefinition {
  /// As it is written under `bounds`.
  std::string text;
  bool is_number = false;
  /// Of a whole number.
  std::optional<Range> range{};
  /// The rules that were left out, each as it ends the sentence "x is always ...".
  std::vector<Message> left_out{};
};

/// The narrowest definition that holds what a slot has been seen with. Throws Declined.
SlotDefinition define_slot(const SlotEvidence& seen, const KnownSlots& known, bool is_whole_line,
                           bool is_count, ChanceRules rules);

/// Such as "n-1".
std::string with_offset(const std::string& name, std::int64_t offset);

}  // namespace judge::inputs
