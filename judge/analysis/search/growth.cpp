#include "search/growth.hpp"

#include <cmath>

#include "grade/test_runner.hpp"
#include "search/draws.hpp"
#include "search/numbers.hpp"

namespace judge::search {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t kSmallestTimed = 8;
/// Over the time that the program takes to start.
constexpr Duration kLeastMeasured = 4ms;

std::optional<double> power_of(testgen::ProblemPrograms& programs, const toolchain::Program& program,
                               const GeneratorCall& slow, const std::string& bound, std::int64_t top) {
  testgen::ProblemTools tools(programs);
  grade::TestRunner runner(programs, program, programs.problem().limits);
  // For each doubling, beyond the least so far.
  std::vector<Duration> times;
  Duration start = Duration::max();
  for (int halvings = static_cast<int>(std::log2(top / kSmallestTimed)); halvings >= 0; --halvings) {
    const GeneratorCall call = scaled_call(slow, bound, top, top >> halvings);
    try {
      const grade::TestResult run = runner.run_unchecked(tools.generate(call.recipe, call.seed)).result;
      if (run.judgement.verdict != Verdict::AC) break;
      start = std::min(start, run.cpu);
      if (run.cpu - start >= std::max(kLeastMeasured, start / 2)) times.push_back(run.cpu - start);
    } catch (const testgen::ProgramFailure&) {
      continue;  // Another bound may need this one to be large.
    }
  }
  if (times.size() < 2) return std::nullopt;
  const std::size_t doublings = std::min<std::size_t>(times.size() - 1, 3);
  const double ratio = static_cast<double>(times.back().count()) /
                       static_cast<double>(times[times.size() - 1 - doublings].count());
  return std::log2(ratio) / static_cast<double>(doublings);
}

}  // namespace

GeneratorCall scaled_call(GeneratorCall call, const std::string& bound, std::int64_t from, std::int64_t to) {
  Recipe& recipe = call.recipe;
  if (recipe.draws.empty()) {
    Range& range = recipe.bounds.at(bound);
    range = {std::min(range.low, to), to};
    return call;
  }
  Record record = Record::parse(recipe.draws);
  for (const Draw& draw : DrawView(record).all) {
    if (*draw.value == from) *draw.value = is_prime(from) ? prime_below(to) : to;
  }
  recipe.draws = record.text();
  return call;
}

std::map<std::string, std::int64_t> scalable_bounds(testgen::ProblemPrograms& programs,
                                                    const GeneratorCall& call) {
  testgen::ProblemTools tools(programs);
  std::map<std::string, std::int64_t> tops;
  for (const auto& [bound, reach] : tools.reach_of(tools.generate(call.recipe, call.seed))) {
    if (reach.high >= 4 * kSmallestTimed &&
        (!call.recipe.draws.empty() || call.recipe.bounds.contains(bound)))
      tops[bound] = reach.high;
  }
  return tops;
}

std::optional<Growth> measure_growth(testgen::ProblemPrograms& programs, const toolchain::Program& program,
                                     const GeneratorCall& slow) {
  for (const auto& [bound, top] : scalable_bounds(programs, slow)) {
    const std::optional<double> power = power_of(programs, program, slow, bound, top);
    if (power && *power > 0.3)
      return Growth{bound, *power, power_of(programs, programs.get(Role::reference), slow, bound, top)};
  }
  return std::nullopt;
}

}  // namespace judge::search
