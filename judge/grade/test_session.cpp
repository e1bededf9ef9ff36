#include "grade/test_session.hpp"

namespace judge::grade {

TestSession::TestSession(testgen::ProblemPrograms& programs, const testgen::TestData& data,
                         const toolchain::Program& solution, Extent extent)
    : programs_(programs),
      problem_(programs.problem()),
      data_(data),
      solution_(solution),
      extent_(extent),
      stations_(programs.engine().jobs),
      lost_at_(problem_.groups.size(), SIZE_MAX) {}

void TestSession::run(std::vector<TestResult>& results) {
  const Engine& engine = programs_.engine();
  std::vector<TestResult> judged(results.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(engine.jobs, results.size(), [&](std::size_t worker, std::size_t index) {
    if (!is_moot(index)) {
      judged[index] = judge(worker, index);
      note(index, judged[index].judgement);
    }
    engine.progress("running tests", ++done, results.size());
  });
  // Replayed in order, so that tests which one job would have left out are left out.
  first_error_ = SIZE_MAX;
  std::ranges::fill(lost_at_, SIZE_MAX);
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (is_moot(index)) continue;
    // Left out because of an error in a test that has itself turned out to be moot.
    if (judged[index].judgement.verdict == Verdict::SKIP) judged[index] = judge(0, index);
    note(index, judged[index].judgement);
    judged[index].name = std::move(results[index].name);
    judged[index].group = std::move(results[index].group);
    results[index] = std::move(judged[index]);
  }
}

TestResult TestSession::judge(std::size_t worker, std::size_t index) {
  std::unique_ptr<Station>& station = stations_[worker];
  try {
    if (!station) station = std::make_unique<Station>(programs_, solution_, worker, problem_.limits);
    Station::Trial trial = run_among_others(*station, index);
    // Neighbours can slow a run down. One that is close to the limit always gets another chance, and so
    // does one that is far over it, until the submission has once proved slow with the machine to itself.
    int runs = 1;
    while (trial.result.judgement.verdict == Verdict::TLE &&
           runs <= (trial.far_too_slow() ? 0 : 1) + (slow_when_alone_ ? 0 : 1)) {
      trial = run_alone(*station, index);
      ++runs;
    }
    if (trial.result.judgement.verdict == Verdict::TLE) slow_when_alone_ = true;
    trial.result.runs = runs;
    return trial.result;
  } catch (const std::exception& error) {
    station.reset();
    return {.judgement = Judgement::failure(Verdict::JE, {error.what()})};
  }
}

Station::Trial TestSession::run_among_others(Station& station, std::size_t index) {
  std::unique_lock queue(turnstile_);
  const std::shared_lock share(machine_);
  queue.unlock();
  return station.run(data_.tests[index]);
}

Station::Trial TestSession::run_alone(Station& station, std::size_t index) {
  const std::lock_guard queue(turnstile_);
  const std::lock_guard whole(machine_);
  return station.run(data_.tests[index]);
}

bool TestSession::is_moot(std::size_t index) {
  const std::lock_guard lock(failures_);
  return index > first_error_ ||
         (extent_ == Extent::while_it_matters && index > lost_at_[problem_.tests[index].group]);
}

void TestSession::note(std::size_t index, const Judgement& judgement) {
  const std::lock_guard lock(failures_);
  const std::size_t group = problem_.tests[index].group;
  if (judgement.verdict == Verdict::JE) first_error_ = std::min(first_error_, index);
  if (judgement.credit == 0 && problem_.groups[group].scoring == Group::Scoring::all) {
    lost_at_[group] = std::min(lost_at_[group], index);
  }
}

}  // namespace judge::grade
