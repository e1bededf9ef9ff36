#include "base/encoding.hpp"
#include "cli/result_text.hpp"
#include "cli/session.hpp"
#include "grade/grader.hpp"
#include "grade/scoring.hpp"
#include "report/result_json.hpp"

namespace judge::cli {
namespace {

bool locale_is_chinese() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const std::string locale = environment_variable(name);
    if (!locale.empty()) return locale.starts_with("zh");
  }
  return false;
}

class Run : public Command {
 public:
  Run() : Command("run", "Judge one submission on every test") {}

  void declare(Arguments& arguments) override {
    arguments.required("PROBLEM", problem_,
                       "An id in the workspace, a problem's folder, or a folder of .in and .ans files");
    arguments.required("SOURCE", source_, "A source file, or a folder of them");
    options_.declare_running(arguments);
    options_.declare_limits(arguments);
    options_.declare_language(arguments, "The submission's language; by default, told from its extension");
    arguments.option("--encoding", "NAME", "The source's encoding, such as gbk; by default, detected",
                     [this](const std::string& text) {
                       to_utf8("", text);  // Refuses an unknown name.
                       encoding_ = text;
                     });
    arguments.option("--locale", "en|zh", "The language of the report; by default, the system's",
                     [this](const std::string& text) {
                       chinese_ = lowercase(text).starts_with("zh");
                       if (!chinese_ && !lowercase(text).starts_with("en"))
                         throw InputError("expected en or zh, not " + in_quotes(text));
                     });
    arguments.flag("--quick", quick_, "Skip tests that can no longer change the score or the verdict");
  }

  ExitStatus run() override {
    Session session(options_, {problem_});
    const Problem problem = session.read_problem(problem_);
    toolchain::Submission submission = read_submission(source_, session.languages(), session.language());
    submission.encoding = encoding_;

    const grade::Result result = judge(session, problem, submission);
    session.terminal().print(options_.json ? report::serialise(report::to_json(result))
                                           : result_text(problem, result, session.terminal(), chinese_));
    if (result.verdict != Verdict::JE)
      return result.verdict == Verdict::AC ? ExitStatus::done : ExitStatus::rejected;
    if (options_.json) session.terminal().warn(result.error);
    return ExitStatus::judge_failed;
  }

 private:
  grade::Result judge(Session& session, const Problem& problem,
                      const toolchain::Submission& submission) const {
    try {
      testgen::ProblemPrograms programs(session.engine(), problem);
      return grade::Grader(programs, session.data_folder(problem))
          .grade(submission, quick_ ? grade::Extent::while_it_matters : grade::Extent::every_test);
    } catch (const InputError&) {
      throw;
    } catch (const std::exception& error) {
      // A script that asked for JSON gets a result even from a machine with no sandbox.
      grade::Result result = grade::blank_result(problem, submission.language->id);
      result.error = error.what();
      result.provenance.limits = problem.limits;
      return result;
    }
  }

  Options options_;
  std::string problem_;
  std::string source_;
  std::string encoding_;
  bool chinese_ = locale_is_chinese();
  bool quick_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() {
  return std::make_unique<Run>();
}

}  // namespace judge::cli
