#pragma once

// The search for inputs under the reference's guidance.
//
// It starts from a few small inputs, and tries every input if there are few. Then it edits the draws of those
// that it has kept, runs the reference with probes on each result, and keeps one that has a new trait. It
// ends when its effort is spent or nothing new turns up. The largest inputs are not edited: they come
// straight from the generator.

#include "search/guide.hpp"
#include "search/rounding.hpp"

namespace judge::search {

/// Whether the problem has a reference that can be run on an input alone.
bool can_probe(const Problem& problem);

/// It is for one thread. Its methods throw Error if the problem's programs do not compile.
class Exploration {
 public:
  Exploration(testgen::ProblemPrograms& programs, std::uint64_t seed);

  /// These need a problem that can generate inputs.
  void explore(Effort effort);
  void add_largest();
  /// Forgets its inputs, and takes what `other` has learnt of the generator.
  void start_from(const Exploration& other);

  /// Makes up to `count` inputs from the kept ones of `guide`, or from those that passed its `probe`.
  std::vector<Specimen> breed(const Guide& guide, std::size_t count, Effort& effort,
                              std::optional<std::size_t> probe = {});
  /// An input that was of no interest to the reference may be to another program.
  void forget_inputs() { breeder_->forget_inputs(); }
  /// Runs the reference, which gives each its answer and traits. Leaves out those on which it does not end
  /// well. The rest are kept too, if they are of interest.
  std::vector<Specimen> answer(std::vector<Specimen> made, Effort& effort);
  /// The traits of inputs that came from elsewhere, with their answers.
  void examine(std::vector<Specimen>& tests);

  /// Whether it is valid, the real build of the reference gives its answer in good time, and rounding leaves
  /// no doubt of that answer.
  bool confirm(Specimen& specimen);
  /// Whether a program that did this on it would be wrong.
  bool is_wrong(const Specimen& specimen, const variants::Outcome& outcome);

  testgen::ProblemPrograms& programs() const { return programs_; }
  testgen::ProblemTools& tools() { return tools_; }
  Guide& guide() { return guide_; }
  std::deque<Specimen>& specimens() { return guide_.kept(); }
  std::string_view source() const { return reference_.source(); }
  bool has_probes() const { return reference_.has_probes(); }
  bool is_driven() const { return reference_.is_driven(); }
  const std::vector<variants::Probe>& probes() const { return reference_.probes(); }
  /// The smallest that was met, for a problem whose own description or generator allows it.
  std::optional<ReferenceFault> reference_fault();

 private:
  void add_traits(Specimen& specimen, const variants::Outcome& outcome);
  /// For one that the probed reference could not finish.
  void keep_if_confirmed(Specimen specimen);
  bool turns_on_rounding(const Specimen& specimen);

  testgen::ProblemPrograms& programs_;
  testgen::ProblemTools tools_;
  Subject reference_;
  RoundingCheck rounding_;
  std::uint64_t seed_;
  std::optional<Breeder> breeder_;
  Guide guide_;
  grade::TestRunner real_;
  std::vector<Specimen> stopped_;
  Strings failed_;
  std::optional<ReferenceFault> fault_;
  std::size_t inputs_tried_ = 0;
};

/// Leaves the few that have the greatest numbers, which are likely to take longest.
void keep_heaviest(std::vector<Specimen>& stopped);
std::vector<std::string_view> inputs_of(const std::vector<Specimen>& specimens);

}  // namespace judge::search
