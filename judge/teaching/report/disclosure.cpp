#include "report/disclosure.hpp"

#include "check/convention.hpp"
#include "grade/rule_check.hpp"

namespace judge::report {

bool is_for_students(const grade::Finding& finding) {
  return finding.kind.audience != grade::Audience::teacher;
}

grade::Result with_hints(grade::Result result, marks::Hints hints) {
  if (hints < marks::Hints::input) result.counterexample.reset();
  if (hints < marks::Hints::input) result.trace.reset();
  if (hints < marks::Hints::line && result.trace) result.trace->first_wrong_step.reset();
  if (hints < marks::Hints::edit) result.repair.reset();
  std::erase_if(result.findings, [&](const grade::Finding& each) {
    return (hints < marks::Hints::line && !gives_the_reason(each, result.verdict)) || !is_for_students(each);
  });
  return result;
}

std::vector<std::size_t> failures_shown(const grade::Result& result, const Problem& problem,
                                        marks::Disclosure disclosure) {
  constexpr std::size_t kMostShown = 20;
  std::size_t hidden_allowed = disclosure == marks::Disclosure::all ? SIZE_MAX : 0;
  if (disclosure == marks::Disclosure::first_failure) hidden_allowed = 1;
  std::vector<std::size_t> shown;
  for (std::size_t index = 0; index < result.tests.size() && shown.size() < kMostShown; ++index) {
    const Verdict verdict = result.tests[index].judgement.verdict;
    if (verdict == Verdict::AC || verdict == Verdict::SKIP ||
        (!problem.is_sample(index) && hidden_allowed == 0))
      continue;
    if (!problem.is_sample(index)) --hidden_allowed;
    shown.push_back(index);
  }
  return shown;
}

grade::Result disclosed(grade::Result result, const Problem& problem, marks::Disclosure disclosure) {
  // The judge's own error may name the teacher's files or quote a test.
  if (result.verdict == Verdict::JE)
    return {.problem = result.problem,
            .language = result.language,
            .max_score = result.max_score,
            .findings = result.doubt() ? result.findings : std::vector<grade::Finding>()};
  if (problem.questions) return result;
  if (result.counterexample)
    result.counterexample->judgement.message = message_for_student(result.counterexample->judgement, problem);
  const std::vector<std::size_t> shown = failures_shown(result, problem, disclosure);
  std::vector<grade::TestResult> tests = std::exchange(result.tests, {});
  for (std::size_t index = 0; index < tests.size(); ++index) {
    if (disclosure == marks::Disclosure::groups && !problem.is_sample(index)) continue;
    grade::TestResult& test = result.tests.emplace_back(std::move(tests[index]));
    test.judgement.message = message_for_student(test.judgement, problem);
    if (contains(shown, index)) continue;
    test.judgement.message = {};
    test.judgement.difference.reset();
    test.errors.clear();
  }
  return result;
}

}  // namespace judge::report
