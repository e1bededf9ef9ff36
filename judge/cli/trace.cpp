#include <fmt/format.h>

#include "cli/submission_options.hpp"
#include "explain/diagnostics.hpp"
#include "report/result_json.hpp"
#include "testgen/problem_tools.hpp"
#include "testgen/test_file.hpp"
#include "trace/wrong_step.hpp"

namespace judge::cli {
namespace {

constexpr std::size_t kMostStepsPrinted = 5000;

/// Each step's line, with the variables that it changed and what it printed.
std::string trace_text(const grade::Trace& trace, Terminal& terminal, bool chinese) {
  std::string text;
  std::map<int, const grade::Trace::Step*> latest;
  for (const grade::Trace::Step& step : trace.steps) {
    latest.erase(latest.upper_bound(step.depth), latest.end());
    const grade::Trace::Step* const before = std::exchange(latest[step.depth], &step);
    Strings news;
    for (const grade::Trace::Variable& variable : step.variables) {
      if (before == nullptr || !contains(before->variables, variable))
        news.push_back(variable.name + " = " + variable.value);
    }
    if (!step.printed.empty()) news.push_back(tr("prints {}", report::Json(step.printed).dump()).in(chinese));
    if (step.skipped > 0) text += "      …\n";
    const std::string code = std::string(2 * static_cast<std::size_t>(std::min(step.depth, 10)), ' ') +
                             printable(trim(line_at(trace.sources.at(step.file), step.line - 1)), 60);
    text += fmt::format("{:>4}  {}\n", step.line,
                        news.empty() ? code : padded(code, 44) + "  " + join(news, ", "));
    if (trace.first_wrong_step && &step == &trace.steps[*trace.first_wrong_step])
      text += "      " + terminal.paint(Colour::red, tr("Things first go wrong in this step.").in(chinese)) +
              "\n";
  }
  return trace.is_cut ? text + tr("The run is long, so not all of it is shown.").in(chinese) + "\n" : text;
}

}  // namespace

ExitStatus trace_command(Arguments& arguments) {
  SubmissionOptions options;
  std::string input_file;
  arguments.required("SOURCE", options.source,
                     "A source file in C, C++, Python or Java, or a folder or archive of them");
  arguments.option("--input", "FILE", "Its standard input, or with --problem a whole test; empty by default",
                   [&](const std::string& text) { input_file = text; });
  arguments.option("--problem", "PROBLEM",
                   "Build and run it as this problem does, and compare it with the reference",
                   [&](const std::string& text) { options.problem = text; });
  options.declare_running(arguments);
  options.declare_source(arguments);
  arguments.parse();

  Session session(options, options.problem.empty() ? Strings() : Strings{options.problem});
  const Problem problem =
      options.problem.empty() ? Problem{.id = "trace", .folder = {}} : session.read_problem(options.problem);
  if (!trace::can_be_traced(problem))
    throw InputError(problem.id +
                     " has unit tests, an interactor or a build of its own, and so cannot be traced");
  const toolchain::Submission submission = options.read_program(session, problem).submission;
  if (submission.language->syntax == syntax::Grammar::other)
    throw InputError("only C, C++, Python and Java can be traced");
  const Fd input = testgen::load_test_file(
      Fd::sealed(input_file.empty() ? "" : read_file(input_file, mebibytes(1))), problem);
  testgen::ProblemPrograms programs(session.engine(), problem);
  std::optional<trace::Recording> recording = trace::record(programs, submission, input.contents());
  if (!recording) {
    const toolchain::Build build =
        session.engine().builder.build(*submission.language, programs.arrange(submission));
    if (build.program)
      throw Error("it ran none of its own lines, or this machine cannot trace " + submission.language->name);
    session.terminal().warn("it does not compile:\n" + build.log);
    return exit_status_of(Verdict::CE);
  }
  const std::optional<std::string> answer =
      problem.has(Role::reference) ? std::optional(testgen::ProblemTools(programs).answer(input).contents())
                                   : std::nullopt;
  recording->trace.first_wrong_step = failing_step(*recording, problem, answer ? &*answer : nullptr);
  const std::optional<grade::Trace> shown = trace::shortened(std::move(recording->trace), kMostStepsPrinted);
  session.terminal().print(options.json ? report::serialise(report::to_json(shown))
                                        : trace_text(*shown, session.terminal(), options.chinese()));
  if (recording->crash && !options.json) {
    const std::optional<grade::Finding> crash = explain::read_crash(recording->errors, {});
    session.terminal().print(tr("The program ends in a crash.").in(options.chinese()) + " " +
                             (crash ? crash->message.in(options.chinese()) : "") + "\n");
  }
  return ExitStatus::done;
}

}  // namespace judge::cli
