#include "grade/unit_batch.hpp"

#include "grade/test_runner.hpp"
#include "grade/unit_outcome.hpp"

namespace judge::grade {
namespace {

/// Each but the first starts after a test that ended the one before.
constexpr int kMostBatches = 3;

bool is_plain(const testgen::UnitOutcome& outcome) {
  return outcome.kind <= testgen::UnitOutcome::Kind::skipped;
}

Limits tightest_limits(const Problem& problem) {
  Limits limits = problem.limits;
  for (const TestSource& test : problem.tests) {
    limits.time = std::min(limits.time, test.time_limit.value_or(limits.time));
    limits.memory = std::min(limits.memory, test.memory_limit.value_or(limits.memory));
  }
  return limits;
}

}  // namespace

std::map<std::size_t, TestResult> run_unit_batch(testgen::ProblemPrograms& programs,
                                                 const testgen::TestData& data,
                                                 const toolchain::Program& solution,
                                                 std::vector<std::size_t> wanted) {
  const Problem& problem = programs.problem();
  const toolchain::Language& language = solution.toolchain->language;
  std::map<std::size_t, TestResult> results;
  if (!problem.has_unit_tests() || language.is_c_or_cpp() || !problem.data_files.empty() ||
      !programs.engine().host.takes_shortcuts())
    return results;
  const Limits limits = tightest_limits(problem);
  const Duration each = limits_for(limits, language).time / 2;
  const Duration all = std::chrono::seconds(10) + 4 * each;
  toolchain::Runner runner(programs.engine().host, solution);
  for (int batch = 0; batch < kMostBatches && wanted.size() > 1; ++batch) {
    Strings names;
    for (const std::size_t index : wanted)
      names.emplace_back(trim(data.tests[index].input.open().contents()));
    const testgen::UnitRun run =
        run_unit_tests(runner, programs, names,
                       {.cpu = all, .wall = all, .memory = limits.memory, .output = limits.output}, each);
    // A limit of the whole may have been broken in any test, and noticed only later.
    if (run.report.breach != sandbox::Breach::none || run.outcomes.size() > wanted.size() ||
        !std::ranges::all_of(run.outcomes, is_plain))
      break;
    for (std::size_t at = 0; at < run.outcomes.size(); ++at) {
      const testgen::UnitOutcome& outcome = run.outcomes[at];
      TestResult& result = results[wanted[at]] = {.judgement = judgement_of(outcome),
                                                  .cpu = outcome.cpu,
                                                  .wall = outcome.cpu,
                                                  .memory = run.report.memory,
                                                  .runs = 1};
      if (result.judgement.verdict == Verdict::RE) result.errors = both_ends(outcome.text);
    }
    wanted.erase(wanted.begin(), wanted.begin() + std::min(std::ssize(run.outcomes) + 1, std::ssize(wanted)));
  }
  return results;
}

}  // namespace judge::grade
