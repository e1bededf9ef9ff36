#include "report/mistakes.hpp"

namespace judge::report {
namespace {

/// The words that are true of everyone who has this finding, whatever their program printed.
const Message& gist_of(const grade::Finding& finding) {
  return finding.gist.en.empty() ? finding.message : finding.gist;
}

const grade::Finding* first_of(const marks::ResultSummary& summary,
                               const std::vector<grade::FindingKind>& wanted) {
  const auto found = std::ranges::find_if(
      summary.findings, [&](const grade::Finding& each) { return contains(wanted, each.kind); });
  return found == summary.findings.end() ? nullptr : &*found;
}

/// The finding that explains the failure on every test; null if there is none. A system("pause") never does.
/// Opening the wrong file does only if no test was passed.
const grade::Finding* slip_in(const marks::ResultSummary& summary, const Problem& problem) {
  const grade::Finding* const slip = first_of(
      summary, {grade::kSignature, grade::kExtraText, grade::kLetterCase, grade::kFullWidthPunctuation,
                grade::kSpacing, grade::kRounding, grade::kFirstCaseOnly, grade::kEndlessReading,
                grade::kExitStatus, grade::kVoidMain, grade::kWindowsHeader, grade::kMissingBrace});
  return slip != nullptr || summary.failed.size() < problem.tests.size()
             ? slip
             : first_of(summary, {grade::kFreopen});
}

Message cause_of(const marks::ResultSummary& summary) {
  const grade::Finding* const crash = first_of(summary, {grade::kCrash, grade::kUndefinedBehaviour});
  Message cause = summary.verdict == Verdict::RE && crash != nullptr ? gist_of(*crash) : summary.complaint;
  if (summary.exception.empty()) return cause;
  return tr("{} ({})", cause, summary.exception);
}

/// Each kind of fault once, in an order that does not depend on the program.
std::optional<Message> what_the_repair_mends(const marks::ResultSummary& summary) {
  std::map<std::string, Message> faults;
  for (const grade::Finding& finding : summary.findings) {
    if (finding.kind == grade::kRepair) faults.emplace(gist_of(finding).en, gist_of(finding));
  }
  std::optional<Message> all;
  for (const auto& [english, fault] : faults)
    all = all ? tr("{}; and {}", *all, fault) : tr("a small edit mends it: {}", fault);
  return all;
}

struct MistakeText {
  Message text;
  /// The tests that it is about, if it is about any.
  std::vector<std::uint32_t> tests{};
};

MistakeText describe_mistake(const marks::ResultSummary& summary, const Problem& problem) {
  if (problem.questions) {
    Strings wrong;
    for (const std::uint32_t question : summary.failed) wrong.push_back(problem.result_name(question));
    return {tr("not right: {}", join_list(wrong))};
  }
  if (const grade::Finding* const slip = slip_in(summary, problem)) return {gist_of(*slip)};
  if (const std::optional<Message> mended = what_the_repair_mends(summary)) return {*mended};
  // How slow a program is decides which tests it fails, but not what is wrong with it.
  if (summary.failed.empty() || summary.verdict == Verdict::TLE || summary.verdict == Verdict::RV)
    return {summary.complaint};
  const std::string& first = problem.tests[summary.failed.front()].name;
  const Message cause = cause_of(summary);
  return {
      tr("fails {} of the {} tests, first {}: {}", summary.failed.size(), problem.tests.size(), first, cause),
      summary.failed};
}

}  // namespace

const grade::Finding* cause_in(const marks::ResultSummary& summary, const Problem& problem) {
  const grade::Finding* found = slip_in(summary, problem);
  if (found == nullptr) found = first_of(summary, {grade::kRepair});
  if (found == nullptr && summary.verdict == Verdict::RV && !summary.findings.empty())
    found = &summary.findings.front();
  if (found == nullptr)
    found = first_of(summary, {grade::kEarlySize, grade::kWrongStream, grade::kPrintForReturn, grade::kSlow,
                               grade::kUndefinedBehaviour, grade::kCrash, grade::kEndless, grade::kLeak,
                               grade::kSuspiciousCode, grade::kWrongOutput});
  if (found == nullptr && summary.verdict == Verdict::CE && !summary.findings.empty())
    found = &summary.findings.front();
  return found;
}

std::string faulty_line_in(const marks::ResultSummary& summary, const Problem& problem) {
  const grade::Finding* const found = cause_in(summary, problem);
  return found == nullptr ? "" : std::string(trim(found->code));
}

std::string line_quoted_in(const std::string& compile_log) {
  const Strings lines = split(compile_log, "\n");
  const auto line = std::ranges::find_if(lines, [](const std::string& each) {
    return has_text(each, "error: ") || trim(each).starts_with("File \"");
  });
  // Every compiler puts the code on the next line, and a caret beneath that.
  if (lines.end() - line < 3 || !has_text(line[2], "^")) return "";
  const std::string& code = line[1];
  const std::size_t margin = code.find_first_not_of(" 0123456789");
  const bool is_numbered = margin != std::string::npos && code[margin] == '|' && has_text(line[2], "|");
  return std::string(trim(std::string_view(code).substr(is_numbered ? margin + 1 : 0)));
}

ClassMistakes mistakes_in(const Problem& problem, std::span<const marks::ResultSummary* const> results) {
  ClassMistakes found;
  for (std::size_t test = 0; test < problem.result_count(); ++test) found.failed_tests.push_back({test});
  // Students are grouped by the description itself, so that it is true of each of them.
  std::map<std::tuple<Verdict, std::string, std::vector<std::uint32_t>>, std::size_t> groups;
  for (std::size_t student = 0; student < results.size(); ++student) {
    if (results[student] == nullptr) continue;
    const marks::ResultSummary& result = *results[student];
    if (result.verdict == Verdict::AC || result.verdict == Verdict::JE) continue;
    for (const std::uint32_t test : result.failed) ++found.failed_tests[test].students;
    const auto [text, tests] = describe_mistake(result, problem);
    const auto [known, is_new] =
        groups.emplace(std::tuple(result.verdict, text.en, tests), found.mistakes.size());
    if (is_new) found.mistakes.push_back({result.verdict, text});
    Mistake& mistake = found.mistakes[known->second];
    const grade::Finding* const cause = cause_in(result, problem);
    const std::string lesson(cause == nullptr ? "" : cause->lesson());
    // It must be true of each of them, too.
    mistake.lesson = is_new || mistake.lesson == lesson ? lesson : "";
    if (is_new && has_text(result.provenance.compiler, "Python")) mistake.grammar = syntax::Grammar::python;
    mistake.students.push_back(student);
  }
  std::erase_if(found.failed_tests, [](const FailedTest& test) { return test.students == 0; });
  std::ranges::stable_sort(found.failed_tests, std::greater(), &FailedTest::students);
  std::ranges::stable_sort(found.mistakes, std::greater(),
                           [](const Mistake& each) { return each.students.size(); });
  return found;
}

}  // namespace judge::report
