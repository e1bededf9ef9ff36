#pragma once

// What a class got wrong, for deciding what to teach next.

#include "base/message.hpp"
#include "classroom/marks.hpp"

namespace judge::classroom {

struct FailedTest {
  std::size_t test = 0;
  std::size_t students = 0;
};

/// Students whose programs go wrong in the same way.
struct Mistake {
  Verdict verdict = Verdict::WA;
  Message description{};
  /// Each one's attempt that counts.
  std::vector<std::size_t> hand_ins{};
};

struct Lessons {
  /// Both have the most common first.
  std::vector<FailedTest> failed_tests{};
  std::vector<Mistake> mistakes{};
};

/// Programs make the same mistake if they have the same slip or compiler error, or fail the same tests alike.
Lessons lessons_of(const Problem& problem, std::size_t task, const std::vector<Row>& rows,
                   const OutcomeOf& outcome);

}  // namespace judge::classroom
