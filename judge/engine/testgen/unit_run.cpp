#include "testgen/unit_run.hpp"

#include <fmt/format.h>

#include "base/secrets.hpp"
#include "problem/native_format.hpp"
#include "problem/unit_tests.hpp"
#include "testgen/unit_build.hpp"

namespace judge::testgen {
namespace {

constexpr Bytes kLargestOutcomes = mebibytes(8);

Strings listed_by_framework(ProblemPrograms& programs) {
  Engine& engine = programs.engine();
  const fs::path path = solution_for_unit_tests(programs.problem());
  const toolchain::Submission solution = programs.read_solution(path);
  toolchain::Sources sources = programs.arrange(solution, ProblemPrograms::Author::teacher);
  const std::string key = sha256("names " + engine.builder.fingerprint(*solution.language, sources));
  if (const std::optional<FileSet> kept = engine.cache.load(key)) return split(kept->at("names"), "\n");

  const toolchain::Build build = build_solution(engine, *solution.language, sources);
  if (!build.program)
    throw Error(fmt::format("{} does not compile with the unit tests:\n{}", path.filename().string(),
                            trim(build.log)));
  toolchain::Runner runner(engine.host, *build.program);
  const sandbox::RunLimits limits{
      .cpu = std::chrono::minutes(2), .wall = std::chrono::minutes(2), .memory = mebibytes(1024)};
  const UnitRun run = run_unit_tests(runner, programs, {}, limits);
  if (run.outcomes.size() != 1 || run.outcomes.front().kind != UnitOutcome::Kind::listed) {
    throw Error(fmt::format(
        "the unit tests cannot be listed on {}: {}\n{}", path.filename().string(),
        run.outcomes.empty() ? toolchain::describe_failure(run.report, limits).en : run.outcomes.front().text,
        printable(trim(run.report.errors), 2000)));
  }
  const std::string& names = run.outcomes.front().text;
  if (trim(names).empty()) throw Error("unit_tests/ holds no test that its framework would run");
  engine.cache.store(key, FileSet{{"names", names}});
  return split(names, "\n");
}

}  // namespace

std::vector<UnitOutcome> read_unit_outcomes(std::string_view file, std::string_view key) {
  const Strings kinds = words("passed failed error skipped unknown broken forged listed");
  std::vector<UnitOutcome> outcomes;
  while (!file.empty()) {
    const Strings heading = words(take_line(file));
    const auto length = heading.size() == 4 ? parse_number<std::size_t>(heading[3]) : std::nullopt;
    if (!length || heading[0] != key || !contains(kinds, heading[1]))
      return {{UnitOutcome::Kind::forged, "it wrote to the file in which judge records the outcome"}};
    outcomes.push_back({static_cast<UnitOutcome::Kind>(std::ranges::find(kinds, heading[1]) - kinds.begin()),
                        std::string(file.substr(0, *length)),
                        Duration(parse_number<std::int64_t>(heading[2]).value_or(0))});
    file.remove_prefix(outcomes.back().text.size());
  }
  return outcomes;
}

UnitRun run_unit_tests(toolchain::Runner& solution, const ProblemPrograms& programs, const Strings& names,
                       const sandbox::RunLimits& limits, std::optional<Duration> each) {
  const std::string key = random_token();
  const Fd input =
      Fd::sealed(fmt::format("key {}\ncount {}\n{}{}\n", key, programs.problem().tests.size(),
                             each ? fmt::format("each {}\n", each->count()) : "", join(names, "\n")));
  UnitRun run{{}, Fd::in_memory(), {}};
  run.report = solution.run(
      {.limits = limits, .input = &input, .output = &run.output, .files = programs.data_files()});
  if (const Fd file = solution.box().open_result(kOutcomeFile))
    run.outcomes = read_unit_outcomes(file.head(kLargestOutcomes), key);
  for (UnitOutcome& outcome : run.outcomes) {
    if (outcome.kind == UnitOutcome::Kind::error) outcome.text = solution.for_author(outcome.text);
  }
  return run;
}

Problem with_unit_tests(Engine& engine, Problem problem) {
  if (!problem.awaits_unit_tests) return problem;
  const fs::path folder = problem.folder;
  const std::string id = problem.id;
  Strings names;
  try {
    ProblemPrograms programs(engine, std::move(problem));
    names = listed_by_framework(programs);
  } catch (const Error& error) {
    throw InputError(fmt::format("{}: {}", id, trim(error.what())));
  }
  problem = read_with_unit_tests(folder, engine.languages.extensions(), names);
  problem.id = id;
  return problem;
}

}  // namespace judge::testgen
