#include "grade/unit_outcome.hpp"

#include "base/error.hpp"

namespace judge::grade {
namespace {

constexpr std::size_t kLongestPart = 300;

struct Assertion {
  std::string called{};
  std::string expected{};
  std::string actual{};
  /// What the teacher added to it, or whatever could not be understood.
  Strings rest{};
};

/// After "Expected equality of these values:", each operand has a line, and another for its value unless it
/// is written as that.
Assertion read_equality(const Strings& lines) {
  constexpr std::string_view kValue = "    Which is: ";
  std::vector<std::pair<std::string, std::string>> operands;
  Assertion assertion;
  bool is_diff = false;
  for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
    is_diff = is_diff || line->starts_with("With diff:");
    if (line->starts_with(kValue) && !operands.empty()) {
      operands.back().second = line->substr(kValue.size());
    } else if (operands.size() < 2) {
      operands.emplace_back(trim(*line), trim(*line));
    } else if (!is_diff) {
      assertion.rest.push_back(*line);
    }
  }
  if (operands.size() < 2) return {.rest = lines};
  // Some write the expected value first.
  const auto is_literal = [](const auto& operand) {
    return operand.first == operand.second || operand.first.starts_with('"') ||
           is_digit(operand.first.front());
  };
  if (is_literal(operands[0]) && !is_literal(operands[1])) std::swap(operands[0], operands[1]);
  return {operands[0].first, operands[1].second, operands[0].second, assertion.rest};
}

Assertion read_assertion(const Strings& lines) {
  if (!lines.empty() && lines.front().starts_with("Expected equality")) return read_equality(lines);
  Assertion assertion;
  for (const std::string& line : lines) {
    const std::string after(
        trim(std::string_view(line).substr(std::min(line.find(':'), line.size() - 1) + 1)));
    if (line.starts_with("Value of:")) {
      assertion.called = after;
    } else if (line.starts_with("Expected:")) {
      assertion.expected = after;
    } else if (line.starts_with("  Actual:")) {
      assertion.actual = after;
    } else {
      assertion.rest.push_back(line);
    }
  }
  return assertion.called.empty() ? Assertion{.rest = lines} : assertion;
}

Message skipped_message() {
  return tr("the test was skipped");
}

}  // namespace

bool was_skipped(const Judgement& judgement) {
  return judgement.verdict == Verdict::WA && judgement.message.en == skipped_message().en;
}

Judgement judgement_of(const testgen::UnitOutcome& outcome) {
  using Kind = testgen::UnitOutcome::Kind;
  if (outcome.kind == Kind::passed) return {};
  if (outcome.kind == Kind::skipped) return Judgement::failure(Verdict::WA, skipped_message());
  if (outcome.kind == Kind::error) return Judgement::failure(Verdict::RE, tr("an exception was not caught"));
  if (outcome.kind == Kind::broken) throw Error(printable(outcome.text, kLongestPart));
  if (outcome.kind == Kind::forged) {
    throw Error("the program may be forging its result, since " + printable(outcome.text, kLongestPart) +
                "; read it, and give the mark by hand");
  }
  if (outcome.kind != Kind::failed) {
    throw Error(
        "the unit tests that were built are not those that judge expected; the tests of each language must "
        "have the "
        "same names, and with no reference none may be inherited or left out with #if");
  }
  const Strings lines = split(outcome.text, "\n");
  const Assertion assertion = read_assertion(lines);
  const std::string rest = printable(join(words(join(assertion.rest, " ")), " "), 2 * kLongestPart);
  if (assertion.called.empty())
    return Judgement::failure(Verdict::WA, rest.empty() ? tr("the test did not pass") : Message{rest});
  const Message message =
      tr("{}: expected {}, got {}", printable(assertion.called, kLongestPart),
         printable(assertion.expected, kLongestPart), printable(assertion.actual, kLongestPart));
  return Judgement::failure(Verdict::WA, rest.empty() ? message : tr("{} ({})", message, rest));
}

}  // namespace judge::grade
