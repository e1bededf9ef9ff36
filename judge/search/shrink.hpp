#pragma once

// Making a failing input smaller. Nothing here runs a program: the caller says what still fails.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "judge/record.hpp"

namespace judge::search {

/// A failing input, with the draws that gave it if it has any.
struct Specimen {
  std::string input;
  Record record{};
};

/// Orders specimens by length, then by how many of their numbers are not zero, then by how large those are.
bool is_simpler(const Specimen& left, const Specimen& right);

struct ShrinkRules {
  /// Turns an edited specimen into a consistent one, by replaying its record; nothing if that fails.
  std::function<std::optional<Specimen>(std::size_t worker, Specimen edited)> realise;
  /// Whether an input is valid and fails in the same way.
  std::function<bool(std::size_t worker, const std::string& input)> fails;
  std::function<bool()> out_of_time = [] { return false; };
  std::size_t jobs = 1;
};

/// Each returns a specimen that fails and is no larger. Unless time runs out, it does not depend on `jobs`.
/// The first edits the draws, and the second cuts lines and tokens and lowers numbers.
Specimen shrink_record(Specimen failing, const ShrinkRules& rules);
Specimen shrink_text(Specimen failing, const ShrinkRules& rules);

using Edit = std::function<void(Specimen&)>;
/// Lists the edits of one kind that take `width` things at a time.
using Pass = std::function<std::vector<Edit>(const Specimen&, std::size_t width)>;

/// Applies the passes, widest edits first, until none helps. `widest` says how wide an edit can be.
Specimen run_passes(Specimen best, const ShrinkRules& rules, const std::vector<Pass>& passes,
                    const std::function<std::size_t(const Specimen&)>& widest);

/// Values to try in place of one, simplest first.
std::vector<long long> lower_values(long long value);

}  // namespace judge::search
