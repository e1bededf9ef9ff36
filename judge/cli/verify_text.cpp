#include "cli/verify_text.hpp"

#include <fmt/format.h>

#include "cli/result_text.hpp"

namespace judge::cli {
namespace {

std::size_t column_width(const std::string& group) {
  return std::max<std::size_t>(display_width(group), 4);
}

}  // namespace

std::string heading_row(const Problem& problem, std::size_t width) {
  std::string row(width + 8, ' ');
  for (const Group& group : problem.groups) row += "  " + padded(group.name, column_width(group.name));
  return row + "      score   slowest\n";
}

std::string advice_text(const Strings& faults, const Strings& warnings,
                        std::optional<Duration> suggested_limit, const Problem& problem,
                        const Terminal& terminal) {
  std::string text;
  for (const std::string& fault : faults)
    text += fmt::format("  {}  {}\n", terminal.paint(Colour::red, "FAIL"), printable(fault));
  for (const std::string& warning : warnings)
    text += fmt::format("  {}  {}\n", terminal.paint(Colour::yellow, "warn"), printable(warning));
  if (suggested_limit) {
    text += fmt::format("  The time limit is {}; the solutions suggest {}.\n", to_string(problem.limits.time),
                        to_string(*suggested_limit));
  }
  return text + "\n";
}

std::string solution_row(const grade::KnownSolution& solution, const grade::Result& result, std::size_t width,
                         const Terminal& terminal) {
  const bool held = solution.is_borne_out_by(result);
  const grade::TestResult* const test = result.deciding_test();
  Duration slowest{};
  for (const grade::TestResult& each : result.tests) slowest = std::max(slowest, each.cpu);
  std::string row = fmt::format(
      "  {}  {}", held ? terminal.paint(Colour::green, "ok  ") : terminal.paint(Colour::red, "FAIL"),
      padded(printable(solution.name), width));
  for (const grade::GroupResult& group : result.groups) {
    const Verdict verdict = result.verdict == Verdict::CE ? Verdict::CE : group.verdict;
    row += "  " + terminal.paint(verdict, padded(to_string(verdict), column_width(group.name)));
  }
  row += fmt::format("  {:>9}  {:>5} ms\n", score_text(result.score, result.max_score),
                     whole_milliseconds(slowest));
  if (held) return row;
  std::string reason = "it passes every test, for " + score_text(result.score, result.max_score);
  if (test) reason = printable(test->name) + ": " + test->judgement.message.en;
  if (result.verdict == Verdict::CE) reason = result.compile_log;
  if (result.verdict == Verdict::RV) {
    const grade::Finding& broken = result.findings.front();
    reason = (broken.line > 0 ? fmt::format("line {}: ", broken.line) : "") + broken.message.en;
  }
  if (result.verdict == Verdict::JE) reason = printable(result.error);
  return row + indented(fmt::format("expected {}, but: {}", solution.label, reason), "        ");
}

}  // namespace judge::cli
