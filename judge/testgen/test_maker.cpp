#include "testgen/test_maker.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <atomic>

#include "base/hash.hpp"
#include "testgen/test_file.hpp"
#include "testgen/workbench.hpp"

namespace judge::testgen {
namespace {

/// Loads a file that a person typed, whose editor may have left off the last newline.
Fd load_typed(const fs::path& path, const Problem& problem) {
  Fd file = load_test_file(Fd::open(path, O_RDONLY), problem.raw_bytes, problem.test_encoding);
  std::array<char, 1> last{};
  if (problem.raw_bytes || file.size() == Bytes() || file.read_at(last, file.size().count() - 1) == "\n")
    return file;
  Fd completed = Fd::in_memory();
  completed.copy_from(file);
  completed.write("\n");
  completed.seal();
  return completed;
}

Fd make_answer(Workbench& bench, const Problem& problem, const TestSource& test, const Fd& input) {
  if (test.answer.empty()) return bench.answer(input);
  Fd given = load_typed(test.answer, problem);
  if (problem.has(Role::interactor) || !problem.has(Role::reference) || problem.package) return given;
  const Judgement judgement = bench.check(input, bench.answer(input), given);
  if (judgement.verdict != Verdict::AC) {
    throw BadTest(
        fmt::format("the reference disagrees with {}: {}", test.answer.string(), judgement.message.en));
  }
  return given;
}

}  // namespace

TestMaker::TestMaker(ProblemPrograms& programs, std::int64_t seed)
    : programs_(programs), problem_(programs.problem()), seed_(seed) {
  const Comparison& comparison = problem_.comparison;
  Fingerprint shared;
  for (const Role role :
       {Role::reference, Role::generator, Role::validator, Role::checker, Role::interactor}) {
    shared.add(programs.fingerprint(role));
  }
  shared.add(version())
      .add(problem_.test_encoding)
      .add(problem_.input_file)
      .add(problem_.output_file)
      .add_all(problem_.protocol.arguments);
  shared.add(fmt::format("{} {} {} {}", problem_.raw_bytes, static_cast<int>(comparison.kind),
                         comparison.tolerance, comparison.exact_integers));
  shared_fingerprint_ = shared.hex();
}

std::uint64_t seed_of(const TestSource& test, std::int64_t data_seed) {
  const std::string digest = sha256(fmt::format("{} {} {}", data_seed, test.recipe->salt, test.name));
  return std::stoull(digest.substr(0, 15), nullptr, 16);
}

std::string TestMaker::fingerprint(std::size_t index) const {
  const TestSource& test = problem_.tests[index];
  Fingerprint fingerprint;
  fingerprint.add(shared_fingerprint_).add(to_string(problem_.groups[test.group].bounds));
  if (const std::optional<Recipe>& recipe = test.recipe) {
    fingerprint.add(fmt::format("{} {}", seed_of(test, seed_), recipe->favour_edges));
    fingerprint.add(to_string(recipe->bounds)).add(recipe->shape).add_all(recipe->arguments);
    if (!recipe->generator.empty()) fingerprint.add(programs_.fingerprint(recipe->generator));
  }
  for (const fs::path& file : {test.input, test.answer}) {
    fingerprint.add(file.empty() ? "" : programs_.engine().cache.sha256_of(Fd::open(file, O_RDONLY)));
  }
  return fingerprint.hex();
}

void TestMaker::make(const std::vector<std::size_t>& indices, const Receiver& receive) const {
  if (indices.empty()) return;
  Engine& engine = programs_.engine();
  programs_.prepare({Role::generator, Role::validator, Role::reference, Role::checker});
  std::vector<std::optional<Workbench>> benches(engine.jobs);
  std::atomic<std::size_t> done = 0;
  parallel_for(engine.jobs, indices.size(), [&](std::size_t worker, std::size_t position) {
    Workbench& bench = benches[worker] ? *benches[worker] : benches[worker].emplace(programs_);
    const TestSource& test = problem_.tests[indices[position]];
    const auto place = [&](const Error& error) {
      return fmt::format("{}, test {}: {}", problem_.id, test.name, error.what());
    };
    try {
      bench.turn_to(&test);
      const Fd input = test.input.empty() ? bench.generate(*test.recipe, seed_of(test, seed_))
                                          : load_typed(test.input, problem_);
      if (const auto objection = bench.objection_to(input, problem_.groups[test.group].bounds)) {
        throw BadTest(fmt::format("{} is invalid: {}",
                                  test.input.empty() ? "the generated input" : test.input.string(),
                                  *objection));
      }
      receive(indices[position], input, make_answer(bench, problem_, test, input));
    } catch (const BadTest& error) {
      throw BadTest(place(error));
    } catch (const Error& error) {
      throw Error(place(error));
    }
    engine.progress("generating tests", ++done, indices.size());
  });
}

}  // namespace judge::testgen
