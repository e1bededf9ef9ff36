#pragma once

// A call with its literal arguments taken out. `print(top([4, 5], 1))` and `print(top([], 0))` have one
// shape, with two holes. A shape is compiled once, and new values for its holes make new calls.

#include <set>

#include "syntax/tokens.hpp"

namespace judge::testgen {

/// The first is a whole number that fits an `int`.
enum class LiteralKind : std::uint8_t { integer, wide, real, text, character, truth };

struct Hole {
  /// Records are rows that all have the same fields, as [("F", 19), ("M", 23)] has.
  enum class Form : std::uint8_t { scalar, list, rows, records };

  Form form = Form::scalar;
  /// One, or one for each field of a record.
  std::vector<LiteralKind> kinds{};
  /// Those that open a list and its rows.
  char bracket = 0;
  char row_bracket = 0;
  /// In C and C++, the array that it initialises, whose declarator is part of the hole; may be empty.
  std::string array{};
  /// In Java, the `new int[]` before its brace, which is part of the hole; may be empty.
  std::string creation{};
};

/// What fills a hole, as rows of values with no quotes. A scalar and a list have one row.
using Filling = std::vector<Strings>;

struct CallShape {
  syntax::Grammar grammar = syntax::Grammar::other;
  /// The code around the holes, so there is one more of these.
  Strings pieces{};
  std::vector<Hole> holes{};
  /// The calls that it was made from.
  Strings examples{};

  /// Nothing unless the call has this shape. `functions` are as for shapes_of.
  std::optional<std::vector<Filling>> fillings_of(std::string_view call,
                                                  const std::set<std::string>& functions) const;
  std::string call_with(const std::vector<Filling>& fillings) const;

  /// The values as the input of a program would have them, each list after its length. Nothing if they would
  /// not read back the same, as an empty string would not.
  std::optional<std::string> as_input(const std::vector<Filling>& fillings) const;
  std::optional<std::vector<Filling>> from_input(std::string_view input) const;
};

/// The names of the functions and classes that a source defines.
std::set<std::string> names_defined_in(std::string_view source, syntax::Grammar grammar);

/// A literal is a hole if it is an argument of one of the `functions`, or a variable's first value. Calls
/// with no hole have no shape.
std::vector<CallShape> shapes_of(const Strings& calls, syntax::Grammar grammar,
                                 const std::set<std::string>& functions);

}  // namespace judge::testgen
