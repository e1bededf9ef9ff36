#include "cli/submission_options.hpp"

#include "archive/reader.hpp"
#include "base/encoding.hpp"
#include "base/message.hpp"
#include "base/refusal.hpp"
#include "grade/answer_sheet.hpp"
#include "grade/scoring.hpp"

namespace judge::cli {

void SubmissionOptions::declare(Arguments& arguments) {
  arguments.required("PROBLEM", problem, "An id in the workspace, a folder or a package");
  arguments.required("SOURCE", source,
                     "A source file, a folder or archive of them, or a YAML file of answers");
  declare_running(arguments);
  declare_limits(arguments);
  declare_seed(arguments, "Which inputs are generated in the search; 0 by default");
  declare_source(arguments);
}

void SubmissionOptions::declare_source(Arguments& arguments) {
  declare_language(arguments, "The submission's language; by default, told from its extension");
  arguments.option("--encoding", "NAME", "The source's encoding, such as gbk; by default, detected",
                   [this](const std::string& text) { encoding = parse_encoding(text); });
  declare_locale(arguments);
}

namespace {

/// The one that was asked for, or else the usual one for each extension.
std::vector<const toolchain::Language*> languages_on_offer(Session& session) {
  if (session.language() != nullptr) return {session.language()};
  std::vector<const toolchain::Language*> usual;
  for (const toolchain::Language& row : session.languages().all()) {
    if (session.languages().of_file("a" + row.extensions.front()) == &row) usual.push_back(&row);
  }
  return usual;
}

toolchain::Submission read_answers(const fs::path& source, const std::string& encoding,
                                   const Problem& exercise, const toolchain::Languages& languages) {
  if (languages.of_file(source) != nullptr)
    throw InputError(exercise.id + " takes a YAML file of answers to its questions, and not a program");
  std::error_code unreachable;
  const fs::path file = fs::is_directory(source, unreachable) ? source / grade::kAnswersFile : source;
  toolchain::Submission answers = toolchain::read_submission(file, languages, &toolchain::answers_language());
  answers.encoding = encoding;
  // Here a fault in it is the user's to mend, and no JE.
  grade::read_sheet_of(answers, exercise.questions.value());
  return answers;
}

}  // namespace

intake::GatheredProgram SubmissionOptions::read_program(Session& session, const Problem& exercise) const {
  const toolchain::Languages& languages = session.languages();
  std::error_code unreachable;
  intake::GatheredProgram program;
  // The teacher may still try a whole program on the tests behind some blanks.
  if (exercise.has_only_questions() || (exercise.has_blanks() && languages.of_file(source) == nullptr)) {
    program.submission = read_answers(source, encoding, exercise, languages);
  } else if (fs::is_directory(source, unreachable) || archive::has_archive_name(source)) {
    const intake::Door door{languages, exercise, languages_on_offer(session)};
    try {
      program = intake::program_in(
          intake::read_download(source, languages, encoding, {},
                                intake::DownloadLimits().for_projects(exercise.project.has_value())),
          door);
      if (exercise.project && !program.doubt.en.empty()) session.terminal().warn(program.doubt.in(chinese()));
    } catch (const Refusal& refusal) {
      throw InputError(fmt::format("{}: {}", source, refusal.what()));
    }
  } else {
    program.submission = toolchain::read_submission(source, languages, session.language());
    if (trim(program.submission.files.begin()->second).empty()) throw InputError(source + " is empty");
  }
  toolchain::Submission& submission = program.submission;
  if (!encoding.empty()) submission.encoding = encoding;
  for (const auto& [name, bytes] : encoding.empty() ? submission.files : FileSet()) {
    if (is_binary(bytes)) continue;
    const std::optional<Message> notice = guess_notice(printable(name), bytes, "--encoding");
    if (!notice) continue;
    session.terminal().warn(chinese() ? notice->zh : notice->en);
    break;
  }
  return program;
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
