#include "grade/scoring.hpp"

#include <cmath>

namespace judge::grade {
namespace {

/// Thirds of a hundred should add up to a hundred.
double rounded(double points) {
  return std::round(points * 1e6) / 1e6;
}

struct Tally {
  Verdict verdict = Verdict::AC;
  double least = 1;
  double sum = 0;
  int tests = 0;
};

}  // namespace

const TestResult* Result::deciding_test() const {
  if (verdict == Verdict::AC) return nullptr;
  const auto test =
      std::ranges::find(tests, verdict, [](const TestResult& each) { return each.judgement.verdict; });
  return test == tests.end() ? nullptr : &*test;
}

Result blank_result(const Problem& problem, const std::string& language) {
  Result result{.problem = problem.id, .language = language, .max_score = rounded(problem.max_score())};
  for (const TestSource& test : problem.tests)
    result.tests.push_back({test.name, problem.groups[test.group].name});
  for (const Group& group : problem.groups)
    result.groups.push_back({group.name, Verdict::SKIP, 0, rounded(group.points)});
  return result;
}

void score(const Problem& problem, Result& result) {
  std::vector<Tally> tallies(problem.groups.size());
  result.verdict = Verdict::AC;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const Judgement& judgement = result.tests[index].judgement;
    Tally& tally = tallies[problem.tests[index].group];
    if (tally.verdict == Verdict::AC) tally.verdict = judgement.verdict;
    tally.least = std::min(tally.least, judgement.credit);
    tally.sum += judgement.credit;
    ++tally.tests;
    if (result.verdict == Verdict::AC || judgement.verdict == Verdict::JE) result.verdict = judgement.verdict;
  }

  double total = 0;
  for (std::size_t index = 0; index < tallies.size(); ++index) {
    const Group& group = problem.groups[index];
    const Tally& tally = tallies[index];
    GroupResult& outcome = result.groups[index];
    outcome.verdict = tally.verdict;
    for (const std::size_t needed : group.depends_on) {
      const GroupResult& earlier = result.groups[needed];
      if (outcome.blocked_by.empty())
        outcome.blocked_by = earlier.verdict == Verdict::AC ? earlier.blocked_by : earlier.name;
    }
    const double credit = group.scoring == Group::Scoring::all ? tally.least : tally.sum / tally.tests;
    const double earned =
        outcome.blocked_by.empty() && result.verdict != Verdict::JE ? group.points * credit : 0;
    outcome.score = rounded(earned);
    total += earned;
  }
  result.score = rounded(total);
}

}  // namespace judge::grade
