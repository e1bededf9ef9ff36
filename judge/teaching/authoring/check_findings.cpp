#include "authoring/check_findings.hpp"

#include <nlohmann/json.hpp>

namespace judge::authoring {
namespace {

using nlohmann::json;
using enum CheckFinding::Tone;

constexpr std::size_t kLongestDetail = 3000;
constexpr int kMostSurvivorsShown = 5;
constexpr std::size_t kLongestList = 20'000;

void add_finding(CheckOutcome& outcome, CheckFinding::Tone tone, Message text, std::string_view detail = "") {
  outcome.findings.push_back({tone, std::move(text), printable(trim(detail), kLongestDetail)});
}

void add_solutions(const json& solutions, CheckOutcome& outcome) {
  int held = 0;
  for (const json& solution : solutions) {
    const json& result = solution.at("result");
    if (solution.at("ok") == true) {
      ++held;
      continue;
    }
    const json& tests = result.at("tests");
    const auto failed = std::ranges::find_if(
        tests, [](const json& test) { return test.at("verdict") != "AC" && test.at("verdict") != "SKIP"; });
    std::string detail = result.at("compile_log");
    if (failed != tests.end())
      detail = failed->at("name").get<std::string>() + ": " + failed->value("message", "");
    for (const json& finding : result.at("findings")) detail += "\n" + finding.value("message", "");
    add_finding(outcome, bad,
                tr("The solution {} should get {}, but gets {}.", solution.at("name").get<std::string>(),
                   solution.at("label").get<std::string>(), result.at("verdict").get<std::string>()),
                detail);
  }
  if (held == 0) return;
  add_finding(outcome, good,
              solutions.size() == 1
                  ? tr("Your solution passes them.")
                  : tr("Solutions that get the verdict they should: {} of {}.", held, solutions.size()));
  const json& tests = solutions.front().at("result").at("tests");
  if (!tests.empty() &&
      std::ranges::all_of(tests, [](const json& test) { return test.at("group") == "sample"; }))
    add_finding(outcome, doubtful,
                tr("There is no hidden test, so a program that only prints the samples' answers would pass. "
                   "Describe the input, or type some hidden tests."));
}

void add_survivors(const json& survivors, CheckOutcome& outcome) {
  int shown = 0;
  for (const json& survivor : survivors) {
    if (survivor.at("killable") != true || shown == kMostSurvivorsShown) continue;
    ++shown;
    const std::string change = survivor.at("diff");
    add_finding(outcome, doubtful,
                tr("This wrong program passes every test. It fails on the input {}.",
                   quotation(trim(survivor.at("input").get<std::string>()))),
                change.empty() ? survivor.at("name").get<std::string>() : change);
  }
  Strings others;
  for (const json& survivor : survivors) {
    if (survivor.at("killable") != true)
      others.push_back(survivor.at("name").get<std::string>() + "\n" +
                       survivor.at("diff").get<std::string>());
  }
  if (others.empty()) return;
  outcome.findings.push_back(
      {note,
       tr("Changed programs that pass every test, with no input found on which they differ: {}. If you see "
          "that one is wrong, type a hidden test that shows it.",
          others.size()),
       printable(join(others, "\n\n"), kLongestList)});
}

/// Without a description of its own, a condition that went one way shows only how little the tests say.
void add_branches(const json& branches, bool is_described, CheckOutcome& outcome) {
  if (branches.is_null()) {
    add_finding(outcome, note,
                tr("It could not be told whether the tests take every branch of your solution."));
    return;
  }
  std::map<std::string, std::string> lines;
  for (const json& branch : branches)
    lines[branch.at("kind")] +=
        fmt::format("{}: {}\n", branch.at("line").get<int>(), branch.at("code").get<std::string>());
  if (branches.empty()) add_finding(outcome, good, tr("The tests take every branch of your solution."));
  if (lines.contains("untested"))
    add_finding(outcome, doubtful, tr("No test takes these branches of your solution."), lines["untested"]);
  if (lines.contains("one-way")) {
    add_finding(outcome, is_described ? note : doubtful,
                tr("A part of each of these conditions went the same way on every input. If the statement "
                   "allows an input for the other way, type it, or describe the input more widely."),
                lines["one-way"]);
  }
  if (lines.contains("unfollowed"))
    add_finding(outcome, note,
                tr("No small input takes these branches, and the large tests could not be followed."),
                lines["unfollowed"]);
  if (!lines.contains("unreached")) return;
  add_finding(outcome, doubtful,
              tr("No test runs these lines of your solution, and judge found no input that does. Type one, "
                 "widen the description, or "
                 "remove the lines if they are needless."),
              lines["unreached"]);
}

void add_trick(const json& trick, CheckOutcome& outcome) {
  if (trick.is_null()) return;
  const int percent = trick.at("percent");
  add_finding(outcome, doubtful,
              trick.at("kind") == "echo" ? tr("A program that only prints its input would earn {}%.", percent)
                                         : tr("A program that always prints {} would earn {}%.",
                                              quotation(trick.at("output").get<std::string>()), percent));
}

}  // namespace

void add_verification(const Captured& run, CheckOutcome& outcome) {
  if (!json::accept(run.output)) {
    add_finding(outcome, bad,
                run.status == 2 ? tr("The problem cannot be read.") : tr("The check did not finish."),
                run.errors);
    return;
  }
  const json entry = json::parse(run.output).at("problems").at(0);
  if (!entry.at("error").is_null()) {
    add_finding(outcome, bad, tr("The tests could not be made."), entry.at("error").get<std::string>());
    return;
  }
  if (entry.contains("questions")) {
    add_finding(outcome, good,
                tr("Questions, each with a sure answer: {}.", entry.at("questions").get<int>()));
    return;
  }
  add_finding(outcome, good, tr("Tests that are ready: {}.", entry.at("tests").get<int>()));
  for (const json& fault : entry.at("validator_faults"))
    add_finding(outcome, bad, tr("A test is not valid."), fault.get<std::string>());
  add_solutions(entry.at("solutions"), outcome);
  for (const json& fault : entry.at("checker_faults"))
    add_finding(outcome, bad, tr("The checker would give wrong marks."), fault.get<std::string>());
  for (const json& warning : entry.at("warnings")) {
    const bool is_fault = warning == entry.at("reference_fault");
    add_finding(outcome, is_fault ? bad : doubtful,
                is_fault ? tr("Your solution has a fault, so right programs could be marked wrong.")
                         : tr("This deserves a look."),
                warning.get<std::string>());
  }
}

void add_strength(const Captured& run, CheckOutcome& outcome) {
  if (!json::accept(run.output)) {
    add_finding(outcome, doubtful, tr("How strong the tests are could not be measured."), run.errors);
    return;
  }
  const json report = json::parse(run.output);
  const int caught = report.at("killed");
  const int missed = report.at("killable");
  const int unchecked = report.at("unchecked");
  if (caught + missed == 0)
    add_finding(outcome, doubtful, tr("How strong the tests are could not be measured."));
  else
    add_finding(
        outcome, missed == 0 ? good : doubtful,
        tr("judge put small mistakes into your solution. The tests catch {} of the {} that it knows to "
           "be wrong.",
           caught, caught + missed));
  add_survivors(report.at("survivors"), outcome);
  add_branches(report.at("unreached_branches"), report.at("described"), outcome);
  add_trick(report.at("trick"), outcome);
  if (const json& fault = report.at("reference_fault"); !fault.is_null()) {
    add_finding(outcome, doubtful,
                tr("Your solution fails on the input {}, which the description allows: {}. Mend it, or "
                   "narrow the bounds.",
                   quotation(trim(fault.at("input").get<std::string>())),
                   Message{fault.at("message"), fault.at("message_zh")}));
  }
  if (unchecked > 0)
    add_finding(outcome, doubtful,
                tr("{} more pass, and may be wrong. Describe the input, and judge can find out.", unchecked));
  Strings gaps;
  for (const json& gap : report.at("unreached_bounds"))
    gaps.push_back(gap.at("bound").get<std::string>() + " = " + gap.at("value").dump());
  if (!gaps.empty()) add_finding(outcome, doubtful, tr("No test reaches these bounds: {}.", join_list(gaps)));
  outcome.can_add_tests = report.at("new_tests") > 0 ||
                          (!report.at("trick").is_null() && report.at("trick").at("can_be_weighed") == true);
  if (outcome.can_add_tests && report.at("inferred") == true)
    add_finding(outcome, doubtful,
                tr("Those inputs were inferred from your tests. Make sure that the statement allows them."));
}

}  // namespace judge::authoring
