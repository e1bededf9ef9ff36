#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "grade/grader.hpp"
#include "grade/station.hpp"

namespace judge::grade {

/// Runs one compiled submission on a problem's tests, in parallel.
class TestSession {
 public:
  TestSession(testgen::ProblemPrograms& programs, const testgen::TestData& data,
              const toolchain::Program& solution, Extent extent);

  /// Fills in `results`, which start as SKIP. Nothing is run after a JE.
  void run(std::vector<TestResult>& results);

 private:
  TestResult judge(std::size_t worker, std::size_t index);
  Station::Trial run_among_others(Station& station, std::size_t index);
  Station::Trial run_alone(Station& station, std::size_t index);
  bool is_moot(std::size_t index);
  void note(std::size_t index, const Judgement& judgement);

  testgen::ProblemPrograms& programs_;
  const Problem& problem_;
  const testgen::TestData& data_;
  const toolchain::Program& solution_;
  Extent extent_;
  std::vector<std::unique_ptr<Station>> stations_;

  /// Runs share the machine; a repeat has it to itself. The turnstile keeps a repeat from waiting for ever.
  std::shared_mutex machine_;
  std::mutex turnstile_;
  std::atomic<bool> slow_when_alone_ = false;

  std::mutex failures_;
  std::size_t first_error_ = SIZE_MAX;
  /// For each group, the first test after which it can earn nothing.
  std::vector<std::size_t> lost_at_;
};

}  // namespace judge::grade
