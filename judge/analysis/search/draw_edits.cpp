#include "search/draw_edits.hpp"

#include <cmath>

#include "base/text.hpp"

namespace judge::search {
namespace {

constexpr std::int64_t kUsualSize = 12;

Wide rounded_draw(double number) {
  return static_cast<Wide>(std::round(std::clamp(number, -9e18, 9e18)));
}

std::vector<long long> values_of(const DrawList& list) {
  std::vector<long long> values;
  values.reserve(list.draws.size());
  for (const Draw& draw : list.draws) values.push_back(*draw.value);
  return values;
}

}  // namespace

DrawRole DrawEditor::role_of(const Draw& draw) const {
  const auto found = roles_.find(draw.role);
  return found == roles_.end() ? DrawRole{{*draw.value, *draw.value}} : found->second;
}

/// A single value gets as much attention as a whole list.
Draw DrawEditor::any_draw(const DrawView& view) {
  return random_.pick(!view.singles.empty() && random_.chance(50) ? view.singles : view.all);
}

void DrawEditor::set(const Draw& draw, Wide value) {
  const Range range = role_of(draw).range;
  const Wide width = Wide{range.high} - range.low + 1;
  // Always taking the nearer end would waste most edits on the ends.
  if ((value < range.low || value > range.high) && random_.chance(50))
    value = range.low + ((value - range.low) % width + width) % width;
  *draw.value = static_cast<long long>(std::clamp<Wide>(value, range.low, range.high));
}

Wide DrawEditor::constant() {
  const double chosen = constants_.empty() ? 10 : random_.pick(constants_);
  return rounded_draw(chosen * static_cast<double>(random_.chance(75) ? unit_ : 1));
}

Wide DrawEditor::small_change() {
  return random_.pick({0, 0, 0, 1, -1});
}

Wide DrawEditor::with_other_digits(std::int64_t value) {
  std::string digits = std::to_string(value).substr(value < 0 ? 1 : 0);
  const std::size_t at = random_.index(digits.size());
  switch (random_.index(7)) {
    case 0:
      std::ranges::reverse(digits);
      break;
    case 1:
      digits[at] = random_.pick({'0', '9'});
      break;
    case 2:
      digits.replace(at, digits.size() - at, digits.size() - at, random_.pick({'0', '0', '9'}));
      break;
    case 3:
      digits.assign(digits.size(), digits[at]);
      break;
    case 4:
      digits.erase(at, 1);
      break;
    default:
      std::copy_n(digits.begin(), digits.size() / 2, digits.rbegin());
  }
  return Wide{parse_number<std::int64_t>(digits).value_or(0)} * (value < 0 ? -1 : 1);
}

Wide DrawEditor::special_value(const Draw& draw) {
  const Range range = role_of(draw).range;
  const std::int64_t value = *draw.value;
  const std::int64_t any = random_.between(range.low, range.high);
  const std::int64_t of_any_size =
      any >> random_.between(0, static_cast<int>(std::log2(std::abs(static_cast<double>(any)) + 1)));
  const std::int64_t base = random_.pick({value, value, any, of_any_size, of_any_size, range.high});
  switch (random_.index(14)) {
    case 0:
      return constant() + small_change();
    case 1: {
      const Wide step = constant();
      return step == 0 ? 0 : base / step * step + small_change();
    }
    case 2:
      return prime_below(base);
    case 3: {
      const std::int64_t root = random_.chance(50) ? square_root(base) : prime_below(square_root(base));
      return Wide{root} * root + small_change();
    }
    case 4: {
      Wide power = 1;
      for (const int factor = random_.pick({2, 10}); power * factor <= base;) power *= factor;
      return power + small_change();
    }
    case 5:
    case 6:
      return with_other_digits(base);
    case 7:
      return -Wide{value};
    case 8:
      return random_.pick({range.low, range.high}) + small_change();
    case 9:
      return Wide{random_.between(-2, 3)} * random_.pick({std::int64_t{1}, unit_});
    case 10:
      return Wide{value} + random_.pick({1, -1, 1, -1, 2, -2});
    case 11: {
      const Wide step = (Wide{range.high} - range.low) >> random_.between(1, 24);
      return value + (step + 1) * random_.pick({1, -1});
    }
    case 12:
      return unit_ > 1 ? Wide{base / unit_} * unit_ + random_.pick({std::int64_t{0}, unit_ / 2})
                       : of_any_size;
    default:
      return any;
  }
}

void DrawEditor::resize(Record& record, std::size_t from, std::size_t to) {
  const auto fit = [&](auto& items) {
    if (items.size() != from || from == 0) return;
    const auto any_place = [&](std::size_t more) {
      return items.begin() + static_cast<std::ptrdiff_t>(random_.index(items.size() + more));
    };
    while (items.size() > to) items.erase(any_place(0));
    while (items.size() < to) {
      auto copy = *any_place(0);
      if constexpr (std::is_integral_v<decltype(copy)>)
        copy = saturated(copy + (random_.chance(50) ? 0 : Wide{random_.between(-3, 3)}));
      items.insert(any_place(1), std::move(copy));
    }
  };
  for (Record& part : record.parts) {
    if (part.parts.empty()) fit(part.draws);
    if (part.draws.empty()) fit(part.parts);
    resize(part, from, to);
  }
}

void DrawEditor::edit_value(Record& record) {
  const Draw draw = any_draw(DrawView(record));
  const long long before = *draw.value;
  const DrawRole role = role_of(draw);
  const bool stays_small = role.is_size && random_.chance(80);
  set(draw, stays_small ? random_.pick({before + 1, before - 1, role.range.low + random_.between(0LL, 5LL)})
                        : special_value(draw));
  if (role.is_size && before >= 0 && *draw.value >= 0)
    resize(record, static_cast<std::size_t>(before), static_cast<std::size_t>(*draw.value));
}

void DrawEditor::relate_values(const DrawView& view) {
  const Draw target = any_draw(view);
  const Draw source = any_draw(view);
  const Wide first = *source.value;
  const Wide second = *any_draw(view).value;
  switch (random_.index(8)) {
    case 0:
      set(target, first * random_.between(2, 10));
      break;
    case 1:
      set(target, random_.pick({first + second, first - second, first * second}) + small_change());
      break;
    case 2:
      set(target, first / random_.between(2, 10));
      break;
    case 3:
    case 4:
      set(source, *target.value);
      set(target, first);
      break;
    default:
      set(target, first + small_change());
  }
}

void DrawEditor::edit_all(const DrawView& view) {
  const std::size_t edit = random_.index(7);
  const std::int64_t few = random_.between(1, 9);
  Wide most_factor = INT64_MAX;
  for (const Draw& draw : view.all) {
    if (!role_of(draw).is_size && *draw.value > 0)
      most_factor = std::min<Wide>(most_factor, role_of(draw).range.high / *draw.value);
  }
  const Wide factor = random_.chance(50) ? saturated(most_factor) : random_.between(2, 10);
  for (const Draw& draw : view.all) {
    const auto [range, is_size] = role_of(draw);
    if (is_size) continue;
    const std::array<Wide, 7> values{range.high,
                                     range.low,
                                     Wide{range.high} - random_.between(std::int64_t{0}, few),
                                     std::clamp<Wide>(0, range.low, range.high) +
                                         Wide{random_.between(range.low < 0 ? -few : 0, few)} * unit_,
                                     *draw.value * factor,
                                     -Wide{*draw.value},
                                     random_.between(range.low, range.high)};
    *draw.value = static_cast<long long>(std::clamp<Wide>(values.at(edit), range.low, range.high));
  }
}

void DrawEditor::edit_list(const DrawView& view) {
  const DrawList& list = view.lists[random_.index(view.lists.size())];
  std::vector<long long> values = values_of(list);
  if (values.empty()) return;
  const long long any = random_.pick(values);
  const std::size_t at = random_.pick({std::size_t{0}, values.size() - 1, random_.index(values.size())});
  const auto [least, most] = std::ranges::minmax(values);
  const Range range = role_of(list.draws.front()).range;
  switch (random_.index(14)) {
    case 0:
      std::fill(values.begin() + static_cast<std::ptrdiff_t>(random_.chance(50) ? 0 : at), values.end(), any);
      break;
    case 1:
      std::ranges::sort(values);
      break;
    case 2:
      std::ranges::sort(values, std::greater());
      break;
    case 3:
      random_.shuffle(values);
      break;
    case 4:
      values[at] = random_.pick({least, most});
      break;
    case 5:
      std::swap(values[at], *std::ranges::find(values, random_.pick({least, most})));
      break;
    case 6: {
      const std::array kept{any, random_.pick(values), random_.pick(values)};
      for (long long& value : values) value = random_.pick(kept);
      break;
    }
    case 7:
      for (long long& value : values) value = saturated(value > 0 ? -Wide{value} : value - Wide{1});
      break;
    case 8: {
      const int step = random_.pick({1, -1, 2});
      for (std::size_t each = 0; each < values.size(); ++each)
        values[each] = saturated(any + step * Wide{each});
      break;
    }
    case 9:
      for (long long& value : values) value = random_.between(range.low, range.high);
      break;
    case 10:
    case 11:
      std::swap(values[at], values[(at + 1) % values.size()]);
      break;
    default:
      std::copy_n(values.begin(), values.size() / 2, values.rbegin());
  }
  for (std::size_t each = 0; each < values.size(); ++each) {
    const Range own = role_of(list.draws[each]).range;
    *list.draws[each].value = std::clamp<long long>(values[each], own.low, own.high);
  }
}

void DrawEditor::relate_lists(const DrawView& view, const DrawView& other) {
  const DrawList& target = view.lists[random_.index(view.lists.size())];
  const std::vector<DrawList>& sources = other.lists.empty() || random_.chance(70) ? view.lists : other.lists;
  std::vector<long long> values = values_of(sources[random_.index(sources.size())]);
  if (values.empty() || target.draws.empty()) return;
  if (random_.chance(15)) random_.shuffle(values);
  if (random_.chance(15)) std::ranges::reverse(values);
  // The shorter goes to the start, the end or the middle of the longer, or comes from there.
  const std::size_t length = std::min(values.size(), target.draws.size());
  const std::size_t taken = random_.chance(70) ? length : 1 + random_.index(length);
  const auto start_in = [&](std::size_t size) {
    return random_.pick({std::size_t{0}, size - taken, random_.index(size - taken + 1)});
  };
  const std::size_t from = start_in(values.size());
  const std::size_t to = start_in(target.draws.size());
  const std::size_t written =
      random_.chance(30) ? std::min(taken * (2 + random_.index(2)), target.draws.size() - to) : taken;
  for (std::size_t each = 0; each < written; ++each)
    set(target.draws[to + each], values[from + each % taken]);
}

void DrawEditor::edit_block(const DrawView& view) {
  std::vector<Record>& rows = random_.pick(view.blocks)->parts;
  const std::size_t first = random_.index(rows.size());
  const std::size_t second = random_.index(rows.size());
  const std::size_t edit = random_.index(4);
  if (edit == 0) rows[first] = Record(rows[second]);
  if (edit == 1) std::swap(rows[first], rows[second]);
  if (edit < 2) return;
  // A matrix becomes symmetrical, or triangular.
  const auto cells = [&](std::size_t row) -> std::vector<long long>& {
    return rows[row].parts.empty() ? rows[row].draws : rows[row].parts.back().draws;
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < std::min(row, cells(row).size()); ++column)
      cells(row)[column] = edit == 2 && row < cells(column).size() ? cells(column)[row] : 0;
  }
}

void DrawEditor::edit(Record& record, Record other, const std::vector<double>& printed) {
  for (int edits = random_.pick({1, 1, 1, 2, 2, 3}); edits > 0; --edits) {
    const DrawView view(record);
    if (view.all.empty()) return;
    const int last = view.blocks.empty() ? 19 : 21;
    const int roll = random_.between(0, view.lists.empty() ? 11 : last);
    if (roll == 0 && !printed.empty()) {
      set(any_draw(view), rounded_draw(random_.pick(printed) * static_cast<double>(unit_)) + small_change());
    } else if (roll < 7) {
      edit_value(record);
    } else if (roll < 11) {
      relate_values(view);
    } else if (roll < 12) {
      edit_all(view);
    } else if (roll < 18) {
      edit_list(view);
    } else if (roll < 20) {
      relate_lists(view, DrawView(other));
    } else {
      edit_block(view);
    }
  }
}

void DrawEditor::nudge(Record& record, const Nudge& nudge) {
  const DrawView view(record);
  if (view.all.empty()) return;
  const auto unit = static_cast<double>(random_.chance(80) ? unit_ : 1);
  std::vector<Draw> alike;
  std::ranges::copy_if(view.all, std::back_inserter(alike), [&](const Draw& draw) {
    return *draw.value == rounded_draw(nudge.left * unit) ||
           *draw.value == rounded_draw((nudge.left + nudge.change) * unit);
  });
  const Draw draw = !alike.empty() && random_.chance(60) ? random_.pick(alike) : any_draw(view);
  if (const double ratio = (nudge.left + nudge.change) / nudge.left;
      ratio > 0 && std::isfinite(ratio) && random_.chance(25)) {
    // A product is met exactly only if its other factors are round.
    for (const Draw& other : view.singles) {
      if (other.value != draw.value && random_.chance(30))
        set(other, (Wide{*other.value} + unit_ / 2) / unit_ * unit_);
    }
    set(draw, rounded_draw(static_cast<double>(*draw.value) *
                           std::pow(ratio, random_.pick({1.0, 1.0, -1.0, 0.5, -0.5}))));
    return;
  }
  // The side may be a multiple of the draw, one of its digits, or its share of a mean.
  const double scale =
      random_.pick({1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 10.0, 100.0, static_cast<double>(view.all.size() - 1)});
  const Wide change = rounded_draw(nudge.change * unit * scale) * random_.pick({1, -1});
  set(draw, *draw.value + change + small_change());
}

void DrawEditor::redraw(Record& record) {
  for (std::size_t at = 0; at < DrawView(record).singles.size(); ++at) {
    const Draw draw = DrawView(record).singles[at];
    const auto [range, is_size] = role_of(draw);
    if (!is_size || range.low < 0) continue;
    const auto before = static_cast<std::size_t>(*draw.value);
    *draw.value =
        random_.between(std::min(range.low + 2, range.high), std::min(range.low + kUsualSize, range.high));
    resize(record, before, static_cast<std::size_t>(*draw.value));
  }
  for (const Draw& draw : DrawView(record).all) {
    const auto [range, is_size] = role_of(draw);
    if (!is_size) *draw.value = random_.between(range.low, range.high);
  }
}

}  // namespace judge::search
