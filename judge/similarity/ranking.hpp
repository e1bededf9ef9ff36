#pragma once

// Finds programs that share what the rest of the class does not; docs/copied-code.md has the method.

#include <unordered_map>

#include "similarity/features.hpp"

namespace judge::similarity {

struct Pair {
  /// Positions among the programs; first is less than second.
  std::size_t first = 0;
  std::size_t second = 0;
  /// From 0 to 1.
  double score = 0;
};

/// Honest pairs seldom reach this score.
inline constexpr double kReportingThreshold = 0.5;

/// A stretch of a program's text.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The programs that a class wrote for one problem, one for each student.
class Cohort {
 public:
  /// What `starters` hold counts for nothing. `programs` must outlive it.
  Cohort(const std::vector<Source>& programs, const std::vector<Source>& starters);

  /// The pairs that score at least `least`, which is above 0, highest first.
  std::vector<Pair> ranked(double least) const;

  /// What `program` has in common with `other` and counts against them, in order and not overlapping.
  std::vector<TextRange> matches(std::size_t program, std::size_t other) const;

 private:
  double weight(std::uint64_t feature) const;

  const std::vector<Source>& programs_;
  /// Each program's distinct features, sorted.
  std::vector<std::vector<std::uint64_t>> features_;
  /// The programs that have each feature; nothing for one that is in starter code.
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> holders_;
};

}  // namespace judge::similarity
