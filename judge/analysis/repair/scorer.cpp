#include "repair/scorer.hpp"

#include "base/hash.hpp"
#include "edits/pieces.hpp"
#include "grade/unit_outcome.hpp"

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
  if (problem_.has_unit_tests())
    return grade::judgement_of_unit_test(Fd::sealed(output)).verdict == Verdict::AC;
  if (output == given.answer) return true;
  tools_.select_test(given.test);
  const Duration before = sandbox::cost_of_runs();
  const Judgement judgement =
      tools_.check(Fd::sealed(given.input), Fd::sealed(output), Fd::sealed(given.answer));
  budget_.charge(sandbox::cost_of_runs() - before);
  return judgement.verdict == Verdict::AC;
}

}  // namespace judge::repair
