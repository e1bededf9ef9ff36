#include "grade/station.hpp"

#include "base/message.hpp"
#include "check/compare.hpp"
#include "testgen/attempt.hpp"
#include "testgen/interaction.hpp"

namespace judge::grade {
namespace {

using sandbox::Breach;

constexpr double kOvertime = 1.5;
constexpr std::size_t kErrorsKept = 1000;

/// Short enough to keep: the start for Java, which puts the exception first, and the end for the rest.
std::string both_ends(std::string_view errors) {
  errors = trim(errors);
  if (errors.size() <= kErrorsKept) return printable(errors);
  return printable(errors.substr(0, kErrorsKept / 4)) + "\n[...]\n" +
         printable(errors.substr(errors.size() - kErrorsKept * 3 / 4));
}

}  // namespace

Limits limits_for(Limits limits, const toolchain::Language& language) {
  if (limits.scales_by_language) limits.time = scaled(limits.time, language.time_factor);
  limits.memory += language.memory_allowance;
  return limits;
}

Station::Station(testgen::ProblemPrograms& programs, const toolchain::Program& solution, const Limits& limits,
                 Bytes stack)
    : problem_(programs.problem()),
      bench_(programs),
      solution_(programs.engine().host, solution),
      machine_(programs.engine().machine),
      limits_(limits),
      stack_(stack) {}

void Station::turn_to(const TestSource* test) {
  bench_.turn_to(test);
  Limits limits = limits_;
  if (test) {
    // A station that was given more time than the problem has gives each test more in the same measure.
    const double stretch = std::chrono::duration<double>(limits_.time) / problem_.limits.time;
    if (test->time_limit) limits.time = scaled(*test->time_limit, stretch);
    limits.memory = test->memory_limit.value_or(limits.memory);
  }
  const Limits allowed = limits_for(limits, solution_.language());
  const Duration wall = allowed.time * 2 + std::chrono::seconds(1);
  stated_ = {.cpu = allowed.time,
             .wall = problem_.has(Role::interactor) ? wall * 2 : wall,
             .memory = allowed.memory,
             .stack = stack_,
             .output = limits.output,
             .count_address_space = limits.count_address_space};
  enforced_ = stated_;
  enforced_.cpu = scaled(allowed.time, kOvertime);
  enforced_.memory = limits.memory;  // The runner adds the allowance.
}

Station::Trial Station::run(const testgen::Test& test) {
  turn_to(test.source);
  return judge(testgen::load_test_file(test.input.open(), problem_), test.answer.open(),
               /*stored=*/true);
}

Station::Trial Station::run(const Fd& input, const Fd& answer) {
  turn_to(nullptr);
  return judge(input, answer, /*stored=*/false);
}

Station::Trial Station::run_unchecked(const Fd& input) {
  turn_to(nullptr);
  return judge_pass(input, Fd(), /*stored=*/false);
}

Station::Trial Station::judge(const Fd& input, const Fd& answer, bool stored) {
  Trial trial = judge_pass(input, answer, stored);
  for (int pass = 1; trial.result.judgement.verdict == Verdict::AC; ++pass) {
    const Fd next = bench_.next_pass();
    if (!next) break;
    if (pass == problem_.protocol.passes)
      throw testgen::ProgramFailure("the checker asks for more passes than the problem allows");
    const TestResult earlier = trial.result;
    trial = judge_pass(next, answer, stored);
    trial.result.cpu = std::max(trial.result.cpu, earlier.cpu);
    trial.result.wall = std::max(trial.result.wall, earlier.wall);
    trial.result.memory = std::max(trial.result.memory, earlier.memory);
  }
  return trial;
}

Station::Trial Station::judge_pass(const Fd& input, const Fd& answer, bool stored) {
  Trial trial;
  TestResult& result = trial.result;
  sandbox::Report& report = trial.report;
  if (problem_.has(Role::interactor)) {
    result.judgement = converse(input, testgen::load_test_file(answer, problem_), report);
  } else {
    testgen::Attempt attempt = testgen::attempt(solution_, problem_, input, enforced_);
    report = std::move(attempt.report);
    const std::optional<Judgement> failure = failure_of(report);
    result.judgement = failure ? *failure : check(input, attempt.output, answer, stored);
    trial.output = std::move(attempt.output);
  }
  result.cpu = report.cpu;
  result.wall = report.wall;
  result.memory = report.memory;
  if (result.judgement.verdict == Verdict::RE) result.errors = both_ends(report.errors);
  return trial;
}

std::optional<Judgement> Station::failure_of(const sandbox::Report& report) const {
  sandbox::Report judged = report;
  if (judged.breach == Breach::none && judged.cpu > stated_.cpu) judged.breach = Breach::cpu;
  if (judged.succeeded()) return std::nullopt;
  Verdict verdict = Verdict::OLE;
  if (judged.breach == Breach::none) verdict = Verdict::RE;
  if (judged.breach == Breach::memory) verdict = Verdict::MLE;
  if (judged.breach == Breach::cpu || judged.breach == Breach::wall) verdict = Verdict::TLE;
  return Judgement::failure(verdict, toolchain::describe_failure(judged, stated_));
}

Judgement Station::check(const Fd& input, const Fd& output, const Fd& answer, bool stored) {
  if (!output) {
    return Judgement::failure(Verdict::WA, tr("did not write a file named {}", problem_.output_file));
  }
  if (!answer) return {};
  if (!stored)
    return matches(answer, output, {Comparison::Kind::exact}) ? Judgement()
                                                              : bench_.check(input, output, answer);
  // Output that matches the answer as it is stored needs no copy of it, and is right whatever its encoding.
  if (!problem_.has(Role::checker) && matches(answer, output, bench_.comparison())) return {};
  return bench_.check(input, output, testgen::load_test_file(answer, problem_));
}

Judgement Station::converse(const Fd& input, const Fd& answer, sandbox::Report& report) {
  const Machine::Core core(machine_);
  testgen::Interaction interaction = interact(solution_, enforced_, bench_, input, answer, core.cpu());
  report = std::move(interaction.solution);
  if (interaction.judgement && interaction.judgement->credit == 0) return *interaction.judgement;
  if (std::optional<Judgement> failure = failure_of(report)) {
    if (report.breach == Breach::wall)
      failure->message = tr("{}; flush the output after each line", failure->message);
    return *failure;
  }
  const Judgement& ruling = interaction.judgement.value();
  if (!problem_.has(Role::checker) || ruling.verdict != Verdict::AC) return ruling;
  return bench_.check(input, bench_.transcript(), answer);
}

}  // namespace judge::grade
