#include "search/study.hpp"

namespace judge::search {
namespace {

constexpr double kSecondsExploring = 2.5;
constexpr double kSecondsOnMutants = 3.5;
constexpr std::size_t kTriedOnMutants = 250;

}  // namespace

Study::Study(testgen::ProblemPrograms& programs, std::uint64_t seed) : exploration_(programs, seed) {
  if (!can_generate(programs)) return;
  exploration_.explore(Effort(kSecondsExploring));
  exploration_.add_largest();
}

void Study::try_mutants() {
  exploration_.programs().engine().parallelism.progress("trying mutants", 0, 0);
  mutants_.emplace(exploration_);
  if (!exploration_.specimens().empty())
    mutants_->separate(most_telling(exploration_, kTriedOnMutants), Effort(kSecondsOnMutants));
}

void Study::examine(std::vector<Specimen>& tests) {
  exploration_.examine(tests);
  add_final_traits(exploration_, tests);
  std::vector<Specimen*> all;
  all.reserve(tests.size());
  for (Specimen& test : tests) all.push_back(&test);
  if (mutants_) mutants_->try_afresh(all);
}

}  // namespace judge::search
