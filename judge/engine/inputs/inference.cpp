#include "inputs/inference.hpp"

#include <fmt/format.h>

#include "inputs/components.hpp"
#include "inputs/generation.hpp"
#include "inputs/hidden_rules.hpp"
#include "inputs/slot_definition.hpp"
#include "inputs/validation.hpp"

namespace judge::inputs {
namespace {

constexpr std::uint64_t kTrialInputs = 24;

/// Turns one layout into the text of a description.
class Describer {
 public:
  Describer(const Layout& layout, const std::vector<SplitInput>& inputs, ChanceRules rules)
      : rules_(rules), evidence_(gather_evidence(layout, inputs)) {
    if (const std::string rule = hidden_rule_in(evidence_, layout); !rule.empty()) throw Declined(rule);
    note_counts(layout);
    description_.entries = entries_of(layout);
  }

  std::string yaml() const { return to_yaml(description_); }
  const std::vector<Message>& questions() const { return questions_; }

 private:
  void ask(const Message& observation, const std::string& wording) {
    questions_.push_back(
        tr("In your tests, {}. Does the statement promise that? If so, write: {}", observation, wording));
  }

  /// For a rule that always held.
  bool keeps(double chance, const Message& observation, const std::string& wording) {
    const bool is_kept = rules_ == ChanceRules::kept || chance < kMostChance;
    if (!is_kept) ask(observation, wording);
    return is_kept;
  }

  void note_counts(const Layout& layout) {
    for (const Part& part : layout) {
      if (part.count) counting_.insert(part.count->slots.begin(), part.count->slots.end());
      note_counts(part.body);
    }
  }

  std::string define(std::string_view letters, const std::string& definition) {
    for (std::size_t index = 0;; ++index) {
      const std::size_t round = index / letters.size();
      const std::string name =
          letters[index % letters.size()] + (round == 0 ? "" : std::to_string(round + 1));
      if (!used_.insert(name).second) continue;
      description_.definitions.emplace_back(name, definition);
      return name;
    }
  }

  /// For a count that is not given, `lengths` has a series for each time that it was met.
  std::string count_text(const CountFormula& count, const std::vector<Series>& lengths) {
    if (!count.is_given) {
      if (lengths.empty()) throw Declined("the number of repetitions cannot be told");
      const auto [least, most] =
          std::ranges::minmax(lengths, {}, [](const Series& each) { return each.values.size(); });
      return define("k", fmt::format("{}..{}", least.values.size(), most.values.size()));
    }
    Strings factors;
    if (count.factor != 1 || count.slots.empty()) factors.push_back(std::to_string(count.factor));
    for (const Slot slot : count.slots) {
      if (!known_.contains(slot)) throw Declined("a count is not always a plain number");
      factors.push_back(known_.at(slot).name);
    }
    return with_offset(join(factors, "*"), count.offset);
  }

  static std::string until(const CountFormula& count) {
    return count.sentinel.empty() ? ""
                                  : " until " + join({count.sentinel.begin(), count.sentinel.end()}, " ");
  }

  std::string item_text(const Part& line, std::size_t position) {
    const Slot slot = line.first_slot + position;
    const SlotEvidence& seen = evidence_.at(slot);
    const bool is_run = line.count && position + 1 == line.is_numeric.size();
    const std::string run = is_run ? " * " + count_text(*line.count, seen.series) + until(*line.count) : "";
    const auto defined = [&](ChanceRules rules) {
      return define_slot(seen, known_, line.kind == Part::Kind::text, counting_.contains(slot), rules);
    };
    const SlotDefinition definition = defined(rules_);
    std::string_view letters = seen.series.empty() ? "abcdefgh" : "xyzuvw";
    if (!definition.is_number) letters = "st";
    const std::string name = define(counting_.contains(slot) ? "nmpq" : letters, definition.text);
    for (const Message& rule : definition.left_out)
      ask(tr("{} is always {}", name, rule), name + ": " + defined(ChanceRules::kept).text);
    if (definition.range && !is_run) known_[slot] = {name, *definition.range};
    const std::string values = name + run;
    std::string rules;
    for (const bool descends : {false, true}) {
      const std::string word = descends ? "descending " : "sorted ";
      const Message observation =
          descends ? tr("the values of {} never rise", name) : tr("the values of {} never fall", name);
      if (definition.is_number && are_in_order(seen.series, descends) &&
          keeps(chance_of_order(seen.series), observation, word + values))
        rules = word;
    }
    if (are_distinct(seen.series) && !counting_.contains(slot) &&
        keeps(chance_of_distinct(seen), tr("no value of {} comes twice", name), rules + "distinct " + values))
      rules += "distinct ";
    return rules + values;
  }

  std::string line_text(const Part& line, std::size_t first = 0) {
    Strings items;
    for (std::size_t at = first; at < line.is_numeric.size(); ++at) items.push_back(item_text(line, at));
    return join(items, " ");
  }

  struct Graph {
    bool is_connected = true;
    bool is_tree = true;
    bool has_loop = false;
  };

  /// Nothing unless each pass through the line gives a graph on that many vertices, with no edge twice.
  static std::optional<Graph> graph_on(Slot vertices, const SlotEvidence& from, const SlotEvidence& to) {
    Graph graph;
    for (std::size_t pass = 0; pass < from.series.size(); ++pass) {
      const std::int64_t size = from.series[pass].before.at(vertices);
      const Words& starts = from.series[pass].values;
      Components components;
      for (std::size_t at = 0; at < starts.size(); ++at) {
        const std::int64_t start = parse_number<std::int64_t>(starts[at]).value_or(-1);
        const std::int64_t end = parse_number<std::int64_t>(to.series[pass].values[at]).value_or(-1);
        if (std::min(start, end) < 0 || std::max(start, end) > size ||
            (start != end && !components.add_edge(start, end)))
          return std::nullopt;
        graph.has_loop = graph.has_loop || start == end;
      }
      graph.is_connected = graph.is_connected && components.connects(size);
      graph.is_tree = graph.is_tree && graph.is_connected && std::ssize(starts) == size - 1;
    }
    return graph;
  }

  /// Nothing unless the block is a list of edges.
  std::optional<std::string> graph_text(const Part& block) {
    const Part& line = block.body.front();
    if (block.body.size() > 1 || line.count || line.is_numeric.size() < 2 || block.count->slots.empty())
      return std::nullopt;
    const SlotEvidence& from = evidence_.at(line.first_slot);
    const SlotEvidence& to = evidence_.at(line.first_slot + 1);
    for (const auto& [slot, vertices] : known_) {
      const std::optional<Graph> graph = graph_on(slot, from, to);
      if (!graph) continue;
      const Range difference = to.by_value.at(line.first_slot).difference;
      const bool goes_both_ways = difference.holds(0);
      const bool is_plain = goes_both_ways && !graph->has_loop && !are_distinct(from.series) &&
                            !are_distinct(to.series) && !contains(from.values, "0") &&
                            !contains(to.values, "0");
      // As mere pairs, they could lose their connection, or come twice in opposite directions.
      if (!is_plain && (graph->is_connected || (goes_both_ways && from.values.size() >= kEnoughValues)))
        throw Declined("the edges of a graph follow a further rule");
      if (!is_plain) return std::nullopt;
      const std::string heading = graph->is_tree
                                      ? "tree " + vertices.name
                                      : fmt::format("{}graph {} {}", graph->is_connected ? "connected " : "",
                                                    vertices.name, count_text(*block.count, {}));
      return std::string(trim(heading + " " + line_text(line, 2)));
    }
    return std::nullopt;
  }

  /// Whether the lines of a block all differ, though none of their columns does.
  bool has_distinct_lines(const Part& block) const {
    const Part& line = block.body.front();
    if (block.body.size() > 1 || line.count || line.is_numeric.size() < 2) return false;
    std::vector<Strings> passes;
    for (std::size_t at = 0; at < line.is_numeric.size(); ++at) {
      const std::vector<Series>& column = evidence_.at(line.first_slot + at).series;
      if (are_distinct(column)) return false;
      passes.resize(column.size());
      for (std::size_t pass = 0; pass < column.size(); ++pass) {
        passes[pass].resize(column[pass].values.size());
        for (std::size_t row = 0; row < passes[pass].size(); ++row)
          passes[pass][row].append(column[pass].values[row]) += ' ';
      }
    }
    return std::ranges::all_of(
        passes, [](const Strings& rows) { return std::set(rows.begin(), rows.end()).size() == rows.size(); });
  }

  Clause block_entry(const Part& block) {
    if (const std::optional<std::string> graph = graph_text(block)) return {*graph};
    const Part& first = block.body.front();
    const bool starts_with_one_value = first.is_numeric.size() > (first.count ? 1U : 0U);
    const std::string count = count_text(
        *block.count, starts_with_one_value ? evidence_.at(first.first_slot).series : std::vector<Series>());
    const bool is_distinct = has_distinct_lines(block) &&
                             keeps(1, tr("no line of the block comes twice"), count + " times distinct");
    return {.text = count + " times" + (is_distinct ? " distinct" : "") + until(*block.count),
            .entries = entries_of(block.body)};
  }

  std::vector<Clause> entries_of(const Layout& layout) {
    std::vector<Clause> entries;
    for (const Part& part : layout) {
      const KnownSlots outer = known_;
      entries.push_back(part.kind == Part::Kind::block ? block_entry(part) : Clause{line_text(part)});
      if (part.kind == Part::Kind::block) known_ = outer;
    }
    return entries;
  }

  ChanceRules rules_;
  std::vector<Message> questions_;
  Evidence evidence_;
  std::set<Slot> counting_;
  KnownSlots known_;
  std::set<std::string> used_;
  Description description_;
};

bool accepts_all(const Description& description, const Strings& inputs) {
  return std::ranges::none_of(inputs, [&](const std::string& input) {
    return validate_input(description, input, description.bounds).objection.has_value();
  });
}

/// Throws Declined.
Description describe(const std::string& yaml, const Strings& inputs) {
  try {
    Description description = parse_description(yaml);
    if (accepts_all(description, inputs)) return description;
  } catch (const InputError&) {
    throw Declined("the inputs hold something that a description cannot state");
  }
  throw Declined("the inputs hold something that a description cannot state");
}

/// Empty if half of the tries fail.
Strings trial_inputs(const Description& description) {
  Strings made;
  for (std::uint64_t seed = 0; seed < kTrialInputs && seed - made.size() < kTrialInputs / 2; ++seed) {
    try {
      made.push_back(generate_input(description, {seed, description.bounds, "", seed % 2 == 1}).input);
    } catch (const Error&) {
      continue;
    }
  }
  return made.size() > kTrialInputs / 2 ? made : Strings();
}

bool fits(const Layout& layout, const std::string& input) {
  const SplitInput split(input);
  InputPosition cursor{&split};
  return std::ranges::all_of(layout, [&](const Part& part) { return cursor.read(part); }) &&
         cursor.lines_left() == 0;
}

Inference infer(const Strings& inputs, std::int64_t most_work, ChanceRules rules) {
  std::set<Strings> distinct;
  std::vector<SplitInput> split;
  for (const std::string& input : inputs) {
    if (distinct.insert(words(input)).second) split.emplace_back(input);
  }
  if (split.size() < 2) return {.reason = "that takes at least two different inputs"};
  const std::vector<Layout> layouts = find_layouts(split, most_work);
  std::string reason = "no layout of lines and counts fits them all";
  for (const Layout& layout : layouts) {
    try {
      const Strings made = trial_inputs(describe(Describer(layout, split, ChanceRules::kept).yaml(), inputs));
      const bool suits_all = std::ranges::all_of(layouts, [&](const Layout& other) {
        return std::ranges::all_of(made, [&](const std::string& input) { return fits(other, input); });
      });
      if (!made.empty() && suits_all) {
        // A later layout suits the plainest too only through rules that may be chance, which an offer leaves
        // out.
        const Describer wanted(rules == ChanceRules::kept ? layout : layouts.front(), split, rules);
        return {.description = describe(wanted.yaml(), inputs),
                .ends_with_newline = std::ranges::any_of(
                    inputs, [](const std::string& input) { return input.ends_with('\n'); }),
                .questions = wanted.questions()};
      }
      reason =
          made.empty() ? "their values depend on each other too closely" : "they can be read in several ways";
    } catch (const Declined& declined) {
      return {.reason = declined.what()};
    }
  }
  return {.reason = reason};
}

}  // namespace

Inference infer_description(const Strings& inputs, std::int64_t most_work) {
  return infer(inputs, most_work, ChanceRules::kept);
}

Inference offer_description(const Strings& inputs) {
  return infer(inputs, kMostInferenceWork, ChanceRules::left_out);
}

}  // namespace judge::inputs
