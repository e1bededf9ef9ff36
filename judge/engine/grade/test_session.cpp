#include "grade/test_session.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "grade/unit_batch.hpp"

namespace judge::grade {

std::string rules_of(const Problem& problem, const TestSource& test) {
  return fmt::format("{} {} {} {} {}", test.time_limit.value_or(Duration()).count(),
                     test.memory_limit.value_or(Bytes()).count(),
                     test.comparison ? to_string(*test.comparison) : "",
                     join(test.checker_arguments.value_or(Strings{"-"}), " "),
                     problem.protocol.needs_test_points() ? test.points.value_or(0) : 0);
}

TestSession::TestSession(testgen::ProblemPrograms& programs, const testgen::TestData& data,
                         const toolchain::Program& solution, Extent extent, const Result* earlier)
    : programs_(programs),
      problem_(programs.problem()),
      data_(data),
      solution_(solution),
      extent_(extent),
      words_(data.tests.size()),
      lost_at_(problem_.groups.size(), SIZE_MAX) {
  if (earlier == nullptr || may_pass_twice()) return;
  for (const TestResult& test : earlier->tests) {
    const Verdict verdict = test.judgement.verdict;
    if (verdict != Verdict::SKIP && verdict != Verdict::JE) known_[test.digest] = test;
    if (verdict == Verdict::TLE && earlier->is_unfinished) is_known_slow_ = true;
    if (verdict != Verdict::SKIP && earlier->is_unfinished)
      resumed_at_ = static_cast<std::size_t>(&test - earlier->tests.data()) + 1;
  }
}

bool TestSession::run(std::vector<TestResult>& results, const Parallelism& parallelism, AfterTimeOut after) {
  const bool may_pause = after == AfterTimeOut::pause && !may_pass_twice();
  const std::size_t active = programs_.engine().active_submissions;
  runners_.resize(std::max<std::size_t>(1, parallelism.jobs / std::max<std::size_t>(1, active)));
  if (problem_.has_unit_tests()) run_together();
  std::vector<TestResult> judged(results.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(runners_.size(), results.size(), [&](std::size_t worker, std::size_t index) {
    if (!can_skip(index) && !(may_pause && is_left_for_later(index))) {
      judged[index] = judge(worker, index);
      note(index, judged[index]);
    }
    parallelism.progress("running tests", ++done, results.size());
  });
  // Go through the results again in test order, so that the skipped tests are the same for any number of
  // jobs.
  first_error_ = first_time_out_ = SIZE_MAX;
  std::ranges::fill(lost_at_, SIZE_MAX);
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (can_skip(index)) continue;
    if (may_pause && is_left_for_later(index) && judged[index].judgement.verdict == Verdict::SKIP)
      return false;
    // This test was skipped after a JE in another, which has now turned out not to be needed.
    if (judged[index].judgement.verdict == Verdict::SKIP) judged[index] = judge(0, index);
    note(index, judged[index]);
    judged[index].name = std::move(results[index].name);
    judged[index].group = std::move(results[index].group);
    results[index] = std::move(judged[index]);
  }
  if (may_pass_twice()) reject_repeated_words(results);
  return true;
}

TestResult TestSession::run_one(std::size_t index) {
  if (runners_.empty() && problem_.has_unit_tests()) run_together();
  runners_.resize(1);
  return problem_.has_unit_tests() ? judge(0, index) : run_test(0, index);
}

/// Whether one output could pass for two answers, as "not: prime" does for "prime" and for "not prime".
bool TestSession::may_pass_twice() const {
  const Vocabulary& vocabulary = programs_.vocabulary();
  return vocabulary.lengths.size() > 1 && !vocabulary.words.empty();
}

/// Words that are the answer on one test are no prompt on another.
void TestSession::reject_repeated_words(std::vector<TestResult>& results) const {
  std::map<std::string, std::size_t> most_wanted;
  for (const Words& each : words_)
    most_wanted[each.printed] = std::max(most_wanted[each.printed], each.wanted);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const Words& own = words_[index];
    if (results[index].judgement.verdict == Verdict::AC && own.wanted > 0 &&
        own.wanted < most_wanted[own.printed]) {
      results[index].judgement = Judgement::failure(
          Verdict::WA, tr("the program gives the same answer here as on a test with another"));
    }
  }
}

std::string TestSession::digest_of(std::size_t index) const {
  const testgen::Test& test = data_.tests[index];
  return checksum(test.input.sha256() + test.answer.sha256() + rules_of(problem_, problem_.tests[index]) +
                  data_.vocabulary_sha256)
      .substr(0, 32);
}

void TestSession::run_together() {
  std::vector<std::size_t> wanted;
  for (std::size_t index = 0; index < data_.tests.size() && !is_known_slow_; ++index) {
    if (!known_.contains(digest_of(index))) wanted.push_back(index);
  }
  auto results = programs_.engine().machine.among_others(
      [&] { return run_unit_batch(programs_, data_, solution_, wanted); });
  for (auto& [index, result] : results) {
    result.digest = digest_of(index);
    known_[result.digest] = result;
  }
}

TestResult TestSession::judge(std::size_t worker, std::size_t index) {
  const std::string digest = digest_of(index);
  std::unique_lock lock(known_mutex_);
  if (const auto known = known_.find(digest); known != known_.end()) return known->second;
  lock.unlock();
  TestResult result = run_test(worker, index);
  result.digest = digest;
  lock.lock();
  // Packages put one test in several groups, and expect one verdict for it.
  if (problem_.package) return known_.emplace(digest, std::move(result)).first->second;
  return result;
}

TestResult TestSession::run_test(std::size_t worker, std::size_t index) {
  Machine& machine = programs_.engine().machine;
  std::unique_ptr<TestRunner>& runner = runners_[worker];
  try {
    if (!runner) runner = std::make_unique<TestRunner>(programs_, solution_, problem_.limits);
    TestRunner::Execution execution = machine.among_others([&] {
      return runner->run(data_.tests[index],
                         is_known_slow_ ? TestRunner::Overtime::usual : TestRunner::Overtime::telling);
    });
    // Other runs can slow this one down, so a TLE that they might explain is tried again with the machine to
    // itself. A run just over the limit is always tried again once. Any gets one further try, unless this
    // submission is already known to be too slow on some test.
    int runs = 1;
    while (execution.result.judgement.verdict == Verdict::TLE && !execution.is_surely_too_slow &&
           runs <= (execution.is_far_too_slow ? 0 : 1) + (is_known_slow_ ? 0 : 1)) {
      machine.alone([&] { execution = runner->run(data_.tests[index]); });
      ++runs;
    }
    if (execution.result.judgement.verdict == Verdict::TLE) is_known_slow_ = true;
    execution.result.runs = runs;
    if (execution.result.judgement.verdict == Verdict::AC && may_pass_twice()) {
      const auto words_in = [&](const Fd& file) { return programs_.vocabulary().words_in(file.contents()); };
      words_[index] = {checksum(join(words_in(execution.output), " ")),
                       words_in(testgen::load_test_file(data_.tests[index].answer.open(), problem_)).size()};
    }
    return execution.result;
  } catch (const std::exception& error) {
    runner.reset();
    return {.judgement = Judgement::failure(Verdict::JE, {error.what()})};
  }
}

bool TestSession::is_blocked(const Group& group) const {
  const auto is_lost = [&](std::size_t needed) { return lost_at_[needed] != SIZE_MAX; };
  return problem_.package && std::ranges::any_of(group.depends_on, is_lost);
}

bool TestSession::can_skip(std::size_t index) {
  const std::lock_guard lock(failures_mutex_);
  return index > first_error_ || index > lost_at_[problem_.tests[index].group] ||
         is_blocked(problem_.groups[problem_.tests[index].group]);
}

bool TestSession::is_left_for_later(std::size_t index) {
  const std::lock_guard lock(failures_mutex_);
  return index > first_time_out_;
}

void TestSession::note(std::size_t index, const TestResult& result) {
  const std::lock_guard lock(failures_mutex_);
  const Judgement& judgement = result.judgement;
  // A run that was proved stuck has cost next to nothing.
  if (judgement.verdict == Verdict::TLE && result.wall > problem_.limits.time / 2 && index >= resumed_at_)
    first_time_out_ = std::min(first_time_out_, index);
  const std::size_t group = problem_.tests[index].group;
  if (judgement.verdict == Verdict::JE ||
      (extent_ == Extent::until_a_failure && judgement.verdict != Verdict::AC))
    first_error_ = std::min(first_error_, index);
  const bool stops = extent_ == Extent::while_it_matters ||
                     (extent_ == Extent::unless_slow && judgement.verdict == Verdict::TLE);
  if (stops && judgement.credit == 0 && problem_.groups[group].scoring == Group::Scoring::all) {
    lost_at_[group] = std::min(lost_at_[group], index);
  }
}

}  // namespace judge::grade
