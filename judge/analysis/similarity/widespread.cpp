// A program that much of the class has is common, and so weighs nothing in ranking.cpp. Here programs are
// compared with no weights, which is safe only because they must be long and nearly the same.

#include <cmath>
#include <map>

#include "similarity/ranking.hpp"

namespace judge::similarity {
namespace {

/// Distinct statements, apart from those that the class was given.
constexpr std::ptrdiff_t kFewestStatements = 25;
constexpr double kNearlySame = 0.7;
/// Smaller groups are rare enough to be found by their weights.
constexpr std::size_t kFewestInAGroup = 4;
constexpr std::size_t kEnoughInAnyClass = 20;
/// Keeps the cost linear.
constexpr std::size_t kMostLeadersOfAFeature = 40;

/// Gathers sorted sets of features into groups, each around the first set that was like no earlier one.
class Leaders {
 public:
  using Set = std::vector<std::uint32_t>;

  Leaders(std::size_t programs, std::size_t features) : holders_(features), votes_(programs) {}

  /// Pairs the program with its group's leader, which may be itself.
  Pair place(std::size_t program, Set features) {
    votes_.clear();
    for (const std::uint32_t id : features) {
      for (const std::size_t leader : holders_[id]) votes_.add(leader, 1);
    }
    const auto best = std::ranges::min_element(
        votes_.used(), {}, [&](std::size_t leader) { return std::pair(-votes_.sum_of(leader), leader); });
    const double score = best == votes_.used().end() ? 0 : likeness(sets_.at(*best), features);
    if (score >= kNearlySame) return {*best, program, score};
    for (const std::uint32_t id : features) {
      if (holders_[id].size() < kMostLeadersOfAFeature) holders_[id].push_back(program);
    }
    sets_[program] = std::move(features);
    return {program, program};
  }

 private:
  static double likeness(const Set& one, const Set& other) {
    Set both;
    std::ranges::set_intersection(one, other, std::back_inserter(both));
    return static_cast<double>(both.size()) / std::sqrt(static_cast<double>(one.size() * other.size()));
  }

  std::map<std::size_t, Set> sets_;
  std::vector<std::vector<std::size_t>> holders_;
  SparseSums votes_;
};

}  // namespace

std::vector<Pair> Cohort::widespread_pairs() const {
  Leaders leaders(programs_.size(), entries_.size());
  std::map<std::size_t, std::vector<Pair>> groups;
  std::set<std::size_t> everyone;
  for (std::size_t program = 0; program < programs_.size(); ++program) {
    everyone.insert(programs_[program].author);
    std::vector<Id> own = features_[program];
    std::erase_if(own,
                  [&](Id id) { return entries_[id].is_given || !Feature::is_structure(entries_[id].kind); });
    if (std::ranges::count(own, Feature::Kind::context, [&](Id id) { return entries_[id].kind; }) <
        kFewestStatements)
      continue;
    const Pair pair = leaders.place(program, std::move(own));
    groups[pair.first].push_back(pair);
  }
  std::vector<Pair> pairs;
  for (const auto& [leader, members] : groups) {
    std::set<std::size_t> authors;
    for (const Pair& member : members) authors.insert(programs_[member.second].author);
    if (authors.size() < std::clamp(everyone.size() / 4, kFewestInAGroup, kEnoughInAnyClass)) continue;
    for (Pair pair : members) {
      pair.is_unusual = true;
      pair.shared_by = authors.size();
      if (programs_[pair.second].author != programs_[leader].author) pairs.push_back(pair);
    }
  }
  return pairs;
}

}  // namespace judge::similarity
