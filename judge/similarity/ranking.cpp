#include "similarity/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace judge::similarity {
namespace {

/// A feature that more than this many students share is an idiom, whatever the size of the class. The limit
/// also keeps the cost linear.
constexpr std::size_t kMostSharers = 40;
/// Added to every program's weight, so that a short one cannot score high on little evidence.
constexpr double kWeightPrior = 60;

}  // namespace

Cohort::Cohort(const std::vector<Source>& programs, const std::vector<Source>& starters)
    : programs_(programs) {
  for (const Source& program : programs) {
    std::vector<std::uint64_t> hashes;
    for (const Feature& feature : features_of(program)) hashes.push_back(feature.hash);
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    for (const std::uint64_t hash : hashes)
      holders_[hash].push_back(static_cast<std::uint32_t>(features_.size()));
    features_.push_back(std::move(hashes));
  }
  for (const Source& starter : starters) {
    for (const Feature& feature : features_of(starter)) holders_.erase(feature.hash);
  }
}

/// 1 for a feature of one or two students, falling to 0 for one that half of the class has.
double Cohort::weight(std::uint64_t feature) const {
  const auto found = holders_.find(feature);
  if (found == holders_.end()) return 0;
  const auto holders = static_cast<double>(found->second.size());
  const auto common =
      static_cast<double>(std::clamp<std::size_t>(programs_.size() / 2 + 1, 3, kMostSharers + 1));
  return std::clamp(std::log(common / holders) / std::log(common / 2), 0.0, 1.0);
}

std::vector<Pair> Cohort::ranked(double least) const {
  std::vector<double> totals;
  for (const std::vector<std::uint64_t>& features : features_) {
    totals.push_back(kWeightPrior);
    for (const std::uint64_t feature : features) totals.back() += weight(feature);
  }
  std::vector<Pair> pairs;
  for (std::size_t second = 0; second < features_.size(); ++second) {
    std::unordered_map<std::size_t, double> shared;
    for (const std::uint64_t feature : features_[second]) {
      const double evidence = weight(feature);
      if (evidence == 0) continue;
      for (const std::uint32_t first : holders_.at(feature)) {
        if (first < second) shared[first] += evidence;
      }
    }
    for (const auto& [first, evidence] : shared) {
      const double score = 2 * evidence / (totals[first] + totals[second]);
      if (score >= least) pairs.push_back({first, second, score});
    }
  }
  std::ranges::sort(pairs, {},
                    [](const Pair& pair) { return std::tuple(-pair.score, pair.first, pair.second); });
  return pairs;
}

std::vector<TextRange> Cohort::matches(std::size_t program, std::size_t other) const {
  std::vector<TextRange> spans;
  for (const Feature& feature : features_of(programs_[program])) {
    if (weight(feature.hash) == 0 || !std::ranges::binary_search(features_[other], feature.hash)) continue;
    if (spans.empty() || spans.back().end < feature.begin) spans.push_back({feature.begin});
    spans.back().end = std::max<std::size_t>(spans.back().end, feature.end);
  }
  return spans;
}

}  // namespace judge::similarity
