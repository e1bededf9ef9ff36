#pragma once

#include "search/input_pool.hpp"

namespace judge::search {
class Hunt;
class Study;
}  // namespace judge::search

namespace judge::explain {

/// Tries accepted programs on generated inputs, to tell the teacher what the tests miss. Threads may share
/// it.
class MissedFailures {
 public:
  /// With no reference, the answers are those on which the `panel` of accepted programs agree.
  MissedFailures(testgen::ProblemPrograms& programs, const std::vector<const toolchain::Submission*>& panel,
                 std::uint64_t seed);
  MissedFailures(const MissedFailures&) = delete;
  MissedFailures& operator=(const MissedFailures&) = delete;
  ~MissedFailures();

  /// Of the kind kMissedFailure or kDisagreement; nothing if it fails on none of the inputs. If the problem's
  /// own programs fail, the finding says that.
  std::optional<grade::Finding> of(const toolchain::Submission& submission,
                                   const Parallelism& parallelism) const;

 private:
  toolchain::Program build(const toolchain::Submission& submission) const;

  testgen::ProblemPrograms& programs_;
  /// These two if there is a reference, and otherwise the pool.
  std::unique_ptr<search::Study> study_;
  std::unique_ptr<search::Hunt> hunt_;
  std::vector<search::PooledInput> pool_;
  std::optional<grade::Finding> trouble_;
};

}  // namespace judge::explain
