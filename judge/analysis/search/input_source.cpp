#include "search/input_source.hpp"

#include <bit>

#include "base/error.hpp"
#include "judge/random.hpp"
#include "testgen/problem_description.hpp"

namespace judge::search {
namespace {

/// After this many inputs, each bound may be twice as wide.
constexpr std::uint64_t kInputsPerLevel = 24;

/// The part of `range` within about 2^bits of its value nearest to zero.
Range narrowed(Range range, int bits) {
  const std::int64_t centre = std::clamp<std::int64_t>(0, range.low, range.high);
  const std::uint64_t reach = (std::uint64_t{1} << bits) - 1;
  const auto step = [&](std::int64_t from, std::int64_t to) {
    return static_cast<std::int64_t>(
        std::min(reach, static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from)));
  };
  return {centre - step(range.low, centre), centre + step(centre, range.high)};
}

}  // namespace

GeneratorCall nth_call(const Problem& problem, const Bounds& bounds, std::uint64_t seed,
                       std::uint64_t index) {
  Random random(Random(seed).between(std::uint64_t{0}, UINT64_MAX) + index);
  GeneratorCall call{{.bounds = bounds}, random.between(std::uint64_t{0}, std::uint64_t{INT64_MAX})};
  // The problem's own tests show which arguments and shapes its generator takes.
  const TestSource& model = problem.tests[index % problem.tests.size()];
  const auto any_recipe =
      std::ranges::find_if(problem.tests, [](const TestSource& test) { return test.recipe.has_value(); });
  if (any_recipe != problem.tests.end()) {
    const Recipe& known = model.recipe ? *model.recipe : *any_recipe->recipe;
    call.recipe.arguments = known.arguments;
    call.recipe.generator = known.generator;
  }
  if (model.recipe && random.chance(25)) call.recipe.shape = model.recipe->shape;
  // A testlib generator takes its seed from the whole command line.
  if (!has_text(join(call.recipe.arguments, " "), "{seed}")) call.recipe.arguments.emplace_back("{seed}");
  call.recipe.favour_edges = random.chance(50);

  const auto level = static_cast<int>(std::min<std::uint64_t>(1 + index / kInputsPerLevel, 63));
  for (auto& [name, range] : call.recipe.bounds) {
    const auto width = static_cast<int>(
        std::bit_width(static_cast<std::uint64_t>(range.high) - static_cast<std::uint64_t>(range.low)));
    // A bound above a million limits values and not sizes, so it can be widened early without making inputs
    // long.
    if (width > 20 && level > 2 && random.chance(30)) continue;
    range = narrowed(range, random.between(0, std::min({level, width + 1, 63})));
  }
  return call;
}

Message describe(const ReferenceFault& fault) {
  return tr(
      "the reference fails on the valid input {}: {}. No such input is a test; mend the reference, or narrow "
      "the bounds",
      quotation(trim(fault.input)), fault.how);
}

bool can_generate(testgen::ProblemPrograms& programs) {
  return programs.problem().generates() || programs.is_described();
}

bool offers_fresh_inputs(testgen::ProblemPrograms& programs) {
  return (programs.problem().has(Role::reference) || programs.problem().has(Role::interactor)) &&
         can_generate(programs);
}

void require_own_format(const Problem& problem) {
  if (problem.package)
    throw InputError(problem.id + " is in another judge's format, and judge writes nothing in a package");
}

void require_fresh_inputs(const Problem& problem) {
  if (!problem.has(Role::reference) && !problem.has(Role::interactor))
    throw InputError(problem.id + " needs a reference.cpp for this, or a reference in another language");
  if (problem.generates()) return;
  if (problem.has_calls()) {
    if (testgen::Calls(problem).can_infer()) return;
    throw InputError(problem.id +
                     " needs two or more calls that differ only in their literal arguments for this");
  }
  if (const inputs::Inference inference = testgen::description_of(problem); !inference.description) {
    throw InputError(
        problem.id +
        " needs a generator.cpp or a description of its input for this. None could be inferred: " +
        inference.reason);
  }
}

}  // namespace judge::search
