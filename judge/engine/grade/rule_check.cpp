#include "grade/rule_check.hpp"

#include "grade/leaks.hpp"
#include "rules/source_rules.hpp"

namespace judge::grade {

bool RuleCheck::breaks_source_rules(const toolchain::Program& program, std::vector<Finding>& findings) const {
  const std::vector<rules::Violation> violations =
      rules::violations_of(programs_.problem().rules, {programs_.engine().host, sources_, program});
  for (const rules::Violation& each : violations)
    findings.push_back(
        finding_at(sources_, each.is_missing ? kRequired : kForbidden, each.place, each.message));
  return !violations.empty();
}

bool RuleCheck::breaks_leak_rule(std::vector<const testgen::Test*> passed, bool passed_all,
                                 std::vector<Finding>& findings) const {
  constexpr std::size_t kTestsForAReport = 3;
  const Problem& problem = programs_.problem();
  const bool rejects = problem.rules.leaks == Rules::Leaks::reject;
  if (!rejects) {
    // Contest solutions seldom free anything, and nobody minds.
    if (problem.rules.leaks == Rules::Leaks::ignore || problem.package || problem.project || !passed_all ||
        !allocates_by_hand(language_, sources_))
      return false;
    passed.resize(std::min(passed.size(), kTestsForAReport));
  }
  try {
    const std::optional<Finding> leak = find_leak(programs_, language_, sources_, passed);
    if (leak) findings.push_back(*leak);
    return leak && rejects;
  } catch (const Error&) {
    if (rejects) throw;
    return false;
  }
}

Finding finding_at(const toolchain::Sources& sources, FindingKind kind, const rules::SourceLine& place,
                   Message message) {
  Finding finding{kind, place.line, std::move(message)};
  if (place.line == 0) return finding;
  if (sources.own.size() > 1) finding.file = place.file;
  finding.code = printable(trim(line_at(sources.own_text(place.file), place.line - 1)), 120);
  return finding;
}

bool gives_the_reason(const Finding& finding, Verdict verdict) {
  return finding.kind.audience == Audience::author || (finding.kind == kLeak && verdict == Verdict::RV);
}

}  // namespace judge::grade
