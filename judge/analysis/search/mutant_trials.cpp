#include "search/mutant_trials.hpp"

namespace judge::search {
namespace {

using variants::Job;
using variants::Outcome;

constexpr std::size_t kMostMutants = 400;
/// With few mutants, other edits make up this many. Java's take too long to compile.
constexpr std::size_t kUsualEdits = 250;
/// A mutant that so many of the likeliest inputs kill is sure to be killed by those that are chosen.
constexpr int kEasilyKilled = 3;
constexpr std::ptrdiff_t kTriedFirst = 24;
constexpr int kEnoughKillers = 5;
constexpr std::size_t kAimedAtOnce = 40;
constexpr int kMostAimings = 6;
/// In effort.
constexpr double kQuickRun = 1000;
constexpr double kLeastForAiming = 700'000;

/// The likeliest of those that change what a program works out, and not how it reads or prints.
std::vector<edits::Edit> further_edits(const syntax::SyntaxTree& tree,
                                       const std::vector<edits::Mutant>& mutants, std::size_t most) {
  using enum edits::Fault;
  constexpr std::array kLogical{boundary,
                                comparison,
                                logic,
                                condition,
                                operation,
                                off_by_one,
                                constant,
                                variable,
                                order,
                                formula,
                                brackets,
                                integer_division,
                                braces,
                                indentation,
                                missing_else,
                                needless_statement,
                                misplaced_statement,
                                missing_statement,
                                missing_reset,
                                missing_stop};
  std::set<std::string_view> known;
  for (const edits::Mutant& mutant : mutants) known.insert(mutant.source);
  std::vector<edits::Edit> all = edits::edits_of(tree, {});
  std::erase_if(all, [&](const edits::Edit& edit) {
    return !contains(kLogical, edit.fault) || (!tree.is_python() && !variants::fits_schema(tree, edit)) ||
           known.contains(edits::spliced(tree.source, edit.splices));
  });
  // Each kind gets its share, since the cheapest are nearly all of two or three kinds.
  std::map<edits::Fault, int> ranks;
  for (edits::Edit& edit : all) edit.cost = ++ranks[edit.fault];
  std::ranges::stable_sort(all, {}, &edits::Edit::cost);
  all.resize(std::min(all.size(), most));
  return all;
}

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
    if (!tree.is_python() && !variants::fits_schema(tree, mutants_[number].edit)) continue;
    edits.push_back(mutants_[number].edit);
    numbers.push_back(number);
  }
  const std::size_t room = editable_->is_java() ? 0 : kUsualEdits - std::min(edits.size(), kUsualEdits);
  for (std::size_t number = mutants_.size(); edits::Edit & edit : further_edits(tree, mutants_, room)) {
    edits.push_back(std::move(edit));
    numbers.push_back(number++);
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
      variants_->run(jobs, {pace_.patience, kibibytes(32).size(), INT64_MAX, /*shares_process=*/true});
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
      const std::size_t number = jobs[at].variant;
      input.traits.push_back(number < mutants_.size() ? kill_trait(number)
                                                      : Trait::of(Trait::Kind::minor_kill, number));
      kills_[number] += outcomes[at].end == Outcome::End::stopped ? kEnoughKillers : 1;
    }
    std::erase_if(mutants, [&](std::size_t mutant) { return kills_[mutant] >= enough; });
  }
  return mutants;
}

void MutantTrials::try_afresh(const std::vector<Specimen*>& inputs) {
  std::erase_if(kills_, [&](const auto& each) { return each.first < mutants_.size(); });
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
    std::multimap<std::string, std::size_t> aims;
    for (const std::size_t mutant : survivors) {
      exploration_.forget_inputs();
      for (Specimen& each : exploration_.breed(exploration_.guide(), kAimedAtOnce, effort,
                                               probe_near(mutants_[mutant].line, random))) {
        aims.emplace(each.input, mutant);
        made.push_back(std::move(each));
      }
    }
    std::erase_if(made = exploration_.answer(std::move(made), effort),
                  [&](const Specimen& each) { return !is_quick(each); });
    std::vector<Job> jobs;
    jobs.reserve(made.size());
    for (const Specimen& each : made) jobs.push_back({aims.extract(each.input).mapped(), each.input});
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
  const std::vector<Specimen*> first(likeliest.begin(),
                                     likeliest.begin() + std::min(std::ssize(likeliest), kTriedFirst));
  std::vector<std::size_t> hard = try_on(first, built_, kEasilyKilled, effort);
  const std::vector<Specimen*> others(likeliest.begin() + std::ssize(first), likeliest.end());
  // A mutant that is no different from the reference is tried on them all, which must leave effort for
  // aiming.
  Effort share(0.75 * effort.left() / 1e6);
  hard = try_on(others, hard, kEnoughKillers, share);
  effort = Effort(std::max(0.25 * effort.left() + share.left(), kLeastForAiming) / 1e6);
  std::erase_if(hard, [&](std::size_t mutant) { return kills_[mutant] > 0 || mutant >= mutants_.size(); });
  aim_at(std::move(hard), effort);
}

}  // namespace judge::search
