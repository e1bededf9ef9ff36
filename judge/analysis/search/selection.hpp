#pragma once

// Chooses tests from what the search has kept.
//
// Each trait has a worth, and the more important ones are worth a little again for a second and a third test.
// The input that adds most is taken, over and over: first until each trait that is needed has a test, then
// until there are enough tests. While one answer has over half of them, only inputs with other answers are
// taken.

#include <unordered_map>

#include "search/exploration.hpp"

namespace judge::search {

/// With the samples, a problem usually gets this many tests or fewer.
inline constexpr std::size_t kUsualTests = 40;

using TraitCounts = std::unordered_map<Trait, std::size_t, Trait::Hash>;

class Selection {
 public:
  /// Whether an input may be a test.
  using Confirmation = std::function<bool(Specimen&)>;

  /// The problem has `tests` already, and `samples`, which earn nothing but are not to be repeated.
  Selection(std::deque<Specimen>& inputs, Confirmation confirm, const std::vector<Specimen>& tests,
            const Strings& samples);

  /// The traits that are needed, that no test has, and that some input has.
  std::set<Trait> lacking() const;

  void cover();
  void fill();
  void balance();

  /// In the order in which they were taken.
  const std::vector<Specimen*>& taken() const { return taken_; }

 private:
  bool is_needed(const Trait& trait) const;
  /// The trick that passes most tests, and how many.
  std::pair<Trait, std::size_t> commonest_trick() const;
  /// False if no input that `suits` is left.
  bool take_best(const std::function<bool(const Specimen&)>& suits);
  void count(const Specimen& test);

  Confirmation confirm_;
  std::vector<Specimen*> candidates_;
  std::vector<Specimen*> taken_;
  TraitCounts held_;
  std::set<Strings> inputs_;
  std::size_t tests_ = 0;
  std::size_t samples_ = 0;
  Bytes size_;
  bool has_few_answers_;
};

/// Gives the kept inputs, and the tests, the traits that depend on all the inputs, and those of the bounds
/// that they reach.
void add_final_traits(Exploration& exploration, std::vector<Specimen>& tests);
void add_end_traits(testgen::ProblemTools& tools, const Bounds& bounds, Specimen& specimen);

/// Up to `most` small inputs, in the order in which they would be taken. They have yet to be confirmed.
std::vector<Specimen*> most_telling(Exploration& exploration, std::size_t most);

Trait end_trait(const std::string& bound, std::int64_t value);

}  // namespace judge::search
