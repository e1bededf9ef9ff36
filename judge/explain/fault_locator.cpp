#include "explain/fault_locator.hpp"

#include "explain/diagnostics.hpp"

namespace judge::explain {

using grade::Finding;

FaultLocator::FaultLocator(testgen::ProblemPrograms& programs, const toolchain::Submission& submission)
    : programs_(programs), language_(*submission.language), sources_(programs.arrange(submission)) {
  const bool checked = !language_.compile_checked.empty();
  const toolchain::Build build =
      programs.engine().builder.build(checked ? language_.with_checks() : language_, sources_);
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
  if (found && found->kind == "crash" && verdict != Verdict::RE && verdict != Verdict::MLE) found.reset();
  return found;
}

std::optional<Finding> FaultLocator::find_unset_variable(const grade::Counterexample& example) {
  if (language_.compile_checked.empty() || example.judgement.verdict == Verdict::TLE) return std::nullopt;
  const auto build = [&](const Strings& flags) {
    toolchain::Language variant = language_;
    variant.id += "+" + join(flags, "+");
    variant.precompiled_headers.clear();
    append(variant.flags, flags);
    return programs_.engine().builder.build(variant, sources_);
  };
  const auto output_of = [&](const toolchain::Build& built) {
    const Fd output = grade::TestRunner(programs_, built.program.value(), programs_.problem().limits)
                          .run(Fd::sealed(example.input), Fd::sealed(example.expected))
                          .output;
    return output ? output.head(mebibytes(1)) : "";
  };
  try {
    const toolchain::Build zeroed = build({"-O0", "-ftrivial-auto-var-init=zero"});
    const toolchain::Build patterned = build({"-O0", "-ftrivial-auto-var-init=pattern"});
    if (!zeroed.program || !patterned.program) return std::nullopt;
    // A program that uses the clock or chance would differ from itself too.
    const std::string with_zeros = output_of(zeroed);
    if (output_of(patterned) == with_zeros || output_of(zeroed) != with_zeros) return std::nullopt;
    return unset_variable(build({"-O1", "-Wuninitialized", "-Wmaybe-uninitialized"}).log, sources_.own);
  } catch (const Error&) {
    return std::nullopt;  // GCC has had the option only since version 12.
  }
}

}  // namespace judge::explain
