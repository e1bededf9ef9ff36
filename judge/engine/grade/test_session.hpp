#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "grade/grader.hpp"
#include "grade/test_runner.hpp"

namespace judge::grade {

/// For fingerprints: what sets this test apart from others with the same files.
std::string rules_of(const Problem& problem, const TestSource& test);

/// Runs one compiled submission on a problem's tests, in parallel.
class TestSession {
 public:
  TestSession(testgen::ProblemPrograms& programs, const testgen::TestData& data,
              const toolchain::Program& solution, Extent extent, const Result* earlier);

  /// Fills in `results`, which start as SKIP. Nothing is run after a JE. Returns false if it paused.
  bool run(std::vector<TestResult>& results, const Parallelism& parallelism, AfterTimeOut after);
  /// Runs just this test.
  TestResult run_one(std::size_t index);

 private:
  std::string digest_of(std::size_t index) const;
  void run_together();
  TestResult judge(std::size_t worker, std::size_t index);
  TestResult run_test(std::size_t worker, std::size_t index);
  bool may_pass_twice() const;
  void reject_repeated_words(std::vector<TestResult>& results) const;
  /// Other judges do not run a group that depends on a lost one.
  bool is_blocked(const Group& group) const;
  bool can_skip(std::size_t index);
  bool is_left_for_later(std::size_t index);
  void note(std::size_t index, const TestResult& result);

  testgen::ProblemPrograms& programs_;
  const Problem& problem_;
  const testgen::TestData& data_;
  const toolchain::Program& solution_;
  Extent extent_;
  std::vector<std::unique_ptr<TestRunner>> runners_;

  /// Results that still hold, by their tests' digests.
  std::mutex known_mutex_;
  std::map<std::string, TestResult> known_;
  std::atomic<bool> is_known_slow_ = false;
  /// The test after the last that an unfinished result has. A time-out before it is no reason to pause again.
  std::size_t resumed_at_ = 0;

  /// Where may_pass_twice: the words of the problem's answers that a test's output has, and how many its
  /// answer has.
  struct Words {
    std::string printed{};
    std::size_t wanted = 0;
  };
  std::vector<Words> words_;

  std::mutex failures_mutex_;
  /// No later test is run.
  std::size_t first_error_ = SIZE_MAX;
  std::size_t first_time_out_ = SIZE_MAX;
  /// For each group, the first test after which it can earn nothing.
  std::vector<std::size_t> lost_at_;
};

}  // namespace judge::grade
