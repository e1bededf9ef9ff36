#include "search/input_pool.hpp"

#include <deque>
#include <set>

#include "base/hash.hpp"
#include "search/input_source.hpp"
#include "testgen/workbench.hpp"

namespace judge::search {
namespace {

constexpr Bytes kLarge = kibibytes(64);
constexpr Bytes kMostLarge = mebibytes(32);
constexpr std::size_t kBatch = 32;
constexpr int kTriesAtAnEnd = 2;

/// Each bound at each end, with the others at their greatest, which is where most faults of size show.
std::vector<Order> orders_at_the_ends(const Problem& problem, std::uint64_t seed) {
  std::vector<Order> orders;
  for (int round = 0; round < 2 * kTriesAtAnEnd; ++round) {
    for (const auto& [pinned, ends] : problem.bounds) {
      for (const std::int64_t end : {ends.high, ends.low}) {
        Order order = nth_order(problem, seed + 1, orders.size());
        order.recipe.bounds = problem.bounds;
        for (auto& [name, range] : order.recipe.bounds) {
          if (round < kTriesAtAnEnd) range.low = range.high;
        }
        order.recipe.bounds[pinned] = {end, end};
        orders.push_back(order);
      }
    }
  }
  return orders;
}

std::optional<PooledInput> make_input(testgen::Workbench& bench, const Problem& problem, const Order& order,
                                      bool may_be_large) {
  Fd input;
  try {
    input = bench.generate(order.recipe, order.seed);
  } catch (const testgen::ProgramFailure&) {
    return std::nullopt;  // Narrowed bounds can contradict each other.
  }
  if ((input.size() > kLarge && !may_be_large) || bench.objection_to(input, problem.bounds))
    return std::nullopt;
  Fd answer = bench.answer(input);
  Bounds reach = bench.reach_of(input);
  return PooledInput{std::move(input), std::move(answer), std::move(reach)};
}

}  // namespace

std::vector<PooledInput> make_input_pool(testgen::ProblemPrograms& programs, std::uint64_t seed,
                                         std::size_t runs) {
  const Problem& problem = programs.problem();
  const Engine& engine = programs.engine();
  std::deque<testgen::Workbench> benches;
  while (benches.size() < engine.jobs) benches.emplace_back(programs);
  // The ends come first, so that they have first claim on the room for large inputs.
  std::vector<Order> orders = orders_at_the_ends(problem, seed);
  for (std::size_t index = 0; index < runs; ++index) orders.push_back(nth_order(problem, seed, index));

  std::vector<PooledInput> pool;
  std::set<std::string> seen;
  Bytes large;
  for (std::size_t first = 0; first < orders.size(); first += kBatch) {
    engine.progress("generating inputs", first, orders.size());
    std::vector<std::optional<PooledInput>> made(std::min(kBatch, orders.size() - first));
    parallel_for(engine.jobs, made.size(), [&](std::size_t worker, std::size_t index) {
      made[index] = make_input(benches[worker], problem, orders[first + index], large < kMostLarge);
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
