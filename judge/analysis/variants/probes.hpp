#pragma once

// A source with calls that tell its driver how each condition and comparison went. They change no value and
// move no line. The drivers keep the readings.

#include <array>

#include "edits/edit.hpp"

namespace judge::variants {

struct Probe {
  enum class Kind : std::uint8_t {
    /// A whole condition, or one operand of && or ||.
    condition,
    /// Two numbers that are compared, or given to min or max.
    comparison,
    /// A case of a switch, or a turn of a Python `for`.
    passage,
  };

  Kind kind = Kind::condition;
  int line = 0;
  /// The line of the code that runs only if it is false, and of that which runs only if it is true; 0 if
  /// there is none. A test of whether the input could be read has neither.
  std::array<int, 2> guarded{};
  /// Of && or ||, and no such test.
  bool is_operand = false;
};

/// What one probe saw in one run. The drivers write it as these ten numbers.
struct ProbeReading {
  double probe = 0;
  /// How often the left was below, equal to and above the right. False counts as below, and true as above.
  std::array<double, 3> counts{};
  /// For below and for above: the least distance, and the left at that time.
  std::array<double, 2> gaps{};
  std::array<double, 2> lefts{};
  /// The value at which they were last equal.
  double met = 0;
  /// 1 if either was a real.
  double has_real = 0;
};

struct ProbedSource {
  std::string text;
  std::vector<Probe> probes;
};

/// The tree can be wrong, so the text may not compile. The lines that the compiler names are then `spared`.
ProbedSource with_probes(const syntax::SyntaxTree& tree, const std::set<int>& spared);

}  // namespace judge::variants
