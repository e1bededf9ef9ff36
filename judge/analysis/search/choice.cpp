#include "search/choice.hpp"

#include <utility>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "problem/test_plan.hpp"
#include "search/study.hpp"
#include "search/tricks.hpp"
#include "testgen/test_maker.hpp"

namespace judge::search {
namespace {

constexpr double kSecondsForGuidedCalls = 1;
constexpr std::size_t kMostGuidedCalls = 150;

/// It stays the same when a comment or a line's end changes, and on another machine.
std::string digest_of(const Problem& problem, std::initializer_list<Role> roles, const std::string& more) {
  Fingerprint digest;
  digest.add(more);
  for (const Role role : roles) {
    if (!problem.has(role)) continue;
    const fs::path& program = problem.programs.at(role);
    std::vector<fs::path> files{program};
    for (const fs::path& name : list_files(program)) files.push_back(program / name);
    for (const fs::path& file : files) {
      const std::string text =
          fs::is_regular_file(file) ? with_unix_newlines(read_file(file, toolchain::kLargestSource)) : "";
      const syntax::SyntaxTree tree(text, syntax::grammar_of(file));
      for (std::size_t token = 0; token < tree.tokens.size(); ++token) {
        if (tree.is_python() && tree.tokens[token].starts_line)
          digest.add(std::to_string(tree.column(token)));
        digest.add(tree.text(token));
      }
    }
  }
  return digest.hex().substr(0, 16);
}

Choice blank_choice(const Problem& problem, std::int64_t seed) {
  std::string cases;
  for (std::size_t index = 0; index < problem.tests.size(); ++index)
    cases += problem.tests[index].recipe || problem.is_sample(index) ? "" : problem.tests[index].name + "\n";
  return {digest_of(problem, {Role::generator},
                    fmt::format("{} {} {}", seed, to_string(problem.bounds), problem.description)),
          digest_of(problem, {Role::reference, Role::validator}, ""), digest_of(problem, {}, cases)};
}

Recipe recipe_of(const Specimen& specimen) {
  const Recipe& made = specimen.call.recipe;
  if (!made.draws.empty()) return {.draws = made.draws};
  return {.bounds = made.bounds,
          .shape = made.shape,
          .favour_edges = made.favour_edges,
          .seed = specimen.call.seed};
}

/// The tests that the problem has, or all but those that it generates. Throws Error if one cannot be made.
std::vector<Specimen> present_tests(testgen::ProblemPrograms& programs, const testgen::Manifest& manifest,
                                    bool with_generated) {
  const std::vector<TestSource>& sources = programs.problem().tests;
  std::vector<std::size_t> wanted;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    if (with_generated || !sources[index].recipe) wanted.push_back(index);
  }
  std::vector<Specimen> tests(sources.size());
  testgen::TestMaker(programs, manifest.seed, manifest)
      .make(wanted, [&](std::size_t index, const Fd& input, const Fd& answer) {
        tests[index] = {.input = input.contents(), .answer = answer.contents(), .is_confirmed = true};
      });
  return tests;
}

/// Nothing unless the tests that were chosen before are still valid, and have the answers that they had.
std::optional<std::vector<Specimen>> unchanged_tests(testgen::ProblemPrograms& programs,
                                                     const testgen::Manifest& manifest) {
  try {
    std::vector<Specimen> tests = present_tests(programs, manifest, true);
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const TestSource& source = programs.problem().tests[index];
      const auto listed = manifest.tests.find(source.name);
      if (source.recipe &&
          (listed == manifest.tests.end() || listed->second.answer != sha256(tests[index].answer)))
        return std::nullopt;
    }
    return tests;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// By the names of those of the problem's tests that were made.
std::map<std::string, Traits> tricks_by_name(const Problem& problem, const std::vector<Specimen>& tests) {
  std::map<std::string, Traits> tricks;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    if (tests[index].is_confirmed)
      tricks[problem.tests[index].name] = tricks_passing(tests[index].input, tests[index].answer);
  }
  return tricks;
}

Choice weighed(Problem problem, Choice choice, std::map<std::string, Traits> tricks) {
  adopt(problem, choice);
  std::vector<Traits> passing;
  passing.reserve(problem.tests.size());
  for (const TestSource& test : problem.tests) passing.push_back(tricks[test.name]);
  choice.weights = fair_weights(problem, passing);
  return choice;
}

Chosen search_for(testgen::ProblemPrograms& programs, Choice choice, std::vector<Specimen> tests,
                  std::int64_t seed) {
  const Problem& problem = programs.problem();
  std::map<std::string, Traits> tricks = tricks_by_name(problem, tests);
  Strings samples;
  std::vector<Specimen> hidden;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    if (!tests[index].is_confirmed) continue;
    if (problem.is_sample(index)) samples.push_back(tests[index].input);
    if (!problem.is_sample(index)) hidden.push_back(std::move(tests[index]));
  }
  Study study(programs, static_cast<std::uint64_t>(seed));
  Exploration& exploration = study.exploration();
  study.try_mutants();
  study.examine(hidden);
  Selection selection(exploration.specimens(), std::bind_front(&Exploration::confirm, &exploration), hidden,
                      samples);
  if (choice.recipes.empty() || !selection.lacking().empty()) {
    selection.cover();
    selection.fill();
  }
  std::vector<Specimen*> taken = selection.taken();
  std::ranges::stable_sort(taken, {}, [](const Specimen* each) { return each->input.size(); });
  for (const Specimen* each : taken) {
    tricks[chosen_name(choice.recipes.size())] = tricks_passing(each->input, each->answer);
    choice.recipes.push_back(recipe_of(*each));
  }
  Message warning;
  const auto fragile = std::ranges::count(exploration.specimens(), true, &Specimen::is_fragile);
  if (choice.recipes.size() + hidden.size() < kUsualTests / 2 &&
      std::cmp_greater(fragile, choice.recipes.size()))
    warning =
        tr("most answers could be rounded either way, so few inputs make fair tests; set compare: reals, "
           "with a tolerance");
  const std::optional<ReferenceFault> fault = exploration.reference_fault();
  choice.avoids_a_fault = fault.has_value();
  if (fault) warning = describe(*fault);
  // Blind tests would have the very answers that were refused.
  if (choice.recipes.empty() && !warning.en.empty()) throw testgen::BadTest(problem.id + ": " + warning.en);
  return {choice.recipes.empty() ? choice : weighed(problem, choice, std::move(tricks)), warning};
}

}  // namespace

std::string search_key(testgen::ProblemPrograms& programs, std::string_view purpose) {
  const Problem& problem = programs.problem();
  const std::optional<inputs::Description>& description = programs.inference().description;
  Fingerprint key;
  key.add(purpose).add(version()).add(description ? to_yaml(*description) : to_string(problem.bounds));
  for (const Role role : {Role::reference, Role::generator, Role::validator, Role::checker})
    key.add(programs.fingerprint(role));
  if (programs.calls() != nullptr) key.add_all(programs.calls()->listed());
  if (problem.goes_beyond_streams())
    key.add_all(programs.data_files())
        .add_all(problem.compared_files)
        .add(problem.compares_exit_status() ? "status" : "");
  return key.add(to_string(problem.comparison))
      .add(problem.input_file)
      .add(problem.output_file)
      .add(to_string(problem.limits.time))
      .add(to_string(problem.limits.memory))
      .hex();
}

bool needs_choice(const Problem& problem, const std::optional<testgen::Manifest>& manifest,
                  std::int64_t seed) {
  if (!problem.has_default_tests || !can_probe(problem)) return false;
  if (!manifest) return true;
  if (manifest->choice.inputs.empty())
    return !manifest->tests.contains("random-01") || !manifest->tests.contains("edges-01");
  const Choice now = blank_choice(problem, seed);
  return manifest->choice.inputs != now.inputs || manifest->choice.programs != now.programs ||
         manifest->choice.cases != now.cases;
}

Chosen choose_tests(testgen::ProblemPrograms& programs, const std::optional<testgen::Manifest>& manifest,
                    std::int64_t seed) {
  const testgen::Manifest earlier = manifest.value_or(testgen::Manifest());
  Choice choice = blank_choice(programs.problem(), seed);
  std::optional<std::vector<Specimen>> tests;
  // The inputs that a faulty reference kept out are just those that catch the same fault in others.
  choice.avoids_a_fault = earlier.choice.avoids_a_fault;
  if (earlier.choice.inputs == choice.inputs &&
      (!choice.avoids_a_fault || earlier.choice.programs == choice.programs))
    tests = unchanged_tests(programs, earlier);
  if (tests) choice.recipes = earlier.choice.recipes;
  try {
    programs.prepare({Role::generator, Role::validator, Role::reference, Role::checker});
    if (!tests) tests = present_tests(programs, earlier, false);
  } catch (const Error&) {
    // Making the tests will say what is wrong. Should that succeed after all, the next command chooses.
    return {earlier.choice.inputs.empty() ? Choice{.inputs = "none"} : earlier.choice};
  }
  if (!choice.recipes.empty() && earlier.choice.programs == choice.programs)
    return {weighed(programs.problem(), choice, tricks_by_name(programs.problem(), *tests))};

  // Two commands that start together must not choose differently, as a busy machine might make them.
  const Fd lock = lock_exclusively(programs.problem().folder);
  Fingerprint key;
  key.add(search_key(programs, "choice")).add(choice.inputs).add(choice.programs).add(choice.cases);
  for (std::size_t index = 0; index < tests->size(); ++index) {
    if ((*tests)[index].is_confirmed)
      key.add(programs.problem().tests[index].name).add((*tests)[index].input).add((*tests)[index].answer);
  }
  const Cache& cache = programs.engine().cache;
  const std::string name = key.hex();
  if (const std::optional<FileSet> known = cache.load(name))
    return {testgen::Manifest::parse(known->at("manifest")).choice, {known->at("en"), known->at("zh")}};
  Chosen chosen = search_for(programs, std::move(choice), std::move(*tests), seed);
  cache.store(name, {{"manifest", testgen::Manifest{.choice = chosen.choice}.text()},
                     {"en", chosen.warning.en},
                     {"zh", chosen.warning.zh}});
  return chosen;
}

std::vector<GeneratorCall> guided_calls(testgen::ProblemPrograms& programs) {
  if (!can_probe(programs.problem()) || !can_generate(programs)) return {};
  const Cache& cache = programs.engine().cache;
  const std::string key = search_key(programs, "calls");
  std::optional<FileSet> known = cache.load(key);
  if (!known) {
    Exploration exploration(programs, 0);
    exploration.explore(Effort(kSecondsForGuidedCalls));
    Choice found{.inputs = key};
    for (const Specimen* each : most_telling(exploration, kMostGuidedCalls))
      found.recipes.push_back(recipe_of(*each));
    known = {{"manifest", testgen::Manifest{.choice = found}.text()}};
    cache.store(key, *known);
  }
  const Recipe usual = nth_call(programs.problem(), {}, 0, 0).recipe;
  std::vector<GeneratorCall> calls;
  for (Recipe& recipe : testgen::Manifest::parse(known->at("manifest")).choice.recipes) {
    std::tie(recipe.arguments, recipe.generator) = std::tie(usual.arguments, usual.generator);
    calls.push_back({recipe, recipe.seed.value_or(0)});
  }
  return calls;
}

}  // namespace judge::search
