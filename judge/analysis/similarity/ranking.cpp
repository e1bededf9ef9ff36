#include "similarity/ranking.hpp"

#include <cmath>
#include <map>
#include <queue>
#include <utility>

#include "similarity/feature_list.hpp"

namespace judge::similarity {
namespace {

using Kind = Feature::Kind;

/// What more than this many share is an idiom, whatever the size of the class. The limit also keeps the cost
/// linear.
constexpr std::size_t kMostSharers = 40;
constexpr std::size_t kMostNeighbours = 8;
/// A trait is put into words only if no more than this many independent answers have it.
constexpr std::uint32_t kMostWithATrait = 3;

// The numbers below were fitted to real programs; docs/developers/figures.md says to which.

/// Added to every program's weight, so that a short one cannot overlap much on little evidence.
constexpr double kShortnessDiscount = 120;
constexpr double kUnusualOverlap = 0.285;
/// How far the overlap must be above that of a typical program with its fourth nearest.
constexpr double kOverlapMargin = 0.1;
constexpr double kSameStructure = 0.9;
constexpr double kUnusualEvidence = 7.5;
constexpr double kStructureAsEvidence = 0.6;
constexpr double kCostOfADifference = 0.6;
/// Traits come in bunches, as the lines of one comment do, so together they count for no more than this.
constexpr double kMostFromTraits = 12;
/// In a class of two everything looks rare. These two are added in full there, and less as the class grows
/// past a small one.
constexpr double kOverlapInTheSmallestClass = 0.3;
constexpr double kEvidenceInTheSmallestClass = 60;
constexpr double kSmallClass = 6;

bool is_wording(Kind kind) {
  return kind == Kind::control || (kind >= Kind::short_run && kind <= Kind::name);
}

/// What a trait adds to the evidence, if it is as rare as can be.
double worth_of(Kind kind) {
  if (kind == Kind::comment || kind == Kind::word) return 3;
  return kind == Kind::wrong_output ? 2 : 1;
}

double cosine(double shared, double first, double second) {
  return shared > 0 ? std::min(1.0, shared / std::sqrt(first * second)) : 0;
}

template <class Key>
std::vector<std::vector<std::size_t>> grouped(std::size_t count, const Key& key_of) {
  std::map<std::uint64_t, std::size_t> positions;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < count; ++index) {
    const auto [found, is_new] = positions.try_emplace(key_of(index), groups.size());
    (is_new ? groups.emplace_back() : groups[found->second]).push_back(index);
  }
  return groups;
}

}  // namespace

Cohort::Cohort(const std::vector<ComparedProgram>& programs, const std::vector<SourceText>& starters)
    : programs_(programs) {
  for (const SourceText& starter : starters) {
    for (const Feature& feature : features_of(starter, /*is_starter=*/true).all) {
      if (ids_.try_emplace(feature.hash, entries_.size()).second) entries_.push_back({feature.kind, true});
    }
  }
  for (std::size_t program = 0; program < programs.size(); ++program) read(program);
  const auto authors =
      grouped(programs.size(), [&](std::size_t program) { return programs[program].author; });
  families_ = grouped(programs.size(), [&](std::size_t program) { return family_hashes_[program]; });
  count_holders(authors, &Entry::authors);
  count_holders(families_, &Entry::families);
  size_ = static_cast<double>(std::max<std::size_t>(2, std::min(authors.size(), families_.size())));
  for (Id id = 0; id < entries_.size(); ++id) weigh(id);
  for (const std::vector<Id>& features : features_) totals_.push_back(sums_of(features));
  find_neighbours();
}

void Cohort::read(std::size_t program) {
  const Profile& profile = *programs_[program].profile;
  std::vector<Id> own;
  own.reserve(profile.hashes.size() + programs_[program].wrong_outputs.size());
  const auto add = [&](Kind kind, std::uint64_t hash, std::string_view text) {
    const auto [found, is_new] = ids_.try_emplace(hash, entries_.size());
    if (is_new) entries_.push_back({kind});
    if (is_new && Feature::is_trait(kind)) texts_[found->second] = text;
    own.push_back(found->second);
  };
  for (std::size_t at = 0, traits = 0; at < profile.hashes.size(); ++at) {
    const Kind kind = profile.kinds[at];
    add(kind, profile.hashes[at],
        Feature::is_trait(kind) ? profile.trait_texts[traits++] : std::string_view());
  }
  for (const auto& [test, output] : programs_[program].wrong_outputs)
    add(Kind::wrong_output, Hash(Kind::wrong_output).add(test).add(output).value(), test);
  std::ranges::sort(own);
  features_.emplace_back(own.begin(), std::unique(own.begin(), own.end()));
  family_hashes_.push_back(profile.family);
}

void Cohort::count_holders(const std::vector<std::vector<std::size_t>>& groups,
                           std::uint32_t Entry::* count) {
  std::vector<const void*> counted_for(entries_.size());
  for (const std::vector<std::size_t>& group : groups) {
    for (const std::size_t program : group) {
      for (const Id id : features_[program]) {
        if (std::exchange(counted_for[id], &group) != &group) ++(entries_[id].*count);
      }
    }
  }
}

void Cohort::weigh(Id id) {
  Entry& entry = entries_[id];
  if (entry.is_given) return;
  if (entry.kind == Kind::word && (entry.authors < 2 || entry.holders() > kMostWithATrait ||
                                   !is_misspelt(lowercase(texts_.at(id)), entry.authors)))
    return;
  const double sharers = std::max(entry.holders(), 2U);
  const double common = std::clamp(std::floor(size_ / 2) + 1, 3.0, kMostSharers + 1.0);
  entry.weight = static_cast<float>(std::log((size_ + 1) / sharers) / std::log((size_ + 1) / 2));
  entry.rarity = static_cast<float>(std::max(0.0, std::log(common / sharers) / std::log(common / 2)));
}

/// It is one slip away from a word that the class was given or that many more use. A slip at the end may be
/// only grammar.
bool Cohort::is_misspelt(const std::string& word, std::uint32_t authors) const {
  const auto is_usual = [&](const std::string& other) {
    const auto found = other == word ? ids_.end() : ids_.find(word_hash(other));
    return found != ids_.end() &&
           (entries_[found->second].is_given || entries_[found->second].authors >= 2 * authors);
  };
  for (std::size_t at = 1; at + 1 < word.size(); ++at) {
    std::string swapped = word;
    std::swap(swapped[at], swapped[at + 1]);
    if (is_usual(swapped) || is_usual(std::string(word).erase(at, 1))) return true;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      if (is_usual(std::string(word).insert(at, 1, letter)) ||
          is_usual(std::string(word).replace(at, 1, 1, letter)))
        return true;
    }
  }
  return false;
}

Cohort::Sums Cohort::sums_of(const std::vector<Id>& features) const {
  Sums sums;
  for (const Id id : features) {
    const Entry& entry = entries_[id];
    if (is_wording(entry.kind)) sums.wording += entry.weight;
    if (Feature::is_structure(entry.kind)) {
      sums.structure += entry.weight;
      sums.rare_evidence += kStructureAsEvidence * entry.rarity;
    } else if (entry.kind == Kind::detail) {
      sums.details += entry.weight;
      sums.rare_evidence += entry.rarity;
    } else if (Feature::is_trait(entry.kind) && entry.holders() <= kMostWithATrait) {
      sums.traits = std::min(kMostFromTraits, sums.traits + worth_of(entry.kind) * entry.rarity);
    }
  }
  return sums;
}

std::vector<Cohort::Id> Cohort::shared_by(std::size_t first, std::size_t second) const {
  std::vector<Id> shared;
  std::ranges::set_intersection(features_[first], features_[second], std::back_inserter(shared));
  return shared;
}

double Cohort::discounted_overlap(std::size_t first, std::size_t second, const Sums& shared) const {
  return cosine(shared.wording + shared.traits, totals_[first].wording + kShortnessDiscount,
                totals_[second].wording + kShortnessDiscount);
}

std::vector<std::size_t> Cohort::neighbours_of(std::size_t program, const SparseSums& shared) const {
  std::vector<std::pair<double, std::size_t>> ranked;
  ranked.reserve(shared.used().size());
  for (const std::size_t family : shared.used()) {
    const Sums& total = totals_[families_[family].front()];
    ranked.emplace_back(-shared.sum_of(family) / std::sqrt(1 + total.wording + total.structure), family);
  }
  // Only the first few of hundreds are wanted.
  std::priority_queue nearest(std::greater<>(), std::move(ranked));
  std::vector<std::size_t> found;
  // One author's many attempts must not take every place.
  std::map<std::size_t, int> taken{{programs_[program].author, 2}};
  for (; !nearest.empty(); nearest.pop()) {
    for (const std::size_t other : families_[nearest.top().second]) {
      if (found.size() == kMostNeighbours) return found;
      if (++taken[programs_[other].author] <= 2) found.push_back(other);
    }
  }
  return found;
}

void Cohort::find_neighbours() {
  std::vector<std::vector<Id>> holders(entries_.size());
  for (Id family = 0; family < families_.size(); ++family) {
    for (const Id id : features_[families_[family].front()]) {
      const Entry& entry = entries_[id];
      if (entry.weight > 0 && entry.authors > 1 && entry.kind != Kind::detail &&
          holders[id].size() < kMostSharers)
        holders[id].push_back(family);
    }
  }
  std::vector<double> typical;
  SparseSums shared(families_.size());
  for (std::size_t program = 0; program < programs_.size(); ++program) {
    shared.clear();
    for (const Id id : features_[program]) {
      for (const Id family : holders[id]) shared.add(family, entries_[id].weight);
    }
    std::vector<double> overlaps;
    std::vector<Neighbour>& neighbours = neighbours_.emplace_back();
    for (const std::size_t other : neighbours_of(program, shared)) {
      neighbours.push_back({other, sums_of(shared_by(program, other))});
      if (family_hashes_[other] != family_hashes_[program])
        overlaps.push_back(discounted_overlap(program, other, neighbours.back().shared));
    }
    std::ranges::sort(overlaps, std::greater());
    typical.push_back(overlaps.size() > 3 ? overlaps[3] : 0);
  }
  std::ranges::sort(typical);
  const double smallness = kSmallClass / (size_ - 2 + kSmallClass);
  overlap_needed_ = std::max(kUnusualOverlap + kOverlapInTheSmallestClass * smallness,
                             typical.empty() ? 0 : typical[typical.size() / 2] + kOverlapMargin);
  evidence_needed_ = kUnusualEvidence + kEvidenceInTheSmallestClass * smallness * smallness;
}

Pair Cohort::compare(std::size_t first, std::size_t second) const {
  const auto known = std::ranges::find(neighbours_[first], second, &Neighbour::program);
  const Sums shared = known == neighbours_[first].end() ? sums_of(shared_by(first, second)) : known->shared;
  const Sums& one = totals_[first];
  const Sums& other = totals_[second];
  const double structure = cosine(shared.structure, one.structure, other.structure);
  const double evidence = shared.rare_evidence + shared.traits -
                          kCostOfADifference * (std::min(one.details, other.details) - shared.details);
  Pair pair{std::min(first, second), std::max(first, second),
            cosine(shared.wording, one.wording, other.wording), structure >= kSameStructure};
  if (pair.has_same_structure)
    pair.score = std::max(pair.score, (structure + cosine(shared.details, one.details, other.details)) / 2);
  pair.is_unusual = (pair.has_same_structure && evidence >= evidence_needed_) ||
                    discounted_overlap(first, second, shared) >= overlap_needed_;
  return pair;
}

std::vector<Pair> Cohort::unusual_pairs() const {
  std::set<std::pair<std::size_t, std::size_t>> tried;
  std::vector<Pair> pairs;
  const auto try_pair = [&](std::size_t one, std::size_t other) {
    if (programs_[one].author == programs_[other].author || !tried.insert(std::minmax(one, other)).second)
      return;
    if (const Pair pair = compare(one, other); pair.is_unusual) pairs.push_back(pair);
  };
  for (std::size_t program = 0; program < programs_.size(); ++program) {
    for (const Neighbour& other : neighbours_[program]) try_pair(program, other.program);
  }
  for (const std::vector<std::size_t>& family : families_) {
    for (const std::size_t program : family) try_pair(family.front(), program);
  }
  for (const Pair& pair : widespread_pairs()) {
    if (!compare(pair.first, pair.second).is_unusual || !tried.contains({pair.first, pair.second}))
      pairs.push_back(pair);
  }
  std::ranges::sort(pairs, {}, [](const Pair& pair) {
    return std::tuple(pair.shared_by > 0, -pair.score, pair.first, pair.second);
  });
  return pairs;
}

std::vector<Trait> Cohort::shared_traits(std::size_t first, std::size_t second) const {
  std::vector<Trait> traits;
  for (const Id id : shared_by(first, second)) {
    const Entry& entry = entries_[id];
    if (Feature::is_trait(entry.kind) && entry.rarity > 0 && entry.holders() <= kMostWithATrait)
      traits.push_back({entry.kind, std::string(texts_.at(id)), entry.authors});
  }
  std::ranges::stable_sort(
      traits, {}, [](const Trait& trait) { return std::pair(-worth_of(trait.kind), trait.authors); });
  return traits;
}

std::vector<TextRange> Cohort::matches(std::size_t program, std::size_t other) const {
  constexpr float kWorthMarking = 0.4F;
  const SourceText& source = programs_[program].source;
  std::vector<TextRange> found;
  for (const Feature& feature : features_of(source).all) {
    const Id id = ids_.at(feature.hash);
    if (feature.place.empty() || feature.kind == Kind::short_run || entries_[id].rarity < kWorthMarking ||
        !std::ranges::binary_search(features_[other], id))
      continue;
    const auto begin = static_cast<std::size_t>(feature.place.data() - source.text.data());
    found.push_back({begin, begin + feature.place.size()});
  }
  std::ranges::sort(found, {}, &TextRange::begin);
  std::vector<TextRange> merged;
  for (const TextRange& range : found) {
    if (merged.empty() || merged.back().end < range.begin) merged.push_back(range);
    merged.back().end = std::max(merged.back().end, range.end);
  }
  return merged;
}

}  // namespace judge::similarity
