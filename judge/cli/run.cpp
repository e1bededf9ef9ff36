#include "cli/result_text.hpp"
#include "cli/submission_options.hpp"
#include "explain/explain.hpp"
#include "report/file_uses.hpp"
#include "report/result_json.hpp"

namespace judge::cli {
namespace {

class RunCommand : public Command {
 public:
  RunCommand() : Command("run", "Judge one submission on every test") {}

  void declare(Arguments& arguments) override {
    options_.declare(arguments);
    arguments.flag("--explain", explain_, "Find a small failing input, the faulty line, and the usual slips");
    arguments.flag("--quick", quick_, "Skip tests that can no longer change the score or the verdict");
  }

  ExitStatus run() override {
    Session session(options_, {options_.problem});
    const Problem problem = session.read_problem(options_.problem);
    const intake::GatheredProgram program = options_.read_program(session, problem);
    const toolchain::Submission& submission = program.submission;
    grade::Result result = or_judge_error(problem, submission, [&] {
      testgen::ProblemPrograms programs(session.engine(), problem);
      grade::Grader grader(programs, session.data_folder(problem));
      grade::Result graded =
          grader.grade(submission, quick_ ? grade::Extent::while_it_matters : grade::Extent::every_test);
      if (explain_)
        explain::add_explanation(
            grader, submission, graded,
            {.seed = options_.search_seed(), .parallelism = session.engine().parallelism});
      return graded;
    });
    result.files = report::with_others(std::move(result.files), submission, program.others);
    Terminal& terminal = session.terminal();
    terminal.print(options_.json ? report::serialise(report::to_json(result))
                                 : result_text(problem, result, terminal, options_.chinese()));
    if (options_.json && result.verdict == Verdict::JE) terminal.warn(result.error);
    return exit_status_of(result.verdict);
  }

 private:
  SubmissionOptions options_;
  bool explain_ = false;
  bool quick_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() {
  return std::make_unique<RunCommand>();
}

}  // namespace judge::cli
