#include "search/shrink.hpp"

#include <bit>
#include <cmath>
#include <mutex>
#include <set>
#include <tuple>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge::search {
namespace {

/// Where failures are scattered, as with rounding, a number can be lowered a little almost for ever.
constexpr int kMostRounds = 8;

struct Weight {
  std::size_t nonzero = 0;
  long double total = 0;

  void add(long long number) {
    nonzero += number == 0 ? 0 : 1;
    total += std::abs(static_cast<long double>(number));
  }
  void add(const Record& record) {
    for (const long long draw : record.draws) add(draw);
    for (const Record& part : record.parts) add(part);
  }
};

auto weight_of(const Specimen& specimen) {
  Weight weight;
  weight.add(specimen.record);
  if (specimen.record.draws.empty() && specimen.record.parts.empty()) {
    for (const std::string& word : words(specimen.input))
      weight.add(parse_number<long long>(word).value_or(0));
  }
  return std::tuple(weight.nonzero, weight.total);
}

class Search {
 public:
  Search(Specimen start, const ShrinkRules& rules) : best_(std::move(start)), rules_(rules) {}

  const Specimen& best() const { return best_; }

  bool apply(const Pass& pass, std::size_t width) {
    bool improved = false;
    std::vector<Edit> edits = pass(best_, width);
    for (std::size_t at = 0; at < edits.size() && !rules_.out_of_time();) {
      std::vector<std::optional<Specimen>> results(std::min(rules_.jobs, edits.size() - at));
      parallel_for(rules_.jobs, results.size(), [&](std::size_t worker, std::size_t index) {
        results[index] = attempt(worker, edits[at + index]);
      });
      const auto better =
          std::ranges::find_if(results, [](const auto& result) { return result.has_value(); });
      at += static_cast<std::size_t>(better - results.begin());
      if (better == results.end()) continue;
      // After a cut, the same place holds a new edit. After a number is lowered, staying would only creep.
      if ((*better)->input.size() == best_.input.size()) ++at;
      best_ = std::move(**better);
      edits = pass(best_, width);
      improved = true;
    }
    return improved;
  }

 private:
  std::optional<Specimen> attempt(std::size_t worker, const Edit& edit) {
    Specimen edited = best_;
    edit(edited);
    std::optional<Specimen> candidate = rules_.realise(worker, std::move(edited));
    if (!candidate || !is_simpler(*candidate, best_)) return std::nullopt;
    if (candidate->input == best_.input) return candidate;
    const std::string digest = checksum(candidate->input);
    if (const std::lock_guard lock(mutex_); passed_.contains(digest)) return std::nullopt;
    if (rules_.fails(worker, candidate->input)) return candidate;
    const std::lock_guard lock(mutex_);
    passed_.insert(digest);
    return std::nullopt;
  }

  Specimen best_;
  const ShrinkRules& rules_;
  std::mutex mutex_;
  std::set<std::string> passed_;
};

}  // namespace

bool is_simpler(const Specimen& left, const Specimen& right) {
  if (left.input.size() != right.input.size()) return left.input.size() < right.input.size();
  return weight_of(left) < weight_of(right);
}

Specimen run_passes(Specimen best, const ShrinkRules& rules, const std::vector<Pass>& passes,
                    const std::function<std::size_t(const Specimen&)>& widest) {
  Search search(std::move(best), rules);
  bool improved = true;
  for (int round = 0; improved && round < kMostRounds && !rules.out_of_time(); ++round) {
    improved = false;
    for (const Pass& pass : passes) {
      for (std::size_t width = std::bit_floor(std::max<std::size_t>(widest(search.best()), 1)); width > 0;
           width /= 2) {
        improved = search.apply(pass, width) || improved;
      }
    }
  }
  return search.best();
}

std::vector<long long> lower_values(long long value) {
  std::vector<long long> values;
  const long long sign = value < 0 ? -1 : 1;
  const auto offer = [&](long long lower) {
    if ((value < 0 ? lower > value : lower < value) && !contains(values, lower)) values.push_back(lower);
  };
  for (const long long small : {0, 1, 2, 3}) offer(sign * small);
  // Ever closer to the value itself, which finds a threshold as a binary search would.
  for (long long step = value / 2; step != 0; step /= 2) offer(value - step);
  return values;
}

}  // namespace judge::search
