#include "inputs/description.hpp"

#include <fmt/format.h>

#include <functional>

namespace judge::inputs {
namespace {

constexpr std::size_t kMostEntries = 200;
constexpr std::size_t kLongestEntry = 1000;
constexpr int kDeepestBlock = 8;
constexpr std::string_view kKeywords =
    "sorted descending distinct permutation tree graph connected times until except odd even length";

std::string_view checked(const std::string& text) {
  if (text.size() > kLongestEntry)
    throw InputError(fmt::format("this is longer than {} bytes", kLongestEntry));
  return text;
}

class DescriptionReader {
 public:
  explicit DescriptionReader(const Yaml& root) {
    for (const Yaml& entry : root.entries_at("bounds")) {
      if (definitions_.size() == kMostEntries)
        entry.fail(fmt::format("there are more than {} bounds", kMostEntries));
      const std::string text = entry.is_list() ? join(entry.texts(), "..") : entry.text();
      at(entry, [&] { define(entry.key(), text); });
    }
    description_.entries = read_entries(root.at("input"), 0);
  }

  Description take() && { return std::move(description_); }

 private:
  static void at(const Yaml& place, const std::function<void()>& read) {
    try {
      read();
    } catch (const InputError& error) {
      place.fail(error.what());
    }
  }

  void define(const std::string& name, const std::string& text) {
    if (name.empty() || Scanner(name).name() != name || contains(words(kKeywords), lowercase(name)))
      throw InputError("this cannot be a name in a description of the input; choose one such as n or score");
    const Definition definition = parse_definition(checked(text));
    Bounds& bounds = description_.bounds;
    for (const std::string& other : definition.names()) {
      if (!bounds.contains(other))
        throw InputError("no whole number named " + in_quotes(other) + " is defined above this");
    }
    const Range extent{definition.low.extent(bounds).low, definition.high.extent(bounds).high};
    if (extent.low > extent.high) throw InputError("the range is empty; write its lower end first");
    if (definition.is_whole_number()) bounds[name] = extent;
    definitions_[name] = definition;
    description_.definitions.emplace_back(name, text);
  }

  std::vector<Clause> read_entries(const Yaml& list, int depth) {
    if (list.is_null() || list.items().empty()) list.fail("expected a list of lines");
    if (depth > kDeepestBlock) list.fail(fmt::format("blocks are nested more than {} deep", kDeepestBlock));
    const std::set<std::string> outer = known_;
    std::vector<Clause> entries;
    for (const Yaml& item : list.items()) {
      ++count_;
      if (count_ > kMostEntries) item.fail(fmt::format("there are more than {} lines", kMostEntries));
      if (!entries.empty() && runs_to_the_end(entries.back()))
        item.fail("nothing can follow a block that goes on to the end of the input");
      entries.push_back(item.is_map() ? read_block(item, depth) : read_line(item));
      if (depth > 0 && runs_to_the_end(entries.back()))
        item.fail("a block within another needs a count that was read earlier, or \"until\"");
    }
    known_ = outer;
    return entries;
  }

  static bool runs_to_the_end(const Clause& entry) {
    return !entry.repetition.is_given && entry.repetition.sentinel.empty();
  }

  Clause read_block(const Yaml& map, int depth) {
    if (map.entries().size() != 1) map.fail("start each block with a dash of its own");
    const Yaml body = map.entries().front();
    Clause entry{body.key(), Clause::Kind::block};
    if (lowercase(entry.text) == "one of") {
      entry.kind = Clause::Kind::choice;
      for (const Yaml& line : body.items()) append(entry.entries, read_entries(line, depth + 1));
      if (entry.entries.empty() || std::ranges::any_of(entry.entries, [](const Clause& each) {
            return each.kind != Clause::Kind::line;
          }))
        body.fail("expected a list of single lines to choose from");
      return entry;
    }
    at(map, [&] {
      Scanner scanner(checked(entry.text));
      entry.repetition = read_count(scanner);
      if (!scanner.take("times")) scanner.expected("a heading such as \"n times\" or \"one of\"");
      entry.is_distinct = scanner.take("distinct");
      read_sentinel(scanner, entry.repetition);
      scanner.require_end();
    });
    entry.entries = read_entries(body, depth + 1);
    return entry;
  }

  Clause read_line(const Yaml& place) {
    Clause entry{place.text()};
    at(place, [&] {
      Scanner scanner(checked(entry.text));
      entry.is_connected = scanner.take("connected");
      if (const bool is_tree = scanner.take("tree"); is_tree || scanner.take("graph")) {
        entry.kind = is_tree ? Clause::Kind::tree : Clause::Kind::graph;
        entry.is_connected = entry.is_connected || is_tree;
        entry.vertices = read_known(scanner);
        entry.repetition.count = is_tree ? Arithmetic{.kind = Arithmetic::Kind::difference,
                                                      .operands = {entry.vertices, {.number = 1}}}
                                         : read_known(scanner);
      } else if (entry.is_connected || scanner.at_end()) {
        scanner.expected(entry.is_connected ? "graph" : "the name of a bound");
      }
      const std::set<std::string> before = known_;
      while (!scanner.at_end()) add_item(scanner, entry.items);
      if (entry.kind != Clause::Kind::line) known_ = before;
    });
    return entry;
  }

  void add_item(Scanner& scanner, std::vector<Item>& items) {
    if (!items.empty() && ((items.back().run && !items.back().run->is_given) ||
                           items.back().definition.kind == Definition::Kind::line))
      scanner.expected("nothing more, since the value before goes on to the end of the line");
    Item item;
    if (!items.empty()) item.joint = read_joint(scanner, items.back());
    const char first = trim(scanner.rest()).front();
    if (scanner.take("=") || first == '-' || is_digit(first)) {
      if (scanner.at_end()) scanner.expected("a word");
      item.definition = {.kind = Definition::Kind::choice, .choices = {scanner.word()}};
    } else if (scanner.take("permutation")) {
      item.run = {read_known(scanner)};
      item.name = "the permutation";
      item.definition = {.low = {.number = 1}, .high = item.run->count};
      item.is_distinct = true;
    } else {
      read_named(scanner, item);
    }
    if (items.empty() && item.run && !item.run->is_given && item.run->sentinel.empty() &&
        description_.bounds.at(item.run->count.name).low < 1)
      throw InputError("a line with no count could be empty, and so be missed; start its count's bound at 1");
    items.push_back(std::move(item));
  }

  /// Such as the colon of h:m.
  static std::string read_joint(Scanner& scanner, const Item& before) {
    const std::string_view rest = scanner.rest();
    if (is_space(rest.front())) return "";
    std::string joint(rest.begin(), std::ranges::find_if(rest, is_name_character));
    if (before.run || joint.empty() || joint.size() == rest.size() || std::ranges::any_of(joint, is_space))
      scanner.expected("a space between values, or a sign with no space around it, as in h:m");
    scanner.take(joint);
    return joint;
  }

  void read_named(Scanner& scanner, Item& item) {
    item.is_distinct = scanner.take("distinct");
    if (scanner.take("sorted")) item.order = Item::Order::sorted;
    if (scanner.take("descending")) item.order = Item::Order::descending;
    item.is_distinct = scanner.take("distinct") || item.is_distinct;
    item.name = scanner.name();
    if (item.name.empty()) scanner.expected("the name of a bound");
    item.definition = definition_of(item.name);
    const Definition& definition = item.definition;
    const bool is_number = definition.kind == Definition::Kind::number;
    if (!is_number && item.order != Item::Order::any) throw InputError("only numbers can be put in order");
    if (!is_number && is_unread(definition.low) && definition.low.name == definition.high.name) {
      item.length_bound = definition.low.name;
    } else {
      require_known(definition.names());
    }
    if (scanner.take("*")) {
      if (definition.kind == Definition::Kind::line)
        throw InputError("repeat a whole line with a block, as in \"n times\"");
      item.run = read_count(scanner);
      read_sentinel(scanner, *item.run);
      if (item.run->sentinel.size() > 1) throw InputError("within a line, \"until\" takes one word");
    } else if (definition.is_whole_number()) {
      if (not_given_.contains(item.name))
        throw InputError(in_quotes(item.name) +
                         " is a count in an earlier line, so it must come before that line");
      known_.insert(item.name);
    }
  }

  const Definition& definition_of(const std::string& name) const {
    if (const auto found = definitions_.find(name); found != definitions_.end()) return found->second;
    Strings names;
    for (const auto& [each, definition] : definitions_) names.push_back(each);
    if (lowercase(name) == "times")
      throw InputError("write a block with a colon and a space, as in \"n times: x\"");
    throw InputError("no bound is named " + in_quotes(name) + suggestion(name, names));
  }

  bool is_unread(const Arithmetic& expression) const {
    return description_.bounds.contains(expression.name) && !known_.contains(expression.name);
  }

  Repetition read_count(Scanner& scanner) {
    Repetition repetition{scanner.expression()};
    repetition.is_given = !is_unread(repetition.count);
    if (repetition.is_given) require_known(repetition.count.names());
    if (!repetition.is_given) not_given_.insert(repetition.count.name);
    return repetition;
  }

  static void read_sentinel(Scanner& scanner, Repetition& repetition) {
    if (!scanner.take("until")) return;
    if (repetition.is_given)
      throw InputError("with \"until\", the count must be a bound that is not in the input");
    if (scanner.at_end()) scanner.expected("what ends the repetition");
    while (!scanner.at_end()) repetition.sentinel.push_back(scanner.word());
  }

  Arithmetic read_known(Scanner& scanner) const {
    Arithmetic expression = scanner.expression();
    require_known(expression.names());
    return expression;
  }

  void require_known(const std::set<std::string>& names) const {
    for (const std::string& name : names) {
      if (!definition_of(name).is_whole_number() || !known_.contains(name))
        throw InputError(in_quotes(name) +
                         " is needed here, but is no single whole number that comes earlier in the input");
    }
  }

  Description description_;
  std::map<std::string, Definition> definitions_;
  /// The whole numbers that have been read on the way to this place.
  std::set<std::string> known_;
  /// The counts that were used without having been read.
  std::set<std::string> not_given_;
  std::size_t count_ = 0;
};

std::string scalar(const std::string& text) {
  const bool is_plain = !text.empty() &&
                        (is_name_character(text.front()) || text.front() == '=' ||
                         (text.front() == '-' && text.size() > 1 && is_digit(text[1]))) &&
                        lowercase(text) != "null" && text.back() != ' ' &&
                        std::ranges::all_of(text, [](char byte) {
                          return is_name_character(byte) || has_text(" .*+-/()=", {&byte, 1});
                        });
  return is_plain ? text : yaml_string(text);
}

std::string entries_text(const std::vector<Clause>& entries, const std::string& indent) {
  std::string text;
  for (const Clause& entry : entries) {
    text += indent + "- " + scalar(entry.text);
    if (entry.entries.size() == 1 && entry.entries.front().entries.empty()) {
      text += ": " + scalar(entry.entries.front().text) + "\n";
    } else {
      text += entry.entries.empty() ? "\n" : ":\n" + entries_text(entry.entries, indent + "    ");
    }
  }
  return text;
}

void find_counts(const std::vector<Clause>& entries, std::set<std::string>& names) {
  for (const Clause& entry : entries) {
    names.merge(entry.repetition.count.names());
    names.merge(entry.vertices.names());
    for (const Item& item : entry.items) {
      if (item.run) names.merge(item.run->count.names());
      if (item.definition.kind != Definition::Kind::number) names.merge(item.definition.high.names());
      names.insert(item.length_bound);
    }
    find_counts(entry.entries, names);
  }
}

}  // namespace

Description read_description(const Yaml& root) {
  return DescriptionReader(root).take();
}

std::string to_yaml(const Description& description) {
  std::string text = description.definitions.empty() ? "" : "bounds:\n";
  for (const auto& [name, definition] : description.definitions)
    text += fmt::format("  {}: {}\n", scalar(name), scalar(definition));
  return text + "input:\n" + entries_text(description.entries, "  ");
}

Description parse_description(const std::string& yaml) {
  return read_description(Yaml::from_text(yaml, "the description"));
}

std::set<std::string> size_names(const Description& description) {
  std::set<std::string> names;
  find_counts(description.entries, names);
  names.erase("");
  return names;
}

Range range_of(const Item& item, const Values& values, const Bounds& bounds) {
  const Definition& definition = item.definition;
  Range range = item.length_bound.empty() ? Range{definition.low.value(values), definition.high.value(values)}
                                          : bounds.at(item.length_bound);
  // An empty word could not be told from a missing one.
  if (definition.kind != Definition::Kind::number) range.low = std::max<std::int64_t>(range.low, 1);
  if (const auto narrowed = bounds.find(item.name); narrowed != bounds.end())
    range = {std::max(range.low, narrowed->second.low), std::min(range.high, narrowed->second.high)};
  return range;
}

}  // namespace judge::inputs
