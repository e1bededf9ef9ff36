#include "cli/result_text.hpp"
#include "cli/submission_options.hpp"
#include "explain/explain.hpp"
#include "report/file_uses.hpp"
#include "report/result_json.hpp"

namespace judge::cli {

ExitStatus run_command(Arguments& arguments) {
  SubmissionOptions options;
  bool explains = false;
  bool quick = false;
  options.declare(arguments);
  arguments.flag("--explain", explains, "Find a small failing input, the faulty line, and the usual slips");
  arguments.flag("--quick", quick, "Skip tests that can no longer change the score or the verdict");
  arguments.parse();

  Session session(options, {options.problem});
  const Problem problem = session.read_problem(session.find_problem(options.problem));
  const intake::GatheredProgram program = options.read_program(session, problem);
  const toolchain::Submission& submission = program.submission;
  grade::Result result = or_judge_error(problem, submission, [&] {
    testgen::ProblemPrograms programs(session.engine(), problem);
    grade::Grader grader(programs, session.data_folder(problem));
    grade::Result graded =
        grader.grade(submission, quick ? grade::Extent::while_it_matters : grade::Extent::every_test);
    if (explains && !submission.language->is_answers())
      explain::add_explanation(grader, submission, graded,
                               {.seed = options.search_seed(), .parallelism = session.engine().parallelism});
    return graded;
  });
  result.files = report::with_others(std::move(result.files), submission, program.others);
  Terminal& terminal = session.terminal();
  terminal.print(options.json ? report::serialise(report::to_json(result))
                              : result_text(problem, result, terminal, options.chinese()));
  if (options.json && result.verdict == Verdict::JE) terminal.warn(result.error);
  return exit_status_of(result.verdict);
}

}  // namespace judge::cli
