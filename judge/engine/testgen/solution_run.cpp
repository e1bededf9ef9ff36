#include "testgen/solution_run.hpp"

#include <fcntl.h>

#include <deque>

#include "testgen/test_file.hpp"

namespace judge::testgen {
namespace {

void take_output_file(SolutionRun& result, const Fd& file, Bytes most) {
  result.output = file ? Fd::in_memory() : Fd();
  if (file && file.size() > most) {
    if (result.report.breach != sandbox::Breach::memory) result.report.breach = sandbox::Breach::output;
  } else if (file) {
    result.output.copy_from(file);
  }
}

/// An uncaught exception and a sanitizer's report end with a status that the reference might use too.
bool has_exited_by_choice(const sandbox::Report& report, const toolchain::Language& language) {
  const auto says = [&](const std::string& sign) { return !sign.empty() && has_text(report.errors, sign); };
  return report.breach == sandbox::Breach::none && report.signal == 0 && !says(language.uncaught_error) &&
         !(language.checked && (says("runtime error: ") || says("Sanitizer")));
}

void add_other_results(SolutionRun& result, toolchain::Runner& solution, const Problem& problem, Bytes most) {
  sandbox::Report& report = result.report;
  const std::optional<std::string> answer =
      answer_left_in(solution.box(), problem, result.output.contents(), report.exit_code, most);
  if (answer) result.output = Fd::in_memory(*answer);
  if (!answer && report.breach == sandbox::Breach::none) report.breach = sandbox::Breach::output;
}

}  // namespace

FileSet working_files(const ProblemPrograms& programs, const Invocation& invocation) {
  FileSet files = invocation.files;
  files.insert(programs.data_files().begin(), programs.data_files().end());
  files.erase(programs.problem().input_file);
  return files;
}

std::optional<std::string> answer_left_in(const sandbox::Box& box, const Problem& problem, std::string output,
                                          int exit_status, Bytes most) {
  TextParts parts{std::move(output)};
  for (const std::string& name : problem.compared_files) {
    const Fd file = box.open_result(name);
    if (file && file.size() > most) return std::nullopt;
    if (file) parts.named[name] = file.contents();
  }
  if (problem.compares_exit_status()) parts.named[kExitStatusPart] = std::to_string(exit_status) + "\n";
  return to_text(parts);
}

SolutionRun run_solution(toolchain::Runner& solution, const ProblemPrograms& programs, const Fd& input,
                         sandbox::RunLimits limits) {
  const Problem& problem = programs.problem();
  const bool writes_file = !problem.output_file.empty();
  if (writes_file || !problem.compared_files.empty()) limits.scratch += limits.output;
  const Invocation invocation =
      problem.packs_inputs() ? invocation_of(problem, input.contents()) : Invocation();
  std::deque<Fd> extras;
  const Fd& given = problem.packs_inputs() ? extras.emplace_back(Fd::sealed(invocation.input)) : input;
  SolutionRun result{{}, Fd::in_memory()};
  sandbox::Run run{.command = invocation.arguments,
                   .limits = limits,
                   .output = &result.output,
                   .files = working_files(programs, invocation)};
  given.rewind();
  if (problem.input_file.empty()) {
    run.input = &given;
  } else {
    run.attachments = {{problem.input_file, &given}};
  }
  const auto fail_for_call = [&] {
    throw ProgramFailure("no test has a call like " + in_quotes(invocation.call));
  };
  if (const Calls* const calls = programs.calls()) {
    const std::optional<std::string> request = calls->request_for(invocation.call);
    if (!request) fail_for_call();
    run.attachments.push_back({kCallFile, &extras.emplace_back(Fd::sealed(*request))});
  }
  for (const auto& [name, file] :
       problem.package ? problem.package->working_files : std::map<std::string, fs::path>())
    run.attachments.push_back(
        {name, &extras.emplace_back(load_test_file(Fd::open(file, O_RDONLY), /*raw=*/true))});
  result.report = solution.run(std::move(run));
  if (problem.has_calls() && has_text(result.report.errors, kUnknownCall) &&
      !contains(programs.calls()->listed(), invocation.call))
    fail_for_call();

  if (writes_file) take_output_file(result, solution.box().open_result(problem.output_file), limits.output);
  if (result.output && problem.packs_answers()) add_other_results(result, solution, problem, limits.output);
  if (problem.exit_rule != ExitRule::zero && has_exited_by_choice(result.report, solution.language()))
    result.report.exit_code = 0;
  if (result.output) result.output.seal();
  return result;
}

}  // namespace judge::testgen
