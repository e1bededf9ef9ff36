#include "asking/small_runs.hpp"

#include <array>
#include <ranges>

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
constexpr std::size_t kRecombinedCalls = 60;
constexpr std::size_t kMostInputsTried = 100;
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

/// Whether a Python call names a value that the problem's own code defines, and that a question does not
/// show.
bool names_unseen_data(std::string_view call) {
  const syntax::Tokens tokens = tokenise(call, syntax::Grammar::python);
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    const std::string_view name = tokens[at].text;
    if (tokens[at].kind == syntax::Token::Kind::word && syntax::is_one_of(tokens[at - 1].text, "( ,") &&
        syntax::is_one_of(tokens[at + 1].text, ") ,") && !syntax::is_one_of(name, "True False None") &&
        std::ranges::count(tokens, name, &syntax::Token::text) == 1)
      return true;
  }
  return false;
}

/// As in "5 / 3 3 3 3 3", of which most questions can be answered without the program.
bool is_monotonous(std::string_view text) {
  Strings numbers = split(text, " \t\n,()[]{}");
  std::erase_if(numbers, [](const std::string& each) { return !parse_number<double>(each); });
  return std::ranges::any_of(numbers, [&](const std::string& each) {
    const auto alike = std::ranges::count(numbers, each);
    return alike > 2 && 2 * alike > std::ssize(numbers);
  });
}

/// 0 for the easiest. Nothing if it is too hard.
std::optional<std::size_t> hardness_of(const Problem& problem, const std::string& input) {
  const std::string text = shown(problem, input);
  const NumberSizes numbers = numbers_in(text);
  const std::size_t usual = problem.has_calls() ? kLongestCall : kLongestInput;
  if (text.size() > 2 * usual || printable(text) != text || numbers.count > 2 * kMostInputNumbers ||
      numbers.whole > 4 || numbers.fraction > 2)
    return std::nullopt;
  if (problem.has_calls() && problem.call_grammar == syntax::Grammar::python && names_unseen_data(text))
    return std::nullopt;
  const bool is_long = text.size() > usual || numbers.count > kMostInputNumbers;
  return std::max<std::size_t>(numbers.whole, 2) - 2 + numbers.fraction + (is_long ? 3 : 0) +
         (is_monotonous(text) ? 2 : 0);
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

/// Whether a line only finds memory, or gives an array's item a number.
bool only_sets_up(std::string_view line) {
  const syntax::Tokens tokens = tokenise(line, syntax::Grammar::cpp);
  const auto holds = [&](std::string_view names) {
    return std::ranges::any_of(
        tokens, [&](const syntax::Token& token) { return syntax::is_one_of(token.text, names); });
  };
  const auto sign = std::ranges::find(tokens, "=", &syntax::Token::text);
  const bool sets_an_item = sign != tokens.begin() && tokens.end() - sign > 2 && sign[-1].text == "]" &&
                            is_digit(sign[1].text.front()) && sign[2].text == ";";
  return !holds("if for while") && (sets_an_item || holds("malloc calloc"));
}

/// A step that reads input or only sets up is no work, and nor is one that leads to it, as a loop's head
/// does.
std::size_t steps_followed(const grade::Trace& trace) {
  const auto is_easy = [&](std::size_t at) {
    const grade::Trace::Step& step = trace.steps[at];
    return step.read != (at > 0 ? trace.steps[at - 1].read : 0) ||
           only_sets_up(line_at(trace.sources.at(step.file), step.line - 1));
  };
  std::vector<std::size_t> worked;
  for (std::size_t at = 0; at < trace.steps.size() && worked.size() <= kMostSteps; ++at) {
    if (!is_easy(at) && (at + 1 == trace.steps.size() || !is_easy(at + 1))) worked.push_back(at);
  }
  return worked.size() <= kMostSteps ? trace.steps.size() : worked[kStepsOfALongRun];
}

Strings samples_of(grade::Grader& grader) {
  const Problem& problem = grader.programs().problem();
  Strings samples;
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    const Fd input = problem.is_sample(index) ? grader.data().tests[index].input.open() : Fd();
    if (input && input.size() < kibibytes(1))
      samples.push_back(testgen::load_test_file(input, problem).contents());
  }
  return samples;
}

/// Python calls whose numbers and strings are drawn afresh from those of all the listed calls. They tell no
/// more of a hidden test than an inferred call does.
Strings recombined(const testgen::Calls& calls) {
  // Numbers, strings of digits, and other strings.
  std::array<Strings, 3> pools;
  const auto pool_of = [&](const syntax::Token& token) -> Strings* {
    if (is_digit(token.text.front())) return pools.data();
    return token.kind == syntax::Token::Kind::literal ? &pools.at(is_digit(token.text.at(1)) ? 1 : 2)
                                                      : nullptr;
  };
  for (const std::string& call : calls.listed()) {
    for (const syntax::Token& token : tokenise(call, calls.grammar())) {
      if (Strings* const pool = pool_of(token)) pool->emplace_back(token.text);
    }
  }
  Shuffler shuffler("calls");
  Strings made;
  for (std::size_t turn = 0; turn < kRecombinedCalls; ++turn) {
    const std::string& call = calls.listed()[turn % calls.listed().size()];
    std::string& text = made.emplace_back(call + "\n");
    const syntax::Tokens tokens = tokenise(call, calls.grammar());
    for (const syntax::Token& token : std::views::reverse(tokens)) {
      Strings* const pool = pool_of(token);
      if (pool == nullptr) continue;
      shuffler.shuffle(*pool);
      text.replace(static_cast<std::size_t>(token.text.data() - call.data()), token.text.size(),
                   pool->front());
    }
  }
  return made;
}

/// For when judge can draw no small input. They need no validating.
Strings spare_inputs(const RunSources& sources) {
  Strings spares = samples_of(sources.grader);
  const testgen::Calls* const calls = sources.grader.programs().calls();
  if (calls == nullptr || calls->grammar() != syntax::Grammar::python || !calls->need_only_definitions())
    return spares;
  for (std::string& call : recombined(*calls)) {
    if (!sources.hidden.holds(call) && !contains(spares, call)) spares.push_back(std::move(call));
  }
  return spares;
}

/// The runs that have been found, by how well they will do.
struct FoundRuns {
  std::vector<SmallRun> with_new_paths;
  std::vector<SmallRun> repeats;
  std::vector<SmallRun> long_runs;
  std::set<std::string> paths;

  void add(SmallRun run) {
    std::vector<SmallRun>& short_runs = paths.insert(path_of(run.trace)).second ? with_new_paths : repeats;
    (run.is_short() ? short_runs : long_runs).push_back(std::move(run));
  }

  bool are_enough_for(std::size_t most) const {
    return with_new_paths.size() >= most || repeats.size() + long_runs.size() > 2 * most;
  }

  std::vector<SmallRun> best(std::size_t most) && {
    // Some may be too short to ask anything about.
    if (!long_runs.empty()) repeats.resize(std::min(repeats.size(), most / 2));
    append(with_new_paths, repeats);
    append(with_new_paths, long_runs);
    with_new_paths.resize(std::min(with_new_paths.size(), most));
    return std::move(with_new_paths);
  }
};

}  // namespace

Shuffler::Shuffler(const std::string& seed) : random_(first_bits_of(sha256(seed))) {}

bool can_be_typed_out(std::string_view text) {
  const NumberSizes numbers = numbers_in(text);
  return !trim(text).empty() && text.size() <= kLongestOutput && printable(text) == text &&
         std::ranges::count(trim(text), '\n') < 5 && numbers.whole <= 4 && numbers.fraction <= 2;
}

Strings small_inputs(const RunSources& sources, Shuffler& shuffler) {
  testgen::ProblemPrograms& programs = sources.grader.programs();
  const Problem& problem = programs.problem();
  const Strings spares = spare_inputs(sources);
  Strings inputs;
  for (const repair::Case& each : sources.fresh.of(programs)) {
    if (each.input.size() > 4 * kLongestCall) continue;
    inputs.push_back(each.input);
    if (hardness_of(problem, each.input) != 0U && !problem.has_calls())
      inputs.push_back(with_small_numbers(each.input, shuffler));
  }
  std::ranges::sort(inputs);
  inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
  std::erase_if(inputs, [&](const std::string& each) { return contains(spares, each); });
  append(inputs, spares);
  shuffler.shuffle(inputs);
  std::erase_if(inputs, [&](const std::string& each) {
    return !hardness_of(problem, each) ||
           (sources.hidden.holds(each) && !contains(spares, each) && !is_a_digit_or_two(each));
  });
  std::ranges::stable_sort(inputs, {}, [&](const std::string& each) {
    return std::pair(contains(spares, each), hardness_of(problem, each));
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
  FoundRuns found;
  const Duration enough = sandbox::cost_of_runs() + kTracingTime;
  const Strings spares = spare_inputs(sources);
  std::size_t traces = 0;
  for (std::size_t at = 0; at < inputs.size() && !found.are_enough_for(most); ++at) {
    const std::string input = inputs[at];
    const bool has_tried_enough = traces >= kMostTraces || at >= kMostInputsTried ||
                                  (traces >= most && sandbox::cost_of_runs() > enough);
    if (contains(spares, input) ? traces >= kMostTraces + most
                                : has_tried_enough || !tools.admits(Fd::sealed(input)))
      continue;
    ++traces;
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
    if (recording && can_be_followed(*recording) && recording->output == outcome.output)
      found.add(
          {input, shown(problem, input), outcome.output, recording->trace, steps_followed(recording->trace)});
  }
  return std::move(found).best(most);
}

}  // namespace judge::asking
