#include "classroom/mistakes.hpp"

#include <fmt/format.h>

namespace judge::classroom {
namespace {

/// The words that are true of everyone who has this finding, whatever their program printed.
const Message& gist_of(const grade::Finding& finding) {
  return finding.gist.en.empty() ? finding.message : finding.gist;
}

const grade::Finding* first_of(const Outcome& outcome, std::string_view kinds) {
  const Strings wanted = words(kinds);
  const auto found = std::ranges::find_if(
      outcome.findings, [&](const grade::Finding& each) { return contains(wanted, each.kind); });
  return found == outcome.findings.end() ? nullptr : &*found;
}

/// One that accounts for the failure, whichever tests it shows on. system("pause") never does, and opening
/// the wrong file does only if no test is passed.
const grade::Finding* slip_in(const Outcome& outcome, const Problem& problem) {
  const grade::Finding* const slip = first_of(
      outcome,
      "extra-text letter-case full-width-punctuation rounding first-case-only endless-reading exit-status "
      "void-main windows-header");
  return slip != nullptr || outcome.failed.size() < problem.tests.size() ? slip
                                                                         : first_of(outcome, "freopen");
}

Message cause_of(const Outcome& outcome) {
  const grade::Finding* const crash = first_of(outcome, "crash undefined-behaviour");
  const Message cause =
      outcome.verdict == Verdict::RE && crash != nullptr ? gist_of(*crash) : outcome.complaint;
  if (outcome.exception.empty()) return cause;
  return tr("{} ({})", cause, outcome.exception);
}

struct Description {
  Message text;
  /// The tests that it is about, if it is about any.
  std::vector<std::uint32_t> tests{};
};

Description describe_mistake(const Outcome& outcome, const Problem& problem) {
  if (const grade::Finding* const slip = slip_in(outcome, problem)) return {gist_of(*slip)};
  // How slow a program is decides which tests it fails, but not what is wrong with it.
  if (outcome.failed.empty() || outcome.verdict == Verdict::TLE) return {outcome.complaint};
  const std::string& first = problem.tests[outcome.failed.front()].name;
  const Message cause = cause_of(outcome);
  return {
      tr("fails {} of the {} tests, first {}: {}", outcome.failed.size(), problem.tests.size(), first, cause),
      outcome.failed};
}

}  // namespace

Lessons lessons_of(const Problem& problem, std::size_t task, const std::vector<Row>& rows,
                   const OutcomeOf& outcome) {
  Lessons lessons;
  for (std::size_t test = 0; test < problem.tests.size(); ++test) lessons.failed_tests.push_back({test});
  // Students are grouped by the description itself, so that it is true of each of them.
  std::map<std::tuple<Verdict, std::string, std::vector<std::uint32_t>>, std::size_t> groups;
  for (const Row& row : rows) {
    const std::optional<std::size_t> hand_in = row.marks[task].hand_in;
    if (!hand_in) continue;
    const Outcome& result = outcome(*hand_in);
    if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) continue;
    for (const std::uint32_t test : result.failed) ++lessons.failed_tests[test].students;
    const auto [text, tests] = describe_mistake(result, problem);
    const auto [known, is_new] =
        groups.emplace(std::tuple(result.verdict, text.en, tests), lessons.mistakes.size());
    if (is_new) lessons.mistakes.push_back({result.verdict, text});
    lessons.mistakes[known->second].hand_ins.push_back(*hand_in);
  }
  std::erase_if(lessons.failed_tests, [](const FailedTest& test) { return test.students == 0; });
  std::ranges::stable_sort(lessons.failed_tests, std::greater(), &FailedTest::students);
  std::ranges::stable_sort(lessons.mistakes, std::greater(),
                           [](const Mistake& each) { return each.hand_ins.size(); });
  return lessons;
}

}  // namespace judge::classroom
