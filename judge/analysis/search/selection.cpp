#include "search/selection.hpp"

#include <cmath>

#include "search/tricks.hpp"

namespace judge::search {
namespace {

constexpr std::size_t kMostTaken = 100;
constexpr std::size_t kMostForBalance = 60;
/// Each kind of answer needs a test, unless there are more kinds than this.
constexpr std::size_t kFewAnswers = 16;
constexpr std::size_t kFewPaths = 12;
constexpr double kFairShare = 0.55;
/// Past this, only a needed trait adds a large input.
constexpr Bytes kUsualData = mebibytes(8);

struct Worth {
  double first = 0;
  /// To the second test that has it, and so on.
  double again = 0;
  std::size_t tests = 1;
  /// One input has dozens of some kinds. Their worth then grows as the root of their number.
  bool is_plentiful = false;
};

Worth worth_of(Trait::Kind kind) {
  using enum Trait::Kind;
  switch (kind) {
    case outcome:
    case main_path:
    case answer:
      return {10, 2.5, 3};
    case boundary:
    case kill:
      return {8, 2, 2};
    case minor_kill:
      return {4, 0.5, 2, true};
    case end:
      return {6};
    case extreme:
      return {5};
    case ordinary:
      return {10, 3, 5};
    case near_boundary:
      return {3};
    case relation:
      return {4, 1, 2};
    case path:
      return {1.5};
    case form:
      return {2.5, 0.3, 2};
    case near_miss:
      return {4, 1, 2};
    case count:
    case form_and_answer:
      return {.first = 1, .is_plentiful = true};
    case near_miss_and_outcome:
      return {.first = 1.5, .is_plentiful = true};
    case form_and_path:
      return {.first = 0.3, .is_plentiful = true};
    case detail:
      return {0.8, 0.1, 2, true};
    case trick:
      break;
  }
  return {};
}

double gain_of(const Specimen& specimen, const TraitCounts& all) {
  std::array<double, static_cast<std::size_t>(Trait::Kind::trick) + 1> by_kind{};
  for (const Trait& trait : specimen.traits) {
    const Worth worth = worth_of(trait.kind);
    const auto held = all.find(trait);
    const std::size_t tests = held == all.end() ? 0 : held->second;
    // Once nothing is new, this little prefers the inputs whose traits are rarest among the tests.
    const double little = worth.first / 50 / static_cast<double>(tests * tests + 1);
    const double further = tests < worth.tests ? worth.again : little;
    by_kind.at(static_cast<std::size_t>(trait.kind)) += tests == 0 ? worth.first : further;
  }
  double gain = 0;
  for (std::size_t kind = 0; kind < by_kind.size(); ++kind) {
    const Worth worth = worth_of(static_cast<Trait::Kind>(kind));
    gain += worth.is_plentiful ? std::sqrt(by_kind.at(kind) * worth.first) : by_kind.at(kind);
  }
  // A student can follow a short test by hand, and a long one slows every hand-in.
  return gain / (1 + 0.04 * std::log2(1 + static_cast<double>(specimen.input.size()) / 32));
}

/// The first of those that add most; the end if none suits.
auto greatest_gain(std::vector<Specimen*>& candidates, const TraitCounts& held,
                   const std::function<bool(const Specimen&)>& suits) {
  std::pair best(candidates.end(), -1.0);
  for (auto each = candidates.begin(); each != candidates.end(); ++each) {
    const double gain = !(*each)->is_fragile && suits(**each) ? gain_of(**each, held) : -1;
    if (gain > best.second) best = {each, gain};
  }
  return best.first;
}

void add_extreme_traits(std::deque<Specimen>& specimens) {
  if (specimens.empty()) return;
  std::vector<std::vector<double>> measures;
  for (const Specimen& each : specimens) {
    measures.push_back(measures_of(each));
    measures.back().push_back(static_cast<double>(each.input.size()));
  }
  for (std::size_t measure = 0; measure < measures.front().size(); ++measure) {
    const auto [least, most] =
        std::ranges::minmax(measures, {}, [&](const auto& each) { return each[measure]; });
    for (std::size_t at = 0; at < specimens.size() && least[measure] < most[measure]; ++at) {
      if (measures[at][measure] >= most[measure] - 0.03 * std::abs(most[measure]))
        specimens[at].traits.push_back(Trait::of(Trait::Kind::extreme, measure));
    }
  }
}

std::size_t variety_of(Trait::Kind kind, const std::deque<Specimen>& specimens) {
  std::set<Trait> found;
  for (const Specimen& each : specimens)
    std::ranges::copy_if(each.traits, std::inserter(found, found.end()),
                         [&](const Trait& trait) { return trait.kind == kind; });
  return found.size();
}

Strings key_of(const std::string& input) {
  return input.size() > kLargestProbed.size() ? Strings{std::to_string(mixed(0, input))} : words(input);
}

}  // namespace

Trait end_trait(const std::string& bound, std::int64_t value) {
  return Trait::of(Trait::Kind::end, bound, value);
}

void add_final_traits(Exploration& exploration, std::vector<Specimen>& tests) {
  std::deque<Specimen>& specimens = exploration.specimens();
  const bool has_few_paths = variety_of(Trait::Kind::path, specimens) <= kFewPaths;
  const auto complete = [&](Specimen& each) {
    add_end_traits(exploration.tools(), exploration.programs().problem().bounds, each);
    const auto path = std::ranges::find(each.traits, Trait::Kind::path, &Trait::kind);
    if (has_few_paths && path != each.traits.end())
      each.traits.push_back(Trait::of(Trait::Kind::main_path, path->id));
  };
  std::ranges::for_each(specimens, complete);
  std::ranges::for_each(tests, complete);
  add_extreme_traits(specimens);
}

void add_end_traits(testgen::ProblemTools& tools, const Bounds& bounds, Specimen& specimen) {
  for (const auto& [name, reach] : tools.reach_of(Fd::sealed(specimen.input))) {
    if (!bounds.contains(name)) continue;
    for (const std::int64_t end : std::set{bounds.at(name).low, bounds.at(name).high}) {
      if (reach.low == end || reach.high == end) specimen.traits.push_back(end_trait(name, end));
    }
  }
}

std::vector<Specimen*> most_telling(Exploration& exploration, std::size_t most) {
  std::vector<Specimen*> left;
  for (Specimen& each : exploration.specimens()) {
    if (!each.is_fragile && each.input.size() <= kLargestProbed.size()) left.push_back(&each);
  }
  std::vector<Specimen*> taken;
  TraitCounts held;
  while (taken.size() < most && !left.empty()) {
    const auto best = greatest_gain(left, held, [](const Specimen&) { return true; });
    for (const Trait& trait : (*best)->traits) ++held[trait];
    taken.push_back(*best);
    left.erase(best);
  }
  return taken;
}

Selection::Selection(std::deque<Specimen>& inputs, Confirmation confirm, const std::vector<Specimen>& tests,
                     const Strings& samples)
    : confirm_(std::move(confirm)),
      samples_(samples.size()),
      has_few_answers_(variety_of(Trait::Kind::answer, inputs) <= kFewAnswers) {
  for (const Specimen& test : tests) count(test);
  for (const std::string& sample : samples) inputs_.insert(key_of(sample));
  for (Specimen& each : inputs) {
    if (!inputs_.contains(key_of(each.input))) candidates_.push_back(&each);
  }
  // Of equals, the first is taken.
  std::ranges::stable_sort(candidates_, {}, [](const Specimen* each) { return each->input.size(); });
}

void Selection::count(const Specimen& test) {
  for (const Trait& trait : test.traits) ++held_[trait];
  inputs_.insert(key_of(test.input));
  size_ += Bytes(std::ssize(test.input) + std::ssize(test.answer));
  ++tests_;
}

bool Selection::is_needed(const Trait& trait) const {
  using enum Trait::Kind;
  return (trait.kind == outcome || trait.kind == kill || trait.kind == end ||
          (trait.kind == answer && has_few_answers_)) &&
         !held_.contains(trait);
}

std::set<Trait> Selection::lacking() const {
  std::set<Trait> traits;
  for (Specimen* each : candidates_) {
    for (const Trait& trait : each->traits) {
      if (is_needed(trait) && !traits.contains(trait) && confirm_(*each)) traits.insert(trait);
    }
  }
  return traits;
}

std::pair<Trait, std::size_t> Selection::commonest_trick() const {
  std::pair<Trait, std::size_t> commonest;
  for (const auto& [trait, tests] : held_) {
    if (trait.kind == Trait::Kind::trick &&
        std::tie(tests, trait) > std::tie(commonest.second, commonest.first))
      commonest = {trait, tests};
  }
  return commonest;
}

bool Selection::take_best(const std::function<bool(const Specimen&)>& suits) {
  while (taken_.size() < kMostTaken) {
    const auto best = greatest_gain(candidates_, held_, suits);
    if (best == candidates_.end()) return false;
    Specimen& chosen = **best;
    candidates_.erase(best);
    if (inputs_.contains(key_of(chosen.input)) || !confirm_(chosen)) continue;
    count(chosen);
    taken_.push_back(&chosen);
    return true;
  }
  return false;
}

void Selection::cover() {
  const auto adds_needed = [&](const Specimen& each) {
    return std::ranges::any_of(each.traits, [&](const Trait& trait) { return is_needed(trait); });
  };
  while (take_best(adds_needed)) continue;
}

void Selection::fill() {
  for (const bool minds_balance : {true, false}) {
    while (tests_ + samples_ < kUsualTests) {
      const auto [trick, passed] = commonest_trick();
      const bool is_full = minds_balance && static_cast<double>(passed + 1) >
                                                kFairShare * static_cast<double>(kUsualTests - samples_);
      const auto suits = [&](const Specimen& each) {
        return !(is_full && contains(each.traits, trick)) &&
               (size_ < kUsualData || each.input.size() <= kLargestProbed.size());
      };
      if (!take_best(suits)) break;
    }
    if (minds_balance) balance();
    // More of the common answer do no harm once weights are needed anyway.
    if (static_cast<double>(commonest_trick().second) <= kMostForATrick * static_cast<double>(tests_)) break;
  }
}

void Selection::balance() {
  while (taken_.size() < kMostForBalance) {
    const auto [trick, passed] = commonest_trick();
    const auto suits = [&](const Specimen& each) {
      return !contains(each.traits, trick) && each.input.size() <= kLargestProbed.size();
    };
    if (static_cast<double>(passed) <= kFairShare * static_cast<double>(tests_) || !take_best(suits)) return;
  }
}

}  // namespace judge::search
