#include "search/input_traits.hpp"

#include <bit>
#include <cctype>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "search/numbers.hpp"

namespace judge::search {
namespace {

/// Each value of a range no wider than this is a trait, as a month is.
constexpr Wide kFewValues = 12;
/// So is each of this many, if the input has nothing else.
constexpr Wide kFewInputs = 36;
constexpr std::size_t kFewConstants = 8;
constexpr std::size_t kMostRelated = 6;
constexpr std::size_t kMostListsSeen = 12;

using Values = std::vector<std::int64_t>;

/// Notes each fact that holds, under its position in the list.
void note(std::uint64_t subject, std::initializer_list<bool> facts, Traits& traits) {
  for (std::size_t index = 0; const bool holds : facts) {
    if (holds) traits.push_back(Trait::of(Trait::Kind::form, subject, index));
    ++index;
  }
}

std::uint64_t order_of(Wide left, Wide right) {
  if (left == right) return 1;
  return left < right ? 0 : 2;
}

Wide width_of(Range range) {
  return Wide{range.high} - range.low;
}

void note_value(const Draw& draw, const DrawRole& role, Traits& traits) {
  const std::int64_t value = *draw.value;
  note(mixed(draw.role, "value"),
       {value == role.range.low, value == role.range.high, value == 0, value == 1, value == 2, value < 0},
       traits);
  if (width_of(role.range) < kFewValues)
    traits.push_back(Trait::of(Trait::Kind::form, draw.role, "is", value));
}

void note_number(const Draw& draw, const DrawRole& role, std::int64_t unit, Traits& traits) {
  const std::int64_t value = *draw.value;
  const std::string digits = std::to_string(value).substr(value < 0 ? 1 : 0);
  const std::int64_t root = square_root(value);
  const bool is_square = root > 1 && root * root == value;
  const bool is_large = value > role.range.high / 2;
  const bool is_long = digits.size() > 1;
  const bool is_a_prime = is_prime(value);
  note(mixed(draw.role, "number"),
       {value % 2 == 0,
        value % 2 != 0,
        value % 2 == -1,
        is_large,
        value < role.range.low / 2,
        !is_long,
        digits.size() == 2,
        digits.size() == 3,
        is_a_prime && is_large,
        is_a_prime && value > 2,
        is_square,
        is_square && is_prime(root),
        is_square && is_prime(root) && is_large,
        value > 2 && std::has_single_bit(static_cast<std::uint64_t>(value)),
        is_long && digits.ends_with('0'),
        digits.ends_with("00"),
        is_long && digits.find_first_not_of('0', 1) == std::string::npos,
        digits.find('0') < digits.find_last_not_of('0') && is_long,
        is_long && std::equal(digits.begin(), digits.end(), digits.rbegin()),
        is_long && digits.find_first_not_of('9') == std::string::npos},
       traits);
  // Rounding a half goes one way after an even number in Python, and another after an odd one.
  if (unit > 1)
    note(mixed(draw.role, "real"),
         {value % unit == 0, value % (2 * unit) == unit / 2, value % (2 * unit) == 3 * unit / 2}, traits);
}

/// Where there are many constants, most belong to other values, and the probes tell which.
void note_constants(const Draw& draw, std::int64_t unit, const std::vector<double>& constants,
                    Traits& traits) {
  for (std::size_t at = 0; at < constants.size(); ++at) {
    if (*draw.value == std::llround(constants[at]) ||
        *draw.value == std::llround(constants[at] * static_cast<double>(unit)))
      traits.push_back(Trait::of(constants.size() <= kFewConstants ? Trait::Kind::form : Trait::Kind::detail,
                                 draw.role, "constant", at));
  }
}

/// Each number of a short list may be a case of its own.
void note_listed_numbers(const DrawView& view, const DrawRoles& roles, std::int64_t unit, Traits& traits) {
  Traits forms;
  for (const Draw& draw : std::span(view.all).first(std::min(view.all.size(), kMostListsSeen))) {
    const DrawRole& role = roles.at(draw.role);
    if (!view.lists.empty() && !role.is_size && width_of(role.range) >= 100)
      note_number(draw, role, unit, forms);
  }
  for (const Trait& form : forms) traits.push_back(Trait::of(Trait::Kind::detail, form.id));
}

void note_relations(const std::vector<Draw>& singles, const DrawRoles& roles, Traits& traits) {
  if (singles.size() < 2) return;
  std::uint64_t ordering = 0;
  bool has_ties = false;
  for (std::size_t second = 1; second < singles.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const Wide left = *singles[first].value;
      const Wide right = *singles[second].value;
      ordering = mixed(ordering, order_of(left, right));
      has_ties = has_ties || left == right;
      if (left == right && left > 1) traits.push_back(Trait::of(Trait::Kind::relation, first, second));
      note(mixed(mixed(mixed(0, "pair"), first), second),
           {left < right, left == right, left > right, left == right + 1 || right == left + 1,
            left > 1 && right > left && right % left == 0, right > 1 && left > right && left % right == 0,
            left < 0 && right < 0, left < 0 && right > 0, left > 0 && right < 0, left == 0 && right == 0},
           traits);
    }
  }
  if (singles.size() == 3 || (singles.size() == 4 && !has_ties))
    traits.push_back(Trait::of(Trait::Kind::form, "ordering", ordering));
  const auto all_are = [&](const auto& holds) {
    return std::ranges::all_of(
        singles, [&](const Draw& draw) { return holds(*draw.value, roles.at(draw.role).range); });
  };
  note(mixed(0, "all"),
       {all_are([](std::int64_t value, Range range) { return value == range.low; }),
        all_are([](std::int64_t value, Range range) { return value == range.high; }),
        all_are([](std::int64_t value, Range range) { return value > range.high / 2; })},
       traits);
}

void note_signs(std::uint64_t role, const Values& values, Range range, Traits& traits) {
  const auto [least, most] = std::ranges::minmax(values);
  const bool varies = least != most;
  note(mixed(role, "signs"),
       {!varies, varies && most < 0, varies && least > 0 && range.low < 0, least < 0 && most > 0,
        varies && most == 0, least == range.high, most == range.low, least == 0 && most == 0,
        varies && least > range.high / 2},
       traits);
}

/// For four values or more that are not all equal.
void note_order(std::uint64_t role, const Values& values, Traits& traits) {
  const std::size_t size = values.size();
  Values sorted = values;
  std::ranges::sort(sorted);
  const bool repeats = std::ranges::adjacent_find(sorted) != sorted.end();
  const bool has_one_most = sorted[size - 2] != sorted.back();
  const bool has_one_least = sorted[1] != sorted.front();
  const auto even = std::ranges::count_if(values, [](std::int64_t value) { return value % 2 == 0; });
  std::size_t unmirrored = 0;
  bool has_triple = false;
  for (std::size_t at = 0; at < size; ++at) {
    unmirrored += at < size / 2 && values[at] != values[size - 1 - at] ? 1U : 0U;
    has_triple = has_triple || (at > 1 && values[at] == values[at - 1] && values[at] == values[at - 2]);
  }
  note(mixed(role, "order"),
       {!repeats,
        repeats,
        has_triple,
        repeats && std::ranges::adjacent_find(values) == values.end(),
        values[0] == values[1],
        values[size - 1] == values[size - 2],
        values == sorted,
        std::ranges::is_sorted(values, std::greater()),
        unmirrored == 0 && size % 2 == 0,
        unmirrored == 0 && size % 2 == 1,
        unmirrored == 1 && values.front() != values.back(),
        unmirrored == 1 && values[size / 2 - 1] != values[size - size / 2],
        has_one_most && values.front() == sorted.back(),
        has_one_most && values.back() == sorted.back(),
        has_one_least && values.front() == sorted.front(),
        has_one_least && values.back() == sorted.front(),
        !has_one_most,
        !has_one_least,
        even == std::ssize(values),
        even == 0},
       traits);
}

void note_list(std::uint64_t role, const Values& values, Range range, Traits& traits) {
  const std::size_t size = values.size();
  note(mixed(role, "size"),
       {size == 0, size == 1, size == 2, size == 3, size > 3 && size % 2 == 0, size > 3 && size % 2 == 1,
        size > 20},
       traits);
  if (size > 1) note_signs(role, values, range, traits);
  if (size > 3 && std::ranges::count(values, values.front()) < std::ssize(values))
    note_order(role, values, traits);
}

/// As a key that is looked for stands to the list that is searched.
void note_key(const Draw& key, std::uint64_t role, const Values& values, Traits& traits) {
  if (values.size() < 3) return;
  const auto times = std::ranges::count(values, *key.value);
  const auto [least, most] = std::ranges::minmax(values);
  note(mixed(key.role, role),
       {times == 1 && values.front() == *key.value, times == 1 && values.back() == *key.value, times == 1,
        times > 1, *key.value<least, *key.value> most, times == 0 && least < *key.value && *key.value < most},
       traits);
}

void note_pair(std::uint64_t roles, const Values& left, const Values& right, Traits& traits) {
  if (left.size() < 2 || right.size() < 2) return;
  const bool is_left_shorter = left.size() < right.size();
  const Values& shorter = is_left_shorter ? left : right;
  const Values& longer = is_left_shorter ? right : left;
  const bool is_as_long = left.size() == right.size();
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at + shorter.size() <= longer.size() && places.size() < 2; ++at) {
    if (std::equal(shorter.begin(), shorter.end(), longer.begin() + static_cast<std::ptrdiff_t>(at)))
      places.push_back(at);
  }
  const std::size_t apart = places.size() > 1 ? places[1] - places[0] : 0;
  note(roles,
       {left == right, is_as_long, is_left_shorter, !is_as_long && !is_left_shorter,
        is_as_long && left != right && std::ranges::is_permutation(left, right),
        !is_as_long && std::equal(shorter.begin(), shorter.end(), longer.begin()),
        !is_as_long && std::equal(shorter.rbegin(), shorter.rend(), longer.rbegin()),
        std::ranges::find_first_of(left, right) == left.end(), places.size() == 1 && !is_as_long,
        apart > 0 && apart < shorter.size(), apart == shorter.size(), apart > shorter.size()},
       traits);
}

char class_of(char letter) {
  const int byte = letter & 0xff;
  if (std::isalpha(byte) != 0) return std::islower(byte) != 0 ? 'a' : 'A';
  return is_digit(byte) ? '0' : letter;
}

}  // namespace

void add_draw_traits(const DrawView& view, const DrawRoles& roles, std::int64_t unit,
                     const std::vector<double>& constants, Traits& traits) {
  for (const Draw& draw : view.all) note_value(draw, roles.at(draw.role), traits);
  const auto is_size = [&](const Draw& draw) { return roles.at(draw.role).is_size; };
  std::vector<Draw> singles = view.singles;
  // A short block of fixed length, as of two points, is no different from single values.
  if (view.all.size() <= kMostRelated && std::ranges::none_of(view.all, is_size)) singles = view.all;
  std::erase_if(singles, is_size);
  singles.resize(std::min(singles.size(), kMostRelated));
  for (const Draw& draw : singles) note_number(draw, roles.at(draw.role), unit, traits);
  note_relations(singles, roles, traits);
  for (const Draw& draw : singles) note_constants(draw, unit, constants, traits);
  note_listed_numbers(view, roles, unit, traits);
  if (view.all.size() == 1 && width_of(roles.at(view.all.front().role).range) < kFewInputs)
    traits.push_back(Trait::of(Trait::Kind::form, "only", *view.all.front().value));
  Values before;
  std::uint64_t role_before = 0;
  for (const DrawList& list : std::span(view.lists).first(std::min(view.lists.size(), kMostListsSeen))) {
    Values values;
    for (const Draw& draw : list.draws) values.push_back(*draw.value);
    note_list(list.role, values, values.empty() ? Range() : roles.at(list.draws.front().role).range, traits);
    for (const Draw& key : singles) note_key(key, list.role, values, traits);
    note_pair(mixed(role_before, list.role), before, values, traits);
    std::tie(before, role_before) = std::tie(values, list.role);
  }
}

void add_repeated_traits(const DrawView& view, const std::vector<double>& printed, Traits& traits) {
  for (const Draw& draw : view.singles) {
    const auto value = static_cast<double>(*draw.value);
    if (value > 2 && contains(printed, value))
      traits.push_back(Trait::of(Trait::Kind::relation, draw.role, "printed"));
    if (value > 2)
      note(mixed(draw.role, "printed"), {contains(printed, value - 1), contains(printed, value + 1)}, traits);
  }
}

void add_text_traits(std::string_view input, Traits& traits) {
  if (input.find_first_not_of("0123456789-. \n") == std::string_view::npos) return;
  for (const char letter : std::set(input.begin(), input.end())) {
    const bool is_notable = has_text("azAZ09 ", {&letter, 1});
    traits.push_back(Trait::of(is_notable ? Trait::Kind::form : Trait::Kind::detail, "letter", letter));
  }
  const std::string_view text = trim(input);
  if (text.empty()) return;
  for (const char end : {text.front(), text.back()}) {
    const char kind = std::isalnum(end & 0xff) != 0 ? class_of(end) : '#';
    traits.push_back(Trait::of(Trait::Kind::form, end == text.front() ? "first" : "last", kind));
  }
  std::set<char> classes;
  for (const char letter : text)
    classes.insert(std::isalnum(letter & 0xff) != 0 || letter == ' ' ? class_of(letter) : '#');
  traits.push_back(Trait::of(Trait::Kind::form, "classes", std::string(classes.begin(), classes.end())));
}

}  // namespace judge::search
