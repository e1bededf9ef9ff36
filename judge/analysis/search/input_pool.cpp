#include "search/input_pool.hpp"

#include <deque>

#include "base/hash.hpp"
#include "check/compare.hpp"

namespace judge::search {
namespace {

constexpr Bytes kLarge = kibibytes(64);
constexpr Bytes kMostLarge = mebibytes(32);
constexpr std::size_t kBatch = 32;
constexpr int kTriesAtAnEnd = 2;

/// Sets each bound to each of its ends in turn, with the other bounds at their greatest. Most faults of size
/// show there.
std::vector<GeneratorCall> extreme_calls(testgen::ProblemPrograms& programs, std::uint64_t seed) {
  std::vector<GeneratorCall> calls;
  for (int round = 0; round < 2 * kTriesAtAnEnd; ++round) {
    for (const auto& [pinned, ends] : programs.bounds()) {
      for (const std::int64_t end : {ends.high, ends.low}) {
        GeneratorCall call = nth_call(programs.problem(), programs.bounds(), seed + 1, calls.size());
        call.recipe.bounds = programs.bounds();
        for (auto& [name, range] : call.recipe.bounds) {
          if (round < kTriesAtAnEnd) range.low = range.high;
        }
        call.recipe.bounds[pinned] = {end, end};
        calls.push_back(call);
      }
    }
  }
  return calls;
}

/// For one thread.
class InputMaker {
 public:
  InputMaker(testgen::ProblemPrograms& programs, std::span<const toolchain::Program> panel)
      : problem_(programs.problem()), tools_(programs) {
    for (const toolchain::Program& member : panel) panel_.emplace_back(programs, member, problem_.limits);
  }

  /// Empty if the call makes none, as when narrowed bounds contradict each other.
  Fd input_of(const GeneratorCall& call) {
    try {
      return tools_.generate(call.recipe, call.seed);
    } catch (const testgen::ProgramFailure&) {
      return {};
    }
  }

  /// Gives it an answer, unless it may not be used.
  void complete(PooledInput& pooled) {
    if (!tools_.admits(pooled.input)) return;
    pooled.answer = panel_.empty() ? tools_.answer(pooled.input) : agreed_answer(pooled.input);
  }

 private:
  Fd agreed_answer(const Fd& input) {
    std::vector<Fd> outputs;
    for (grade::TestRunner& member : panel_) {
      grade::TestRunner::Execution execution = member.run_unchecked(input);
      if (execution.result.judgement.verdict == Verdict::AC && execution.output)
        outputs.push_back(std::move(execution.output));
    }
    for (Fd& answer : outputs) {
      const auto agreeing = static_cast<std::size_t>(std::ranges::count_if(outputs, [&](const Fd& output) {
        return matches(
            answer, output,
            problem_.comparison.kind == Comparison::Kind::values ? Comparison() : problem_.comparison);
      }));
      if (agreeing >= kSmallestPanel && 3 * agreeing > 2 * panel_.size()) return std::move(answer);
    }
    return {};
  }

  const Problem& problem_;
  testgen::ProblemTools tools_;
  std::deque<grade::TestRunner> panel_;
};

}  // namespace

std::vector<PooledInput> make_input_pool(testgen::ProblemPrograms& programs, std::uint64_t seed,
                                         std::size_t runs, std::span<const toolchain::Program> panel) {
  const Parallelism& parallelism = programs.engine().parallelism;
  std::deque<InputMaker> makers;
  while (makers.size() < parallelism.jobs) makers.emplace_back(programs, panel);
  // The extreme inputs come first, so that they get the limited room for large inputs.
  std::vector<GeneratorCall> calls = extreme_calls(programs, seed);
  for (std::size_t index = 0; index < runs; ++index)
    calls.push_back(nth_call(programs.problem(), programs.bounds(), seed, index));

  std::vector<PooledInput> pool;
  std::set<std::string> seen;
  Bytes large;
  for (std::size_t first = 0; first < calls.size(); first += kBatch) {
    parallelism.progress("generating inputs", first, calls.size());
    std::vector<PooledInput> made(std::min(kBatch, calls.size() - first));
    parallel_for(parallelism.jobs, made.size(), [&](std::size_t worker, std::size_t index) {
      made[index] = {makers[worker].input_of(calls[first + index]), {}, calls[first + index]};
    });
    std::vector<PooledInput> fresh;
    for (PooledInput& each : made) {
      if (!each.input || (each.input.size() > kLarge && large >= kMostLarge) ||
          !seen.insert(sha256(each.input)).second)
        continue;
      if (each.input.size() > kLarge) large += each.input.size();
      fresh.push_back(std::move(each));
    }
    parallel_for(parallelism.jobs, fresh.size(),
                 [&](std::size_t worker, std::size_t index) { makers[worker].complete(fresh[index]); });
    for (PooledInput& each : fresh) {
      if (each.answer) pool.push_back(std::move(each));
    }
  }
  std::ranges::stable_sort(pool, {}, [](const PooledInput& each) { return each.input.size(); });
  return pool;
}

grade::TestRunner::Execution run_on(grade::TestRunner& runner, const PooledInput& pooled) {
  // A file has one position, so each run reads a copy.
  return runner.run(testgen::load_test_file(pooled.input, /*raw=*/true), pooled.answer);
}

std::optional<std::pair<std::size_t, Judgement>> first_failure(grade::TestRunner& runner,
                                                               const std::vector<PooledInput>& pool) {
  for (std::size_t index = 0; index < pool.size(); ++index) {
    const grade::TestRunner::Execution execution = run_on(runner, pool[index]);
    if (execution.surely_failed() && run_on(runner, pool[index]).surely_failed())
      return std::pair(index, execution.result.judgement);
  }
  return std::nullopt;
}

}  // namespace judge::search
