#include "explain/missed_failures.hpp"

#include "explain/explain.hpp"
#include "search/hunt.hpp"
#include "search/stress.hpp"
#include "search/study.hpp"

namespace judge::explain {
namespace {

constexpr std::size_t kInputsForEach = 300;
constexpr Duration kShrinkingAMiss = std::chrono::seconds(5);
constexpr Bytes kLargestMissShown = kibibytes(4);

}  // namespace

MissedFailures::MissedFailures(testgen::ProblemPrograms& programs,
                               const std::vector<const toolchain::Submission*>& panel, std::uint64_t seed)
    : programs_(programs) {
  const Problem& problem = programs.problem();
  if (!problem.has_plain_tests() || !search::can_generate(programs)) return;
  try {
    if (search::can_probe(problem)) {
      study_ = std::make_unique<search::Study>(programs, seed);
      hunt_ = std::make_unique<search::Hunt>(study_->exploration(), seed);
    } else if (panel.size() > search::kSmallestPanel) {
      std::vector<toolchain::Program> members;
      while (members.size() < panel.size()) members.push_back(build(*panel[members.size()]));
      pool_ = search::make_input_pool(programs, seed, kInputsForEach, members);
    }
  } catch (const Error& error) {
    trouble_ = cut_short(error);
  }
}

MissedFailures::~MissedFailures() = default;

toolchain::Program MissedFailures::build(const toolchain::Submission& submission) const {
  toolchain::Build built =
      programs_.engine().builder.build(*submission.language, programs_.arrange(submission));
  if (!built.program) throw Error("an accepted program no longer compiles");
  return std::move(*built.program);
}

std::optional<grade::Finding> MissedFailures::of(const toolchain::Submission& submission,
                                                 const Parallelism& parallelism) const {
  if (!hunt_ && pool_.empty()) return trouble_;
  const auto shown = [](std::string input) {
    return input.size() <= kLargestMissShown.size() ? std::move(input) : "";
  };
  try {
    const toolchain::Program program = build(submission);
    if (hunt_) {
      const std::optional<search::Catch> caught = hunt_->run(submission, program, kInputsForEach);
      if (!caught) return std::nullopt;
      const auto shrunk =
          search::Stress(programs_, program, kShrinkingAMiss, parallelism).shrink_call(caught->specimen.call);
      const grade::Counterexample example =
          shrunk && hunt_->confirms(shrunk->input)
              ? *shrunk
              : grade::Counterexample{.input = caught->specimen.input, .judgement = caught->failure};
      return grade::Finding{
          .kind = grade::kMissedFailure,
          .message = tr("it passes the tests, but fails on a generated input: {}", example.judgement.message),
          .input = shown(example.input)};
    }
    grade::TestRunner runner(programs_, program, programs_.problem().limits);
    const auto failure = search::first_failure(runner, pool_);
    if (!failure) return std::nullopt;
    return grade::Finding{
        .kind = grade::kDisagreement,
        .message = tr("it passes the tests, but differs from most accepted programs on a generated input: {}",
                      failure->second.message),
        .input = shown(pool_[failure->first].input.contents())};
  } catch (const Error& error) {
    return cut_short(error);
  }
}

}  // namespace judge::explain
