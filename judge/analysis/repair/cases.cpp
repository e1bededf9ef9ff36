#include "repair/cases.hpp"

#include "search/choice.hpp"
#include "testgen/problem_tools.hpp"

namespace judge::repair {
namespace {

constexpr std::size_t kFreshCases = 400;
constexpr Duration kMakingTime = std::chrono::seconds(2);

}  // namespace

const std::vector<Case>& FreshCases::of(testgen::ProblemPrograms& programs) {
  const std::lock_guard lock(making_);
  if (cases_) return *cases_;
  std::vector<Case> made;
  std::set<std::string> seen;
  testgen::ProblemTools tools(programs);
  const Problem& problem = programs.problem();
  const std::vector<search::GeneratorCall> guided = search::guided_calls(programs);
  const Clock::time_point deadline = Clock::now() + kMakingTime;
  for (std::uint64_t index = 0; index < kFreshCases && search::offers_fresh_inputs(programs); ++index) {
    if (index >= kFewestFresh && Clock::now() > deadline) break;
    // The series starts very small, so each pass takes every tenth of it.
    const std::uint64_t place = index % kFewestFresh * (kFreshCases / kFewestFresh) + index / kFewestFresh;
    const search::GeneratorCall call = index % 2 == 0 && index / 2 < guided.size()
                                           ? guided[index / 2]
                                           : search::nth_call(problem, programs.bounds(), 1, place);
    try {
      const Fd input = tools.generate(call.recipe, call.seed);
      if (input.size() > kLargestCase || !seen.insert(input.contents()).second) continue;
      const Fd answer = tools.answer(input, !problem.generates());
      if (answer.size() <= kLargestCase) made.push_back({input.contents(), answer.contents()});
    } catch (const testgen::ProgramFailure&) {
      continue;  // Narrowed bounds may contradict each other.
    }
  }
  return cases_.emplace(std::move(made));
}

}  // namespace judge::repair
