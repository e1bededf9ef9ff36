#include <fmt/format.h>

#include "cli/session.hpp"
#include "cli/templates.hpp"
#include "cli/verify_text.hpp"
#include "explain/reference_audit.hpp"
#include "grade/answer_marking.hpp"
#include "grade/sound_program.hpp"
#include "grade/time_limit.hpp"
#include "report/result_json.hpp"
#include "search/audit.hpp"
#include "testgen/test_maker.hpp"
#include "testgen/validation.hpp"

namespace judge::cli {
namespace {

/// A problem with its known solutions, read before anything is run or written.
struct ProblemToVerify {
  Problem problem;
  std::vector<grade::KnownSolution> solutions{};
  /// Why one problem among a package's many cannot be read; empty if it can.
  std::string error{};
};

ProblemToVerify read_subject(const formats::Listed& listed, Session& session, bool may_fail) {
  try {
    ProblemToVerify subject{session.read_stated(listed)};
    if (subject.problem.has_only_questions()) return subject;
    subject.solutions =
        grade::find_known_solutions(subject.problem, Session::known_solutions_folder(subject.problem));
    for (const grade::KnownSolution& solution : subject.solutions) {
      if (!subject.problem.package) read_submission(solution.path, session.languages());
    }
    return subject;
  } catch (const InputError& error) {
    if (!may_fail) throw;
    return {.problem = {listed.id, ""}, .error = error.what()};
  }
}

/// The verifying of one problem.
class Verification {
 public:
  Verification(ProblemToVerify subject, Session& session)
      : subject_(std::move(subject)), problem_(subject_.problem), session_(session) {}

  /// Returns the problem's entry in the JSON document.
  report::Json run() {
    entry_ = {{"problem", problem_.id},
              {"ok", true},
              {"tests", problem_.tests.size()},
              {"error", nullptr},
              {"solutions", report::Json::array()}};
    try {
      if (!subject_.error.empty()) throw testgen::BadTest(subject_.error);
      make_tests();
    } catch (const InputError&) {
      throw;
    } catch (const std::exception& error) {
      fail(dynamic_cast<const testgen::BadTest*>(&error) == nullptr ? ExitStatus::judge_failed
                                                                    : ExitStatus::rejected);
      entry_["error"] = error.what();
      session_.say(fmt::format("{}: {}\n{}\n", heading(),
                               subject_.error.empty() ? "the tests could not be made" : "it cannot be read",
                               indented(printable(error.what()), "  ")));
      return entry_;
    }
    grade::Grader grader(*programs_, session_.data_folder(problem_), grade::Failures::as_they_come);
    if (problem_.has_only_questions()) return report_questions();
    validate(grader);
    search::TimeAudit times(grader);
    try_solutions(grader, times);
    audit(grader, times);
    return entry_;
  }

  ExitStatus status() const { return status_; }

 private:
  std::string heading() const { return session_.terminal().paint(Colour::bold, problem_.id); }

  void fail(ExitStatus status) {
    entry_["ok"] = false;
    status_ = std::max(status_, status);
  }

  void make_tests() {
    const fs::path folder = session_.data_folder(problem_);
    if (problem_.package && problem_.package->time_rule)
      measured_ = grade::measure_time_limit(session_.engine(), problem_, folder);
    session_.choose_tests(problem_);
    entry_["tests"] = problem_.tests.size();
    programs_.emplace(session_.engine(), problem_);
    prepare_test_data(*programs_, folder, {.everything = true});
    programs_->prepare({Role::checker, Role::interactor});
    grade::require_sound_questions(*programs_);
    entry_["time_limit_ms"] = whole_milliseconds(problem_.limits.time);
  }

  report::Json report_questions() {
    const std::size_t count = problem_.result_count();
    const report::Json none = report::Json::array();
    entry_.update({{"tests", count},
                   {"questions", count},
                   {"validator_faults", none},
                   {"skipped", none},
                   {"reference_fault", nullptr},
                   {"checker_faults", none},
                   {"warnings", none},
                   {"suggested_time_limit_ms", nullptr}});
    session_.say(fmt::format("{}: {} questions, each with a sure answer\n", heading(), count));
    return entry_;
  }

  void validate(grade::Grader& grader) {
    const bool has_validator =
        problem_.package ? !problem_.package->validators.empty() : problem_.validates();
    if (problem_.package) {
      faults_ = testgen::validate_package(*programs_, grader.data());
      warnings_ = problem_.package->warnings;
    }
    entry_["validator_faults"] = faults_;
    const char* const state = faults_.empty() ? "all valid" : "not all valid";
    session_.say(fmt::format("{}: {} tests, {}\n", heading(), problem_.tests.size(),
                             has_validator ? state : "with no validator to check them"));
  }

  /// Compiles them on every core. A package's solution in a language that is not installed gets no
  /// submission.
  std::vector<std::optional<toolchain::Submission>> read_solutions() {
    Engine& engine = session_.engine();
    std::vector<std::optional<toolchain::Submission>> submissions(subject_.solutions.size());
    parallel_for(engine.parallelism.jobs, submissions.size(), [&](std::size_t, std::size_t index) {
      engine.parallelism.progress("compiling solutions", index, submissions.size());
      try {
        const toolchain::Submission submission = programs_->read_solution(subject_.solutions[index].path);
        if (!problem_.package) submissions[index] = submission;
        engine.builder.build(*submission.language, programs_->arrange(submission));
        submissions[index] = submission;
      } catch (const Error&) {
        return;  // It is reported when the solution's turn comes.
      }
    });
    return submissions;
  }

  void try_solutions(grade::Grader& grader, search::TimeAudit& times) {
    const Terminal& terminal = session_.terminal();
    const std::vector<std::optional<toolchain::Submission>> submissions = read_solutions();
    std::size_t width = 0;
    for (const grade::KnownSolution& solution : subject_.solutions)
      width = std::max(width, display_width(printable(solution.name)));
    if (!submissions.empty()) session_.say(terminal.paint(Colour::dim, heading_row(problem_, width)));
    Strings skipped;
    for (std::size_t index = 0; index < submissions.size(); ++index) {
      const grade::KnownSolution& solution = subject_.solutions[index];
      if (!submissions[index]) {
        skipped.push_back(solution.name);
        continue;
      }
      const auto earlier = measured_.find(solution.name);
      const grade::Result result = solution.try_on(grader, *submissions[index],
                                                   earlier == measured_.end() ? nullptr : &earlier->second);
      const bool held = solution.is_borne_out_by(result);
      if (!held) fail(result.verdict == Verdict::JE ? ExitStatus::judge_failed : ExitStatus::rejected);
      entry_["solutions"].push_back({{"name", solution.name},
                                     {"label", solution.label},
                                     {"ok", held},
                                     {"result", report::to_json(result)}});
      session_.say(solution_row(solution, result, width, terminal));
      times.add(solution, *submissions[index], result);
    }
    entry_["skipped"] = skipped;
    if (!skipped.empty())
      warnings_.push_back("not tried, for want of their languages: " + join(skipped, ", "));
  }

  void audit(grade::Grader& grader, const search::TimeAudit& times) {
    search::CheckerAudit audit = search::audit_checker(grader);
    // A package's checker is not the teacher's to mend.
    if (problem_.package) append(warnings_, std::exchange(audit.faults, {}));
    for (const std::string& blank : status_ == ExitStatus::done ? grade::idle_blanks(grader) : Strings())
      audit.faults.push_back(
          fmt::format("the tests pass with nothing of use in blank {}; add a test that needs it", blank));
    append(faults_, audit.faults);
    if (!faults_.empty()) fail(ExitStatus::rejected);
    append(warnings_, audit.warnings);
    append(warnings_, times.warnings());
    append(warnings_, leftovers_in(problem_));
    if (problem_.choice.avoids_a_fault)
      warnings_.emplace_back(
          "the reference fails on some valid inputs, so no test is like them; `judge strengthen` shows one");
    const std::optional<Message> unsound = problem_.package ? std::nullopt : explain::audit_reference(grader);
    if (unsound) warnings_.push_back(unsound->en);
    entry_["reference_fault"] = unsound ? report::Json(unsound->en) : report::Json();
    const std::optional<Duration> suggested = times.suggested_limit();
    entry_["checker_faults"] = audit.faults;
    entry_["warnings"] = warnings_;
    entry_["suggested_time_limit_ms"] =
        suggested ? report::Json(whole_milliseconds(*suggested)) : report::Json();
    session_.say(advice_text(faults_, warnings_, suggested, problem_, session_.terminal()));
  }

  ProblemToVerify subject_;
  Problem& problem_;
  Session& session_;

  std::optional<testgen::ProblemPrograms> programs_;
  std::map<std::string, grade::Result> measured_;
  Strings faults_;
  Strings warnings_;
  report::Json entry_;
  ExitStatus status_ = ExitStatus::done;
};

}  // namespace

ExitStatus verify_command(Arguments& arguments) {
  Options options;
  Strings typed;
  arguments.any_number("PROBLEM", typed, "By default, every problem in the workspace");
  options.declare_running(arguments);
  options.declare_limits(arguments);
  arguments.parse();

  Session session(options, typed);
  const std::vector<formats::Listed> listed = session.list_problems(typed);
  const bool is_bank = !typed.empty() && listed.size() > typed.size();
  std::vector<ProblemToVerify> subjects;
  subjects.reserve(listed.size());
  for (const formats::Listed& each : listed) subjects.push_back(read_subject(each, session, is_bank));

  session.engine();
  report::Json entries = report::Json::array();
  Strings failed;
  ExitStatus status = ExitStatus::done;
  for (const ProblemToVerify& subject : subjects) {
    Verification verification(subject, session);
    entries.push_back(verification.run());
    status = std::max(status, verification.status());
    if (verification.status() != ExitStatus::done) failed.push_back(subject.problem.id);
  }
  const Terminal& terminal = session.terminal();
  session.say(failed.empty() ? terminal.paint(Colour::green, "Verified.") + "\n"
                             : terminal.paint(Colour::red, "Not verified: " + join(failed, ", ")) + "\n");
  session.answer({{"ok", failed.empty()}, {"problems", entries}});
  return status;
}

}  // namespace judge::cli
