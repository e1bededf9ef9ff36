#include "search/tricks.hpp"

#include <cmath>

#include "grade/scoring.hpp"
#include "problem/test_plan.hpp"

namespace judge::search {
namespace {

constexpr std::size_t kMostTricksScored = 20;
constexpr int kMostWeighings = 4;

std::string_view take_word(std::string_view& text) {
  text = text.substr(static_cast<std::size_t>(std::ranges::find_if_not(text, is_space) - text.begin()));
  const std::string_view word =
      text.substr(0, static_cast<std::size_t>(std::ranges::find_if(text, is_space) - text.begin()));
  text.remove_prefix(word.size());
  return word;
}

std::uint64_t hash_of_words(std::string_view text) {
  std::uint64_t hash = 0;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text))
    hash = mixed(hash, word);
  return hash;
}

Trait echo(int skipped) {
  return Trait::of(Trait::Kind::trick, "echo", skipped);
}

}  // namespace

Traits tricks_passing(std::string_view input, std::string_view answer) {
  const std::uint64_t expected = hash_of_words(answer);
  Traits tricks{Trait::of(Trait::Kind::trick, expected)};
  if (hash_of_words(input) == expected) tricks.push_back(echo(0));
  // The first value is often a count, which is not printed back.
  if (!take_word(input).empty() && !trim(input).empty() && hash_of_words(input) == expected)
    tricks.push_back(echo(1));
  return tricks;
}

Trick best_trick(const Problem& problem, const std::vector<Traits>& passing) {
  std::map<Trait, std::vector<std::size_t>> passed;
  for (std::size_t test = 0; test < passing.size(); ++test) {
    for (const Trait& trick : passing[test]) passed[trick].push_back(test);
  }
  std::vector<std::pair<Trait, std::vector<std::size_t>>> likeliest(passed.begin(), passed.end());
  std::ranges::stable_sort(likeliest, std::greater(), [](const auto& each) { return each.second.size(); });
  likeliest.resize(std::min(likeliest.size(), kMostTricksScored));
  Trick best;
  for (const auto& [trick, tests] : likeliest) {
    grade::Result result = grade::blank_result(problem, "");
    for (grade::TestResult& test : result.tests) test.judgement = Judgement::failure(Verdict::WA, {});
    for (const std::size_t test : tests) result.tests[test].judgement = {.verdict = Verdict::AC, .credit = 1};
    grade::score(problem, result);
    const double share = result.max_score > 0 ? result.score / result.max_score : 0;
    if (share > best.share)
      best = {trick == echo(0) || trick == echo(1) ? Trick::Kind::echo : Trick::Kind::constant, tests.front(),
              share, trick};
  }
  return best;
}

std::map<std::string, double> fair_weights(Problem problem, const std::vector<Traits>& passing) {
  Choice choice = problem.choice;
  choice.weights.clear();
  for (int round = 0; round <= kMostWeighings; ++round) {
    adopt(problem, choice);
    const Trick trick = best_trick(problem, passing);
    if (trick.share <= kMostForATrick) return choice.weights;
    if (trick.share > 0.999) break;
    // The other tests then weigh as much as those that it passes. Whole numbers suit other judges.
    const double factor = std::max(std::round(trick.share / (1 - trick.share)), 2.0);
    for (std::size_t test = 0; test < passing.size(); ++test) {
      if (contains(passing[test], trick.trait) || problem.tests[test].group + 1 < problem.groups.size())
        continue;
      choice.weights.try_emplace(problem.tests[test].name, 1).first->second *= factor;
    }
  }
  return {};
}

}  // namespace judge::search
