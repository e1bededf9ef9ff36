#pragma once

#include <map>
#include <optional>

#include "check/verdict.hpp"
#include "inputs/generation.hpp"
#include "testgen/problem_programs.hpp"

namespace judge::testgen {

/// Runs a problem's own programs: its generator, validator, reference, checker and interactor. It owns their
/// sandboxes, and is for one thread. The files that it takes and returns are sealed and in memory. When one
/// of those programs fails, it throws ProgramFailure.
class ProblemTools {
 public:
  explicit ProblemTools(ProblemPrograms& programs);

  /// From now on, uses this test's comparison and arguments. Null selects those of the problem's last test.
  void select_test(const TestSource* test);
  const Comparison& comparison() const {
    return test_->comparison ? *test_->comparison : problem_.comparison;
  }

  Fd generate(const Recipe& recipe, std::uint64_t seed);

  struct Recording {
    Fd input;
    /// The draws behind the input; nothing if the generator does not use the library.
    std::optional<std::string> record;
  };
  Recording record(const Recipe& recipe, std::uint64_t seed);
  /// Runs the generator on an edited record, under the problem's widest bounds.
  Recording replay(const Recipe& recipe, const std::string& record);

  /// The least and greatest value that a valid input has for each bound. Empty unless the problem has a
  /// description, or a validator that uses the library.
  Bounds reach_of(const Fd& whole);

  /// That of the problem's own description or its validator; nothing if they have none, or do not exist.
  std::optional<std::string> objection_to(const Fd& whole, const Bounds& bounds);
  /// Whether an input that is not a test may be used. Where the description is inferred, that takes its
  /// consent, and a clean run of any reference under sanitizers.
  bool admits(const Fd& input);
  /// Whether the sanitizers stop the reference on it.
  bool is_unsound_on(const Fd& input);
  /// The objection of one particular validator.
  std::optional<std::string> objection_of(const fs::path& validator, const Fd& input, Strings arguments,
                                          Strings environment = {});

  /// The reference solution's output. For an interactive problem it is empty, or in a package what the
  /// interactor leaves for the checker. An inferred input may be one on which it never ends, and so gets less
  /// time.
  Fd answer(const Fd& input, bool is_inferred = false);

  /// By the checker, or else by the problem's comparison. Each compared file is held to the same.
  Judgement check(const Fd& input, const Fd& output, const Fd& answer);

  /// For a checker or an interactor: the run that calls it, less its streams, and what its ending means.
  sandbox::Run judging_run(const Fd& input, const Fd& answer);
  Judgement judgement_of(Role role, toolchain::Runner& judge, const sandbox::Report& report,
                         const sandbox::RunLimits& limits, std::string printed = "");
  /// What the interactor has just written for the checker.
  Fd transcript();

  /// The input for another pass, if the checker or interactor has just asked for one; its next run then finds
  /// the files that it left. Empty if it has not.
  Fd next_pass();

  /// Runs a package's own grader, and returns what it prints.
  std::string ask_scorer(const Strings& arguments, const std::string& lines);

  toolchain::Runner& runner(Role role) { return runner(problem_.programs.at(role)); }

 private:
  [[noreturn]] static void fail(Role role, const sandbox::Report& report, const sandbox::RunLimits& limits);
  toolchain::Runner& runner(const fs::path& program);
  toolchain::Runner& generator_of(const Recipe& recipe);
  bool is_described(const Recipe& recipe) const {
    return recipe.generator.empty() && !problem_.has(Role::generator);
  }
  sandbox::Report run_checked(const Fd& input);
  Recording draw(const inputs::InputRequest& request);
  Fd run_generator(const Recipe& recipe, std::uint64_t seed, sandbox::Run run);
  Recording run_recording(const Recipe& recipe, std::uint64_t seed, sandbox::Run run);
  Judgement check_one(const Fd& input, const Fd& output, const Fd& answer);
  Judgement run_checker(toolchain::Runner& checker, const Fd& input, const Fd& output, const Fd& answer);
  CheckerProtocol protocol() const;

  ProblemPrograms& programs_;
  const Problem& problem_;
  const TestSource* test_ = nullptr;
  bool continues_ = false;
  std::map<fs::path, toolchain::Runner> runners_;
  std::unique_ptr<toolchain::Runner> checked_reference_;
};

}  // namespace judge::testgen
