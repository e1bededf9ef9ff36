#include "search/stress.hpp"

#include "base/finally.hpp"
#include "search/choice.hpp"
#include "testgen/test_maker.hpp"

namespace judge::search {
namespace {

constexpr std::uint64_t kRunsInABatch = 256;
/// If none of this many first inputs is valid, the generator is taken to be broken.
constexpr std::uint64_t kMostInvalid = 100;
constexpr Bytes kMostShown = mebibytes(1);
/// Judge's own share, which is all of it where a description makes the input.
constexpr Duration kCostOfATry = std::chrono::microseconds(300);
/// Shrinking ends early if the input has not lost a tenth of its length in this share of its time, and in as
/// long again as this many of the program's quickest runs take.
constexpr int kShareWithoutGain = 15;
constexpr int kRunsWithoutGain = 100;
/// For that, a try counts as its run and this much. What the problem's own programs really cost would make
/// the result depend on their language, and on which of their answers are already known.
constexpr Duration kEffortOfATry = std::chrono::milliseconds(2);

/// A crash stays the same crash, and any other failure keeps its verdict.
bool is_same_failure(const Judgement& left, const Judgement& right) {
  return left.verdict == right.verdict &&
         (left.verdict != Verdict::RE || left.message.en == right.message.en);
}

}  // namespace

Stress::Stress(testgen::ProblemPrograms& programs, const toolchain::Program& solution,
               Duration shrinking_time, const Parallelism& parallelism, HiddenTests hidden,
               Bytes largest_wanted)
    : programs_(programs),
      problem_(programs.problem()),
      solution_(solution),
      shrinking_time_(shrinking_time),
      parallelism_(parallelism),
      hidden_(std::move(hidden)),
      largest_wanted_(largest_wanted) {
  programs.prepare({Role::generator, Role::validator, Role::reference, Role::checker, Role::interactor},
                   parallelism);
  while (workers_.size() < parallelism.jobs) workers_.push_back({KnownInputs(programs)});
}

auto Stress::counting(const auto& work) {
  const Duration before = sandbox::cost_of_runs();
  const Finally count([&] { cost_ += (sandbox::cost_of_runs() - before + kCostOfATry).count(); });
  return work();
}

grade::TestRunner& Stress::runner(std::size_t worker, bool quick) {
  std::unique_ptr<grade::TestRunner>& runner =
      quick ? workers_[worker].quick_runner : workers_[worker].runner;
  Limits limits = problem_.limits;
  if (quick) limits.time = std::min<Duration>(limits.time, std::chrono::milliseconds(100));
  if (!runner) runner = std::make_unique<grade::TestRunner>(programs_, solution_, limits);
  return *runner;
}

grade::TestRunner::Execution Stress::run(std::size_t worker, const Fd& input, const Fd& answer, bool quick) {
  const Duration before = sandbox::cost_of_runs();
  grade::TestRunner::Execution execution = runner(worker, quick).run(input, answer);
  const std::lock_guard lock(pacing_);
  effort_without_gain_ += sandbox::cost_of_runs() - before;
  quickest_run_ = std::min(quickest_run_, execution.report.cpu - execution.report.saved_cpu);
  return execution;
}

std::optional<grade::Counterexample> Stress::failure_on(std::size_t worker, const Fd& input, bool is_test,
                                                        bool quick) {
  KnownInputs& inputs = workers_[worker].inputs;
  if (is_test ? inputs.tools().objection_to(input, problem_.bounds).has_value() : !inputs.admits(input))
    return std::nullopt;
  const Fd answer = inputs.answer(input);
  const grade::TestRunner::Execution execution = run(worker, input, answer, quick);
  const Judgement& judgement = execution.result.judgement;
  if (!execution.surely_failed()) return std::nullopt;
  const bool is_inferred = !is_test && !problem_.generates() && programs_.is_described();
  return grade::Counterexample{input.contents(),
                               answer.head(kMostShown),
                               execution.output ? execution.output.head(kMostShown) : "",
                               judgement,
                               problem_.validates() && !is_inferred,
                               is_inferred};
}

bool Stress::is_failing_call(std::size_t worker, const GeneratorCall& call, std::optional<Verdict> only) {
  KnownInputs& inputs = workers_[worker].inputs;
  Fd input;
  try {
    input = inputs.generate(call);
  } catch (const testgen::ProgramFailure&) {
    ++invalid_;  // Narrowed bounds can contradict each other.
    return false;
  }
  // An input that is large and too slow is seldom too slow once it is small, and takes long to try.
  if (only == Verdict::TLE && input.size() > largest_wanted_) return false;
  // The validator runs only when something goes wrong, which saves a quarter of the time.
  const auto is_valid = [&] {
    const bool valid = inputs.admits(input);
    if (!valid) ++invalid_;
    return valid;
  };
  try {
    const grade::TestRunner::Execution execution =
        run(worker, input, inputs.answer(input, !problem_.generates()), /*quick=*/false);
    const Verdict verdict = execution.result.judgement.verdict;
    return execution.surely_failed() && verdict == only.value_or(verdict) &&
           !hidden_.holds(input.contents()) && is_valid();
  } catch (const testgen::ProgramFailure& failure) {
    workers_[worker].runner.reset();
    if (!is_valid() || !problem_.generates()) return false;
    throw Error(std::string(failure.what()) + "\nThe input was:\n" +
                printable(input.head(kibibytes(4)), 1000));
  }
}

GeneratorCall Stress::call_at(std::uint64_t seed, std::uint64_t index) const {
  if (index >= kRunsInABatch && index - kRunsInABatch < guided_.size()) return guided_[index - kRunsInABatch];
  return nth_call(problem_, programs_.bounds(), seed, index < kRunsInABatch ? index : index - guided_.size());
}

std::optional<std::uint64_t> Stress::try_batch(std::uint64_t seed, std::uint64_t first, const Budget& budget,
                                               Clock::time_point deadline, std::optional<Verdict> only) {
  const std::uint64_t most_runs = budget.runs;
  std::atomic<std::uint64_t> failing = UINT64_MAX;
  std::atomic<std::uint64_t> tried = first;
  parallel_for(parallelism_.jobs, std::min(kRunsInABatch, most_runs - first),
               [&](std::size_t worker, std::size_t offset) {
                 const std::uint64_t index = first + offset;
                 if (index > failing || Clock::now() >= deadline || Duration(cost_) >= budget.cost) return;
                 parallelism_.progress("trying inputs", ++tried, most_runs == UINT64_MAX ? 0 : most_runs);
                 if (!counting([&] { return is_failing_call(worker, call_at(seed, index), only); })) return;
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
  Clock::time_point deadline = Clock::now() + budget.time;
  for (std::uint64_t first = 0;
       first < budget.runs && Clock::now() < deadline && Duration(cost_) < budget.cost;
       first += kRunsInABatch) {
    // Most failures show at once, and need no search for inputs.
    if (first == kRunsInABatch) {
      const Clock::time_point start = Clock::now();
      guided_ = guided_calls(programs_);
      deadline += Clock::now() - start;
    }
    if (const auto failing = try_batch(seed, first, budget, deadline, only)) {
      if (auto example = shrink_call(call_at(seed, *failing))) return example;
    }
    if (problem_.generates() && invalid_ >= runs_ && runs_ >= std::min(kMostInvalid, budget.runs)) {
      const GeneratorCall call = nth_call(problem_, programs_.bounds(), seed, 0);
      workers_[0].inputs.generate(call);  // If the generator is what fails, this says how.
      throw Error("the generator makes no valid input");
    }
  }
  return std::nullopt;
}

std::optional<grade::Counterexample> Stress::shrink_call(const GeneratorCall& call) {
  return shrink(workers_[0].inputs.generate(call), call);
}

std::optional<grade::Counterexample> Stress::shrink_test(const TestSource& test, const Fd& input,
                                                         std::int64_t data_seed) {
  if (!test.recipe) return shrink(input, std::nullopt);
  return shrink(input, GeneratorCall{*test.recipe, testgen::seed_of(test, data_seed)});
}

std::optional<grade::Counterexample> Stress::shrink(const Fd& input,
                                                    const std::optional<GeneratorCall>& origin) {
  std::optional<grade::Counterexample> original = failure_on(0, input, /*is_test=*/!origin);
  if (!original) return std::nullopt;

  const bool quick = original->judgement.verdict == Verdict::TLE;
  const Duration enough = Duration(cost_) + shrinking_time_;
  std::size_t length_at_gain = original->input.size();
  effort_without_gain_ = {};
  const auto note_try = [&] {
    const std::lock_guard lock(pacing_);
    effort_without_gain_ += kEffortOfATry;
  };
  const auto note_failing = [&](const std::string& text) {
    const std::lock_guard lock(pacing_);
    if (10 * text.size() > 9 * length_at_gain) return;
    length_at_gain = text.size();
    effort_without_gain_ = {};
  };
  const auto out_of_time = [&] {
    const std::lock_guard lock(pacing_);
    const Duration patience = shrinking_time_ / kShareWithoutGain + kRunsWithoutGain * quickest_run_;
    return Duration(cost_) >= enough || effort_without_gain_ >= patience;
  };
  std::atomic<std::size_t> steps = 0;
  ShrinkRules rules{
      .rebuild = [](std::size_t, FailingInput edited) { return std::optional(std::move(edited)); },
      .fails =
          [&](std::size_t worker, const std::string& text) {
            parallelism_.progress("shrinking", ++steps, 0);
            note_try();
            if (hidden_.holds(text)) return false;
            try {
              const auto failure =
                  counting([&] { return failure_on(worker, Fd::sealed(text), /*is_test=*/false, quick); });
              if (!failure || !is_same_failure(failure->judgement, original->judgement)) return false;
              note_failing(text);
              return true;
            } catch (const testgen::ProgramFailure&) {
              // An edit can reach a corner that the problem's own programs do not expect.
              workers_[worker].runner.reset();
              workers_[worker].quick_runner.reset();
              return false;
            }
          },
      .out_of_time = out_of_time,
      .jobs = parallelism_.jobs};

  FailingInput best{original->input};
  const std::optional<std::string> record =
      origin ? workers_[0].inputs.tools().record(origin->recipe, origin->seed).record : std::nullopt;
  if (record) {
    rules.rebuild = [&](std::size_t worker, const FailingInput& edited) -> std::optional<FailingInput> {
      try {
        const testgen::ProblemTools::Recording made =
            counting([&] { return workers_[worker].inputs.replay(origin->recipe, edited.record.text()); });
        return FailingInput{made.input.contents(), Record::parse(made.record.value_or(""))};
      } catch (const testgen::ProgramFailure&) {
        return std::nullopt;
      }
    };
    best = shrink_record({original->input, Record::parse(*record)}, rules);
  } else if (problem_.validates() || programs_.is_described()) {
    best = shrink_text(best, rules);
  }
  if (best.input == original->input || best.input.size() > largest_wanted_.size()) return original;
  // What was too slow for the shortened limit may yet be within the real one.
  const std::optional<grade::Counterexample> shrunk =
      failure_on(0, Fd::sealed(best.input), /*is_test=*/false);
  return shrunk && is_same_failure(shrunk->judgement, original->judgement) ? shrunk : original;
}

}  // namespace judge::search
