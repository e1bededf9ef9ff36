#pragma once

#include "base/message.hpp"

namespace judge::edits {

/// What is wrong, if a given edit mends a program.
enum class Fault : std::uint8_t {
  boundary,
  comparison,
  logic,
  condition,
  assignment_in_condition,
  operation,
  off_by_one,
  constant,
  variable,
  order,
  formula,
  brackets,
  integer_division,
  overflow,
  type,
  unset,
  array_size,
  address,
  copy,
  format,
  decimals,
  input_format,
  newline_read,
  terminator,
  text,
  spacing,
  semicolon,
  braces,
  missing_braces,
  indentation,
  missing_else,
  needless_statement,
  misplaced_statement,
  missing_statement,
  missing_reset,
  missing_stop,
  lost_value,
  first_turn,
  last_case,
  missing_case,
  missing_return,
  early_return,
  print_for_return,
  no_result,
  call,
  callee,
  index,
  dropped_result,
  position_or_value,
  text_or_number,
  item_or_list,
  list_or_tuple,
  loop_range,
  changing_list,
  same_text,
};

/// One sentence for the student. It names nothing of the program's, so it does not give the edit away, and is
/// the same for everyone who made the mistake.
Message describe(Fault fault);
/// The same, about a piece of the program as it stands, which may be empty.
Message describe(Fault fault, const std::string& subject);
/// An id in lessons.yaml; empty if there is nothing general to say.
std::string_view lesson_on(Fault fault);

}  // namespace judge::edits
