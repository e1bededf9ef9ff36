#pragma once

#include "grade/result.hpp"
#include "repair/cases.hpp"
#include "variants/variants.hpp"

namespace judge::explain {

/// One failing run, repeated with a record of which lines run and print. Its findings quote nothing of the
/// input or the output, so the case may be a hidden test.
class TracedRun {
 public:
  TracedRun(const variants::EditableSubmission& editable, repair::Case failure);

  /// False only if the finding's statement is known not to have run.
  bool may_have_run(const grade::Finding& finding) const;

  /// Whether the run was stopped long after the line last ran.
  bool had_left(int line) const {
    return outcome_.end == variants::Outcome::End::stopped && outcome_.trace.lines.contains(line) &&
           late_runs(line) == 0;
  }

  /// Sanitizers do not see a read of an unset variable. It shows when giving that variable a value changes
  /// what the program does.
  std::optional<grade::Finding> unset_variable();
  /// The loop or the recursive call that was going on when the run was stopped.
  std::optional<grade::Finding> endless_part() const;
  /// The statement that printed the first word that is not the answer's.
  std::optional<grade::Finding> first_wrong_output() const;

 private:
  grade::Finding finding(grade::FindingKind kind, int line, Message message) const;
  std::int64_t late_runs(int line) const;
  std::optional<grade::Finding> endless_recursion() const;

  const variants::EditableSubmission& editable_;
  syntax::SyntaxTree tree_;
  repair::Case failure_;
  variants::CpuBudget budget_{std::chrono::seconds(20)};
  variants::Outcome outcome_;
};

}  // namespace judge::explain
