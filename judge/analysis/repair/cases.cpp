#include "repair/cases.hpp"

#include "search/choice.hpp"
#include "testgen/problem_tools.hpp"

namespace judge::repair {
namespace {

constexpr std::size_t kFreshCases = 400;
constexpr Duration kMakingTime = std::chrono::seconds(2);

std::vector<Case> make_fresh_cases(testgen::ProblemPrograms& programs) {
  std::vector<Case> made;
  std::set<std::string> seen;
  testgen::ProblemTools tools(programs);
  const Problem& problem = programs.problem();
  const std::vector<search::GeneratorCall> guided = search::guided_calls(programs);
  programs.prepare({Role::generator, Role::reference}, {});
  const Duration enough = sandbox::cost_of_runs() + kMakingTime;
  for (std::uint64_t index = 0; index < kFreshCases; ++index) {
    if (index >= kFewestFresh && sandbox::cost_of_runs() > enough) break;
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
  return made;
}

}  // namespace

const std::vector<Case>& FreshCases::of(testgen::ProblemPrograms& programs) {
  const std::lock_guard lock(making_);
  if (cases_) return *cases_;
  if (!search::offers_fresh_inputs(programs)) return cases_.emplace();
  const Cache& cache = programs.engine().cache;
  const std::string key = search::search_key(
      programs,
      fmt::format("fresh {} {}", programs.inference().ends_with_newline, programs.problem().raw_bytes));
  if (const std::optional<FileSet> kept = cache.load(key)) {
    std::vector<Case>& cases = cases_.emplace();
    while (cases.size() < kept->size() / 2)
      cases.push_back(
          {kept->at(fmt::format("{}.in", cases.size())), kept->at(fmt::format("{}.ans", cases.size()))});
    return cases;
  }
  FileSet files;
  for (const Case& each : cases_.emplace(make_fresh_cases(programs))) {
    const std::size_t number = files.size() / 2;
    files[fmt::format("{}.in", number)] = each.input;
    files[fmt::format("{}.ans", number)] = each.answer;
  }
  cache.store(key, files);
  return *cases_;
}

}  // namespace judge::repair
