#include "trace/wrong_step.hpp"

#include <deque>

#include "syntax/tokens.hpp"

namespace judge::trace {
namespace {

using Step = grade::Trace::Step;

constexpr std::size_t kMostOrigins = 3;

/// The last step of the same call, before `index`, that changed the variable.
std::optional<std::size_t> last_change(const std::vector<Step>& steps, std::size_t index,
                                       const std::string& name) {
  for (std::optional<std::size_t> at = previous_in_call(steps, index); at;) {
    const std::string* const after = value_in(steps[*at], name);
    const std::optional<std::size_t> earlier = previous_in_call(steps, *at);
    const std::string* const before = earlier ? value_in(steps[*earlier], name) : nullptr;
    if (after == nullptr) break;
    if (before == nullptr || *before != *after) return at;
    at = earlier;
  }
  return std::nullopt;
}

bool sets_to_zero(std::string_view line, const std::string& name) {
  return contains(split(replace_all(replace_all(std::string(line), " =", "="), "= ", "="), " \t,;("),
                  name + "=0");
}

/// The last step of the same call, before `index`, that tests a condition.
std::optional<std::size_t> last_branch(const grade::Trace& trace, std::size_t index) {
  for (std::optional<std::size_t> at = previous_in_call(trace.steps, index); at;
       at = previous_in_call(trace.steps, *at)) {
    const Step& step = trace.steps[*at];
    const Strings starts = split(line_at(trace.sources.at(step.file), step.line - 1), " \t({}");
    if (!starts.empty() && syntax::is_one_of(starts.front(), "if elif else")) return at;
  }
  return std::nullopt;
}

}  // namespace

const std::string* value_in(const Step& step, const std::string& name) {
  const auto found = std::ranges::find(step.variables, name, &grade::Trace::Variable::name);
  return found == step.variables.end() ? nullptr : &found->value;
}

std::optional<std::size_t> previous_in_call(const std::vector<Step>& steps, std::size_t index) {
  std::size_t at = index;
  while (at > 0 && steps[at - 1].depth > steps[index].depth) --at;
  const bool is_found =
      at > 0 && steps[at - 1].depth == steps[index].depth && steps[at - 1].function == steps[index].function;
  return is_found ? std::optional(at - 1) : std::nullopt;
}

std::optional<std::size_t> first_wrong_word(const Problem& problem, const std::string& answer,
                                            const std::string& actual) {
  const Comparison::Kind kind = problem.comparison.kind;
  if (problem.has(Role::checker) || problem.comparison.ignores_case || kind == Comparison::Kind::reals ||
      kind == Comparison::Kind::values || problem.has_unit_tests() || !problem.output_file.empty())
    return std::nullopt;
  const Strings wanted = words(answer);
  std::size_t at = 0;
  for (std::size_t index = 0; const std::string& word : words(actual)) {
    at = actual.find(word, at);
    if (index == wanted.size()) return at;
    if (const std::string& right = wanted[index++]; word != right)
      return at + std::min(static_cast<std::size_t>(std::ranges::mismatch(word, right).in1 - word.begin()),
                           word.size() - 1);
    at += word.size();
  }
  return std::nullopt;
}

std::optional<std::size_t> failing_step(const Recording& recording, const Problem& problem,
                                        const std::string* answer) {
  if (answer == nullptr) return recording.crash;
  const std::vector<Step>& steps = recording.trace.steps;
  if (const std::optional<std::size_t> place = first_wrong_word(problem, *answer, recording.output)) {
    std::size_t printed = 0;
    for (std::size_t index = 0; index < steps.size(); ++index) {
      printed += steps[index].printed.size();
      if (printed > *place) return std::min(index, recording.crash.value_or(index));
    }
  }
  const bool ends_too_soon =
      !recording.trace.is_cut && words(recording.output).size() < words(*answer).size();
  return ends_too_soon ? recording.crash.value_or(steps.size() - 1) : recording.crash;
}

std::optional<std::size_t> parting_step(const grade::Trace& own, const grade::Trace& mended) {
  for (std::size_t index = 0; index < std::min(own.steps.size(), mended.steps.size()); ++index) {
    const Step& ours = own.steps[index];
    const Step& theirs = mended.steps[index];
    // The step before has chosen another way.
    if (std::tie(ours.file, ours.line) != std::tie(theirs.file, theirs.line))
      return std::max<std::size_t>(index, 1) - 1;
    const auto differs = [&](const grade::Trace::Variable& variable) {
      const std::string* const other = value_in(theirs, variable.name);
      return other != nullptr && *other != variable.value;
    };
    if (ours.printed != theirs.printed || std::ranges::any_of(ours.variables, differs)) return index;
  }
  if (own.steps.size() == mended.steps.size() || own.is_cut || mended.is_cut) return std::nullopt;
  return std::min(own.steps.size(), mended.steps.size()) - 1;
}

std::vector<grade::Finding> origins_of_fault(const grade::Trace& trace, syntax::Grammar grammar) {
  std::vector<grade::Finding> found;
  if (!trace.first_wrong_step) return found;
  std::set<int> lines{trace.steps[*trace.first_wrong_step].line};
  std::set<std::pair<std::size_t, std::string>> seen;
  std::set<int> plain_starts;
  const auto line_of = [&](const Step& step) { return line_at(trace.sources.at(step.file), step.line - 1); };
  for (std::deque waiting{*trace.first_wrong_step}; !waiting.empty() && seen.size() < 200;
       waiting.pop_front()) {
    const std::string text(line_of(trace.steps[waiting.front()]));
    for (const syntax::Token& token : syntax::tokenise(text, grammar)) {
      const std::string name(token.text);
      const std::optional<std::size_t> origin = last_change(trace.steps, waiting.front(), name);
      if (!origin || !seen.emplace(*origin, name).second) continue;
      const Step& step = trace.steps[*origin];
      const std::optional<std::size_t> before = previous_in_call(trace.steps, *origin);
      // What was read or passed in is no fault of that line.
      if (!before || trace.steps[*before].read != step.read || !has_text(line_of(step), name)) continue;
      waiting.push_back(*origin);
      // A condition decided that this line ran, or that no later one changed the value.
      if (const std::optional<std::size_t> branch = last_branch(trace, waiting.front()))
        waiting.push_back(*branch);
      if (!lines.insert(step.line).second) continue;
      if (sets_to_zero(line_of(step), name)) plain_starts.insert(step.line);
      found.push_back({.kind = grade::kOrigin,
                       .line = step.line,
                       .message = tr("this line leaves `{}` as {}, and the wrong output depends on that",
                                     name, printable(*value_in(step, name), 60)),
                       .file = trace.sources.size() > 1 ? step.file : "",
                       .gist = tr("this line makes a value that goes into the wrong output")});
    }
  }
  // A first value such as that of `count = 0` is seldom the fault.
  std::ranges::stable_partition(
      found, [&](const grade::Finding& each) { return !plain_starts.contains(each.line); });
  found.resize(std::min(found.size(), kMostOrigins));
  return found;
}

}  // namespace judge::trace
