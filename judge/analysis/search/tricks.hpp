#pragma once

// Programs that ignore the problem: one that always prints the same, and one that prints its input.

#include "problem/problem.hpp"
#include "search/trait.hpp"

namespace judge::search {

/// Of the points.
inline constexpr double kMostForATrick = 0.6;

struct Trick {
  enum class Kind : std::uint8_t { constant, echo };

  Kind kind = Kind::constant;
  /// The position of a test that it passes.
  std::size_t test = 0;
  /// What it earns, as a share of the points.
  double share = 0;
  Trait trait{};
};

/// A trait for each trick that gives this answer.
Traits tricks_passing(std::string_view input, std::string_view answer);

/// The one that earns most. `passing` has the tricks for each of the problem's tests.
Trick best_trick(const Problem& problem, const std::vector<Traits>& passing);

/// Weights under which no trick earns too much, for a problem that can be weighed. Empty if none does with
/// equal weights, or if weights do not help.
std::map<std::string, double> fair_weights(Problem problem, const std::vector<Traits>& passing);

}  // namespace judge::search
