#include "cli/submission_options.hpp"

#include "base/encoding.hpp"
#include "grade/scoring.hpp"

namespace judge::cli {

SubmissionOptions::SubmissionOptions() {
  for (const char* name : {"LANG", "LC_MESSAGES", "LC_ALL"}) {
    const std::string locale = environment_variable(name);
    if (!locale.empty()) chinese = locale.starts_with("zh");
  }
}

void SubmissionOptions::declare(Arguments& arguments) {
  arguments.required("PROBLEM", problem, "An id in the workspace, or a folder");
  arguments.required("SOURCE", source, "A source file, or a folder of them");
  declare_running(arguments);
  declare_limits(arguments);
  declare_seed(arguments, "Which inputs are generated in the search; 0 by default");
  declare_language(arguments, "The submission's language; by default, told from its extension");
  arguments.option("--encoding", "NAME", "The source's encoding, such as gbk; by default, detected",
                   [this](const std::string& text) { encoding = parse_encoding(text); });
  arguments.option("--locale", "en|zh", "The language of the report; by default, the system's",
                   [this](const std::string& text) {
                     chinese = lowercase(text).starts_with("zh");
                     if (!chinese && !lowercase(text).starts_with("en"))
                       throw InputError("expected en or zh, not " + in_quotes(text));
                   });
}

toolchain::Submission SubmissionOptions::read_submission(const Session& session) const {
  toolchain::Submission submission =
      toolchain::read_submission(source, session.languages(), session.language());
  submission.encoding = encoding;
  return submission;
}

grade::Result or_judge_error(const Problem& problem, const toolchain::Submission& submission,
                             const std::function<grade::Result()>& judging) {
  try {
    return judging();
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    grade::Result result = grade::blank_result(problem, submission.language->id);
    result.error = error.what();
    result.provenance.limits = problem.limits;
    return result;
  }
}

ExitStatus exit_status_of(Verdict verdict) {
  if (verdict == Verdict::JE) return ExitStatus::judge_failed;
  return verdict == Verdict::AC ? ExitStatus::done : ExitStatus::rejected;
}

}  // namespace judge::cli
