#include "search/stress.hpp"

#include <atomic>

#include "testgen/test_maker.hpp"

namespace judge::search {
namespace {

constexpr std::uint64_t kRunsInABatch = 256;
/// A generator that cannot make any of the first so many inputs is broken, not just particular.
constexpr std::uint64_t kPatience = 100;
constexpr Bytes kMostShown = mebibytes(1);

/// A crash stays the same crash, and any other failure keeps its verdict.
bool is_same_failure(const Judgement& left, const Judgement& right) {
  return left.verdict == right.verdict &&
         (left.verdict != Verdict::RE || left.message.en == right.message.en);
}

}  // namespace

Stress::Stress(testgen::ProblemPrograms& programs, const toolchain::Program& solution,
               Duration shrinking_time, Secrets secrets)
    : programs_(programs),
      problem_(programs.problem()),
      solution_(solution),
      shrinking_time_(shrinking_time),
      secrets_(std::move(secrets)) {
  programs.prepare({Role::generator, Role::validator, Role::reference, Role::checker, Role::interactor});
  while (workers_.size() < programs.engine().jobs) workers_.push_back({testgen::Workbench(programs)});
}

grade::Station& Stress::station(std::size_t worker, bool hasty) {
  std::unique_ptr<grade::Station>& station =
      hasty ? workers_[worker].hasty_station : workers_[worker].station;
  Limits limits = problem_.limits;
  if (hasty) limits.time = std::min<Duration>(limits.time, std::chrono::milliseconds(100));
  if (!station) station = std::make_unique<grade::Station>(programs_, solution_, limits);
  return *station;
}

std::optional<grade::Counterexample> Stress::failure_on(std::size_t worker, const Fd& input, bool hasty) {
  testgen::Workbench& bench = workers_[worker].bench;
  if (bench.objection_to(input, problem_.bounds)) return std::nullopt;
  const Fd answer = bench.answer(input);
  const grade::Station::Trial trial = station(worker, hasty).run(input, answer);
  const Judgement& judgement = trial.result.judgement;
  if (!trial.surely_failed()) return std::nullopt;
  return grade::Counterexample{input.contents(), answer.head(kMostShown),
                               trial.output ? trial.output.head(kMostShown) : "", judgement,
                               problem_.has(Role::validator)};
}

bool Stress::is_failing_order(std::size_t worker, const Order& order, std::optional<Verdict> only) {
  testgen::Workbench& bench = workers_[worker].bench;
  Fd input;
  try {
    input = bench.generate(order.recipe, order.seed);
  } catch (const testgen::ProgramFailure&) {
    ++invalid_;  // Narrowed bounds can contradict each other.
    return false;
  }
  // The validator runs only when something goes wrong, which saves a quarter of the time.
  const auto is_valid = [&] {
    const bool valid = !bench.objection_to(input, problem_.bounds);
    if (!valid) ++invalid_;
    return valid;
  };
  try {
    const grade::Station::Trial trial = station(worker, false).run(input, bench.answer(input));
    const Verdict verdict = trial.result.judgement.verdict;
    return trial.surely_failed() && verdict == only.value_or(verdict) && !secrets_.holds(input.contents()) &&
           is_valid();
  } catch (const testgen::ProgramFailure& failure) {
    workers_[worker].station.reset();
    if (!is_valid()) return false;
    throw Error(std::string(failure.what()) + "\nThe input was:\n" +
                printable(input.head(kibibytes(4)), 1000));
  }
}

std::optional<std::uint64_t> Stress::try_batch(std::uint64_t seed, std::uint64_t first,
                                               std::uint64_t most_runs, Clock::time_point deadline,
                                               std::optional<Verdict> only) {
  const Engine& engine = programs_.engine();
  std::atomic<std::uint64_t> failing = UINT64_MAX;
  std::atomic<std::uint64_t> tried = first;
  parallel_for(engine.jobs, std::min(kRunsInABatch, most_runs - first), [&](std::size_t worker, std::size_t offset) {
    const std::uint64_t index = first + offset;
    if (index > failing || Clock::now() >= deadline) return;
    engine.progress("trying inputs", ++tried, most_runs == UINT64_MAX ? 0 : most_runs);
    if (!is_failing_order(worker, nth_order(problem_, seed, index), only)) return;
    std::uint64_t known = failing;
    while (index < known && !failing.compare_exchange_weak(known, index)) {
    }
  });
  const bool found = failing != UINT64_MAX;
  runs_ = found ? failing + 1 : tried.load();
  return found ? std::optional(failing.load()) : std::nullopt;
}

std::optional<grade::Counterexample> Stress::search(std::uint64_t seed, const Budget& budget,
                                                    std::optional<Verdict> only) {
  const Clock::time_point deadline = Clock::now() + budget.time;
  for (std::uint64_t first = 0; first < budget.runs && Clock::now() < deadline; first += kRunsInABatch) {
    if (const auto failing = try_batch(seed, first, budget.runs, deadline, only)) {
      const Order order = nth_order(problem_, seed, *failing);
      if (auto example = shrink(workers_[0].bench.generate(order.recipe, order.seed), order)) return example;
    }
    if (invalid_ >= runs_ && runs_ >= std::min(kPatience, budget.runs)) {
      const Order order = nth_order(problem_, seed, 0);
      workers_[0].bench.generate(order.recipe, order.seed);  // If the generator is what fails, this says how.
      throw Error("the generator makes no valid input");
    }
  }
  return std::nullopt;
}

std::optional<grade::Counterexample> Stress::shrink_test(const TestSource& test, const Fd& input,
                                                         std::int64_t data_seed) {
  if (!test.recipe) return shrink(input, std::nullopt);
  return shrink(input, Order{*test.recipe, testgen::seed_of(test, data_seed)});
}

std::optional<grade::Counterexample> Stress::shrink(const Fd& input, const std::optional<Order>& origin) {
  const std::optional<grade::Counterexample> original = failure_on(0, input);
  if (!original) return std::nullopt;
  const Engine& engine = programs_.engine();
  const Clock::time_point deadline = Clock::now() + shrinking_time_;
  const bool hasty = original->judgement.verdict == Verdict::TLE;
  std::atomic<std::size_t> steps = 0;
  ShrinkRules rules{.realise = [](std::size_t, Specimen edited) { return std::optional(std::move(edited)); },
                    .fails =
                        [&](std::size_t worker, const std::string& text) {
                          engine.progress("shrinking", ++steps, 0);
                          if (secrets_.holds(text)) return false;
                          try {
                            const auto failure = failure_on(worker, Fd::sealed(text), hasty);
                            return failure && is_same_failure(failure->judgement, original->judgement);
                          } catch (const testgen::ProgramFailure&) {
                            // An edit can reach a corner that the problem's own programs do not expect.
                            workers_[worker].station.reset();
                            workers_[worker].hasty_station.reset();
                            return false;
                          }
                        },
                    .out_of_time = [&] { return Clock::now() >= deadline; },
                    .jobs = engine.jobs};

  Specimen best{original->input};
  const std::optional<std::string> record =
      origin ? workers_[0].bench.record(origin->recipe, origin->seed).record : std::nullopt;
  if (record) {
    ShrinkRules replaying = rules;
    replaying.realise = [&](std::size_t worker, const Specimen& edited) -> std::optional<Specimen> {
      try {
        const testgen::Workbench::Recording made =
            workers_[worker].bench.replay(origin->recipe, edited.record.text());
        return Specimen{made.input.contents(), Record::parse(made.record.value_or(""))};
      } catch (const testgen::ProgramFailure&) {
        return std::nullopt;
      }
    };
    best = shrink_record({original->input, Record::parse(*record)}, replaying);
  } else if (problem_.has(Role::validator)) {
    best = shrink_text(best, rules);
  }
  // What was too slow for the shortened limit may yet be within the real one.
  const std::optional<grade::Counterexample> shrunk = failure_on(0, Fd::sealed(best.input));
  return shrunk && is_same_failure(shrunk->judgement, original->judgement) ? shrunk : original;
}

}  // namespace judge::search
