#include "grade/scoring.hpp"

#include <array>
#include <cmath>

#include "toolchain/language.hpp"

namespace judge::grade {
namespace {

struct Tally {
  Verdict verdict = Verdict::AC;
  /// Of what its tests earn.
  std::optional<double> least;
  double sum = 0;
  double most = 0;
};

/// The most that can be earned, as a share of the points. Where the teacher has shared out none, passing the
/// samples earns nothing, and failing them limits the score to what one failed test more would leave.
double share_after_samples(const Problem& problem, const Result& result) {
  if (problem.declares_groups || problem.package || problem.groups.size() != 2 ||
      problem.groups.front().name != kSampleGroup)
    return 1;
  double others = 0;
  double lost = 0;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    if (problem.tests[index].group == 0) {
      lost = std::max(lost, 1 - result.tests[index].judgement.credit);
    } else {
      ++others;
    }
  }
  return others / (others + lost);
}

}  // namespace

const TestResult* Result::deciding_test() const {
  if (verdict == Verdict::AC) return nullptr;
  const auto test =
      std::ranges::find(tests, verdict, [](const TestResult& each) { return each.judgement.verdict; });
  return test == tests.end() ? nullptr : &*test;
}

Result blank_result(const Problem& problem, const std::string& language) {
  Result result{.problem = problem.id, .language = language, .max_score = rounded(problem.max_score())};
  if (problem.questions && language == toolchain::kAnswersId) return result;
  for (const TestSource& test : problem.tests)
    result.tests.push_back({test.name, problem.groups[test.group].name});
  for (const Group& group : problem.groups)
    result.groups.push_back({group.name, Verdict::SKIP, 0, rounded(group.points)});
  return result;
}

void score(const Problem& problem, Result& result) {
  std::vector<Tally> tallies(problem.groups.size());
  std::vector<double> sizes(problem.groups.size());
  for (const TestSource& test : problem.tests) ++sizes[test.group];
  result.verdict = Verdict::AC;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const Judgement& judgement = result.tests[index].judgement;
    const TestSource& test = problem.tests[index];
    const Group& group = problem.groups[test.group];
    const double share = group.points / (group.scoring == Group::Scoring::sum ? sizes[test.group] : 1);
    const double earned = judgement.credit * test.points.value_or(share);
    Tally& tally = tallies[test.group];
    if (tally.verdict == Verdict::AC) tally.verdict = judgement.verdict;
    tally.least = std::min(tally.least.value_or(earned), earned);
    tally.sum += earned;
    tally.most = std::max(tally.most, earned);
    if (result.verdict == Verdict::AC || judgement.verdict == Verdict::JE) result.verdict = judgement.verdict;
  }

  const double share_left = share_after_samples(problem, result);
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
    const std::array by_scoring{tally.least.value_or(0), tally.sum, tally.most};
    double earned = outcome.blocked_by.empty() && result.verdict != Verdict::JE
                        ? by_scoring.at(static_cast<std::size_t>(group.scoring))
                        : 0;
    if (share_left < 1) earned = std::min(earned, share_left * group.points);
    outcome.score = rounded(earned);
    total += earned;
  }
  result.score = rounded(total);
}

double rounded(double points) {
  return std::round(points * 1e6) / 1e6;
}

}  // namespace judge::grade
