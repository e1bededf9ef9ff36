#include "asking/small_runs.hpp"

#include "base/hash.hpp"
#include "problem/test_text.hpp"
#include "testgen/problem_tools.hpp"
#include "trace/recording.hpp"

namespace judge::asking {
namespace {

constexpr std::size_t kLongestInput = 60;
constexpr std::size_t kLongestCall = 110;
constexpr std::size_t kMostInputNumbers = 14;
constexpr std::size_t kLongestOutput = 70;
/// A minute's work.
constexpr std::size_t kMostSteps = 45;
constexpr std::size_t kStepsOfALongRun = 32;
constexpr std::size_t kMostTraces = 24;
constexpr Duration kTracingTime = std::chrono::seconds(4);

struct NumberSizes {
  std::size_t count = 0;
  /// The most digits before a point, and after one, less any zeros at the end.
  std::size_t whole = 0;
  std::size_t fraction = 0;
};

NumberSizes numbers_in(std::string_view text) {
  NumberSizes sizes;
  for (std::size_t at = text.find_first_of("0123456789"); at < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
    const std::string_view digits = text.substr(at, end - at);
    if (at > 1 && text[at - 1] == '.' && is_digit(text[at - 2])) {
      sizes.fraction = std::max(sizes.fraction, digits.find_last_not_of('0') + 1);
    } else {
      sizes.whole = std::max(sizes.whole, digits.size());
      ++sizes.count;
    }
    at = text.find_first_of("0123456789", end);
  }
  return sizes;
}

std::string shown(const Problem& problem, const std::string& input) {
  if (!problem.has_calls()) return input;
  const Invocation invocation = invocation_of(problem, input);
  return fmt::format("{}\n{}", trim(invocation.call), invocation.input);
}

/// 0 for the easiest. Nothing if it is too hard.
std::optional<std::size_t> hardness_of(const Problem& problem, const std::string& input) {
  const std::string text = shown(problem, input);
  const NumberSizes numbers = numbers_in(text);
  if (text.size() > (problem.has_calls() ? kLongestCall : kLongestInput) || printable(text) != text ||
      numbers.count > kMostInputNumbers || numbers.whole > 4 || numbers.fraction > 2)
    return std::nullopt;
  return std::max<std::size_t>(numbers.whole, 2) - 2 + numbers.fraction;
}

/// The same input with small whole numbers in place of its large ones and its fractions.
std::string with_small_numbers(const std::string& input, Shuffler& shuffler) {
  std::vector<int> digits{1, 2, 3, 4, 5, 6, 7, 8, 9};
  std::string made;
  for (std::size_t at = 0; at < input.size();) {
    const std::size_t end =
        is_digit(input[at]) ? std::min(input.find_first_not_of("0123456789.", at), input.size()) : at + 1;
    const std::string piece = input.substr(at, end - at);
    shuffler.shuffle(digits);
    made += piece.size() > 1 ? std::to_string(digits.front()) + (has_text(piece, ".") ? ".0" : "") : piece;
    at = end;
  }
  return made;
}

bool is_a_digit_or_two(const std::string& input) {
  const Strings items = words(input);
  return items.size() <= 2 && std::ranges::all_of(items, [](const std::string& each) {
           return each.size() == 1 && is_digit(each[0]);
         });
}

std::string path_of(const grade::Trace& trace) {
  std::string path;
  for (const grade::Trace::Step& step : trace.steps) path += fmt::format("{} ", step.line);
  return path;
}

/// The order of a set's items cannot be worked out by hand.
bool has_a_set(const grade::Trace::Step& step) {
  return std::ranges::any_of(step.variables, [](const grade::Trace::Variable& each) {
    return each.value.starts_with('{') && has_text(each.value, ",") && !has_text(each.value, ":") &&
           !has_text(each.value, "=");
  });
}

bool can_be_followed(const trace::Recording& recording) {
  const grade::Trace& trace = recording.trace;
  return !trace.is_cut && !recording.crash && trace.sources.size() == 1 &&
         std::ranges::none_of(trace.steps, has_a_set);
}

/// A step that reads input is no work.
std::size_t steps_followed(const grade::Trace& trace) {
  std::vector<std::size_t> worked;
  for (std::size_t at = 0; at < trace.steps.size(); ++at) {
    if (trace.steps[at].read == (at > 0 ? trace.steps[at - 1].read : 0)) worked.push_back(at);
  }
  return worked.size() <= kMostSteps ? trace.steps.size() : worked[kStepsOfALongRun];
}

}  // namespace

Shuffler::Shuffler(const std::string& seed) : random_(std::stoull(sha256(seed).substr(0, 16), nullptr, 16)) {}

bool can_be_typed_out(std::string_view text) {
  const NumberSizes numbers = numbers_in(text);
  return !trim(text).empty() && text.size() <= kLongestOutput && printable(text) == text &&
         std::ranges::count(trim(text), '\n') < 5 && numbers.whole <= 4 && numbers.fraction <= 2;
}

Strings small_inputs(const RunSources& sources, Shuffler& shuffler) {
  testgen::ProblemPrograms& programs = sources.grader.programs();
  const Problem& problem = programs.problem();
  Strings samples;
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    const Fd input = problem.is_sample(index) ? sources.grader.data().tests[index].input.open() : Fd();
    if (input && input.size() < kibibytes(1))
      samples.push_back(testgen::load_test_file(input, problem).contents());
  }
  Strings inputs;
  for (const repair::Case& each : sources.fresh.of(programs)) {
    if (each.input.size() > 4 * kLongestCall) continue;
    inputs.push_back(each.input);
    if (hardness_of(problem, each.input) != 0U && !problem.has_calls())
      inputs.push_back(with_small_numbers(each.input, shuffler));
  }
  std::ranges::sort(inputs);
  inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
  std::erase_if(inputs, [&](const std::string& each) { return contains(samples, each); });
  shuffler.shuffle(inputs);
  append(inputs, samples);
  std::erase_if(inputs, [&](const std::string& each) {
    return !hardness_of(problem, each) ||
           (sources.hidden.holds(each) && !contains(samples, each) && !is_a_digit_or_two(each));
  });
  std::ranges::stable_sort(inputs, {}, [&](const std::string& each) {
    return std::pair(contains(samples, each), hardness_of(problem, each));
  });
  return inputs;
}

std::vector<SmallRun> small_runs(const RunSources& sources, const toolchain::Submission& program,
                                 Shuffler& shuffler, std::size_t most) {
  testgen::ProblemPrograms& programs = sources.grader.programs();
  const Problem& problem = programs.problem();
  if (!trace::can_be_traced(problem) || problem.takes_arguments || problem.packs_answers() ||
      !problem.data_files.empty())
    return {};
  Strings inputs = small_inputs(sources, shuffler);
  if (inputs.empty()) return {};
  constexpr auto kHeld = testgen::HeldTests::shapes;
  grade::SoundProgram sound(programs, program, kHeld);
  testgen::ProblemTools tools(programs);
  std::vector<SmallRun> runs;
  std::vector<SmallRun> repeats;
  std::vector<SmallRun> long_runs;
  std::set<std::string> paths;
  const Duration enough = sandbox::cost_of_runs() + kTracingTime;
  for (std::size_t at = 0; at < std::min(inputs.size(), kMostTraces) && runs.size() < most; ++at) {
    if (at >= most && sandbox::cost_of_runs() > enough) break;
    const std::string& input = inputs[at];
    const grade::SoundProgram::Outcome outcome = sound.run(input);
    std::optional<trace::Recording> recording =
        outcome.is_sound() ? trace::record(programs, program, input, kHeld) : std::nullopt;
    if (recording && steps_followed(recording->trace) < recording->trace.steps.size()) {
      // Shorter inputs are likely to have shorter runs.
      std::ranges::stable_sort(inputs.begin() + static_cast<std::ptrdiff_t>(at) + 1, inputs.end(), {},
                               [&](const std::string& each) {
                                 return std::pair(each.size(), each) >= std::pair(input.size(), input);
                               });
    }
    if (!recording || !can_be_followed(*recording) || recording->output != outcome.output ||
        !tools.admits(Fd::sealed(input)))
      continue;
    const bool is_new = paths.insert(path_of(recording->trace)).second;
    SmallRun run{input, shown(problem, input), outcome.output, recording->trace,
                 steps_followed(recording->trace)};
    if (!run.is_short()) {
      long_runs.push_back(std::move(run));
    } else {
      (is_new ? runs : repeats).push_back(std::move(run));
    }
    if (repeats.size() + long_runs.size() > 2 * most) break;
  }
  // Some may be too short to ask anything about.
  if (repeats.size() > most / 2 && !long_runs.empty()) repeats.resize(most / 2);
  append(repeats, long_runs);
  for (SmallRun& run : repeats) {
    if (runs.size() < most) runs.push_back(std::move(run));
  }
  return runs;
}

std::map<int, const syntax::StatementNode*> lone_statements(const syntax::SyntaxTree& tree) {
  std::map<int, const syntax::StatementNode*> found;
  for (const syntax::StatementNode& statement : tree.statements) {
    const auto [first, end] = statement.span;
    const bool is_simple = statement.is_plain() || statement.kind == syntax::StatementNode::Kind::declaration;
    if (!is_simple || end <= first || (statement.parent == syntax::kNone && !tree.is_python())) continue;
    const int line = tree.line(first);
    std::size_t before = first;
    std::size_t after = end;
    while (before > 0 && tree.line(before - 1) == line && tree.text(before - 1) == "{") --before;
    while (after < tree.tokens.size() && tree.line(after) == line && tree.text(after) == "}") ++after;
    const bool is_alone = tree.line(end - 1) == line && (before == 0 || tree.line(before - 1) < line) &&
                          (after == tree.tokens.size() || tree.line(after) > line);
    // These run the line again for each item.
    const bool repeats = std::ranges::any_of(tree.view(statement.span), [&](const syntax::Token& token) {
      return syntax::is_one_of(token.text,
                               tree.grammar == syntax::Grammar::java ? "-> ::" : "for lambda yield");
    });
    if (is_alone && !repeats) found[line] = &statement;
  }
  return found;
}

}  // namespace judge::asking
