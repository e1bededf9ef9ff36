// Walks the description once, and draws each value within what the values before it leave. A run or a block
// first plans its numbers as a whole, which gives it a shape such as sorted or few. Nothing backtracks: if
// the values so far leave no choice for a later one, the whole input is drawn again from the next seed.

#include "inputs/generation.hpp"

#include <fmt/format.h>

#include <array>
#include <unordered_set>

#include "judge/graphs.hpp"

namespace judge::inputs {
namespace {

/// Of the whole input, and of one word or repetition that must differ from the others.
constexpr int kMostTries = 200;

/// The values that were drawn leave no choice for a later one. Another try may do better.
class Contradiction : public Error {
 public:
  using Error::Error;
};

/// The state of one item within a run or a block.
struct Column {
  /// Numbers that were chosen beforehand, to give the whole a shape.
  std::vector<std::int64_t> plan{};
  std::size_t next = 0;
  std::optional<std::int64_t> last{};
  std::unordered_set<std::string> taken{};
  /// Every allowed number below this is taken.
  std::int64_t first_free = INT64_MIN;
};
using Columns = std::map<const Item*, Column>;

/// Values are chosen by `chooser_`, and then pass through `recorder_`. So a record holds the values
/// themselves, whatever shape they were given, and any edit of it gives a valid input.
class Drawing {
 public:
  Drawing(const InputRequest& request, std::uint64_t seed, std::int64_t& work, std::int64_t& drawn)
      : request_(request),
        chooser_(seed, request.favour_edges),
        recorder_(~seed),
        work_(work),
        drawn_(drawn) {
    if (request.replay) recorder_.replay(Record::parse(*request.replay));
    if (request.wants_record) recorder_.start_recording();
  }

  Generated whole(const Description& description) {
    Columns columns;
    write_entries(description.entries, columns);
    return {std::move(text_), recorder_.record().text()};
  }

 private:
  void spend(std::int64_t amount) {
    if (amount > kMostValues - work_)
      throw Error(fmt::format("the input would have more than {} values and letters; narrow the bounds",
                              kMostValues));
    work_ += amount;
  }

  /// `spend` takes a count as soon as it is known. This comes only when the time is about to be used, so that
  /// a contradiction among large counts is still found.
  void start_drawing(std::int64_t amount) {
    if (amount > request_.most_drawn - drawn_) throw TooMuchToDraw();
    drawn_ += amount;
  }

  std::int64_t within(Range range, const std::string& name) {
    if (range.low > range.high) throw Contradiction("no value is left for " + name);
    return recorder_.editable(chooser_.between(range.low, range.high), range.low, range.high);
  }

  std::size_t position_below(std::size_t size) {
    return recorder_.editable<std::size_t>(chooser_.index(size), 0, size - 1);
  }

  std::int64_t count_of(const Repetition& repetition) {
    const std::string& name = repetition.count.name;
    const std::int64_t count =
        repetition.is_given ? repetition.count.value(values_) : within(request_.bounds.at(name), name);
    if (count < 0) throw Contradiction("a count is below 0");
    spend(count);
    return count;
  }

  /// The test's shape if it is one of these. Otherwise the first, or with edges favoured any.
  std::size_t shape_among(std::string_view names) {
    const Strings shapes = words(names);
    const auto asked = std::ranges::find(shapes, request_.shape);
    if (asked != shapes.end()) return static_cast<std::size_t>(asked - shapes.begin());
    return request_.favour_edges && chooser_.chance(50) ? chooser_.index(shapes.size()) : 0;
  }

  Column plan_column(const Item& item, std::int64_t count) {
    const auto is_known = [&](const std::string& name) { return values_.contains(name); };
    if (item.definition.kind != Definition::Kind::number ||
        !std::ranges::all_of(item.definition.names(), is_known))
      return {};
    const Range range = range_of(item, values_, request_.bounds);
    if (count == 0 || range.low > range.high) return {};
    if (item.is_distinct && static_cast<__int128>(range.high) - range.low + 1 < count)
      throw Contradiction("too few values are left for distinct " + item.name);
    start_drawing(count);
    enum Shape : std::uint8_t { random, equal, few, sorted, reversed };
    const std::size_t shape = shape_among("random equal few sorted reversed");
    const int size = static_cast<int>(count);
    std::vector<std::int64_t> plan = item.is_distinct ? distinct_array(chooser_, size, range.low, range.high)
                                                      : random_array(chooser_, size, range.low, range.high);
    if (!item.is_distinct && (shape == equal || shape == few)) {
      const std::size_t kinds = std::min<std::size_t>(shape == equal ? 1 : 3, plan.size());
      for (std::size_t at = kinds; at < plan.size(); ++at) plan[at] = plan[chooser_.index(kinds)];
    }
    const bool is_free = item.order == Item::Order::any;
    if (!is_free || shape == sorted || shape == reversed) std::ranges::sort(plan);
    if (is_free ? shape == reversed : item.order == Item::Order::descending) std::ranges::reverse(plan);
    return {std::move(plan)};
  }

  /// With edges favoured, a number is often 0, a whole number, or equal to the one before it.
  std::int64_t choose_number(const Definition& definition, Range range) {
    const std::int64_t plain = chooser_.between(range.low, range.high);
    if (!request_.favour_edges) return plain;
    const std::int64_t unit = parse_scaled("1", definition.decimals).value();
    const std::int64_t special = chooser_.pick(
        {plain, plain, plain, plain / unit * unit, plain / unit * unit, std::int64_t{0}, latest_});
    return range.holds(special) ? special : plain;
  }

  std::int64_t draw_number(const Item& item, Column& column) {
    Range range = range_of(item, values_, request_.bounds);
    if (column.last && item.order == Item::Order::sorted) range.low = std::max(range.low, *column.last);
    if (column.last && item.order == Item::Order::descending) range.high = std::min(range.high, *column.last);
    if (range.low > range.high) throw Contradiction("no value is left for " + item.name);
    const std::int64_t chosen = column.next < column.plan.size()
                                    ? std::clamp(column.plan[column.next++], range.low, range.high)
                                    : choose_number(item.definition, range);
    const std::int64_t wanted = recorder_.editable(chosen, range.low, range.high);
    const auto is_free = [&](__int128 wide) {
      const auto number = static_cast<std::int64_t>(wide);
      return range.low <= wide && wide <= range.high && item.definition.allows(number, values_) &&
             (column.taken.empty() || !column.taken.contains(scaled_text(number, item.definition.decimals)));
    };
    for (const int step : {0, 1, -1, 2, -2}) {
      if (is_free(static_cast<__int128>(wanted) + step)) return wanted + step;
    }
    for (std::int64_t& number = column.first_free = std::max(column.first_free, range.low); !is_free(number);
         ++number) {
      if (number >= range.high) throw Contradiction("no value is left for " + item.name);
    }
    return column.first_free;
  }

  std::string draw_word(const Item& item) {
    const Definition& definition = item.definition;
    if (definition.kind == Definition::Kind::choice)
      return definition.choices[position_below(definition.choices.size())];
    const Range lengths = range_of(item, values_, request_.bounds);
    const bool is_line = definition.kind == Definition::Kind::line;
    const std::size_t letters = definition.alphabet.size() - (is_line ? 1 : 0);
    const std::size_t kinds =
        std::array{letters, std::size_t{1}, std::size_t{2}}.at(shape_among("random equal few"));
    const std::size_t first = chooser_.index(letters);
    std::string word;
    const auto write_letters = [&](std::int64_t length) {
      spend(length);
      start_drawing(length);
      for (; length > 0; --length) {
        // A line has single spaces, and none at its ends.
        const bool may_be_space = is_line && !word.empty() && word.back() != ' ' && length > 1;
        const std::size_t chosen =
            may_be_space && chooser_.chance(20) ? letters : (first + chooser_.index(kinds)) % letters;
        word +=
            definition.alphabet[recorder_.editable<std::size_t>(chosen, 0, letters - (may_be_space ? 0 : 1))];
      }
    };
    recorder_.part([&] {
      if (lengths.low == lengths.high) {
        write_letters(lengths.low);
        return;
      }
      const std::int64_t length = within(lengths, "the length of " + item.name);
      recorder_.part([&] { write_letters(length); });
    });
    return word;
  }

  void write_value(const Item& item, Column& column) {
    start_drawing(1);
    std::string text;
    if (item.definition.kind == Definition::Kind::number) {
      column.last = latest_ = draw_number(item, column);
      if (!item.run && item.definition.is_whole_number()) values_[item.name] = latest_;
      text = scaled_text(latest_, item.definition.decimals);
    } else {
      text = draw_word(item);
      for (int tries = 0; column.taken.contains(text); ++tries, text = draw_word(item)) {
        if (tries == kMostTries) throw Contradiction("too few values are left for distinct " + item.name);
      }
    }
    write_word(text, item.joint);
    if (item.is_distinct) column.taken.insert(std::move(text));
  }

  void write_word(const std::string& word, const std::string& joint = "") {
    if (!text_.empty() && text_.back() != '\n') text_ += joint.empty() ? " " : joint;
    spend(std::ssize(word) / 20);
    text_ += word;
  }

  void write_line(const std::vector<Item>& items, Columns& columns) {
    for (const Item& item : items) {
      spend(&item == &items.front() ? 0 : 1);
      if (!item.run) {
        write_value(item, columns[&item]);
        continue;
      }
      const std::int64_t count = count_of(*item.run);
      Column column = plan_column(item, count);
      column.taken.insert(item.run->sentinel.begin(), item.run->sentinel.end());
      recorder_.part([&] {
        for (std::int64_t index = 0; index < count; ++index) write_value(item, column);
      });
      for (const std::string& word : item.run->sentinel) write_word(word);
    }
    start_drawing(1);
    text_ += '\n';
  }

  void write_block(const Clause& block) {
    const std::int64_t count = count_of(block.repetition);
    const Values outer = values_;
    Columns columns;
    for (const Clause& entry : block.entries) {
      for (const Item& item : entry.items) {
        if (!item.run && entry.kind == Clause::Kind::line) columns[&item] = plan_column(item, count);
      }
    }
    const std::string sentinel =
        join(block.repetition.sentinel, " ") + (block.repetition.sentinel.empty() ? "" : "\n");
    std::unordered_set<std::string> seen;
    recorder_.repeat(count, [&] {
      const std::size_t start = text_.size();
      for (int tries = 0; tries < kMostTries; ++tries, text_.resize(start)) {
        spend(std::ssize(block.entries) - (tries == 0 ? 1 : 0));
        write_entries(block.entries, columns);
        const std::string_view made = std::string_view(text_).substr(start);
        if ((sentinel.empty() || !made.starts_with(sentinel)) &&
            (!block.is_distinct || seen.emplace(made).second))
          return;
      }
      throw Contradiction("too few values are left for " + in_quotes(block.text));
    });
    text_ += sentinel;
    values_ = outer;
  }

  std::vector<Edge> draw_tree(int vertices) {
    std::vector<Edge> edges =
        rooted_tree(chooser_, vertices, static_cast<TreeShape>(shape_among("bushy path star binary deep")));
    recorder_.part([&] {
      for (auto& [parent, child] : edges) parent = recorder_.editable(parent, 1, child - 1);
    });
    scramble(recorder_, vertices, edges);
    return edges;
  }

  void write_edges(const Clause& entry) {
    const std::int64_t count = count_of(entry.repetition);
    const std::int64_t vertices = entry.vertices.value(values_);
    if (vertices < 1) throw Contradiction("a graph has no vertex");
    spend(vertices);
    if (count > vertices * (vertices - 1) / 2 || (entry.is_connected && count < vertices - 1))
      throw Contradiction(fmt::format("no such graph has {} vertices and {} edges", vertices, count));
    start_drawing(vertices + count);
    const std::vector<Edge> edges = recorder_.part([&] {
      return entry.kind == Clause::Kind::tree ? draw_tree(static_cast<int>(vertices))
                                              : random_graph(recorder_, static_cast<int>(vertices),
                                                             static_cast<int>(count), entry.is_connected);
    });
    Columns columns;
    for (const Item& item : entry.items) columns[&item] = plan_column(item, count);
    auto edge = edges.begin();
    recorder_.repeat(count, [&] {
      text_ += fmt::format("{} {}", edge->first, edge->second);
      ++edge;
      write_line(entry.items, columns);
    });
  }

  void write_entries(const std::vector<Clause>& entries, Columns& columns) {
    for (const Clause& entry : entries) {
      if (entry.kind == Clause::Kind::line) {
        write_line(entry.items, columns);
      } else if (entry.kind == Clause::Kind::choice) {
        write_line(entry.entries[position_below(entry.entries.size())].items, columns);
      } else if (entry.kind == Clause::Kind::block) {
        write_block(entry);
      } else {
        write_edges(entry);
      }
    }
  }

  const InputRequest& request_;
  Random chooser_;
  Random recorder_;
  std::int64_t& work_;
  std::int64_t& drawn_;
  Values values_;
  std::int64_t latest_ = 0;
  std::string text_;
};

}  // namespace

Generated generate_input(const Description& description, const InputRequest& request) {
  Random seeds(request.seed);
  std::int64_t wasted = 0;
  std::int64_t drawn = 0;
  for (int tries = 1;; ++tries) {
    std::int64_t work = 0;
    try {
      return Drawing(request, seeds.between(std::uint64_t{0}, UINT64_MAX), work, drawn).whole(description);
    } catch (const Contradiction& contradiction) {
      wasted += work;
      if (request.replay || tries == kMostTries || wasted > kMostValues)
        throw Error(
            fmt::format("no input fits the bounds {}: {}", to_string(request.bounds), contradiction.what()));
    }
  }
}

}  // namespace judge::inputs
