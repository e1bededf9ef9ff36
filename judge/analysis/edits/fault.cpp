#include "edits/fault.hpp"

#include <map>

#include "base/text.hpp"

namespace judge::edits {

Message describe(Fault fault) {
  switch (fault) {
    case Fault::boundary:
      return tr("this comparison goes wrong when its two sides are equal");
    case Fault::comparison:
      return tr("this comparison does not test the right thing");
    case Fault::logic:
      return tr("the parts of this condition are joined wrongly; must all of them hold, or just one?");
    case Fault::condition:
      return tr("this condition lets the wrong cases through");
    case Fault::assignment_in_condition:
      return tr("this condition assigns a value where it should compare two");
    case Fault::operation:
      return tr("an operator here is the wrong one");
    case Fault::off_by_one:
      return tr("a value here is off by one");
    case Fault::constant:
      return tr("a fixed value here is wrong");
    case Fault::variable:
      return tr("this line uses the wrong variable");
    case Fault::order:
      return tr("some values here are in the wrong order");
    case Fault::formula:
      return tr("this is not quite the right calculation");
    case Fault::brackets:
      return tr("this is not worked out in the order that you mean");
    case Fault::integer_division:
      return tr("dividing whole numbers drops the fraction, which matters here");
    case Fault::overflow:
      return tr("a value is too large for its type; long long, or in Java long, holds much larger ones");
    case Fault::type:
      return tr("a value here has the wrong type");
    case Fault::unset:
      return tr("a variable is used before it is given a value");
    case Fault::array_size:
      return tr("an array is too small for what is put in it");
    case Fault::address:
      return tr(
          "a value is given where its address is needed, or the reverse; scanf needs & before a number's "
          "variable");
    case Fault::copy:
      return tr("this function changes only a copy of what it is given");
    case Fault::format:
      return tr("a format does not suit the value that goes with it");
    case Fault::decimals:
      return tr("this prints the wrong number of decimals");
    case Fault::input_format:
      return tr("this format does not match the way the input is laid out");
    case Fault::newline_read:
      return tr("a space or newline is left in the input here, and is then read as a character");
    case Fault::terminator:
      return tr("a string is built here with no terminating zero character");
    case Fault::text:
      return tr("the text that this prints is not exactly what the statement asks for");
    case Fault::spacing:
      return tr("a space or a line break is missing from the output here, or is one too many");
    case Fault::semicolon:
      return tr("this line ends too soon, so the next statement is not under its control");
    case Fault::braces:
      return tr("the braces here do not enclose the right statements");
    case Fault::missing_braces:
      return tr(
          "without braces, an if, an else or a loop controls only one statement, and here it needs more");
    case Fault::indentation:
      return tr("this line's indentation puts it in the wrong block");
    case Fault::missing_else:
      return tr("this is also tested when the case before it has been dealt with");
    case Fault::needless_statement:
      return tr("a statement here should not run");
    case Fault::misplaced_statement:
      return tr("a statement runs too early or too late");
    case Fault::missing_statement:
      return tr("a step is missing here");
    case Fault::missing_reset:
      return tr("a variable keeps an old value here, when it should start afresh");
    case Fault::missing_stop:
      return tr("the program goes on here when it should stop");
    case Fault::lost_value:
      return tr("a value is changed after this, though it is needed again later");
    case Fault::first_turn:
      return tr("this loop does not run at all for some input that needs one turn");
    case Fault::last_case:
      return tr("for some input, neither this condition nor any before it holds, so nothing is done");
    case Fault::missing_case:
      return tr("this function does not give the right result for an empty list or string");
    case Fault::missing_return:
      return tr("the function can get to its end without a return, and then its result is None");
    case Fault::early_return:
      return tr("this returns inside the loop, before the other items have been looked at");
    case Fault::print_for_return:
      return tr("this prints the result, but the caller needs the function to return it");
    case Fault::no_result:
      return tr("this method changes the list in place and gives None, but its result is used");
    case Fault::call:
      return tr("a function or method runs only when round brackets follow its name");
    case Fault::callee:
      return tr("this calls the wrong function");
    case Fault::index:
      return tr("round brackets call a function, and do not take an item from a list");
    case Fault::dropped_result:
      return tr("this makes a new list and leaves the old one as it was, but the new one is not kept");
    case Fault::position_or_value:
      return tr("a position in the list is used where a value is needed, or the reverse");
    case Fault::text_or_number:
      return tr("text is used where a number is needed, or the reverse");
    case Fault::item_or_list:
      return tr("one item is used where a list of items is needed, or the reverse");
    case Fault::list_or_tuple:
      return tr("lists and tuples are different things, and this is not the kind that is needed");
    case Fault::loop_range:
      return tr("this loop mixes up the items of a list, their positions and how many there are");
    case Fault::changing_list:
      return tr("this loop goes through a list that changes meanwhile, so it passes over some items");
    case Fault::same_text:
      return tr("== asks whether two strings are one object, and not whether they have the same text");
  }
  return {};
}

Message describe(Fault fault, const std::string& subject) {
  if (subject.empty()) return describe(fault);
  if (fault == Fault::constant && !has_text(subject, " ") && parse_number<double>(subject))
    return tr("the fixed value `{}` here is wrong", subject);
  if (fault == Fault::unset) return tr("`{}` is used before it is given a value", subject);
  if (fault == Fault::missing_reset)
    return tr("`{}` keeps an old value here, when it should start afresh", subject);
  return tr("in `{}`, {}", subject, describe(fault));
}

std::string_view lesson_on(Fault fault) {
  static const std::map<Fault, std::string_view> lessons{
      {Fault::boundary, "boundary"},
      {Fault::off_by_one, "boundary"},
      {Fault::logic, "and-or"},
      {Fault::assignment_in_condition, "assignment-in-condition"},
      {Fault::brackets, "precedence"},
      {Fault::integer_division, "integer-division"},
      {Fault::overflow, "overflow"},
      {Fault::type, "number-type"},
      {Fault::unset, "unset-variable"},
      {Fault::array_size, "array-size"},
      {Fault::address, "address"},
      {Fault::copy, "copies"},
      {Fault::format, "format"},
      {Fault::decimals, "decimals"},
      {Fault::input_format, "input-layout"},
      {Fault::newline_read, "leftover-newline"},
      {Fault::terminator, "string-end"},
      {Fault::text, "exact-output"},
      {Fault::spacing, "exact-output"},
      {Fault::semicolon, "stray-semicolon"},
      {Fault::braces, "braces"},
      {Fault::missing_braces, "braces"},
      {Fault::first_turn, "boundary"},
      {Fault::last_case, "else"},
      {Fault::text_or_number, "text-or-number"},
      {Fault::position_or_value, "loop-range"},
      {Fault::missing_case, "empty-case"},
      {Fault::missing_return, "missing-return"},
      {Fault::early_return, "early-return"},
      {Fault::print_for_return, "print-or-return"},
      {Fault::no_result, "in-place"},
      {Fault::item_or_list, "item-or-list"},
      {Fault::list_or_tuple, "item-or-list"},
      {Fault::loop_range, "loop-range"},
      {Fault::changing_list, "changing-list"},
      {Fault::same_text, "same-text"},
      {Fault::indentation, "indentation"},
      {Fault::missing_else, "else"},
      {Fault::missing_reset, "reset"},
      {Fault::missing_stop, "stopping"},
      {Fault::lost_value, "lost-value"},
      {Fault::misplaced_statement, "statement-order"}};
  return lessons.contains(fault) ? lessons.at(fault) : "";
}

}  // namespace judge::edits
