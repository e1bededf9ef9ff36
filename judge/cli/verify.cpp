#include <fmt/core.h>

#include "cli/result_text.hpp"
#include "cli/session.hpp"
#include "grade/grader.hpp"
#include "grade/known_solutions.hpp"
#include "report/result_json.hpp"
#include "search/audit.hpp"

namespace judge::cli {
namespace {

/// A problem with its known solutions, read before anything is run or written.
struct Subject {
  Problem problem;
  std::vector<grade::KnownSolution> solutions;
  std::vector<toolchain::Submission> submissions;
};

Subject read_subject(const Problem& problem, const Session& session) {
  Subject subject{
      problem, grade::find_known_solutions(problem, Session::known_solutions_folder(problem)), {}};
  for (const grade::KnownSolution& solution : subject.solutions) {
    subject.submissions.push_back(read_submission(solution.path, session.languages()));
  }
  return subject;
}

/// Fills the cache on every core. Whatever fails is reported when the solution's turn comes.
void compile_ahead(const Subject& subject, testgen::ProblemPrograms& programs) {
  Engine& engine = programs.engine();
  parallel_for(engine.jobs, subject.submissions.size(), [&](std::size_t, std::size_t index) {
    engine.progress("compiling solutions", index, subject.submissions.size());
    const toolchain::Submission& submission = subject.submissions[index];
    try {
      engine.builder.build(*submission.language, programs.arrange(submission));
    } catch (const Error&) {
      return;
    }
  });
}

std::size_t column_width(const std::string& group) {
  return std::max<std::size_t>(display_width(group), 4);
}

std::string heading_row(const Problem& problem, std::size_t width) {
  std::string row(width + 8, ' ');
  for (const Group& group : problem.groups) row += "  " + padded(group.name, column_width(group.name));
  return row + "      score   slowest\n";
}

std::string advice_text(const Strings& faults, const Strings& warnings, const search::TimeAudit& times,
                        const Problem& problem, const Terminal& terminal) {
  std::string text;
  for (const std::string& fault : faults)
    text += fmt::format("  {}  {}\n", terminal.paint(Colour::red, "FAIL"), printable(fault));
  for (const std::string& warning : warnings)
    text += fmt::format("  {}  {}\n", terminal.paint(Colour::yellow, "warn"), printable(warning));
  if (const std::optional<Duration> suggested = times.suggested_limit()) {
    text += fmt::format("  The time limit is {}; the accepted solutions suggest {}.\n",
                        to_string(problem.limits.time), to_string(*suggested));
  }
  return text + "\n";
}

std::string solution_row(const grade::KnownSolution& solution, const grade::Result& result, std::size_t width,
                         const Terminal& terminal) {
  const bool held = solution.is_borne_out_by(result);
  const grade::TestResult* const test = result.deciding_test();
  Duration slowest{};
  for (const grade::TestResult& each : result.tests) slowest = std::max(slowest, each.cpu);
  std::string row = fmt::format(
      "  {}  {}", held ? terminal.paint(Colour::green, "ok  ") : terminal.paint(Colour::red, "FAIL"),
      padded(printable(solution.name), width));
  for (const grade::GroupResult& group : result.groups) {
    const Verdict verdict = result.verdict == Verdict::CE ? Verdict::CE : group.verdict;
    row += "  " + terminal.paint(verdict, padded(to_string(verdict), column_width(group.name)));
  }
  row += fmt::format("  {:>9}  {:>5} ms\n", score_text(result.score, result.max_score),
                     whole_milliseconds(slowest));
  if (held) return row;
  std::string reason = "it passes every test";
  if (test) reason = printable(test->name) + ": " + test->judgement.message.en;
  if (result.verdict == Verdict::CE) reason = result.compile_log;
  if (result.verdict == Verdict::JE) reason = printable(result.error);
  return row + indented(fmt::format("expected {}, but: {}", solution.label, reason), "        ");
}

class Verify : public Command {
 public:
  Verify() : Command("verify", "Validate every input, and hold each known solution to its label") {}

  void declare(Arguments& arguments) override {
    arguments.any_number("PROBLEM", problems_, "By default, every problem in the workspace");
    options_.declare_running(arguments);
    options_.declare_limits(arguments);
  }

  ExitStatus run() override {
    Session session(options_, problems_);
    std::vector<Subject> subjects;
    for (const Problem& problem : session.read_problems(problems_))
      subjects.push_back(read_subject(problem, session));
    report::Json entries = report::Json::array();
    Strings failed;
    for (const Subject& subject : subjects) {
      entries.push_back(verify(subject, session));
      if (entries.back()["ok"] == false) failed.push_back(subject.problem.id);
    }
    Terminal& terminal = session.terminal();
    if (options_.json) {
      terminal.print(report::serialise(
          {{"format", report::kJsonFormat}, {"ok", failed.empty()}, {"problems", entries}}));
    } else {
      terminal.print((failed.empty() ? terminal.paint(Colour::green, "Verified.")
                                     : terminal.paint(Colour::red, "Not verified: " + join(failed, ", "))) +
                     "\n");
    }
    return status_;
  }

 private:
  report::Json verify(const Subject& subject, Session& session) {
    const Problem& problem = subject.problem;
    Terminal& terminal = session.terminal();
    const auto show = [&](const std::string& text) {
      if (!options_.json) terminal.print(text);
    };
    report::Json entry{{"problem", problem.id},
                       {"ok", true},
                       {"tests", problem.tests.size()},
                       {"error", nullptr},
                       {"solutions", report::Json::array()}};
    const auto fail = [&](bool judge_error) {
      entry["ok"] = false;
      status_ = std::max(status_, judge_error ? ExitStatus::judge_failed : ExitStatus::rejected);
    };

    testgen::ProblemPrograms programs(session.engine(), problem);
    const std::string heading = terminal.paint(Colour::bold, problem.id);
    try {
      prepare_test_data(programs, session.data_folder(problem), {.everything = true});
    } catch (const InputError&) {
      throw;
    } catch (const std::exception& error) {
      fail(dynamic_cast<const testgen::BadTest*>(&error) == nullptr);
      entry["error"] = error.what();
      show(fmt::format("{}: the tests could not be made\n{}\n", heading,
                       indented(printable(error.what()), "  ")));
      return entry;
    }
    show(fmt::format("{}: {} tests, {}\n", heading, problem.tests.size(),
                     problem.has(Role::validator) ? "all valid" : "with no validator to check them"));

    compile_ahead(subject, programs);
    std::size_t width = 0;
    for (const grade::KnownSolution& solution : subject.solutions)
      width = std::max(width, display_width(printable(solution.name)));
    grade::Grader grader(programs, session.data_folder(problem));
    search::TimeAudit times(grader);
    if (!subject.solutions.empty()) show(terminal.paint(Colour::dim, heading_row(problem, width)));
    for (std::size_t index = 0; index < subject.solutions.size(); ++index) {
      const grade::KnownSolution& solution = subject.solutions[index];
      const grade::Result result = grader.grade(subject.submissions[index], grade::Extent::while_it_matters);
      const bool held = solution.is_borne_out_by(result);
      if (!held) fail(result.verdict == Verdict::JE);
      entry["solutions"].push_back({{"name", solution.name},
                                    {"label", solution.label},
                                    {"ok", held},
                                    {"result", report::to_json(result)}});
      show(solution_row(solution, result, width, terminal));
      if (held) times.add(solution.name, subject.submissions[index], result);
    }

    search::CheckerAudit audit = search::audit_checker(grader);
    if (!audit.faults.empty()) fail(false);
    append(audit.warnings, times.warnings());
    const std::optional<Duration> suggested = times.suggested_limit();
    entry["checker_faults"] = audit.faults;
    entry["warnings"] = audit.warnings;
    entry["suggested_time_limit_ms"] =
        suggested ? report::Json(whole_milliseconds(*suggested)) : report::Json();
    show(advice_text(audit.faults, audit.warnings, times, problem, terminal));
    return entry;
  }

  Options options_;
  Strings problems_;
  ExitStatus status_ = ExitStatus::done;
};

}  // namespace

std::unique_ptr<Command> verify_command() {
  return std::make_unique<Verify>();
}

}  // namespace judge::cli
