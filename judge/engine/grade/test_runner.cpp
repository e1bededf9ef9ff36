#include "grade/test_runner.hpp"

#include "base/message.hpp"
#include "check/compare.hpp"
#include "grade/unit_outcome.hpp"
#include "testgen/interaction.hpp"
#include "testgen/solution_run.hpp"

namespace judge::grade {
namespace {

using sandbox::Breach;

constexpr double kOvertime = 1.5;
/// Sharing a physical core can halve a program's speed. Only one that needs the shared caches can lose more.
constexpr double kTellingOvertime = 2.5;
constexpr Bytes kSmallProgram = mebibytes(4);
/// What an interpreter holds before it runs anything, and then seldom touches.
constexpr Bytes kIdleRuntime = mebibytes(16);
/// Output that is longer than twice the answer by this much is looked at before it may go on.
constexpr Bytes kSpareOutput = mebibytes(1);
constexpr std::size_t kErrorsKept = 1000;

}  // namespace

std::string both_ends(std::string_view errors) {
  errors = trim(errors);
  if (errors.size() <= kErrorsKept) return printable(errors);
  return printable(errors.substr(0, kErrorsKept / 4)) + "\n[...]\n" +
         printable(errors.substr(errors.size() - kErrorsKept * 3 / 4));
}

Limits limits_for(Limits limits, const toolchain::Language& language) {
  if (limits.scales_by_language) limits.time = scaled(limits.time, language.time_factor);
  limits.memory += language.memory_allowance;
  return limits;
}

TestRunner::TestRunner(testgen::ProblemPrograms& programs, const toolchain::Program& solution,
                       const Limits& limits, Bytes stack)
    : programs_(programs),
      problem_(programs.problem()),
      tools_(programs),
      solution_(programs.engine().host, solution),
      machine_(programs.engine().machine),
      limits_(limits),
      stack_(stack),
      stops_endless_runs_(programs.engine().host.takes_shortcuts()) {}

void TestRunner::select_test(const TestSource* test, Overtime overtime) {
  tools_.select_test(test);
  Limits limits = limits_;
  if (test) {
    // If this runner was given more or less time than the problem has, scale each test's own limit to match.
    const double stretch = std::chrono::duration<double>(limits_.time) / problem_.limits.time;
    if (test->time_limit) limits.time = scaled(*test->time_limit, stretch);
    limits.memory = test->memory_limit.value_or(limits.memory);
  }
  Limits allowed = limits_for(limits, solution_.language());
  allowed.time += solution_.allowance();
  const Duration wall = allowed.time * 2 + std::chrono::seconds(1);
  stated_ = {.cpu = allowed.time,
             .wall = problem_.has(Role::interactor) ? wall * 2 : wall,
             .memory = allowed.memory,
             .stack = stack_,
             .output = limits.output,
             .count_address_space = limits.count_address_space};
  enforced_ = stated_;
  enforced_.cpu = scaled(allowed.time, overtime == Overtime::usual ? kOvertime : kTellingOvertime);
  enforced_.wall = std::max(enforced_.wall, enforced_.cpu);
  enforced_.stops_if_endless = stops_endless_runs_;
  enforced_.memory = limits.memory;  // The runner adds the allowance.
}

TestRunner::Execution TestRunner::run(const testgen::Test& test, Overtime overtime) {
  select_test(test.source, overtime);
  return judge(testgen::load_test_file(test.input.open(), problem_), test.answer.open(),
               /*stored=*/true);
}

TestRunner::Execution TestRunner::run(const Fd& input, const Fd& answer) {
  select_test(nullptr);
  return judge(input, answer, /*stored=*/false);
}

TestRunner::Execution TestRunner::run_unchecked(const Fd& input) {
  select_test(nullptr);
  return judge_pass(input, Fd(), /*stored=*/false);
}

TestRunner::Execution TestRunner::judge(const Fd& input, const Fd& answer, bool stored) {
  Execution execution = judge_pass(input, answer, stored);
  for (int pass = 1; execution.result.judgement.verdict == Verdict::AC; ++pass) {
    const Fd next = tools_.next_pass();
    if (!next) break;
    if (pass == problem_.protocol.passes)
      throw testgen::ProgramFailure("the checker asks for more passes than the problem allows");
    const TestResult earlier = execution.result;
    execution = judge_pass(next, answer, stored);
    execution.result.cpu = std::max(execution.result.cpu, earlier.cpu);
    execution.result.wall = std::max(execution.result.wall, earlier.wall);
    execution.result.memory = std::max(execution.result.memory, earlier.memory);
  }
  return execution;
}

TestRunner::Execution TestRunner::judge_pass(const Fd& input, const Fd& answer, bool stored) {
  Execution execution;
  TestResult& result = execution.result;
  sandbox::Report& report = execution.report;
  if (problem_.has(Role::interactor)) {
    result.judgement = run_interactive(input, testgen::load_test_file(answer, problem_), report);
  } else if (problem_.has_unit_tests()) {
    result.judgement = run_unit_test(input, execution);
  } else {
    result.judgement = run_plain(input, answer, stored, execution);
  }
  if (result.judgement.verdict == Verdict::TLE) weigh_time(execution);
  result.cpu = report.cpu;
  result.wall = report.wall;
  result.memory = report.memory;
  if (result.judgement.verdict == Verdict::RE) result.errors = both_ends(report.errors);
  return execution;
}

Judgement TestRunner::run_plain(const Fd& input, const Fd& answer, bool stored, Execution& execution) {
  // A loop that prints without end is stopped once no more output could make its answer right. Other judges'
  // labels depend on their own limit.
  sandbox::RunLimits brief = enforced_;
  if (answer && !problem_.has(Role::checker) && !problem_.package && problem_.output_file.empty() &&
      !problem_.packs_answers() && tools_.comparison().kind != Comparison::Kind::values)
    brief.output = std::min(brief.output, answer.size() * 2 + kSpareOutput);
  testgen::SolutionRun run = testgen::run_solution(solution_, programs_, input, brief);
  const bool is_long = run.report.breach == Breach::output && brief.output < enforced_.output;
  const bool is_flood = is_long && is_too_long_to_match(answer, run.output, tools_.comparison());
  if (is_long && !is_flood) run = testgen::run_solution(solution_, programs_, input, enforced_);
  execution.report = std::move(run.report);
  execution.output = std::move(run.output);
  if (is_flood) {
    return Judgement::failure(
        Verdict::OLE, tr("printed more than {}, which is far more than the answer", to_string(kSpareOutput)));
  }
  const std::optional<Judgement> failure = failure_of(execution.report);
  return failure ? *failure : check(input, execution.output, answer, stored);
}

void TestRunner::weigh_time(Execution& execution) const {
  const sandbox::Report& report = execution.report;
  execution.is_far_too_slow = report.breach == Breach::cpu || report.breach == Breach::wall ||
                              report.cpu > scaled(stated_.cpu, kOvertime);
  execution.is_surely_too_slow =
      report.is_endless ||
      (report.cpu > scaled(stated_.cpu, kTellingOvertime) &&
       report.memory < std::min(solution_.language().memory_allowance, kIdleRuntime) + kSmallProgram);
}

std::optional<Judgement> TestRunner::failure_of(const sandbox::Report& report) const {
  sandbox::Report judged = report;
  if (judged.breach == Breach::none && judged.cpu > stated_.cpu) judged.breach = Breach::cpu;
  if (judged.succeeded()) return std::nullopt;
  Verdict verdict = Verdict::OLE;
  if (judged.breach == Breach::none) verdict = Verdict::RE;
  if (judged.breach == Breach::memory) verdict = Verdict::MLE;
  if (judged.breach == Breach::cpu || judged.breach == Breach::wall) verdict = Verdict::TLE;
  return Judgement::failure(verdict, toolchain::describe_failure(judged, stated_));
}

Judgement TestRunner::check(const Fd& input, const Fd& output, const Fd& answer, bool stored) {
  if (!output) {
    return Judgement::failure(Verdict::WA, tr("did not write a file named {}", problem_.output_file));
  }
  if (!answer) return {};
  if (!stored)
    return matches(answer, output, {Comparison::Kind::exact}) ? Judgement()
                                                              : tools_.check(input, output, answer);
  // Output that matches the answer as it is stored needs no copy of it, and is right whatever its encoding.
  if (!problem_.has(Role::checker) && !problem_.packs_answers() &&
      matches(answer, output, tools_.comparison()))
    return {};
  return tools_.check(input, output, testgen::load_test_file(answer, problem_));
}

Judgement TestRunner::run_unit_test(const Fd& input, Execution& execution) {
  testgen::UnitRun run =
      run_unit_tests(solution_, programs_, {std::string(trim(input.contents()))}, enforced_);
  execution.output = std::move(run.output);
  execution.report = std::move(run.report);
  const bool is_forged =
      !run.outcomes.empty() && run.outcomes.front().kind == testgen::UnitOutcome::Kind::forged;
  if (const std::optional<Judgement> failure = failure_of(execution.report); failure && !is_forged)
    return *failure;
  if (run.outcomes.empty())
    return Judgement::failure(Verdict::WA, tr("the program exited before the test had ended"));
  if (run.outcomes.front().kind == testgen::UnitOutcome::Kind::error)
    execution.report.errors += run.outcomes.front().text;
  return judgement_of(run.outcomes.front());
}

Judgement TestRunner::run_interactive(const Fd& input, const Fd& answer, sandbox::Report& report) {
  const Machine::Core core(machine_);
  testgen::Interaction interaction = interact(solution_, enforced_, tools_, input, answer, core.cpu());
  report = std::move(interaction.solution);
  if (interaction.judgement && interaction.judgement->credit == 0) return *interaction.judgement;
  if (std::optional<Judgement> failure = failure_of(report)) {
    if (report.breach == Breach::wall)
      failure->message = tr("{}; flush the output after each line", failure->message);
    return *failure;
  }
  const Judgement& judgement = interaction.judgement.value();
  if (!problem_.has(Role::checker) || judgement.verdict != Verdict::AC) return judgement;
  return tools_.check(input, tools_.transcript(), answer);
}

}  // namespace judge::grade
