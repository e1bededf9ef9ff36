#pragma once

#include "search/mutant_trials.hpp"
#include "search/selection.hpp"

namespace judge::search {

/// The whole search for a problem's tests: the exploration, its largest inputs, and the trials of the
/// reference's mutants. The same problem and seed give the same inputs. It is for one thread.
class Study {
 public:
  /// The problem must be one that can be probed. If it can make no input, the study has none.
  Study(testgen::ProblemPrograms& programs, std::uint64_t seed);

  void try_mutants();
  /// Gives tests, which have their inputs and answers, the traits that the search would have given them. Call
  /// it once, when the search is over.
  void examine(std::vector<Specimen>& tests);

  Exploration& exploration() { return exploration_; }
  /// Null until they are tried.
  const MutantTrials* mutants() const { return mutants_ ? &*mutants_ : nullptr; }

 private:
  Exploration exploration_;
  std::optional<MutantTrials> mutants_;
};

}  // namespace judge::search
