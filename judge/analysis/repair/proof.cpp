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

/// Edits move no line, so one is undone by taking its lines from the original.
std::string with_lines_of(const std::string& original, std::string source, const std::set<int>& lines) {
  for (const int line : lines) {
    const std::string_view old = line_at(source, line - 1);
    source.replace(static_cast<std::size_t>(old.data() - source.data()), old.size(),
                   line_at(original, line - 1));
  }
  return source;
}

Found found_in(const EditableSubmission& editable, const Revision& revision) {
  Found found{grade::Repair{.source = revision.source, .file = editable.file()}};
  std::set<const Revision::Step*> told;
  for (const int line : revision.lines()) {
    const std::string_view before = line_at(editable.source(), line - 1);
    const std::string_view after = line_at(revision.source, line - 1);
    if (before == after) continue;
    // The margin is part of the change only if it changes.
    const bool is_indented_anew = trim(before) == trim(after);
    found.repair->edits.push_back({line, std::string(is_indented_anew ? before : trim(before)),
                                   std::string(is_indented_anew ? after : trim(after))});
    for (const Revision::Step& step : revision.steps) {
      if (step.lines.contains(line) && (told.insert(&step).second || step.lines.size() == step.count))
        found.findings.push_back({.kind = grade::kRepair,
                                  .line = line,
                                  .message = describe(step.fault),
                                  .file = editable.file(),
                                  .own_lesson = std::string(lesson_on(step.fault))});
    }
  }
  return found;
}

}  // namespace

std::optional<Found> prove(grade::Grader& grader, Trials& trials, Revision revision,
                           const std::vector<Case>& fresh) {
  const EditableSubmission& editable = trials.editable;
  // As a variant, it has already been through the rest of them.
  const std::span first = std::span(fresh).first(std::min(fresh.size(), kFewestFresh));
  if (revision.source == editable.source() || !holds(grader, trials, revision.source, first))
    return std::nullopt;
  // The last edit was needed, since the revision before it failed.
  for (std::size_t step = revision.steps.size() - 1; step-- > 0;) {
    Revision smaller = revision;
    smaller.steps.erase(smaller.steps.begin() + static_cast<std::ptrdiff_t>(step));
    const std::set<int>& undone = revision.steps[step].lines;
    if (std::ranges::any_of(smaller.lines(), [&](int line) { return undone.contains(line); })) continue;
    smaller.source = with_lines_of(editable.source(), revision.source, undone);
    if (holds(grader, trials, smaller.source, fresh)) revision = std::move(smaller);
  }
  return found_in(editable, revision);
}

}  // namespace judge::repair
