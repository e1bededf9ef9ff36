#include "classroom/mistakes.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"

namespace judge::classroom {
namespace {

/// One that accounts for the failure, whichever tests it shows on.
const grade::Finding* slip_in(const Outcome& outcome) {
  const Strings kinds = words(
      "extra-text letter-case full-width-punctuation rounding first-case-only endless-reading exit-status "
      "freopen system-pause void-main windows-header");
  const auto found = std::ranges::find_if(
      outcome.findings, [&](const grade::Finding& each) { return contains(kinds, each.kind); });
  return found == outcome.findings.end() ? nullptr : &*found;
}

std::string signature_of(const Outcome& outcome) {
  if (const grade::Finding* const slip = slip_in(outcome)) return slip->kind;
  Fingerprint signature;
  signature.add(to_string(outcome.verdict));
  // How slow a program is decides which tests it fails, but not what is wrong with it.
  if (outcome.verdict == Verdict::TLE) return signature.hex();
  for (const std::uint32_t test : outcome.failed) signature.add(std::to_string(test));
  return signature.add(outcome.complaint.en).hex();
}

Message describe_mistake(const Outcome& outcome, const Problem& problem) {
  if (const grade::Finding* const slip = slip_in(outcome)) return slip->message;
  if (outcome.failed.empty()) return outcome.complaint;
  const std::string& first = problem.tests[outcome.failed.front()].name;
  const bool knows_cause =
      outcome.verdict == Verdict::RE && !outcome.findings.empty() && outcome.findings.front().line > 0;
  const Message& complaint = knows_cause ? outcome.findings.front().message : outcome.complaint;
  if (outcome.verdict == Verdict::TLE)
    return {first + ": " + complaint.en, first + "：" + complaint.in_chinese()};
  return {fmt::format("fails {} of the {} tests, first {}: {}", outcome.failed.size(), problem.tests.size(),
                      first, complaint.en),
          fmt::format("{} 个测试中有 {} 个未通过，第一个是 {}：{}", problem.tests.size(),
                      outcome.failed.size(), first, complaint.in_chinese())};
}

}  // namespace

Lessons lessons_of(const Problem& problem, std::size_t task, const std::vector<Row>& rows,
                   const OutcomeOf& outcome) {
  Lessons lessons;
  for (std::size_t test = 0; test < problem.tests.size(); ++test) lessons.failed_tests.push_back({test});
  std::map<std::string, std::size_t> by_signature;
  for (const Row& row : rows) {
    const std::optional<std::size_t> hand_in = row.marks[task].hand_in;
    if (!hand_in) continue;
    const Outcome& result = outcome(*hand_in);
    if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) continue;
    for (const std::uint32_t test : result.failed) ++lessons.failed_tests[test].students;
    const auto [known, is_new] = by_signature.emplace(signature_of(result), lessons.mistakes.size());
    if (is_new) lessons.mistakes.push_back({result.verdict, describe_mistake(result, problem)});
    lessons.mistakes[known->second].hand_ins.push_back(*hand_in);
  }
  std::erase_if(lessons.failed_tests, [](const FailedTest& test) { return test.students == 0; });
  std::ranges::stable_sort(lessons.failed_tests, std::greater(), &FailedTest::students);
  std::ranges::stable_sort(lessons.mistakes, std::greater(),
                           [](const Mistake& each) { return each.hand_ins.size(); });
  return lessons;
}

}  // namespace judge::classroom
