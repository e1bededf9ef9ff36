#include "testgen/test_maker.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <atomic>

#include "base/hash.hpp"
#include "problem/test_text.hpp"
#include "testgen/test_file.hpp"

namespace judge::testgen {
namespace {

Fd load_typed_answer(const TestSource& test, const Problem& problem) {
  if (test.answer_text) return Fd::sealed(*test.answer_text);
  return load_test_file(Fd::open(test.answer, O_RDONLY), problem.raw_bytes, problem.test_encoding);
}

/// A given answer need hold only the output. The other parts are then the reference's, or with none a status
/// of 0.
Fd with_other_parts(const Fd& given, const Fd& references, const Problem& problem) {
  if (!problem.packs_answers()) return load_test_file(given, /*raw=*/true);
  TextParts parts = parts_of(given.contents());
  // Otherwise a line such as "=== Menu ===" is the program's own.
  const bool has_parts = std::ranges::any_of(parts.named, [&](const auto& part) {
    return part.first == kExitStatusPart || contains(problem.compared_files, part.first);
  });
  if (!has_parts) parts = {given.contents()};
  if (references) parts.named.merge(parts_of(references.contents()).named);
  if (problem.compares_exit_status()) parts.named.try_emplace(kExitStatusPart, "0\n");
  return Fd::sealed(to_text(parts));
}

/// The file with the last newline that its author's editor left off; empty if it lacks none.
Fd completed(const Fd& file, const Problem& problem) {
  std::array<char, 1> last{};
  if (problem.raw_bytes || file.size() == Bytes() || file.read_at(last, file.size().count() - 1) == "\n")
    return {};
  Fd copy = Fd::in_memory();
  copy.copy_from(file);
  copy.write("\n");
  copy.seal();
  return copy;
}

/// A given answer gets its last newline, unless the reference prints none and that matters.
Fd make_answer(ProblemTools& tools, const Problem& problem, const TestSource& test, const Fd& input) {
  if (!test.has_answer()) return tools.answer(input);
  Fd typed = load_typed_answer(test, problem);
  Fd given = completed(typed, problem);
  if (!given) std::swap(given, typed);
  if (problem.has(Role::interactor) || !problem.has(Role::reference) || problem.package)
    return with_other_parts(given, Fd(), problem);
  const Fd output = tools.answer(input);
  given = with_other_parts(given, output, problem);
  const Judgement judgement = tools.check(input, output, given);
  if (judgement.verdict == Verdict::AC) return given;
  if (typed) typed = with_other_parts(typed, output, problem);
  if (typed && tools.check(input, output, typed).verdict == Verdict::AC) return typed;
  throw BadTest(fmt::format("the reference disagrees with {}: {}",
                            test.answer_text ? "its answer" : test.answer.string(), judgement.message.en));
}

}  // namespace

TestMaker::TestMaker(ProblemPrograms& programs, std::int64_t seed, const Manifest& earlier)
    : programs_(programs), problem_(programs.problem()), seed_(seed), earlier_(earlier) {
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
  if (!problem_.description.empty()) shared.add(problem_.description);
  if (problem_.goes_beyond_streams()) {
    shared.add_all(programs.data_files()).add_all(problem_.compared_files);
    shared.add(fmt::format("{} {}", problem_.takes_arguments, problem_.compares_exit_status()));
  }
  shared_fingerprint_ = shared.hex();
}

std::uint64_t seed_of(const TestSource& test, std::int64_t data_seed) {
  if (test.recipe->seed) return *test.recipe->seed;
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
    if (!recipe->draws.empty()) fingerprint.add(recipe->draws);
    if (!recipe->generator.empty()) fingerprint.add(programs_.fingerprint(recipe->generator));
  }
  std::vector<fs::path> files{test.input, test.answer};
  if (!test.arguments.empty()) files.push_back(test.arguments);
  for (const auto& [name, file] : test.files) {
    fingerprint.add(name);
    files.push_back(file);
  }
  if (!test.text.empty()) fingerprint.add(test.text).add(test.answer_text ? "=" + *test.answer_text : "");
  for (const fs::path& file : files) {
    fingerprint.add(file.empty() ? "" : programs_.engine().cache.sha256_of(Fd::open(file, O_RDONLY)));
  }
  return fingerprint.hex();
}

std::pair<Fd, Fd> TestMaker::make_test(ProblemTools& tools, const TestSource& test) const {
  if (problem_.has_unit_tests())
    return {Fd::sealed((test.text.empty() ? test.name : test.text) + "\n"), Fd::sealed("")};
  const auto answer_to = [&](const Fd& input) {
    if (const auto objection = tools.objection_to(input, problem_.groups[test.group].bounds)) {
      throw BadTest(fmt::format(
          "{} is invalid: {}", test.input.empty() ? "the generated input" : test.input.string(), *objection));
    }
    return make_answer(tools, problem_, test, input);
  };
  const bool is_generated = test.recipe && test.input.empty();
  Fd input =
      is_generated ? tools.generate(*test.recipe, seed_of(test, seed_)) : load_typed_input(test, problem_);
  // An input is used as it was typed. It gets a missing last newline only if the validator or the reference
  // needs one, or if the manifest shows that programs have been judged with one.
  Fd other = test.input.empty() || !test.files.empty() ? Fd() : completed(input, problem_);
  const auto listed = earlier_.tests.find(test.name);
  if (other && listed != earlier_.tests.end() && listed->second.input == sha256(other))
    std::swap(input, other);
  Fd answer;
  try {
    answer = answer_to(input);
  } catch (const Error&) {
    if (!other) throw;
    answer = answer_to(other);
    input = std::move(other);
  }
  return {std::move(input), std::move(answer)};
}

void TestMaker::make(const std::vector<std::size_t>& indices, const Receiver& receive) const {
  if (indices.empty()) return;
  Engine& engine = programs_.engine();
  if (!problem_.has_unit_tests())
    programs_.prepare({Role::generator, Role::validator, Role::reference, Role::checker});
  std::vector<std::optional<ProblemTools>> tools_by_worker(engine.parallelism.jobs);
  std::atomic<std::size_t> done = 0;
  parallel_for(engine.parallelism.jobs, indices.size(), [&](std::size_t worker, std::size_t position) {
    ProblemTools& tools =
        tools_by_worker[worker] ? *tools_by_worker[worker] : tools_by_worker[worker].emplace(programs_);
    const TestSource& test = problem_.tests[indices[position]];
    const auto place = [&](const Error& error) {
      return fmt::format("{}, test {}: {}", problem_.id, test.name, error.what());
    };
    try {
      tools.select_test(&test);
      const auto [input, answer] = make_test(tools, test);
      receive(indices[position], input, answer);
    } catch (const BadTest& error) {
      throw BadTest(place(error));
    } catch (const Error& error) {
      throw Error(place(error));
    }
    engine.parallelism.progress("generating tests", ++done, indices.size());
  });
}

}  // namespace judge::testgen
