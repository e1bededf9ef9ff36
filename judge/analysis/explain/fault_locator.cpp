#include "explain/fault_locator.hpp"

#include "explain/diagnostics.hpp"

namespace judge::explain {

using grade::Finding;

FaultLocator::FaultLocator(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
                           testgen::HeldTests held)
    : sources_(programs.arrange(submission, testgen::ProblemPrograms::Author::student, held)) {
  const toolchain::Language& language = *submission.language;
  const bool checked = !language.compile_checked.empty() && !sources_.project;
  const toolchain::Build build =
      programs.engine().builder.build(checked ? language.with_checks() : language, sources_);
  warnings_ = read_warnings(build.log, sources_.own);
  // Endless recursion must meet the end of the stack, where it is reported, before the end of memory.
  const Limits& limits = programs.problem().limits;
  const Bytes stack = checked ? std::min(limits.memory * 2, mebibytes(512)) : Bytes();
  if (build.program) runner_.emplace(programs, *build.program, limits, stack);
}

std::optional<Finding> FaultLocator::locate(Verdict verdict, const testgen::Test& test) {
  return runner_ ? fault_in(runner_->run(test), verdict) : std::nullopt;
}

std::optional<Finding> FaultLocator::locate(const grade::Counterexample& example) {
  if (!runner_ || example.judgement.verdict == Verdict::TLE) return std::nullopt;
  return fault_in(runner_->run(Fd::sealed(example.input), Fd::sealed(example.expected)),
                  example.judgement.verdict);
}

std::optional<Finding> FaultLocator::fault_in(const grade::TestRunner::Execution& execution,
                                              Verdict verdict) const {
  std::optional<Finding> found = read_crash(execution.report.errors, sources_.own);
  // Checks make stack frames larger, and a program may print an exception that it has dealt with.
  if (found && found->kind == grade::kCrash && verdict != Verdict::RE && verdict != Verdict::MLE)
    found.reset();
  return found;
}

}  // namespace judge::explain
