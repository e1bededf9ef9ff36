#include "search/strengthen.hpp"

#include <atomic>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "grade/known_solutions.hpp"
#include "problem/test_text.hpp"
#include "search/hunt.hpp"
#include "search/input_pool.hpp"
#include "search/run_traits.hpp"
#include "search/study.hpp"

namespace judge::search {
namespace {

using Status = Suspect::Status;

/// Measuring one takes a few time limits.
constexpr int kMostGrowths = 8;

std::vector<Specimen> tests_of(grade::Grader& grader) {
  std::vector<Specimen> tests;
  for (const testgen::Test& test : grader.data().tests) {
    const auto text = [&](const testgen::TestFile& file) {
      return testgen::load_test_file(file.open(), grader.programs().problem()).contents();
    };
    tests.push_back({.input = text(test.input), .answer = text(test.answer), .is_confirmed = true});
  }
  return tests;
}

std::vector<Traits> tricks_of(const std::vector<Specimen>& tests) {
  std::vector<Traits> passing;
  passing.reserve(tests.size());
  for (const Specimen& test : tests) passing.push_back(tricks_passing(test.input, test.answer));
  return passing;
}

bool any_has(const auto& specimens, const Trait& trait) {
  return std::ranges::any_of(specimens, [&](const Specimen& each) { return contains(each.traits, trait); });
}

class Strengthener {
 public:
  Strengthener(grade::Grader& grader, std::vector<Suspect> suspects, std::uint64_t seed, std::size_t runs)
      : programs_(grader.programs()),
        problem_(programs_.problem()),
        engine_(programs_.engine()),
        data_(grader.data()),
        seed_(seed),
        runs_(runs),
        strength_{std::move(suspects)},
        has_mutants_(std::ranges::any_of(strength_.suspects,
                                         [](const Suspect& each) { return each.mutant.has_value(); })),
        tests_(tests_of(grader)) {}

  Strength run() && {
    if (can_probe(problem_)) {
      study_.emplace(programs_, seed_);
      if (has_mutants_) study_->try_mutants();
      study_->examine(tests_);
    }
    try_on_tests();
    find_gaps();
    if (study_) hunt();
    if (!study_) try_on_pool();
    strength_.inferred = !inputs().empty() && !problem_.generates();
    if (study_) find_branches();
    if (problem_.has_plain_tests()) find_trick();
    if (problem_.has(Role::reference) || problem_.has(Role::interactor)) choose_tests();
    if (study_) strength_.reference_fault = study_->exploration().reference_fault();
    return std::move(strength_);
  }

 private:
  void each_suspect(std::string_view activity, Status status,
                    const std::function<void(std::size_t index, Suspect& suspect)>& task) {
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < strength_.suspects.size(); ++index) {
      if (strength_.suspects[index].status == status) chosen.push_back(index);
    }
    std::atomic<std::size_t> done = 0;
    parallel_for(engine_.parallelism.jobs, chosen.size(), [&](std::size_t, std::size_t position) {
      task(chosen[position], strength_.suspects[chosen[position]]);
      engine_.parallelism.progress(activity, ++done, chosen.size());
    });
  }

  std::optional<toolchain::Program> build(const Suspect& suspect) const {
    return engine_.builder.build(*suspect.submission.language, programs_.arrange(suspect.submission)).program;
  }

  std::deque<Specimen>& inputs() { return study_ ? study_->exploration().specimens() : pooled_; }

  void try_on_tests() {
    each_suspect("trying programs on the tests", Status::not_compiled, [&](std::size_t, Suspect& suspect) {
      if (suspect.mutant && any_has(tests_, kill_trait(*suspect.mutant))) suspect.status = Status::killed;
      const std::optional<toolchain::Program> program =
          suspect.status == Status::killed ? std::nullopt : build(suspect);
      if (!program) return;
      grade::TestRunner runner(programs_, *program, problem_.limits);
      const bool killed = std::ranges::any_of(
          data_.tests, [&](const testgen::Test& test) { return runner.run(test).surely_failed(); });
      suspect.status = killed ? Status::killed : Status::unchecked;
    });
  }

  void find_gaps() {
    testgen::ProblemTools tools(programs_);
    std::set<std::string> read;
    for (Specimen& test : tests_) {
      for (const auto& [name, reach] : tools.reach_of(Fd::sealed(test.input))) read.insert(name);
      if (!study_) add_end_traits(tools, problem_.bounds, test);
    }
    for (const auto& [name, range] : problem_.bounds) {
      // A bound that the validator never reads only steers the generator.
      if (!read.contains(name)) continue;
      for (const std::int64_t end : std::set{range.low, range.high}) {
        if (!any_has(tests_, end_trait(name, end))) strength_.gaps.push_back({name, end});
      }
    }
  }

  void note_killer(std::size_t index, Status status, Catch caught) {
    Suspect& suspect = strength_.suspects[index];
    std::tie(suspect.status, suspect.killing_input, suspect.failure) =
        std::tie(status, caught.specimen.input, caught.failure);
    const std::lock_guard lock(mutex_);
    killers_[index] = std::move(caught.specimen);
  }

  void hunt() {
    Hunt hunt(study_->exploration(), seed_);
    if (hunt.kept() == 0 || strength_.count(Status::unchecked) == 0) return;
    strength_.inputs_tried = hunt.kept();
    const MutantTrials* const mutants = study_->mutants();
    each_suspect("searching for inputs that the survivors fail", Status::unchecked,
                 [&](std::size_t index, Suspect& suspect) {
                   const toolchain::Program program = build(suspect).value();
                   const auto is_likely = [&](const Specimen& each) {
                     return contains(each.traits, kill_trait(*suspect.mutant)) || !mutants->is_quick(each) ||
                            !program.toolchain->language.has_runtime();
                   };
                   const bool was_aimed_at = suspect.mutant && contains(mutants->built(), *suspect.mutant);
                   std::optional<Catch> caught = was_aimed_at ? hunt.try_kept(program, is_likely)
                                                              : hunt.run(suspect.submission, program, runs_);
                   suspect.status = Status::no_difference;
                   if (caught) note_killer(index, Status::killable, std::move(*caught));
                 });
    int growths = 0;
    for (const auto& [index, killer] : killers_) {
      Suspect& suspect = strength_.suspects[index];
      if (suspect.failure.verdict == Verdict::TLE && !suspect.mutant && ++growths <= kMostGrowths)
        suspect.growth = measure_growth(programs_, build(suspect).value(), killer.call);
    }
  }

  /// An interactive problem, or one with no reference, has only inputs that are drawn blindly.
  void try_on_pool() {
    const bool has_answers = problem_.has(Role::reference) || problem_.has(Role::interactor);
    const std::size_t survivors = strength_.count(Status::unchecked);
    if ((has_answers ? survivors == 0 && strength_.gaps.empty() : survivors <= kSmallestPanel) ||
        !can_generate(programs_))
      return;
    std::vector<toolchain::Program> panel;
    for (const Suspect& suspect : strength_.suspects) {
      if (!has_answers && suspect.status == Status::unchecked && panel.size() < kLargestPanel)
        panel.push_back(build(suspect).value());
    }
    const std::vector<PooledInput> pool = make_input_pool(programs_, seed_, runs_, panel);
    strength_.inputs_tried = pool.size();
    if (pool.empty()) return;
    testgen::ProblemTools tools(programs_);
    for (const PooledInput& each : pool)
      add_end_traits(
          tools, problem_.bounds,
          pooled_.emplace_back(
              Specimen{.call = each.call, .input = each.input.contents(), .answer = each.answer.contents()}));
    each_suspect("searching for inputs that the survivors fail", Status::unchecked,
                 [&](std::size_t index, Suspect& suspect) {
                   grade::TestRunner runner(programs_, build(suspect).value(), problem_.limits);
                   suspect.status = Status::no_difference;
                   if (const auto failure = first_failure(runner, pool))
                     note_killer(index, has_answers ? Status::killable : Status::differs,
                                 {pooled_[failure->first], failure->second});
                 });
  }

  /// Nothing if a test makes the probe's condition go that way, or if no input need.
  std::optional<Branch> branch_of(std::size_t number, bool truth) {
    Exploration& exploration = study_->exploration();
    const variants::Probe& probe = exploration.probes()[number];
    const Trait outcome = outcome_trait(number, truth);
    if (any_has(tests_, outcome)) return std::nullopt;
    const int guarded = probe.guarded.at(truth ? 1 : 0);
    const int line = guarded == 0 ? probe.line : guarded;
    Branch branch{line, printable(trim(line_at(exploration.source(), line - 1)), 160),
                  Branch::Kind::untested};
    if (std::ranges::any_of(inputs(), [&](Specimen& each) {
          return contains(each.traits, outcome) && exploration.confirm(each);
        }))
      return branch;
    // What lies within unreached code goes without saying.
    const bool is_outermost =
        probe.kind == variants::Probe::Kind::passage || any_has(tests_, outcome_trait(number, !truth));
    if (!is_outermost || (guarded == 0 && !probe.is_operand)) return std::nullopt;
    const bool has_unprobed = std::ranges::any_of(tests_, [](const Specimen& test) {
      return std::ranges::count(test.traits, Trait::Kind::path, &Trait::kind) == 0;
    });
    branch.kind = guarded == 0 ? Branch::Kind::one_way : Branch::Kind::unreached;
    if (has_unprobed) branch.kind = Branch::Kind::unfollowed;
    return branch;
  }

  void find_branches() {
    strength_.knows_branches = study_->exploration().has_probes();
    std::vector<Branch>& branches = strength_.branches;
    for (std::size_t way = 0; way < 2 * study_->exploration().probes().size(); ++way) {
      if (const std::optional<Branch> branch = branch_of(way / 2, way % 2 == 1)) branches.push_back(*branch);
    }
    std::ranges::sort(branches, {}, [](const Branch& each) { return std::pair(each.line, each.kind); });
    branches.erase(std::ranges::unique(branches, {}, &Branch::line).begin(), branches.end());
  }

  void find_trick() {
    const Trick trick = best_trick(problem_, tricks_of(tests_));
    const auto is_passed = [&](const Specimen& each) { return contains(each.traits, trick.trait); };
    const bool reads_nothing =
        std::ranges::all_of(tests_, [](const Specimen& test) { return trim(test.input).empty(); });
    const bool is_right =
        reads_nothing || (study_ && problem_.generates() && std::ranges::all_of(inputs(), is_passed));
    if (trick.share <= kMostForATrick + 1e-9 || is_right) return;
    strength_.trick = trick;
    strength_.weights_help = problem_.can_be_weighed() && !fair_weights(problem_, tricks_of(tests_)).empty();
    strength_.trick_answer = printable(trim(tests_[trick.test].answer), 100);
  }

  /// Leaves the inputs with the kills that real builds have shown, and with nothing else unless the tests are
  /// being judged as a whole.
  void mark_killers() {
    for (Specimen& each : inputs()) {
      std::erase_if(each.traits, [&](const Trait& trait) {
        return trait.kind == Trait::Kind::kill || trait.kind == Trait::Kind::minor_kill ||
               (!has_mutants_ && trait.kind != Trait::Kind::end);
      });
    }
    std::map<std::string, Specimen*> distinct;
    const auto kills = [](std::size_t index) { return Trait::of(Trait::Kind::kill, "suspect", index); };
    for (auto& [index, killer] : killers_) {
      const auto known = std::ranges::find(inputs(), killer.input, &Specimen::input);
      killer.traits.clear();
      Specimen& kept = known != inputs().end() ? *known : inputs().emplace_back(killer);
      kept.traits.push_back(kills(index));
      distinct[kept.input] = &kept;
    }
    each_suspect("choosing new tests", Status::killable, [&](std::size_t index, Suspect& suspect) {
      // Every further run of one that times out would take the whole limit.
      if (suspect.failure.verdict == Verdict::TLE) return;
      grade::TestRunner runner(programs_, build(suspect).value(), problem_.limits);
      for (const auto& [input, specimen] : distinct) {
        if (input == suspect.killing_input ||
            !runner.run(Fd::sealed(input), Fd::sealed(specimen->answer)).surely_failed())
          continue;
        const std::lock_guard lock(mutex_);
        specimen->traits.push_back(kills(index));
      }
    });
  }

  void choose_tests() {
    mark_killers();
    const auto confirm = [&](Specimen& each) {
      return (!study_ || study_->exploration().confirm(each)) &&
             !groups_admitting(programs_, each.input).empty();
    };
    Selection selection(inputs(), confirm, tests_, {});
    const bool is_weak = !selection.lacking().empty() || strength_.trick;
    selection.cover();
    if (has_mutants_ && is_weak && study_ && !problem_.declares_groups) selection.fill();
    if (has_mutants_ && (strength_.trick || (is_weak && !problem_.declares_groups))) selection.balance();
    for (const Specimen* each : selection.taken())
      strength_.new_tests.push_back({each->input, groups_admitting(programs_, each->input)});
  }

  testgen::ProblemPrograms& programs_;
  const Problem& problem_;
  Engine& engine_;
  const testgen::TestData& data_;
  std::uint64_t seed_;
  std::size_t runs_;
  Strength strength_;
  bool has_mutants_;
  std::vector<Specimen> tests_;
  std::optional<Study> study_;
  std::deque<Specimen> pooled_;
  std::mutex mutex_;
  /// By the position of the suspect.
  std::map<std::size_t, Specimen> killers_;
};

}  // namespace

std::size_t Strength::count(Suspect::Status status) const {
  return static_cast<std::size_t>(std::ranges::count(suspects, status, &Suspect::status));
}

std::vector<Suspect> mutant_suspects(const Problem& problem, const toolchain::Languages& languages) {
  const toolchain::Language* const language =
      problem.has(Role::reference) ? languages.of_file(problem.programs.at(Role::reference)) : nullptr;
  if (language == nullptr || language->syntax == syntax::Grammar::other) {
    throw InputError(
        problem.id +
        " needs a reference in C, C++, Java or Python to make mutants of; --against DIR works without one");
  }
  const fs::path& path = problem.programs.at(Role::reference);
  const std::string bytes = read_file(path, toolchain::kLargestSource);
  std::vector<Suspect> suspects;
  for (edits::Mutant& mutant :
       edits::mutants_of(problem.raw_bytes ? bytes : with_unix_newlines(to_utf8(bytes)), language->syntax)) {
    suspects.push_back({fmt::format("line {}, {}", mutant.line, mutant.kind),
                        std::move(mutant.diff),
                        {language, {{path.filename(), std::move(mutant.source)}}}});
    suspects.back().mutant = suspects.size() - 1;
  }
  return suspects;
}

std::vector<Suspect> known_wrong_suspects(const Problem& problem, const fs::path& folder,
                                          const toolchain::Languages& languages) {
  std::vector<Suspect> suspects;
  for (const grade::KnownSolution& solution : grade::find_known_solutions(problem, folder)) {
    if (contains(words("accepted compile_error rule_violation"), solution.label)) continue;
    suspects.push_back({printable(solution.name), "", read_submission(solution.path, languages)});
  }
  return suspects;
}

Strength measure_strength(grade::Grader& grader, std::vector<Suspect> suspects, std::uint64_t seed,
                          std::size_t runs) {
  const Problem& problem = grader.programs().problem();
  if (problem.has(Role::reference)) {
    // Check the reference first. Tests that rejected every program would otherwise get a perfect score.
    const grade::Result result =
        grader.grade(grader.programs().read_solution(problem.programs.at(Role::reference)),
                     grade::Extent::while_it_matters);
    if (result.verdict != Verdict::AC) {
      throw Error(fmt::format("the reference itself gets {}; see `judge verify {}`\n{}",
                              to_string(result.verdict), problem.id, result.error));
    }
  }
  return Strengthener(grader, std::move(suspects), seed, runs).run();
}

std::map<std::string, double> fair_weights(grade::Grader& grader) {
  return fair_weights(grader.programs().problem(), tricks_of(tests_of(grader)));
}

Strings groups_admitting(testgen::ProblemPrograms& programs, const std::string& input) {
  const Problem& problem = programs.problem();
  if (!problem.declares_groups) return {std::string(kDefaultGroup)};
  if (!problem.validates()) return {problem.groups.back().name};
  testgen::ProblemTools tools(programs);
  const Fd file = Fd::sealed(input);
  // Groups with the same bounds differ in a way that the validator cannot see, so add the input only to the
  // last of them.
  std::map<std::string, std::string> by_bounds;
  for (const Group& group : problem.groups) {
    if (group.name != kSampleGroup && !tools.objection_to(file, group.bounds))
      by_bounds[to_string(group.bounds)] = group.name;
  }
  Strings names;
  for (const Group& group : problem.groups) {
    if (by_bounds[to_string(group.bounds)] == group.name) names.push_back(group.name);
  }
  return names;
}

fs::path case_name(const Problem& problem, const std::string& group, const std::string& input,
                   const std::string& stem) {
  return fs::path(problem.declares_groups ? group : "") / (stem + "-" + sha256(input).substr(0, 8) + ".in");
}

std::vector<fs::path> save_cases(testgen::ProblemPrograms& programs, const std::vector<NewTest>& tests,
                                 const std::string& stem) {
  const Problem& problem = programs.problem();
  FileSet files;
  for (const NewTest& test : tests) {
    for (const std::string& group : test.groups) {
      fs::path file = (problem.ready_made ? "" : "cases") / case_name(problem, group, test.input, stem);
      if (fs::exists(problem.folder / file)) continue;
      files.merge(files_of_test(problem, fs::path(file).replace_extension(), test.input));
      if (problem.ready_made)
        files[file.replace_extension(".ans")] =
            testgen::ProblemTools(programs).answer(Fd::sealed(test.input)).contents();
    }
  }
  create_files(problem.folder, files);
  std::vector<fs::path> paths;
  for (const auto& [name, bytes] : files) paths.push_back(problem.folder / name);
  return paths;
}

}  // namespace judge::search
