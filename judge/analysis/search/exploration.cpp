#include "search/exploration.hpp"

#include <ranges>

#include "search/run_traits.hpp"
#include "search/tricks.hpp"

namespace judge::search {
namespace {

using variants::Outcome;

constexpr std::size_t kFreshInputs = 144;
constexpr std::size_t kOrdinaryInputs = 60;
/// The search ends when so many inputs in a row have led nowhere new.
constexpr std::size_t kMostInVain = 2500;
constexpr std::size_t kMostStopped = 4;
constexpr std::size_t kMostFailed = 20;
constexpr double kSecondsForLargest = 1;

toolchain::Submission reference_of(const testgen::ProblemPrograms& programs) {
  return programs.read_solution(programs.problem().programs.at(Role::reference));
}

Message unsoundness() {
  return tr("an overflow, an index outside an array, or other undefined behaviour");
}

double magnitude_of(const Specimen& specimen) {
  double sum = 0;
  for (const std::string& word : words(specimen.input))
    sum += std::abs(parse_number<double>(word).value_or(0));
  return sum;
}

}  // namespace

std::vector<std::string_view> inputs_of(const std::vector<Specimen>& specimens) {
  std::vector<std::string_view> inputs;
  inputs.reserve(specimens.size());
  for (const Specimen& each : specimens) inputs.emplace_back(each.input);
  return inputs;
}

void keep_heaviest(std::vector<Specimen>& stopped) {
  std::ranges::stable_sort(stopped, std::greater(), magnitude_of);
  stopped.resize(std::min(stopped.size(), kMostStopped));
}

bool can_probe(const Problem& problem) {
  return problem.has(Role::reference) && problem.has_plain_tests() && problem.protocol.passes == 1;
}

Exploration::Exploration(testgen::ProblemPrograms& programs, std::uint64_t seed)
    : programs_(programs),
      tools_(programs),
      reference_(programs, reference_of(programs), programs.get(Role::reference), variants::Checks::thorough),
      rounding_(programs, reference_of(programs)),
      seed_(seed),
      breeder_(std::in_place, programs, seed, reference_.constants()),
      real_(programs, programs.get(Role::reference), programs.problem().limits) {}

void Exploration::start_from(const Exploration& other) {
  breeder_.emplace(programs_, seed_, reference_.constants()).learn_from(*other.breeder_);
  if (!other.is_driven()) reference_.run_only_plainly();
  guide_ = {};
  stopped_.clear();
}

void Exploration::add_traits(Specimen& specimen, const Outcome& outcome) {
  if (outcome.end == Outcome::End::ended) add_probe_traits(reference_, outcome.readings, specimen.traits);
  specimen.steps = steps_in(probes(), outcome.readings);
  specimen.is_fragile = is_fragile(reference_, specimen.input, outcome.readings);
  const Trait answer = add_answer_traits(specimen.answer, reference_.source(), specimen.traits);
  if (specimen.lineage) add_near_miss_traits(*specimen.lineage, answer, specimen.traits);
  append(specimen.traits, tricks_passing(specimen.input, specimen.answer));
  std::ranges::sort(specimen.traits);
  specimen.traits.erase(std::unique(specimen.traits.begin(), specimen.traits.end()), specimen.traits.end());
}

std::vector<Specimen> Exploration::answer(std::vector<Specimen> made, Effort& effort) {
  const std::vector<Outcome> outcomes = reference_.run(inputs_of(made), effort);
  inputs_tried_ += made.size();
  std::vector<Specimen> answered;
  for (std::size_t at = 0; at < made.size(); ++at) {
    Specimen& specimen = made[at];
    if (outcomes[at].end == Outcome::End::stopped) {
      stopped_.push_back(std::move(specimen));
    } else if (outcomes[at].end == Outcome::End::failed) {
      if (failed_.size() < kMostFailed) failed_.push_back(std::move(specimen.input));
    } else {
      specimen.answer = outcomes[at].output;
      breeder_->describe(specimen, effort);
      add_traits(specimen, outcomes[at]);
      guide_.consider(specimen, outcomes[at].readings);
      answered.push_back(std::move(specimen));
    }
  }
  return answered;
}

std::vector<Specimen> Exploration::breed(const Guide& guide, std::size_t count, Effort& effort,
                                         std::optional<std::size_t> probe) {
  std::vector<Specimen> made;
  for (std::size_t tries = 0; tries < 3 * count && made.size() < count && !effort.is_spent(); ++tries) {
    const std::optional<Guide::Parent> parent = guide.pick(breeder_->random(), probe);
    const std::optional<Guide::Parent> other = guide.pick(breeder_->random());
    // A generator without the library can only be given other seeds.
    if (!parent || !other) return breeder_->fresh(count, effort);
    if (auto child = breeder_->child(*parent->specimen, *other->specimen, parent->nudge, effort))
      made.push_back(std::move(*child));
  }
  return made;
}

void Exploration::explore(Effort effort) {
  const Parallelism& parallelism = programs_.engine().parallelism;
  parallelism.progress("searching for inputs", 0, 0);
  std::vector<Specimen> first = breeder_->fresh(kFreshInputs, effort);
  const auto third = std::ssize(first) / 3;
  const std::vector<Specimen> middling(first.begin() + third,
                                       first.begin() + std::min(third + 8, std::ssize(first)));
  reference_.calibrate(inputs_of(middling), effort,
                       [&](std::string_view input) { return tools_.is_unsound_on(Fd::sealed(input)); });
  std::erase_if(first = answer(std::move(first), effort), [](const Specimen& each) { return !each.record; });
  if (!first.empty()) {
    std::vector<Specimen> made;
    for (std::size_t index = 0; index < kOrdinaryInputs; ++index) {
      if (auto each = breeder_->ordinary(first[first.size() - 1 - index % first.size()], effort))
        made.push_back(std::move(*each));
    }
    // Trying every input may take a little more than all the effort, since nothing is then left to search
    // for.
    const double before = effort.left();
    const std::size_t tried = made.size();
    answer(std::move(made), effort);
    const double each = (before - effort.left()) / static_cast<double>(tried + 1) +
                        (programs_.problem().has(Role::generator) ? 2000 : 0);
    for (const auto& [values, share] : {std::pair(Enumerated::whole, 0.4), {Enumerated::all, 1.3}}) {
      const auto most =
          static_cast<std::size_t>(std::max(share * effort.left() / std::max(each, 200.0), 0.0));
      answer(breeder_->enumerate(first[first.size() / 3], values, most, effort), effort);
    }
  }
  while (!effort.is_spent() && guide_.since_progress() < kMostInVain) {
    std::vector<Specimen> made = breed(guide_, reference_.batch_size(), effort);
    if (made.empty()) break;
    answer(std::move(made), effort);
    parallelism.progress("searching for inputs", inputs_tried_, 0);
  }
  keep_heaviest(stopped_);
  for (Specimen& heavy : std::exchange(stopped_, {})) keep_if_confirmed(std::move(heavy));
}

void Exploration::keep_if_confirmed(Specimen specimen) {
  specimen.is_confirmed = false;
  const Fd input = Fd::sealed(specimen.input);
  if (!tools_.admits(input)) return;
  const grade::TestRunner::Execution done = real_.run_unchecked(input);
  if (done.surely_failed() && !fault_) fault_ = {specimen.input, done.result.judgement.message};
  if (done.result.judgement.verdict != Verdict::AC || !done.output) return;
  const bool is_unsound = tools_.is_unsound_on(input);
  if (is_unsound && !fault_) fault_ = {specimen.input, unsoundness()};
  specimen.answer = done.output.contents();
  if (is_unsound || turns_on_rounding(specimen)) return;
  specimen.is_confirmed = true;
  Effort unlimited(1);
  breeder_->describe(specimen, unlimited);
  add_traits(specimen, {.end = Outcome::End::stopped});
  specimen.steps = INT32_MAX;
  specimen.record.reset();
  guide_.keep(std::move(specimen));
}

void Exploration::add_largest() {
  Effort effort(kSecondsForLargest);
  std::vector<Specimen> small;
  for (Specimen& each : breeder_->largest(effort)) {
    if (each.input.size() <= kLargestProbed.size()) {
      small.push_back(std::move(each));
    } else {
      keep_if_confirmed(std::move(each));
    }
  }
  Effort running(kSecondsForLargest);
  stopped_.clear();
  for (Specimen& each : answer(std::move(small), running)) {
    if (!contains(std::views::transform(specimens(), &Specimen::input), each.input))
      guide_.keep(std::move(each));
  }
  for (Specimen& heavy : std::exchange(stopped_, {})) keep_if_confirmed(std::move(heavy));
}

void Exploration::examine(std::vector<Specimen>& tests) {
  std::vector<std::string_view> inputs = inputs_of(tests);
  for (std::string_view& input : inputs) input = input.size() > kLargestProbed.size() ? "" : input;
  Effort effort(60);
  const std::vector<Outcome> outcomes = reference_.run(inputs, effort);
  for (std::size_t at = 0; at < tests.size(); ++at) {
    breeder_->describe(tests[at], effort);
    add_traits(tests[at], inputs[at].size() == tests[at].input.size() ? outcomes[at] : Outcome());
  }
}

bool Exploration::is_wrong(const Specimen& specimen, const Outcome& outcome) {
  if (outcome.end != Outcome::End::ended) return true;
  return outcome.output != specimen.answer &&
         tools_.check(Fd::sealed(specimen.input), Fd::sealed(outcome.output), Fd::sealed(specimen.answer))
                 .verdict != Verdict::AC;
}

bool Exploration::turns_on_rounding(const Specimen& specimen) {
  const std::optional<std::string> other = rounding_.other_answer(specimen.input, specimen.answer);
  return other && is_wrong(specimen, {.end = Outcome::End::ended, .output = *other});
}

bool Exploration::confirm(Specimen& specimen) {
  if (specimen.is_confirmed || specimen.is_fragile) return specimen.is_confirmed;
  const Fd input = Fd::sealed(specimen.input);
  if (!tools_.admits(input)) return false;
  specimen.is_fragile = turns_on_rounding(specimen);
  if (specimen.is_fragile) return false;
  // The probed builds of other languages run the very same code, and starting them again is slow.
  if (real_.language().has_runtime() && is_driven()) return specimen.is_confirmed = true;
  const grade::TestRunner::Execution done = real_.run(input, Fd::sealed(specimen.answer));
  specimen.is_confirmed = done.result.judgement.verdict == Verdict::AC &&
                          (reference_.has_checks() || !tools_.is_unsound_on(input));
  if (!specimen.is_confirmed && failed_.size() < kMostFailed) failed_.push_back(specimen.input);
  return specimen.is_confirmed;
}

std::optional<ReferenceFault> Exploration::reference_fault() {
  if (!programs_.problem().generates()) return std::nullopt;
  std::ranges::stable_sort(failed_, {}, &std::string::size);
  std::erase_if(failed_, [&](const std::string& input) { return !tools_.admits(Fd::sealed(input)); });
  failed_.resize(std::min<std::size_t>(failed_.size(), 3));
  for (const std::string& input : failed_) {
    const grade::TestRunner::Execution done = real_.run_unchecked(Fd::sealed(input));
    if (done.surely_failed()) return ReferenceFault{input, done.result.judgement.message};
    if (tools_.is_unsound_on(Fd::sealed(input))) return ReferenceFault{input, unsoundness()};
  }
  return fault_;
}

}  // namespace judge::search
