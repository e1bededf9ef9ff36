#pragma once

#include "edits/mutants.hpp"
#include "search/exploration.hpp"

namespace judge::search {

Trait kill_trait(std::size_t mutant);

/// The mutants of the reference, all in one build, so that each run costs no more than a fork. They are
/// numbered as mutants_of gives them, and other edits of the reference follow. It is for one thread.
class MutantTrials {
 public:
  explicit MutantTrials(Exploration& exploration);

  /// Those that are in the build. The rest change a declaration, or do not compile.
  const std::vector<std::size_t>& built() const { return built_; }

  bool is_quick(const Specimen& specimen) const;

  /// Runs each of `mutants` on the inputs in turn, until `enough` have killed it. Each that does gets its
  /// trait. Returns those that fewer killed. Inputs that are large or slow are passed over.
  std::vector<std::size_t> try_on(const std::vector<Specimen*>& inputs, std::vector<std::size_t> mutants,
                                  int enough, Effort& effort);

  /// The same for every mutant, until one input has killed it, whatever was found before.
  void try_afresh(const std::vector<Specimen*>& inputs);

  /// Gives the inputs, `likeliest` first, the traits of the mutants that they kill. Then it aims a
  /// search at each mutant that none kills, and keeps what that finds.
  void separate(const std::vector<Specimen*>& likeliest, Effort effort);

 private:
  /// Returns the outcome of each job, whose variant is a mutant's number.
  std::vector<variants::Outcome> run(std::vector<variants::Job> jobs, Effort& effort);
  void aim_at(std::vector<std::size_t> survivors, Effort& effort);
  std::optional<std::size_t> probe_near(int line, Random& random) const;

  Exploration& exploration_;
  std::optional<variants::EditableSubmission> editable_;
  Pace pace_;
  variants::CpuBudget backstop_{std::chrono::seconds(120)};
  std::vector<edits::Mutant> mutants_;
  std::optional<variants::Variants> variants_;
  std::vector<std::size_t> built_;
  /// By the mutant's number.
  std::map<std::size_t, std::size_t> variant_of_;
  std::map<std::size_t, int> kills_;
};

}  // namespace judge::search
