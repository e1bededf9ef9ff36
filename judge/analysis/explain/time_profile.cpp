#include "explain/time_profile.hpp"

#include <cmath>

#include "search/growth.hpp"
#include "testgen/test_maker.hpp"
#include "variants/variants.hpp"

namespace judge::explain {
namespace {

using search::GeneratorCall;
using variants::Outcome;
using variants::Variants;

constexpr std::int64_t kSmallestSize = 4;
constexpr Bytes kLargestInput = kibibytes(256);
constexpr variants::Allowance kEachRun{.time = std::chrono::milliseconds(150), .output_bytes = 1 << 20};
/// Larger inputs would show no other trend.
constexpr double kEnoughSteps = 20'000;
/// By less than this, two ways of growing are not told apart: n log n is about 1.1 times as steep as n.
constexpr double kClearlySteeper = 1.3;

/// One run, on an input in which a bound has this size.
struct Sample {
  std::int64_t size = 0;
  std::string input{};
  variants::Trace trace{};
};

double steps_in(const variants::Trace& trace) {
  double steps = 0;
  for (const auto& [line, runs] : trace.lines) steps += static_cast<double>(runs.runs);
  return std::max(steps, 1.0);
}

class Profiler {
 public:
  Profiler(const variants::EditableSubmission& editable, const toolchain::Program& program,
           GeneratorCall slow)
      : editable_(editable),
        programs_(editable.programs()),
        program_(program),
        slow_(std::move(slow)),
        tree_(editable.source(), editable.language().syntax),
        traced_(Variants::traced(editable, tree_, variants::Checks::lenient, budget_)) {}

  std::optional<grade::Finding> run() {
    std::map<std::string, std::pair<Sample, Sample>> sampled;
    for (const auto& [bound, top] : search::scalable_bounds(programs_, slow_)) {
      std::vector<Sample> samples = samples_along(bound, top);
      if (samples.size() < 2) continue;
      const auto& [half, whole] = sampled[bound] = {samples[samples.size() - 2], samples.back()};
      const double own = steps_in(whole.trace) / steps_in(half.trace);
      const std::optional<double> theirs =
          own > kClearlySteeper ? reference_factor(half, whole) : std::nullopt;
      if (theirs && own > kClearlySteeper * *theirs)
        return finding(bound, half, whole,
                       tr("your program's steps grow {} times, and the reference's {} times", rounded(own),
                          rounded(*theirs)));
    }
    // The work may be hidden in the library, as that of `x in list` or strlen is.
    const std::optional<search::Growth> growth =
        sampled.empty() ? std::nullopt : search::measure_growth(programs_, program_, slow_);
    if (!growth || !sampled.contains(growth->bound)) return std::nullopt;
    const auto& [half, whole] = sampled.at(growth->bound);
    const double factor = std::exp2(growth->power);
    // A reference that is too quick to be timed is given the growth of reading its input.
    if (factor < kClearlySteeper * std::exp2(growth->reference_power.value_or(1))) return std::nullopt;
    Message told = tr("your program's time grows {} times", rounded(factor));
    if (growth->reference_power)
      told = tr("{}, and the reference's {} times", told, rounded(std::exp2(*growth->reference_power)));
    if (factor <= kClearlySteeper * steps_in(whole.trace) / steps_in(half.trace))
      return finding(growth->bound, half, whole, told);
    told =
        tr("{}. That is more than its steps do, so one of them goes through a whole list or string each time",
           told);
    return finding(growth->bound, half, whole, told, scanning_lines());
  }

 private:
  static std::string rounded(double factor) { return fmt::format("{:.{}f}", factor, factor < 10 ? 1 : 0); }

  std::vector<Sample> samples_along(const std::string& bound, std::int64_t top) {
    testgen::ProblemTools tools(programs_);
    std::vector<Sample> samples;
    for (std::int64_t size = kSmallestSize; size <= top / 2; size *= 2) {
      const GeneratorCall call = search::scaled_call(slow_, bound, top, size);
      try {
        const Fd input = tools.generate(call.recipe, call.seed);
        if (input.size() > kLargestInput) break;
        Outcome outcome = traced_.run_unchanged(input.contents(), kEachRun);
        if (outcome.end != Outcome::End::ended) break;
        samples.push_back({size, input.contents(), std::move(outcome.trace)});
      } catch (const testgen::ProgramFailure&) {
        samples.clear();  // Another bound may need this one to be large.
      }
      if (samples.size() > 1 && steps_in(samples.back().trace) > kEnoughSteps) break;
    }
    return samples;
  }

  std::optional<double> reference_factor(const Sample& half, const Sample& whole) {
    const std::optional<variants::EditableSubmission> reference = variants::EditableSubmission::of(
        programs_, programs_.read_solution(programs_.problem().programs.at(Role::reference)));
    if (!reference) return std::nullopt;
    const syntax::SyntaxTree tree(reference->source(), reference->language().syntax);
    if (!variants::can_be_varied(tree)) return std::nullopt;
    const std::vector<Outcome> outcomes =
        Variants::traced(*reference, tree, variants::Checks::lenient, budget_)
            .run(std::array{variants::Job{0, half.input}, variants::Job{0, whole.input}}, kEachRun);
    if (outcomes[0].end != Outcome::End::ended || outcomes[1].end != Outcome::End::ended) return std::nullopt;
    // It may leave its work to the library, but must at least read its input.
    return std::max({steps_in(outcomes[1].trace) / steps_in(outcomes[0].trace), 1.0,
                     static_cast<double>(whole.input.size()) / static_cast<double>(half.input.size())});
  }

  /// Those with an operation of the library's that may go through a whole list or string.
  std::set<int> scanning_lines() const {
    constexpr std::string_view kScans =
        "index count remove insert pop erase find sum max min sort sorted strlen strcat contains indexOf";
    std::set<int> lines;
    for (std::size_t at = 2; at < tree_.tokens.size(); ++at) {
      const bool tests_membership =
          tree_.text(at) == "in" && !trim(line_at(tree_.source, tree_.line(at) - 1)).starts_with("for ");
      if (tests_membership || (syntax::is_one_of(tree_.text(at), kScans) && tree_.text(at + 1) == "("))
        lines.insert(tree_.line(at));
    }
    return lines;
  }

  /// On the line whose runs grow most, among the `likely` ones if the runs of any of those grow.
  std::optional<grade::Finding> finding(const std::string& bound, const Sample& half, const Sample& whole,
                                        const Message& growth, const std::set<int>& likely = {}) const {
    const auto runs_of = [](const Sample& sample, int line) {
      return sample.trace.lines.contains(line) ? sample.trace.lines.at(line).runs : 0;
    };
    const auto busiest = std::ranges::max_element(whole.trace.lines, {}, [&](const auto& each) {
      const std::int64_t more = each.second.runs - runs_of(half, each.first);
      return std::pair(more > 0 && likely.contains(each.first), more);
    });
    if (busiest == whole.trace.lines.end()) return std::nullopt;
    // An inferred bound has a name that no student knows.
    const Message name = programs_.problem().generates() ? tr("`{}`", bound) : tr("the size");
    return grade::Finding{.kind = grade::kSlow,
                          .line = busiest->first,
                          .message = tr("the time goes here: this line runs {1} times when {0} is {2}, and "
                                        "{3} times when it is {4}. When {0} doubles, {5}",
                                        name, runs_of(half, busiest->first), half.size, busiest->second.runs,
                                        whole.size, growth),
                          .file = editable_.file(),
                          .gist = tr("the program's work grows faster than the reference's")};
  }

  const variants::EditableSubmission& editable_;
  testgen::ProblemPrograms& programs_;
  const toolchain::Program& program_;
  GeneratorCall slow_;
  syntax::SyntaxTree tree_;
  variants::CpuBudget budget_{std::chrono::seconds(8)};
  Variants traced_;
};

}  // namespace

std::optional<grade::Finding> time_profile(grade::Grader& grader,
                                           const variants::EditableSubmission& editable,
                                           const toolchain::Program& program, const TestSource& test) {
  testgen::ProblemPrograms& programs = grader.programs();
  if (!programs.problem().has(Role::reference) || programs.problem().has_calls() ||
      !search::can_generate(programs) ||
      !variants::can_be_varied(syntax::SyntaxTree(editable.source(), editable.language().syntax)))
    return std::nullopt;
  GeneratorCall slow{{.bounds = programs.bounds()}, 1};
  for (auto& [name, range] : slow.recipe.bounds) range.low = range.high;
  if (test.recipe) slow = {*test.recipe, testgen::seed_of(test, grader.data().seed)};
  try {
    return Profiler(editable, program, std::move(slow)).run();
  } catch (const testgen::ProgramFailure&) {
    return std::nullopt;  // The bounds cannot all be at their ends together.
  }
}

}  // namespace judge::explain
