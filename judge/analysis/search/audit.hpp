#pragma once

// What `judge verify` checks beyond labels: the time limit, and the checker.

#include "grade/known_solutions.hpp"

namespace judge::search {

struct CheckerAudit {
  /// It failed on bad output, or accepted garbage or nothing.
  Strings faults;
  /// It accepted half of an answer, which a few problems allow.
  Strings warnings;
};

/// Tries the checker on empty, truncated and garbage output, for a few of the tests.
CheckerAudit audit_checker(grade::Grader& grader);

/// Collects the times of known solutions, with each language's factor taken out.
class TimeAudit {
 public:
  explicit TimeAudit(grade::Grader& grader)
      : grader_(grader), limit_(grader.programs().problem().limits.time) {}

  /// Accepted solutions come first. One that is labelled as slow is tried with more time, whatever its
  /// verdict.
  void add(const grade::KnownSolution& solution, const toolchain::Submission& submission,
           const grade::Result& result);

  /// For an accepted solution past half of the limit, a slow one that would pass with twice the limit, and
  /// slow ones that no limit parts from the accepted ones.
  Strings warnings() const;
  /// Three times the slowest accepted solution, rounded up to half a second, and at least a second. It is
  /// less if it must be to leave the slow ones needing twice as much, and nothing if the accepted ones would
  /// then need over half.
  std::optional<Duration> suggested_limit() const;

 private:
  grade::Grader& grader_;
  Duration limit_;
  std::optional<Duration> slowest_accepted_;
  /// The time and the name of the quickest slow solution, if any has finished.
  std::optional<std::pair<Duration, std::string>> quickest_slow_;
  Strings warnings_;
};

}  // namespace judge::search
