#include "search/input_pool.hpp"

#include <deque>
#include <set>

#include "base/hash.hpp"
#include "search/input_source.hpp"
#include "testgen/problem_tools.hpp"

namespace judge::search {
namespace {

constexpr Bytes kLarge = kibibytes(64);
constexpr Bytes kMostLarge = mebibytes(32);
constexpr std::size_t kBatch = 32;
constexpr int kTriesAtAnEnd = 2;

/// Sets each bound to each of its ends in turn, with the other bounds at their greatest. Most faults of size
/// show there.
std::vector<GeneratorCall> extreme_calls(const Problem& problem, std::uint64_t seed) {
  std::vector<GeneratorCall> calls;
  for (int round = 0; round < 2 * kTriesAtAnEnd; ++round) {
    for (const auto& [pinned, ends] : problem.bounds) {
      for (const std::int64_t end : {ends.high, ends.low}) {
        GeneratorCall call = nth_call(problem, seed + 1, calls.size());
        call.recipe.bounds = problem.bounds;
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

std::optional<PooledInput> make_input(testgen::ProblemTools& tools, const Problem& problem,
                                      const GeneratorCall& call, bool may_be_large) {
  Fd input;
  try {
    input = tools.generate(call.recipe, call.seed);
  } catch (const testgen::ProgramFailure&) {
    return std::nullopt;  // Narrowed bounds can contradict each other.
  }
  if ((input.size() > kLarge && !may_be_large) || tools.objection_to(input, problem.bounds))
    return std::nullopt;
  Fd answer = tools.answer(input);
  Bounds reach = tools.reach_of(input);
  return PooledInput{std::move(input), std::move(answer), std::move(reach)};
}

}  // namespace

std::vector<PooledInput> make_input_pool(testgen::ProblemPrograms& programs, std::uint64_t seed,
                                         std::size_t runs) {
  const Problem& problem = programs.problem();
  const Engine& engine = programs.engine();
  std::deque<testgen::ProblemTools> tools_by_worker;
  while (tools_by_worker.size() < engine.parallelism.jobs) tools_by_worker.emplace_back(programs);
  // The extreme inputs come first, so that they get the limited room for large inputs.
  std::vector<GeneratorCall> calls = extreme_calls(problem, seed);
  for (std::size_t index = 0; index < runs; ++index) calls.push_back(nth_call(problem, seed, index));

  std::vector<PooledInput> pool;
  std::set<std::string> seen;
  Bytes large;
  for (std::size_t first = 0; first < calls.size(); first += kBatch) {
    engine.parallelism.progress("generating inputs", first, calls.size());
    std::vector<std::optional<PooledInput>> made(std::min(kBatch, calls.size() - first));
    parallel_for(engine.parallelism.jobs, made.size(), [&](std::size_t worker, std::size_t index) {
      made[index] = make_input(tools_by_worker[worker], problem, calls[first + index], large < kMostLarge);
    });
    for (std::optional<PooledInput>& each : made) {
      if (!each || (each->input.size() > kLarge && large >= kMostLarge) ||
          !seen.insert(sha256(each->input)).second)
        continue;
      if (each->input.size() > kLarge) large += each->input.size();
      pool.push_back(std::move(*each));
    }
  }
  std::ranges::stable_sort(pool, {}, [](const PooledInput& each) { return each.input.size(); });
  return pool;
}

}  // namespace judge::search
