#pragma once

#include <atomic>
#include <deque>
#include <memory>

#include "grade/test_runner.hpp"
#include "search/hidden_tests.hpp"
#include "search/known_inputs.hpp"
#include "search/shrink.hpp"

namespace judge::search {

/// A search ends when any runs out.
struct Budget {
  std::uint64_t runs = UINT64_MAX;
  Duration time = std::chrono::hours(24);
  /// As sandbox::cost_of_runs counts it.
  Duration cost = Duration::max();
};

/// Looks for inputs on which one compiled submission fails, and shrinks them. It throws Error if the
/// problem's own programs fail on a valid input.
class Stress {
 public:
  /// Neither the search nor the shrinking settles on one of the `hidden` inputs, if another input fails too.
  /// `shrinking_time` is what the runs of one shrinking may cost. An input that stays larger than
  /// `largest_wanted` is given as it was found.
  Stress(testgen::ProblemPrograms& programs, const toolchain::Program& solution, Duration shrinking_time,
         const Parallelism& parallelism, HiddenTests hidden = {}, Bytes largest_wanted = Bytes(INT64_MAX));

  /// Tries generated inputs, small ones first, and shrinks the first that fails: with verdict `only`, if
  /// that is given. The same seed finds the same one, whatever the number of jobs.
  std::optional<grade::Counterexample> search(std::uint64_t seed, const Budget& budget,
                                              std::optional<Verdict> only = {});

  /// Shrinks a generated input; nothing if it does not fail.
  std::optional<grade::Counterexample> shrink_call(const GeneratorCall& call);

  /// Shrinks one of the problem's tests; nothing if it does not fail.
  std::optional<grade::Counterexample> shrink_test(const TestSource& test, const Fd& input,
                                                   std::int64_t data_seed);

  /// How many generated inputs have been tried, and how many of those the generator failed to make or the
  /// validator rejected.
  std::uint64_t runs() const { return runs_; }
  std::uint64_t invalid() const { return invalid_; }

 private:
  struct Worker {
    KnownInputs inputs;
    std::unique_ptr<grade::TestRunner> runner{};
    /// With less time, for shrinking a failure by time.
    std::unique_ptr<grade::TestRunner> quick_runner{};
  };

  /// After the first batch come the guided inputs, and then the rest of the series.
  GeneratorCall call_at(std::uint64_t seed, std::uint64_t index) const;
  /// Tries a batch of the series from `first` on, and returns the earliest that fails.
  std::optional<std::uint64_t> try_batch(std::uint64_t seed, std::uint64_t first, const Budget& budget,
                                         Clock::time_point deadline, std::optional<Verdict> only);
  bool is_failing_call(std::size_t worker, const GeneratorCall& call, std::optional<Verdict> only);
  /// What the submission does with an input, if that is valid and it fails.
  std::optional<grade::Counterexample> failure_on(std::size_t worker, const Fd& input, bool is_test,
                                                  bool quick = false);
  std::optional<grade::Counterexample> shrink(const Fd& input, const std::optional<GeneratorCall>& origin);
  grade::TestRunner& runner(std::size_t worker, bool quick);
  grade::TestRunner::Execution run(std::size_t worker, const Fd& input, const Fd& answer, bool quick);
  /// Does `work`, and adds what its runs cost.
  auto counting(const auto& work);

  testgen::ProblemPrograms& programs_;
  const Problem& problem_;
  const toolchain::Program& solution_;
  Duration shrinking_time_;
  Parallelism parallelism_;
  HiddenTests hidden_;
  Bytes largest_wanted_;
  std::deque<Worker> workers_;
  std::vector<GeneratorCall> guided_;
  std::uint64_t runs_ = 0;
  std::atomic<std::uint64_t> invalid_ = 0;
  /// What the workers' runs have cost so far.
  std::atomic<Duration::rep> cost_ = 0;
  std::mutex pacing_;
  Duration quickest_run_ = std::chrono::hours(1);
  Duration effort_without_gain_{};
};

}  // namespace judge::search
