#include <fmt/format.h>

#include "cli/session.hpp"
#include "report/result_json.hpp"
#include "search/choice.hpp"
#include "testgen/test_data.hpp"

namespace judge::cli {
namespace {

struct GenOptions : Options {
  bool check = false;
};

struct GenResult {
  ExitStatus status = ExitStatus::done;
  std::string summary{};
  Strings faults{};
  std::size_t generated = 0;
};

GenResult generate(Problem& problem, const GenOptions& options, Session& session) {
  if (problem.has_only_questions()) return {.summary = "questions, with no tests to generate"};
  if (problem.ready_made)
    return {.summary = fmt::format("{} ready-made tests, nothing to generate", problem.tests.size())};
  const fs::path folder = session.data_folder(problem);
  try {
    if (!options.check) session.choose_tests(problem, options.seed);
    const std::size_t count = problem.tests.size();
    testgen::ProblemPrograms programs(session.engine(), problem, session.language());
    if (options.check) {
      Strings differences = check_test_data(programs, folder, options.seed);
      if (const auto manifest = testgen::Manifest::read(folder / testgen::kManifestFile);
          manifest &&
          search::needs_choice(programs.problem(), manifest, options.seed.value_or(manifest->seed)))
        differences.emplace_back(
            "the tests were chosen for another description, reference, seed or set of cases");
      if (differences.empty())
        return {.summary = fmt::format("{} tests match the manifest", count), .generated = count};
      return {ExitStatus::rejected, "the tests do not match the manifest; `judge gen` brings it up to date",
              std::move(differences), count};
    }
    const testgen::TestData data = prepare_test_data(programs, folder, {.seed = options.seed});
    for (const std::string& file : data.kept)
      session.terminal().warn("a test was not as judge wrote it, and is kept as " + printable(file) +
                              "; your own tests go in the problem's cases/");
    const std::string work = data.generated == 0 ? "up to date" : fmt::format("{} generated", data.generated);
    const std::string changes =
        data.changed == 0 ? "" : fmt::format(", {} of them different from before", data.changed);
    return {.summary = fmt::format("{} tests in {}, {}{}", count, printable(fs::proximate(folder).native()),
                                   work, changes),
            .generated = data.generated};
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    const bool bad_test = dynamic_cast<const testgen::BadTest*>(&error) != nullptr;
    return {bad_test ? ExitStatus::rejected : ExitStatus::judge_failed,
            "the tests could not be made",
            {error.what()}};
  }
}

}  // namespace

ExitStatus gen_command(Arguments& arguments) {
  GenOptions options;
  Strings typed;
  arguments.any_number("PROBLEM", typed, "By default, every problem in the workspace");
  arguments.flag("--check", options.check, "Write nothing; fail if the tests differ from the manifest");
  options.declare_seed(arguments, "Draw other tests; the manifest keeps the seed, which starts as 0");
  options.declare_running(arguments);
  options.declare_language(arguments, "Build the problem's programs as this language, such as cpp-clang");
  arguments.parse();

  Session session(options, typed);
  std::vector<Problem> problems;
  for (const formats::Listed& listed : session.list_problems(typed))
    problems.push_back(session.read_stated(listed));
  session.language();
  session.engine();
  Terminal& terminal = session.terminal();
  ExitStatus status = ExitStatus::done;
  report::Json entries = report::Json::array();
  for (Problem& problem : problems) {
    const GenResult result = generate(problem, options, session);
    const bool ok = result.status == ExitStatus::done;
    status = std::max(status, result.status);
    entries.push_back({{"problem", problem.id},
                       {"ok", ok},
                       {"tests", problem.tests.size()},
                       {"generated", result.generated},
                       {"faults", result.faults}});
    session.say(fmt::format("{}: {}\n", terminal.paint(ok ? Colour::green : Colour::red, problem.id),
                            result.summary));
    for (const std::string& fault : result.faults) session.say(indented(printable(fault), "  "));
  }
  session.answer({{"ok", status == ExitStatus::done}, {"problems", entries}});
  return status;
}

}  // namespace judge::cli
