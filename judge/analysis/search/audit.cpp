#include "search/audit.hpp"

#include "grade/test_runner.hpp"

namespace judge::search {
namespace {

struct BadOutput {
  const char* name;
  std::string output;
  bool must_be_rejected;
};

std::vector<BadOutput> bad_outputs_for(const std::string& answer) {
  const Strings tokens = words(answer);
  const auto each_token = [&](const std::string& token) {
    return join(Strings(std::max<std::size_t>(tokens.size(), 1), token), "\n") + "\n";
  };
  std::vector<BadOutput> outputs{{"garbage", each_token(std::string("\xff?\0#~", 5)), true},
                                 {"huge numbers", each_token(std::string(40, '9')), false},
                                 {"negative numbers", each_token("-1000000007"), false}};
  if (!tokens.empty()) outputs.push_back({"empty output", "", true});
  if (tokens.size() > 1)
    outputs.push_back({"half of the answer",
                       answer.substr(0, answer.find_last_of(" \n", trim(answer).size() / 2) + 1), false});
  return outputs;
}

Duration usual_limit(Duration slowest_accepted) {
  using HalfSeconds = std::chrono::duration<std::int64_t, std::ratio<1, 2>>;
  return std::max<Duration>(std::chrono::ceil<HalfSeconds>(slowest_accepted * 3), std::chrono::seconds(1));
}

}  // namespace

CheckerAudit audit_checker(grade::Grader& grader) {
  CheckerAudit audit;
  const Problem& problem = grader.programs().problem();
  if (!problem.has(Role::checker) || problem.has(Role::interactor) || problem.protocol.passes > 1)
    return audit;
  testgen::ProblemTools tools(grader.programs());
  const std::vector<testgen::Test>& tests = grader.data().tests;
  std::set<std::string> reported;
  for (const std::size_t index : std::set<std::size_t>{0, tests.size() / 2, tests.size() - 1}) {
    const Fd input = testgen::load_test_file(tests[index].input.open(), problem);
    const Fd answer = testgen::load_test_file(tests[index].answer.open(), problem);
    const std::string& test = problem.tests[index].name;
    tools.select_test(&problem.tests[index]);
    for (const BadOutput& bad : bad_outputs_for(answer.head(mebibytes(4)))) {
      if (reported.contains(bad.name)) continue;
      try {
        if (tools.check(input, Fd::sealed(bad.output), answer).verdict != Verdict::AC) continue;
        (bad.must_be_rejected ? audit.faults : audit.warnings)
            .push_back(fmt::format("the checker accepts {} on {}", bad.name, test));
      } catch (const testgen::ProgramFailure& failure) {
        audit.faults.push_back(fmt::format("given {} on {}, {}", bad.name, test, first_line(failure.what())));
      }
      reported.insert(bad.name);
    }
  }
  return audit;
}

void TimeAudit::add(const grade::KnownSolution& solution, const toolchain::Submission& submission,
                    const grade::Result& result) {
  const std::string& name = solution.name;
  const bool is_slow = solution.label == "time_limit_exceeded" || result.verdict == Verdict::TLE;
  const bool slips_through = is_slow && result.verdict == Verdict::AC;
  if (!solution.is_borne_out_by(result) && !slips_through) return;
  const double factor =
      grader_.programs().problem().limits.scales_by_language ? submission.language->time_factor : 1;
  if (result.verdict == Verdict::AC && !is_slow) {
    const Duration slowest = std::ranges::max(result.tests, {}, &grade::TestResult::cpu).cpu;
    slowest_accepted_ = std::max(slowest_accepted_.value_or(Duration()), scaled(slowest, 1 / factor));
    if (slowest * 2 > scaled(limit_, factor)) {
      warnings_.push_back(
          fmt::format("{} takes {}, more than half of its limit; a slower machine could reject it", name,
                      to_string(slowest)));
    }
  }
  // A package's limit is not the teacher's to tune, and trying its slow solutions again takes long.
  if (!is_slow || grader_.programs().problem().package) return;
  testgen::ProblemPrograms& programs = grader_.programs();
  const toolchain::Program program =
      programs.engine().builder.build(*submission.language, programs.arrange(submission)).program.value();
  Limits doubled = programs.problem().limits;
  doubled.time = 2 * std::max(limit_, usual_limit(slowest_accepted_.value_or(Duration())));
  grade::TestRunner runner(programs, program, doubled);
  Duration slowest{};
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const Verdict verdict = result.tests[index].judgement.verdict;
    slowest = std::max(slowest, result.tests[index].cpu);
    if (verdict != Verdict::TLE && verdict != Verdict::SKIP) continue;
    const grade::TestResult again = runner.run(grader_.data().tests[index]).result;
    if (again.judgement.verdict != Verdict::AC) return;
    slowest = std::max(slowest, again.cpu);
  }
  const std::pair measured(scaled(slowest, 1 / factor), name);
  quickest_slow_ = std::min(quickest_slow_.value_or(measured), measured);
  if (result.verdict == Verdict::AC || measured.first >= 2 * limit_) return;
  warnings_.push_back(
      fmt::format("{} needs only {}, less than twice its limit; a faster machine could accept it", name,
                  to_string(slowest)));
}

Strings TimeAudit::warnings() const {
  Strings all = warnings_;
  if (slowest_accepted_ && !suggested_limit()) {
    all.push_back(
        fmt::format("no time limit parts the accepted solutions, which need {}, from {}, which needs {}; "
                    "`judge strengthen` looks for a slower input, or the bounds can be raised",
                    to_string(*slowest_accepted_), quickest_slow_->second, to_string(quickest_slow_->first)));
  }
  return all;
}

std::optional<Duration> TimeAudit::suggested_limit() const {
  if (!slowest_accepted_) return std::nullopt;
  const Duration usual = usual_limit(*slowest_accepted_);
  if (!quickest_slow_ || 2 * usual <= quickest_slow_->first) return usual;
  using Tenths = std::chrono::duration<std::int64_t, std::deci>;
  const Duration most = std::chrono::floor<Tenths>(quickest_slow_->first / 2);
  return most > Duration() && most >= 2 * *slowest_accepted_ ? std::optional(most) : std::nullopt;
}

}  // namespace judge::search
