#include "inputs/slot_definition.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "inputs/definition.hpp"

namespace judge::inputs {
namespace {

constexpr std::size_t kMostChoices = 40;
constexpr std::size_t kMostKeywords = 8;

std::string range_text(const std::string& low, const std::string& high) {
  return low == high ? low : low + ".." + high;
}

std::string end_text(const char* function, const Strings& ends) {
  return ends.size() == 1 ? ends.front() : fmt::format("{}({})", function, join(ends, ", "));
}

Range range_over(const std::vector<std::int64_t>& numbers) {
  const auto [low, high] = std::ranges::minmax(numbers);
  return {low, high};
}

/// The earlier number that it always equals, but for an offset; empty if there is none.
std::string tied_to(const std::map<Slot, Relation>& relations, const KnownSlots& known) {
  for (const auto& [slot, other] : known) {
    const Range difference = relations.at(slot).difference;
    if (difference.low == difference.high && other.range.low < other.range.high)
      return with_offset(other.name, difference.low);
  }
  return "";
}

/// Decides which of the rules that always held go into a definition.
struct RuleSieve {
  /// `chance` is how likely the inputs were to obey it anyway.
  bool keeps(double chance, Message rule) {
    if (rules == ChanceRules::kept || chance < kMostChance) return true;
    left_out.push_back(std::move(rule));
    return false;
  }

  ChanceRules rules;
  std::vector<Message> left_out{};
};

double width_of(Range range) {
  return static_cast<double>(range.high) - static_cast<double>(range.low) + 1;
}

/// That none of so many values from the range is zero.
bool leaves_out_zero(const std::vector<std::int64_t>& numbers, Range range, RuleSieve& sieve) {
  return range.holds(0) && !contains(numbers, 0) &&
         sieve.keeps(std::exp(-static_cast<double>(numbers.size()) / width_of(range)),
                     tr("other than {}", 0));
}

/// The range, cut by each relation that always held and that the range does not imply.
std::string compared_range(Range range, const SlotEvidence& seen, const KnownSlots& known, RuleSieve& sieve) {
  const std::map<Slot, Relation>& relations = seen.by_value;
  const auto times = static_cast<double>(seen.values.size());
  if (std::string tie = tied_to(relations, known); !tie.empty())
    return sieve.keeps(std::pow(10, 1 - times), tr("equal to {}", tie))
               ? tie
               : range_text(std::to_string(range.low), std::to_string(range.high));
  const double chance = std::pow(0.5, times);
  Strings lows;
  Strings highs;
  bool needs_low = true;
  bool needs_high = true;
  for (const auto& [slot, other] : known) {
    const Range difference = relations.at(slot).difference;
    if (const int gap = difference.low > 0 ? 1 : 0;
        difference.low >= 0 && other.range.high > range.low - gap &&
        sieve.keeps(chance, gap == 0 ? tr("at least {}", other.name) : tr("greater than {}", other.name))) {
      lows.push_back(with_offset(other.name, gap));
      needs_low = needs_low && other.range.low < range.low - gap;
    }
    if (const int gap = difference.high < 0 ? 1 : 0;
        difference.high <= 0 && other.range.low < range.high + gap &&
        sieve.keeps(chance, gap == 0 ? tr("at most {}", other.name) : tr("less than {}", other.name))) {
      highs.push_back(with_offset(other.name, -gap));
      needs_high = needs_high && other.range.high > range.high + gap;
    }
  }
  if (needs_low) lows.push_back(std::to_string(range.low));
  if (needs_high) highs.push_back(std::to_string(range.high));
  return range_text(end_text("max", lows), end_text("min", highs));
}

SlotDefinition define_whole(const std::vector<std::int64_t>& numbers, const SlotEvidence& seen,
                            const KnownSlots& known, RuleSieve& sieve) {
  const Range range = range_over(numbers);
  std::string text = compared_range(range, seen, known, sieve);
  if (!has_text(text, "..")) return {text, true, range};
  for (const bool is_odd : {true, false}) {
    if (std::ranges::all_of(numbers, [&](std::int64_t each) { return (each % 2 != 0) == is_odd; }) &&
        sieve.keeps(std::pow(0.5, std::set(numbers.begin(), numbers.end()).size()),
                    is_odd ? tr("an odd number") : tr("an even number")))
      text.insert(0, is_odd ? "odd " : "even ");
  }
  if (leaves_out_zero(numbers, range, sieve)) text += " except 0";
  for (const auto& [slot, other] : known) {
    const Relation& relation = seen.by_value.at(slot);
    // That two numbers always differ means something only if chance would have made them equal.
    const double expected =
        static_cast<double>(numbers.size()) / (static_cast<double>(std::max(range.high, other.range.high)) -
                                               static_cast<double>(std::min(range.low, other.range.low)) + 1);
    if (!relation.was_equal && relation.difference.holds(0) && expected >= 1 &&
        sieve.keeps(std::exp(-expected), tr("other than {}", other.name)))
      text += " except " + other.name;
  }
  return {text, true, range};
}

/// Nothing unless every value is a number that a description can hold.
std::optional<SlotDefinition> define_number(const SlotEvidence& seen, const KnownSlots& known,
                                            RuleSieve& sieve) {
  if (!std::ranges::all_of(seen.values, is_decimal)) return std::nullopt;
  const int decimals = decimals_in(std::ranges::max(seen.values, {}, decimals_in));
  std::vector<std::int64_t> numbers;
  for (const std::string_view word : seen.values) {
    const std::optional<std::int64_t> number = parse_scaled(word, decimals);
    if (!number || *number == INT64_MIN || *number == INT64_MAX || decimals > kMostDecimals)
      return std::nullopt;
    numbers.push_back(*number);
  }
  if (decimals == 0) return define_whole(numbers, seen, known, sieve);
  const Range range = range_over(numbers);
  return SlotDefinition{range_text(scaled_text(range.low, decimals), scaled_text(range.high, decimals)) +
                            (leaves_out_zero(numbers, range, sieve) ? " except 0" : ""),
                        true};
}

/// Digits whose number matters, as in a row of a grid or a string of bits.
bool are_strings_of_digits(const SlotEvidence& seen, const KnownSlots& known) {
  const auto is_bits = [](std::string_view word) {
    return word.find_first_not_of("01") == std::string_view::npos;
  };
  const auto padded = std::ranges::count_if(seen.values, [](std::string_view word) {
    return word.size() > 1 && word[0] == '0' && is_digit(word[1]);
  });
  const std::size_t longest = std::ranges::max(seen.values, {}, &std::string_view::size).size();
  if (!std::ranges::all_of(seen.values,
                           [](std::string_view word) { return std::ranges::all_of(word, is_digit); }))
    return false;
  return (longest > 3 &&
          (std::ranges::all_of(seen.values, is_bits) || !tied_to(seen.by_length, known).empty())) ||
         4 * padded > std::ssize(seen.values);
}

std::string alphabet_text(const std::set<char>& letters) {
  std::string text;
  for (auto letter = letters.begin(); letter != letters.end(); ++letter) {
    const char first = *letter;
    const auto is_in_run = [&](int next) {
      return std::isalnum(first) != 0 && std::isalnum(next) != 0 && letters.contains(static_cast<char>(next));
    };
    if (first != '-' && first != ' ') text += first;
    if (!is_in_run(first + 1) || !is_in_run(first + 2)) continue;
    while (is_in_run(*letter + 1)) ++letter;
    text += {'-', *letter};
  }
  return text + (letters.contains('-') ? "-" : "");
}

/// Whether any letters of the alphabet, in any order, would look like the words that were seen. That is not
/// so of times, formulas or capitalised names.
bool may_be_mixed(const Words& values, const std::set<char>& letters, bool is_row) {
  const auto all_are = [&](int (*test)(int)) {
    return std::ranges::all_of(letters,
                               [&](char letter) { return letter == ' ' || test(letter & 0xff) != 0; });
  };
  if (all_are(std::islower) || all_are(std::isupper)) return true;
  if (all_are(std::isdigit))
    return std::ranges::any_of(values, [](std::string_view word) { return word.starts_with('0'); }) || is_row;
  if (all_are(std::isalpha))
    return std::ranges::any_of(values,
                               [](std::string_view word) { return std::islower(word.front()) != 0; }) ||
           is_row;
  return is_row && all_are(std::isprint) &&
         std::ranges::none_of(letters, [](char letter) { return has_text("([{", {&letter, 1}); });
}

SlotDefinition define_text(const SlotEvidence& seen, const KnownSlots& known, bool is_whole_line) {
  const std::set distinct(seen.values.begin(), seen.values.end());
  std::set<char> letters;
  std::vector<std::int64_t> lengths;
  for (const std::string_view word : seen.values) {
    letters.insert(word.begin(), word.end());
    lengths.push_back(std::ssize(word));
  }
  const Range range = range_over(lengths);
  const std::string tie = tied_to(seen.by_length, known);
  for (const auto& [slot, other] : known) {
    const Range difference = seen.by_length.at(slot).difference;
    if (tie.empty() && difference.low >= -1 && difference.high <= 1 && other.range.high - other.range.low > 3)
      throw Declined("a number is nearly, but not always, the length of some text");
  }
  const bool is_row = !is_whole_line && (!tie.empty() || (!seen.series.empty() && range.low == range.high &&
                                                          range.low > 2 && letters.size() <= 6));
  const bool are_keywords = !is_whole_line && !is_row && distinct.size() <= kMostKeywords &&
                            2 * distinct.size() <= seen.values.size();
  if (!are_keywords && may_be_mixed(seen.values, letters, is_row)) {
    return {
        fmt::format("{} of {} length {}", is_whole_line ? "line" : "word", alphabet_text(letters),
                    tie.empty() ? range_text(std::to_string(range.low), std::to_string(range.high)) : tie)};
  }
  if (is_whole_line || !tie.empty() || distinct.size() > kMostChoices)
    throw Declined("some text has a form of its own");
  return {"one of " + join({distinct.begin(), distinct.end()}, " ")};
}

}  // namespace

std::string with_offset(const std::string& name, std::int64_t offset) {
  return offset == 0 ? name : fmt::format("{}{:+}", name, offset);
}

SlotDefinition define_slot(const SlotEvidence& seen, const KnownSlots& known, bool is_whole_line,
                           bool is_count, ChanceRules rules) {
  if (!is_whole_line && (is_count || !are_strings_of_digits(seen, known))) {
    RuleSieve sieve{rules};
    if (std::optional<SlotDefinition> number = define_number(seen, known, sieve)) {
      number->left_out = std::move(sieve.left_out);
      return *number;
    }
  }
  return define_text(seen, known, is_whole_line);
}

}  // namespace judge::inputs
