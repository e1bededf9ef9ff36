#include "repair/scorer.hpp"

#include "base/hash.hpp"
#include "edits/pieces.hpp"
#include "testgen/unit_run.hpp"

namespace judge::repair {

double Scorer::score(const Case& given, const Outcome& outcome) {
  const bool ended = outcome.end == Outcome::End::ended;
  const auto [known, is_new] = known_.try_emplace({&given, ended, sha256(outcome.output)});
  if (is_new && ended && accepts(given, outcome.output)) {
    known->second = kRight;
  } else if (is_new) {
    known->second = (ended ? 0.1 : 0) + (ended ? 0.6 : 0.1) * edits::likeness(given.answer, outcome.output);
  }
  return known->second;
}

bool Scorer::counts(const Case& given) {
  const auto [known, is_new] = admitted_.try_emplace(&given, true);
  if (is_new && given.test == nullptr) {
    const Duration before = sandbox::cost_of_runs();
    known->second = tools_.admits(Fd::sealed(given.input));
    budget_.charge(sandbox::cost_of_runs() - before);
  }
  return known->second;
}

bool Scorer::accepts(const Case& given, const std::string& output) {
  if (problem_.has_unit_tests()) {
    const std::vector<testgen::UnitOutcome> outcomes = testgen::read_unit_outcomes(output, "-");
    return outcomes.size() == 1 && outcomes.front().kind == testgen::UnitOutcome::Kind::passed;
  }
  if (output == given.answer) return true;
  tools_.select_test(given.test);
  const Duration before = sandbox::cost_of_runs();
  const Judgement judgement =
      tools_.check(Fd::sealed(given.input), Fd::sealed(output), Fd::sealed(given.answer));
  budget_.charge(sandbox::cost_of_runs() - before);
  return judgement.verdict == Verdict::AC;
}

}  // namespace judge::repair
