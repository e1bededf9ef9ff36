#include "explain/explain.hpp"

#include "explain/behaviour_slips.hpp"
#include "explain/diagnostics.hpp"
#include "explain/failed_tests.hpp"
#include "explain/fault_locator.hpp"
#include "explain/named_values.hpp"
#include "explain/one_cause.hpp"
#include "explain/slips.hpp"
#include "explain/time_profile.hpp"
#include "explain/traced_run.hpp"
#include "repair/repair.hpp"
#include "search/stress.hpp"
#include "testgen/unit_build.hpp"
#include "trace/wrong_step.hpp"

namespace judge::explain {
namespace {

using grade::Finding;
using std::chrono::seconds;

constexpr search::Budget kSearching{.runs = 600, .cost = seconds(5)};
constexpr Duration kShrinking = seconds(15);
constexpr Duration kChecking = seconds(20);
/// Of each kind, passed and failed, that a rejected program is run on with checks.
constexpr std::size_t kMostChecked = 6;
/// Checks make a run several times as slow, which is seldom repaid on a test that is not the one to explain.
constexpr Duration kLongestChecked = std::chrono::milliseconds(30);
/// A larger input is no help to a reader.
constexpr Bytes kLargestExample = kibibytes(16);

void quote_lines(std::vector<Finding>& findings, const toolchain::Sources& sources) {
  for (Finding& finding : findings) {
    const auto named =
        std::ranges::find(sources.origins, finding.file, [](const auto& each) { return each.second; });
    std::string file = named == sources.origins.end() ? finding.file : named->first;
    if (file.empty()) file = sources.own_main();
    if (finding.line > 0 && finding.kind != grade::kOwnMain && sources.files.contains(file))
      finding.code = printable(trim(line_at(sources.own_text(file), finding.line - 1)), 120);
  }
}

class Explainer {
 public:
  Explainer(grade::Grader& grader, const toolchain::Submission& submission, grade::Result& result,
            const Options& options)
      : grader_(grader),
        options_(options),
        programs_(grader.programs()),
        problem_(programs_.problem()),
        submission_(submission),
        result_(result),
        sources_(programs_.arrange(submission)) {
    if (result.verdict != Verdict::CE)
      program_ = testgen::build_solution(programs_.engine(), *submission.language, sources_).program;
    if (const grade::TestResult* const test = result.deciding_test())
      failing_ = static_cast<std::size_t>(test - result.tests.data());
    own_text_ = sources_.own_text(sources_.own_main());
    tokens_ = tokenise(own_text_, submission.language->syntax);
  }

  std::optional<Stage> run(Stage stage) {
    if (stage == Stage::input) {
      find_input();
      if (!program_) return std::nullopt;
      return result_.counterexample ? Stage::trace : Stage::findings;
    }
    if (stage == Stage::trace) {
      if (recording()) result_.trace = trace::shortened(recording_->trace);
      return Stage::findings;
    }
    if (stage == Stage::findings) return find_faults() ? std::optional(Stage::repair) : std::nullopt;
    find_repair_or_output();
    return std::nullopt;
  }

 private:
  /// Of a build whose output is shown, since a program can print any part of itself.
  testgen::HeldTests held() const {
    const bool holds_calls = problem_.has_calls() && programs_.builds_tests_in(*submission_.language);
    return holds_calls && !options_.hidden.empty() ? testgen::HeldTests::shapes : testgen::HeldTests::all;
  }

  void find_input() {
    append(result_.findings, source_slips(tokens_, problem_, result_,
                                          [&](std::string_view text) { return is_compiled_in(text); }));
    add_structure_slips();
    if (result_.verdict == Verdict::CE) add_compile_error();
    if (program_ && failing_ && !problem_.has_unit_tests()) find_counterexample();
  }

  void add_structure_slips() {
    const syntax::Grammar grammar = submission_.language->syntax;
    const syntax::SyntaxTree tree(own_text_, grammar);
    if (!variants::can_be_varied(tree)) return;
    const fs::path reference = problem_.has(Role::reference) ? problem_.programs.at(Role::reference) : "";
    const std::string model = submission_.language->owns(reference) ? read_or_empty(reference) : "";
    for (const Finding& slip : structure_slips(tree, syntax::SyntaxTree(model, grammar), problem_)) {
      // An accepted program has given its result in the right way.
      if (result_.verdict == Verdict::AC && slip.kind != grade::kEarlySize) continue;
      if (result_.verdict != Verdict::CE || slip.kind == grade::kWrongStream) add(for_author(slip));
    }
  }

  void add_compile_error() {
    const std::optional<Finding> error =
        compile_error(result_.compile_log, sources_, submission_.language->syntax);
    // With a block left open, any function after it seems to be missing too.
    if (error && error->kind == grade::kMissingBrace)
      std::erase_if(result_.findings, [](const Finding& each) { return each.kind == grade::kSignature; });
    if (error && result_.findings.empty()) add(for_author(*error));
  }

  /// The author's name for a file that the compiler knows by this one, which is empty for the main file.
  std::string origin_of(const std::string& file) const {
    const auto found = sources_.origins.find(file.empty() ? sources_.own_main() : file);
    return found == sources_.origins.end() ? file : found->second;
  }

  /// For one that comes from a compiler or a run, and names its file as they do.
  Finding for_author(Finding finding) const {
    finding.file = submission_.files.size() > 1 && finding.line > 0 ? origin_of(finding.file) : "";
    return finding;
  }

  /// Returns whether the source can be edited.
  bool find_faults() {
    if (failing_ && !problem_.has_unit_tests())
      add(slip_in_behaviour(grader_, *program_, tokens_, result_, options_.hidden));
    programs_.engine().give_way();
    const std::vector<Finding> warnings = find_faulty_line();
    if (!failing_) return false;
    open_source();
    if (result_.verdict == Verdict::TLE && editable_ && !has_finding({grade::kEndlessReading}))
      find_slow_line();
    for (const Finding& warning : warnings) {
      if (!traced() || traced()->may_have_run(warning)) result_.findings.push_back(warning);
    }
    const bool may_have_cause = submission_.language->is_c_or_cpp() || grade::is_abrupt(result_.verdict) ||
                                result_.verdict == Verdict::TLE || result_.verdict == Verdict::OLE;
    if (may_have_cause &&
        !has_finding({grade::kUndefinedBehaviour, grade::kCrash, grade::kEndlessReading, grade::kSlow}) &&
        traced() != nullptr)
      add_causes(*traced());
    return editable_.has_value();
  }

  void find_slow_line() {
    if (has_text(result_.tests[*failing_].judgement.message.en, "endless loop")) return;
    const std::optional<Finding> slow =
        time_profile(grader_, *editable_, *program_, problem_.tests[*failing_]);
    // A part that grows fast may be over long before another one gets stuck.
    if (slow && (traced() == nullptr || !traced()->had_left(slow->line))) add(slow);
  }

  void find_repair_or_output() {
    open_source();
    if (editable_ && result_.verdict != Verdict::RV && options_.repair_time > Duration())
      find_repair(*editable_);
    if (result_.repair) find_parting_step(*result_.repair);
    if (!names_a_line()) follow_wrong_output();
    if (!names_a_line() && traced()) add(traced()->first_wrong_output());
  }

  /// Of the counterexample. Null if there is none, or if under the tracer the program no longer fails on it.
  const trace::Recording* recording() {
    const std::optional<grade::Counterexample>& example = result_.counterexample;
    if (example && !std::exchange(has_recorded_, true)) {
      recording_ = trace::record(programs_, submission_, example->input, held());
      if (recording_ && recording_->has_succeeded && recording_->output == example->expected)
        recording_.reset();
      if (recording_)
        recording_->trace.first_wrong_step = failing_step(*recording_, problem_, &example->expected);
    }
    return recording_ ? &*recording_ : nullptr;
  }

  void find_parting_step(const grade::Repair& repair) {
    if (!result_.trace || recording() == nullptr) return;
    toolchain::Submission mended = submission_;
    const std::string file = repair.file.empty() ? origin_of("") : repair.file;
    mended.files.at(file) = repair.source;
    std::optional<trace::Recording> other =
        trace::record(programs_, mended, result_.counterexample.value().input, held());
    if (!other) return;
    for (grade::Trace::Step& step : other->trace.steps) {
      if (step.file == file) step.line = repair.own_line(step.line);
    }
    grade::Trace own = recording()->trace;
    if (const std::optional<std::size_t> step = trace::parting_step(own, other->trace)) {
      own.first_wrong_step = step;
      const Message values = values_on_line(own, *step, submission_.language->syntax);
      for (Finding& each : result_.findings) {
        if (each.kind == grade::kRepair && each.line == own.steps[*step].line &&
            file == own.steps[*step].file && !values.en.empty())
          each.message = tr("{}. Just after this line first goes wrong, {}", each.message, values);
      }
      result_.trace = trace::shortened(std::move(own));
    }
  }

  void follow_wrong_output() {
    if (!result_.trace || recording() == nullptr || !recording()->trace.first_wrong_step) return;
    const grade::Trace& whole = recording()->trace;
    const grade::Trace::Step& step = whole.steps[whole.first_wrong_step.value()];
    if (trim(step.printed).empty() ||
        !trace::first_wrong_word(problem_, result_.counterexample.value().expected, recording()->output))
      return;
    const std::size_t first = result_.findings.size();
    append(result_.findings, trace::origins_of_fault(whole, submission_.language->syntax));
    const auto printed = quotation(printable(trim(step.printed), 40));
    const bool is_callers = problem_.has_calls() && &step == &whole.steps.back() &&
                            !has_text(line_at(whole.sources.at(step.file), step.line - 1), "print");
    add(Finding{.kind = grade::kWrongOutput,
                .line = step.line,
                .message = is_callers
                               ? tr("the function ends after this line, and the call then prints {}", printed)
                               : tr("the output first goes wrong where this line prints {}", printed),
                .file = step.file,
                .gist = tr("the output first goes wrong in what this line prints")});
    for (Finding& each : std::span(result_.findings).subspan(first)) {
      if (each.file.empty()) each.file = step.file;
      if (submission_.files.size() == 1) each.file.clear();
    }
  }

  void open_source() {
    if (editable_) return;
    if (auto made = variants::EditableSubmission::of(programs_, submission_))
      editable_.emplace(std::move(*made));
  }

  /// Null if the program cannot be traced. It costs a compilation, so it is made when first needed.
  TracedRun* traced() {
    if (!traced_ && editable_) {
      if (const std::optional<repair::Case> failure = failing_case()) traced_.emplace(*editable_, *failure);
    }
    return traced_ ? &*traced_ : nullptr;
  }

  bool is_compiled_in(std::string_view text) const {
    return !program_ || std::ranges::any_of(program_->files,
                                            [&](const auto& file) { return has_text(file.second, text); });
  }

  void add(const std::optional<Finding>& finding) {
    if (finding) result_.findings.push_back(*finding);
  }
  bool has_finding(const std::vector<grade::FindingKind>& kinds) const {
    return std::ranges::any_of(result_.findings,
                               [&](const Finding& each) { return contains(kinds, each.kind); });
  }
  bool names_a_line() const {
    return std::ranges::any_of(
        result_.findings, [](const Finding& each) { return each.line > 0 && each.kind != grade::kOwnMain; });
  }

  /// The counterexample, or else the smallest failing test if that is small.
  std::optional<repair::Case> failing_case() const {
    if (const auto& example = result_.counterexample) return repair::Case{example->input, example->expected};
    const testgen::Test& test = grader_.data().tests[smallest_failing_test(grader_.data(), result_)];
    if (std::max(test.input.open().size(), test.answer.open().size()) > repair::kLargestCase)
      return std::nullopt;
    return repair::Case{load(test.input).contents(), load(test.answer).contents(), test.source};
  }

  void add_causes(TracedRun& traced) {
    add(traced.unset_variable());
    if (result_.verdict != Verdict::WA && result_.verdict != Verdict::PE) add(traced.endless_part());
  }

  void find_repair(const variants::EditableSubmission& editable) {
    options_.parallelism.progress("looking for a repair", 0, 0);
    repair::Found found =
        repair::find_repair(grader_, editable, result_, *options_.fresh_cases, options_.repair_time);
    result_.repair = std::move(found.repair);
    result_.findings.insert(result_.findings.begin(), found.findings.begin(), found.findings.end());
  }

  Fd load(const testgen::TestFile& file) const { return testgen::load_test_file(file.open(), problem_); }

  void find_counterexample() {
    // With no reference to shrink by, only a test itself can be shown, and a sample is no secret.
    const bool keeps_sample =
        !problem_.has(Role::reference) && problem_.is_sample(*failing_) && !options_.hidden.empty();
    const std::size_t index = keeps_sample ? *failing_ : smallest_failing_test(grader_.data(), result_);
    const testgen::Test& test = grader_.data().tests[index];
    std::optional<toolchain::Program> without_tests;
    if (held() != testgen::HeldTests::all) {
      toolchain::Sources sources =
          programs_.arrange(submission_, testgen::ProblemPrograms::Author::student, held());
      without_tests = testgen::build_solution(programs_.engine(), *submission_.language, sources).program;
      if (!without_tests) return;
    }
    const toolchain::Program& program = without_tests ? *without_tests : *program_;
    std::optional<grade::Counterexample> example;
    // A package's interactor may need the test's answer, which a new input would lack.
    if (problem_.has(Role::reference) || (problem_.has(Role::interactor) && !problem_.package)) {
      search::Stress stress(programs_, program, kShrinking, options_.parallelism, options_.hidden,
                            kLargestExample);
      if (search::offers_fresh_inputs(programs_))
        example = stress.search(options_.seed, kSearching, result_.verdict);
      if (!example)
        example = stress.shrink_test(problem_.tests[index], load(test.input), grader_.data().seed);
    }
    if (!example &&
        (problem_.package || (!problem_.has(Role::reference) && !problem_.has(Role::interactor))) &&
        test.input.open().size() <= kLargestExample) {
      const grade::TestRunner::Execution execution =
          grade::TestRunner(programs_, program, problem_.limits).run(test);
      example = {load(test.input).contents(), load(test.answer).head(kLargestOutput),
                 execution.output ? execution.output.head(kLargestOutput) : "",
                 result_.tests[index].judgement};
    }
    if (example && example->input.size() <= kLargestExample.size() && !options_.hidden.holds(example->input))
      result_.counterexample = std::move(example);
  }

  /// For an accepted program, all. Otherwise the deciding one if no small input stands for it, and some
  /// quick ones from the first to the last of those that it fails and of those that it passes.
  std::vector<std::size_t> tests_to_check() const {
    std::vector<std::size_t> failed;
    std::vector<std::size_t> passed;
    for (std::size_t index = 0; index < result_.tests.size(); ++index) {
      const Verdict verdict = result_.tests[index].judgement.verdict;
      const bool is_wanted = !failing_ || result_.tests[index].cpu <= kLongestChecked ||
                             (index == failing_ && !result_.counterexample);
      if (is_wanted && verdict != Verdict::TLE && verdict != Verdict::SKIP)
        (verdict == Verdict::AC ? passed : failed).push_back(index);
    }
    if (!failing_) return passed;
    std::vector<std::size_t> chosen = spread(failed, kMostChecked);
    append(chosen, spread(passed, kMostChecked));
    return chosen;
  }

  std::optional<Finding> with_values(std::optional<Finding> found) {
    if (found && result_.trace && recording() != nullptr)
      name_values(*found, origin_of(found->file), recording()->trace, submission_.language->syntax);
    return found;
  }

  /// Returns what the compiler found suspicious.
  std::vector<Finding> find_faulty_line() {
    const bool has_checks = !submission_.language->compile_checked.empty() && !sources_.project;
    if (!has_checks && (result_.verdict != Verdict::RE || !failing_)) return {};
    options_.parallelism.progress("looking for the faulty line", 0, 0);
    FaultLocator locator(programs_, submission_, held());
    std::optional<Finding> found;
    if (result_.counterexample) found = with_values(locator.locate(*result_.counterexample));
    const Duration enough = sandbox::cost_of_runs() + kChecking;
    for (const std::size_t index : has_checks ? tests_to_check() : std::vector{*failing_}) {
      const Verdict verdict = result_.tests[index].judgement.verdict;
      if (found || sandbox::cost_of_runs() > enough) break;
      if (verdict == Verdict::TLE || verdict == Verdict::SKIP) continue;
      found = locator.locate(verdict, grader_.data().tests[index]);
      if (found) found = options_.hidden.redact(*found, index);
      // A sample among unit tests is built with the hidden ones.
      if (found && problem_.has_unit_tests() && !options_.hidden.empty()) found->message = found->gist;
      if (found && result_.counterexample) {
        // Without this, a reader would take it for the cause of the failure that is shown.
        found->message = tr("{}; seen on the test {}, not on the input above", found->message,
                            printable(result_.tests[index].name));
      }
    }
    if (found) add(for_author(*found));
    std::vector<Finding> warnings = locator.warnings();
    for (Finding& warning : warnings) warning = for_author(warning);
    return warnings;
  }

  grade::Grader& grader_;
  const Options& options_;
  testgen::ProblemPrograms& programs_;
  const Problem& problem_;
  const toolchain::Submission& submission_;
  grade::Result& result_;
  toolchain::Sources sources_;
  std::string own_text_;
  Tokens tokens_;
  std::optional<toolchain::Program> program_;
  std::optional<std::size_t> failing_;
  std::optional<variants::EditableSubmission> editable_;
  std::optional<TracedRun> traced_;
  std::optional<trace::Recording> recording_;
  bool has_recorded_ = false;
};

/// Adds the stages from `first` to `last`, and returns the next.
std::optional<Stage> add_stages(Stage first, Stage last, grade::Grader& grader,
                                const toolchain::Submission& handed_in, grade::Result& result,
                                const Options& options) {
  if (result.verdict == Verdict::JE) return std::nullopt;
  const toolchain::Submission submission = handed_in.read_as(result.reading);
  std::optional<Stage> next = first;
  try {
    Explainer explainer(grader, submission, result, options);
    while (next && *next <= last) {
      grader.programs().engine().give_way();
      next = explainer.run(*next);
    }
  } catch (const toolchain::Unsuitable&) {
    return std::nullopt;  // The compiler's log says all that there is to say.
  } catch (const Error& error) {
    result.findings.push_back(cut_short(error));
    next.reset();
  }
  // A page shows only the start of what was printed.
  constexpr std::size_t kOutputKept = 16'000;
  if (std::optional<grade::Counterexample>& example = result.counterexample)
    example->actual.resize(
        std::min(example->actual.size(), std::max(kOutputKept, 2 * example->expected.size())));
  join_findings(result.findings);
  quote_lines(result.findings, grader.programs().arrange(submission));
  return next;
}

}  // namespace

Finding cut_short(const Error& error) {
  const std::string reason = printable(first_line(error.what()), 200);
  return {grade::kNotExplained, 0, tr("the explanation is incomplete: {}", reason)};
}

std::optional<Stage> add_stage(Stage stage, grade::Grader& grader, const toolchain::Submission& handed_in,
                               grade::Result& result, const Options& options) {
  return add_stages(stage, stage, grader, handed_in, result, options);
}

void add_explanation(grade::Grader& grader, const toolchain::Submission& handed_in, grade::Result& result,
                     const Options& options) {
  add_stages(Stage::input, Stage::repair, grader, handed_in, result, options);
}

std::vector<Finding> diagnose(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
                              const grade::Counterexample& example) {
  try {
    programs.engine().parallelism.progress("looking for the faulty line", 0, 0);
    const std::optional<Finding> found = FaultLocator(programs, submission).locate(example);
    std::vector<Finding> findings = found ? std::vector{*found} : std::vector<Finding>();
    quote_lines(findings, programs.arrange(submission));
    return findings;
  } catch (const Error& error) {
    return {cut_short(error)};
  }
}

}  // namespace judge::explain
