#pragma once

#include "grade/test_runner.hpp"
#include "search/input_source.hpp"

namespace judge::search {

struct PooledInput {
  /// Both are sealed and in memory.
  Fd input;
  Fd answer;
  GeneratorCall call;
};

/// With no reference, it takes this many programs to agree on an answer, and no more than the second are
/// asked.
inline constexpr std::size_t kSmallestPanel = 3;
inline constexpr std::size_t kLargestPanel = 7;

/// Valid, distinct generated inputs with their answers, shortest first and the same for the same seed: up to
/// `runs` of the series that starts small, then some with each bound at each of its ends. Large ones are kept
/// only until they add up to 32 MiB.
///
/// Given a `panel` of accepted programs, an answer is what over two thirds of them print. An input on which
/// they do not agree is left out.
std::vector<PooledInput> make_input_pool(testgen::ProblemPrograms& programs, std::uint64_t seed,
                                         std::size_t runs, std::span<const toolchain::Program> panel = {});

/// Threads may share the pool.
grade::TestRunner::Execution run_on(grade::TestRunner& runner, const PooledInput& pooled);

/// The position of the first input that a program fails twice running, and how it fails.
std::optional<std::pair<std::size_t, Judgement>> first_failure(grade::TestRunner& runner,
                                                               const std::vector<PooledInput>& pool);

}  // namespace judge::search
