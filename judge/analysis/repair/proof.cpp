#include "repair/proof.hpp"

#include "grade/test_runner.hpp"

namespace judge::repair {
namespace {

bool holds(grade::Grader& grader, Trials& trials, const std::string& source, std::span<const Case> fresh) {
  const EditableSubmission& editable = trials.editable;
  CpuBudget& budget = trials.budget;
  testgen::ProblemPrograms& programs = grader.programs();
  const toolchain::Submission submission = editable.submission_with(source);
  const toolchain::Build build =
      programs.engine().builder.build(editable.language(), programs.arrange(submission));
  budget.charge(build.cpu);
  if (!build.program) return false;
  const Duration before = sandbox::cost_of_runs();
  const grade::Result result = grader.grade(submission, grade::Extent::while_it_matters, nullptr, {});
  budget.charge(sandbox::cost_of_runs() - before);
  if (result.verdict != Verdict::AC) return false;
  grade::TestRunner runner(programs, *build.program, programs.problem().limits);
  const Duration enough = budget.left() - kFreshTime;
  for (std::size_t index = 0; index < fresh.size() && (index < kFewestFresh || budget.left() > enough);
       ++index) {
    const grade::TestResult run =
        runner.run(Fd::sealed(fresh[index].input), Fd::sealed(fresh[index].answer)).result;
    budget.charge(run.cpu);
    if (run.judgement.verdict != Verdict::AC && trials.scorer.counts(fresh[index])) return false;
  }
  return true;
}

/// In Python, a statement that was moved to a line and then dropped leaves a semicolon there.
Revision without_leftovers(const EditableSubmission& editable, Revision revision) {
  for (const int line : editable.is_python() ? revision.lines() : std::set<int>()) {
    const std::string_view before = line_at(editable.source(), line - 1);
    const std::string_view after = revision.text_of_line(line);
    if (after.starts_with(before) && trim(after.substr(before.size())) == ";")
      revision.restore_line(editable.source(), line);
  }
  return revision;
}

/// The cases that a source fails, among those that count.
std::set<const Case*> failures_of(Trials& trials, const std::string& source, Checks checks,
                                  std::span<const Case> cases) {
  std::vector<const Case*> given;
  for (const Case& each : cases) given.push_back(&each);
  Variants alone = Variants::alone(trials.editable, source, checks, trials.budget);
  const std::vector<Outcome> outcomes =
      run_all(alone, given, std::array{std::size_t{0}}, trials.patience, /*shares_process=*/true);
  std::set<const Case*> failures;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (trials.scorer.score(cases[index], outcomes[index]) != Scorer::kRight &&
        trials.scorer.counts(cases[index]))
      failures.insert(&cases[index]);
  }
  return failures;
}

std::span<const Case> fewest_of(const std::vector<Case>& fresh) {
  return std::span(fresh).first(std::min(fresh.size(), kFewestFresh));
}

grade::Finding finding_of(const EditableSubmission& editable, const Revision& revision,
                          const Revision::Step& step, int line) {
  Message message = describe(step.fault, line == *step.lines.begin() ? step.subject : "");
  Strings others;
  for (const int other : step.lines) {
    if (other > line && !revision.added.contains(other)) others.push_back(std::to_string(other));
  }
  if (!others.empty()) message = tr("{}; see also line {}", message, join(others, ", "));
  return {.kind = grade::kRepair,
          .line = line,
          .message = message,
          .file = editable.file(),
          .gist = describe(step.fault),
          .own_lesson = std::string(lesson_on(step.fault))};
}

Found found_in(const EditableSubmission& editable, const Revision& revision) {
  Found found{grade::Repair{.source = revision.source, .file = editable.file()}, {}, revision.cost()};
  std::set<const Revision::Step*> told;
  std::set<std::pair<int, edits::Fault>> said;
  for (const int line : revision.lines()) {
    const std::string_view before = line_at(editable.source(), line - 1);
    const std::string_view after = revision.text_of_line(line);
    if (before == after) continue;
    // The margin is part of the change only if it changes.
    const bool is_indented_anew = trim(before) == trim(after) || revision.added.contains(line);
    found.repair->edits.push_back({line, std::string(is_indented_anew ? before : trim(before)),
                                   std::string(is_indented_anew ? after : trim(after))});
    for (const Revision::Step& step : revision.steps) {
      if (!step.lines.contains(line) || !told.insert(&step).second || !said.emplace(line, step.fault).second)
        continue;
      found.findings.push_back(finding_of(editable, revision, step, line));
    }
  }
  return found;
}

}  // namespace

std::optional<Found> prove(grade::Grader& grader, Trials& trials, Revision revision,
                           const std::vector<Case>& fresh) {
  const EditableSubmission& editable = trials.editable;
  // As a variant it has been through them all, but C and C++ may behave otherwise in the real build.
  const std::span<const Case> again =
      editable.language().is_c_or_cpp() ? fewest_of(fresh) : std::span<const Case>();
  if (revision.source == editable.source() || !holds(grader, trials, revision.source, again))
    return std::nullopt;
  // The last edit was needed, since the revision before it failed.
  for (std::size_t step = revision.steps.size() - 1; step-- > 0;) {
    std::optional<Revision> smaller = revision.without_step(editable.source(), step);
    if (smaller && holds(grader, trials, smaller->source, fresh)) revision = std::move(*smaller);
  }
  return found_in(editable, without_leftovers(editable, std::move(revision)));
}

std::optional<Found> prove_partly(grade::Grader& grader, Trials& trials, const Revision& revision,
                                  const std::vector<Case>& fresh) {
  if (fresh.empty() || !holds(grader, trials, revision.source, {})) return std::nullopt;
  const std::set<const Case*> before =
      failures_of(trials, trials.editable.source(), revision.checks, fewest_of(fresh));
  const std::set<const Case*> after = failures_of(trials, revision.source, revision.checks, fewest_of(fresh));
  if (trials.budget.is_spent() || before.empty() || 2 * after.size() > before.size() ||
      !std::ranges::includes(before, after))
    return std::nullopt;
  Found found = found_in(trials.editable, revision);
  found.repair.value().is_partial = true;
  return found;
}

}  // namespace judge::repair
