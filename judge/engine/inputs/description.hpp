#pragma once

// The `input` of problem.yaml, with its `bounds`. docs/inputs.md has the notation.

#include "base/yaml.hpp"
#include "inputs/definition.hpp"

namespace judge::inputs {

/// How often a value or a block comes.
struct Repetition {
  Arithmetic count{};
  /// If not, `count` is the name of a bound, and the repetition ends at its sentinel, or else at the end of
  /// the line or the file.
  bool is_given = true;
  Strings sentinel{};
};

/// One value of a line, or a run of values.
struct Item {
  enum class Order : std::uint8_t { any, sorted, descending };

  /// Empty for a fixed word, which is then the definition's one choice.
  std::string name{};
  Definition definition{};
  /// The bound of a word's length, if that is not given in the input.
  std::string length_bound{};
  /// What joins it to the item before in place of a space, such as ":".
  std::string joint{};
  /// These hold within its run, or if it has none, within the block around it.
  Order order = Order::any;
  bool is_distinct = false;
  std::optional<Repetition> run{};
};

struct Clause {
  enum class Kind : std::uint8_t { line, block, choice, tree, graph };

  /// As it is written.
  std::string text{};
  Kind kind = Kind::line;
  /// Of a line, or what follows the two vertices of each edge.
  std::vector<Item> items{};
  /// Of a block, or the lines to choose from.
  std::vector<Clause> entries{};
  /// Of a block, or of edges.
  Repetition repetition{};
  /// No two repetitions of the block are the same.
  bool is_distinct = false;
  Arithmetic vertices{};
  bool is_connected = false;
};

struct Description {
  /// As they are written, in order.
  std::vector<std::pair<std::string, std::string>> definitions{};
  std::vector<Clause> entries{};
  /// All that each whole number can be. Groups and tests narrow these.
  Bounds bounds{};
};

/// From the top level of problem.yaml, which has `input`. Throws InputError, with the line.
Description read_description(const Yaml& root);

/// The keys `bounds` and `input`. Only the texts of the entries are used.
std::string to_yaml(const Description& description);
Description parse_description(const std::string& yaml);

/// The names on which the size of an input depends.
std::set<std::string> size_names(const Description& description);

/// The range of a number, or of a length, after these values. It may be empty.
Range range_of(const Item& item, const Values& values, const Bounds& bounds);

}  // namespace judge::inputs
