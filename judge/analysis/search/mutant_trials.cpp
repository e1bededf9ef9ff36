#include "search/mutant_trials.hpp"

namespace judge::search {
namespace {

using variants::Job;
using variants::Outcome;

constexpr std::size_t kMostMutants = 400;
/// A mutant that so many of the likeliest inputs kill is sure to be killed by those that are chosen.
constexpr int kEasilyKilled = 3;
constexpr int kEnoughKillers = 6;
constexpr std::size_t kAimedAtOnce = 40;
constexpr int kMostAimings = 6;
/// In effort.
constexpr double kQuickRun = 1000;

}  // namespace

Trait kill_trait(std::size_t mutant) {
  return Trait::of(Trait::Kind::kill, "mutant", mutant);
}

MutantTrials::MutantTrials(Exploration& exploration) : exploration_(exploration) {
  testgen::ProblemPrograms& programs = exploration.programs();
  editable_ = variants::EditableSubmission::of(
      programs, programs.read_solution(programs.problem().programs.at(Role::reference)));
  // Without probes, the reference may be one that the driver cannot run.
  if (!editable_ || !exploration.is_driven()) return;
  pace_ = Pace::of(editable_->language());
  const syntax::SyntaxTree tree(editable_->source(), editable_->language().syntax);
  mutants_ = edits::mutants_of(tree.source, tree.grammar);
  std::vector<edits::Edit> edits;
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < mutants_.size() && edits.size() < kMostMutants; ++number) {
    if (editable_->language().is_c_or_cpp() && !variants::fits_schema(tree, mutants_[number].edit)) continue;
    edits.push_back(mutants_[number].edit);
    numbers.push_back(number);
  }
  if (edits.empty()) return;
  variants_.emplace(*editable_, tree, edits, variants::Checks::lenient, backstop_);
  for (const std::size_t variant : variants_->numbers()) {
    if (variant > 0) variant_of_[built_.emplace_back(numbers[variant - 1])] = variant;
  }
}

bool MutantTrials::is_quick(const Specimen& specimen) const {
  return static_cast<double>(specimen.steps) * pace_.step <= kQuickRun &&
         specimen.input.size() + specimen.answer.size() <= kibibytes(8).size();
}

std::vector<Outcome> MutantTrials::run(std::vector<Job> jobs, Effort& effort) {
  if (jobs.empty()) return {};
  for (Job& job : jobs) job.variant = variant_of_.at(job.variant);
  std::vector<Outcome> outcomes =
      variants_->run(jobs, {pace_.patience, kibibytes(32).size(), INT64_MAX, /*shares_interpreter=*/true});
  effort.spend(pace_.start + pace_.run * static_cast<double>(jobs.size()));
  return outcomes;
}

std::vector<std::size_t> MutantTrials::try_on(const std::vector<Specimen*>& inputs,
                                              std::vector<std::size_t> mutants, int enough, Effort& effort) {
  std::vector<Specimen*> quick;
  std::ranges::copy_if(inputs, std::back_inserter(quick),
                       [&](const Specimen* each) { return is_quick(*each); });
  std::erase_if(mutants, [&](std::size_t mutant) { return kills_[mutant] >= enough; });
  // Most are killed at once, and one that never ends is costly, so the first rounds are short.
  for (std::size_t first = 0, count = 1; first < quick.size() && !mutants.empty() && !effort.is_spent();
       first += count, count = std::min<std::size_t>(2 * count, 32)) {
    const std::span<Specimen* const> round =
        std::span(quick).subspan(first, std::min(count, quick.size() - first));
    std::vector<Job> jobs;
    for (const Specimen* input : round) {
      for (const std::size_t mutant : mutants) jobs.push_back({mutant, input->input});
    }
    const std::vector<Outcome> outcomes = run(jobs, effort);
    for (std::size_t at = 0; at < jobs.size(); ++at) {
      Specimen& input = *round[at / mutants.size()];
      if (!exploration_.is_wrong(input, outcomes[at])) continue;
      input.traits.push_back(kill_trait(jobs[at].variant));
      kills_[jobs[at].variant] += outcomes[at].end == Outcome::End::stopped ? kEnoughKillers : 1;
    }
    std::erase_if(mutants, [&](std::size_t mutant) { return kills_[mutant] >= enough; });
  }
  return mutants;
}

void MutantTrials::try_afresh(const std::vector<Specimen*>& inputs) {
  kills_.clear();
  Effort effort(60);
  try_on(inputs, built_, 1, effort);
}

/// One on that line, or else on the nearest line above it, which is likely to lead there.
std::optional<std::size_t> MutantTrials::probe_near(int line, Random& random) const {
  const std::vector<variants::Probe>& probes = exploration_.probes();
  std::vector<std::size_t> nearest;
  for (std::size_t probe = 0; probe < probes.size(); ++probe) {
    if (probes[probe].line > line || (!nearest.empty() && probes[probe].line < probes[nearest.front()].line))
      continue;
    if (!nearest.empty() && probes[probe].line > probes[nearest.front()].line) nearest.clear();
    nearest.push_back(probe);
  }
  return nearest.empty() ? std::nullopt : std::optional(random.pick(nearest));
}

void MutantTrials::aim_at(std::vector<std::size_t> survivors, Effort& effort) {
  Random random(survivors.size());
  for (int round = 0; round < kMostAimings && !survivors.empty() && !effort.is_spent(); ++round) {
    std::vector<Specimen> made;
    std::map<std::string, std::size_t> aims;
    for (const std::size_t mutant : survivors) {
      for (Specimen& each : exploration_.breed(exploration_.guide(), kAimedAtOnce, effort,
                                               probe_near(mutants_[mutant].line, random))) {
        aims[each.input] = mutant;
        made.push_back(std::move(each));
      }
    }
    std::erase_if(made = exploration_.answer(std::move(made), effort),
                  [&](const Specimen& each) { return !is_quick(each); });
    std::vector<Job> jobs;
    jobs.reserve(made.size());
    for (const Specimen& each : made) jobs.push_back({aims.at(each.input), each.input});
    const std::vector<Outcome> outcomes = run(jobs, effort);
    std::vector<Specimen*> killers;
    for (std::size_t at = 0; at < made.size(); ++at) {
      if (kills_[jobs[at].variant] >= kEasilyKilled || !exploration_.is_wrong(made[at], outcomes[at]))
        continue;
      ++kills_[jobs[at].variant];
      made[at].traits.push_back(kill_trait(jobs[at].variant));
      killers.push_back(&exploration_.guide().keep(made[at]));
    }
    survivors = try_on(killers, survivors, 1, effort);
  }
}

void MutantTrials::separate(const std::vector<Specimen*>& likeliest, Effort effort) {
  std::vector<std::size_t> hard = try_on(likeliest, built_, kEasilyKilled, effort);
  std::vector<Specimen*> others;
  for (Specimen& each : exploration_.specimens()) {
    if (!contains(likeliest, &each)) others.push_back(&each);
  }
  Random(others.size()).shuffle(others);
  // A mutant that is no different from the reference is tried on them all, which must leave effort for
  // aiming.
  Effort half(effort.left() / 2e6);
  hard = try_on(others, hard, kEnoughKillers, half);
  effort.spend(effort.left() / 2 - half.left());
  std::erase_if(hard, [&](std::size_t mutant) { return kills_[mutant] > 0; });
  aim_at(std::move(hard), effort);
}

}  // namespace judge::search
