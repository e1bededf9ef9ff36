#include "inputs/evidence.hpp"

#include <cmath>

namespace judge::inputs {
namespace {

void compare(std::map<Slot, Relation>& relations, std::int64_t number, const SlotValues& before) {
  for (const auto& [slot, other] : before) {
    Relation& relation = relations[slot];
    const auto difference = static_cast<std::int64_t>(
        std::clamp<__int128>(static_cast<__int128>(number) - other, -INT64_MAX, INT64_MAX));
    relation.difference = {std::min(relation.difference.low, difference),
                           std::max(relation.difference.high, difference)};
    relation.was_equal = relation.was_equal || difference == 0;
  }
}

}  // namespace

Evidence gather_evidence(const Layout& layout, const std::vector<SplitInput>& inputs) {
  Evidence evidence;
  std::size_t number = 0;
  const Listener listener{
      [&](Slot slot, std::string_view text, const SlotValues& before) {
        SlotEvidence& seen = evidence[slot];
        seen.values.push_back(text);
        seen.inputs.push_back(number);
        if (!seen.series.empty()) seen.series.back().values.push_back(text);
        if (const auto whole = parse_number<std::int64_t>(text)) compare(seen.by_value, *whole, before);
        compare(seen.by_length, std::ssize(text), before);
      },
      [&](const Part& part, const SlotValues& before) {
        if (part.kind == Part::Kind::line)
          evidence[part.first_slot + part.is_numeric.size() - 1].series.push_back({{}, before});
        for (const Part& inner : part.body) {
          for (std::size_t at = 0; at + (inner.count ? 1 : 0) < inner.is_numeric.size(); ++at)
            evidence[inner.first_slot + at].series.push_back({{}, before});
        }
      }};
  for (const SplitInput& input : inputs) {
    InputPosition cursor{&input};
    for (const Part& part : layout) cursor.read(part, &listener);
    ++number;
  }
  return evidence;
}

double number_of(std::string_view word) {
  return parse_number<double>(word).value_or(0);
}

bool are_distinct(const std::vector<Series>& series) {
  return std::ranges::any_of(series, [](const Series& each) { return each.values.size() > 1; }) &&
         std::ranges::all_of(series, [](const Series& each) {
           std::set<std::string> seen;
           return std::ranges::all_of(each.values, [&](std::string_view word) {
             const bool is_short_number = is_decimal(word) && word.size() < 16;
             return seen.insert(is_short_number ? std::to_string(number_of(word) + 0.0) : std::string(word))
                 .second;
           });
         });
}

double chance_of_order(const std::vector<Series>& series) {
  double orders = 0;
  for (const Series& each : series)
    orders += std::lgamma(static_cast<double>(std::set(each.values.begin(), each.values.end()).size()) + 1);
  return std::exp(-orders);
}

double chance_of_distinct(const SlotEvidence& seen) {
  const auto is_whole = [](std::string_view word) { return parse_number<std::int64_t>(word).has_value(); };
  if (!std::ranges::all_of(seen.values, is_whole)) return 1;
  const auto [least, most] = std::ranges::minmax(seen.values, {}, number_of);
  double pairs = 0;
  for (const Series& each : seen.series)
    pairs += static_cast<double>(each.values.size()) * (static_cast<double>(each.values.size()) - 1) / 2;
  return std::exp(-pairs / (number_of(most) - number_of(least) + 1));
}

bool are_in_order(const std::vector<Series>& series, bool descending) {
  const auto key = [&](std::string_view word) {
    return (descending ? -1 : 1) * parse_number<long double>(word).value_or(0);
  };
  return std::ranges::all_of(
             series, [&](const Series& each) { return std::ranges::is_sorted(each.values, {}, key); }) &&
         std::ranges::any_of(series, [&](const Series& each) {
           return !each.values.empty() && key(each.values.front()) < key(each.values.back());
         });
}

}  // namespace judge::inputs
