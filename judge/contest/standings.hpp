#pragma once

#include <span>

#include "check/verdict.hpp"
#include "contest/rules.hpp"

namespace judge::contest {

/// What standings need of a result.
struct Mark {
  Verdict verdict = Verdict::JE;
  double score = 0;
  /// By subtask; empty unless the score is their sum.
  std::vector<double> parts{};

  bool operator==(const Mark&) const = default;
};

/// A submission that counts.
struct Attempt {
  std::size_t team = 0;
  std::size_t problem = 0;
  Span time{};
  /// Null while it is not judged, or not to be shown. JE counts the same.
  const Mark* mark = nullptr;

  bool is_pending() const { return mark == nullptr || mark->verdict == Verdict::JE; }
  bool is_rejected() const { return !is_pending() && mark->verdict != Verdict::AC; }
};

struct Cell {
  /// Under ICPC rules, both stop at the first accepted attempt.
  int judged = 0;
  int pending = 0;
  bool solved = false;
  bool first = false;
  double score = 0;
  /// When it was solved, or reached its score.
  std::chrono::minutes time{};
  std::chrono::minutes penalty{};
  /// The attempt that counts most, by its position.
  std::optional<std::size_t> attempt{};

  bool operator==(const Cell&) const = default;
};

struct Row {
  std::size_t team = 0;
  int rank = 1;
  int solved = 0;
  double score = 0;
  std::chrono::minutes penalty{};
  /// The latest of its cells' times.
  std::chrono::minutes time{};
  std::vector<Cell> cells{};

  bool operator==(const Row&) const = default;
};

/// A row for each of `teams`, best first; those that tie share a rank and keep their order. Each problem's
/// `attempts` are in the order in which they were made, and are all by those teams.
std::vector<Row> standings(const Rules& rules, std::span<const std::size_t> teams, std::size_t problems,
                           std::span<const Attempt> attempts);

/// The teams that solved a problem first, to the millisecond. Nobody has while an earlier attempt is pending.
std::vector<std::size_t> first_to_solve(std::size_t problem, std::span<const Attempt> attempts);

}  // namespace judge::contest
