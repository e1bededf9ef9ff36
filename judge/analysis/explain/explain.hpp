#pragma once

#include "repair/cases.hpp"
#include "search/hidden_tests.hpp"

namespace judge::explain {

struct Options {
  /// Chooses the inputs that are generated.
  std::uint64_t seed = 0;
  /// The explanation neither shows nor quotes any of these.
  search::HiddenTests hidden{};
  Parallelism parallelism{};
  /// Explanations for the same problem should share these.
  std::shared_ptr<repair::FreshCases> fresh_cases = std::make_shared<repair::FreshCases>();
  /// See repair::find_repair.
  Duration repair_time = std::chrono::seconds(4);
};

/// The parts of an explanation, in the order in which they are found.
enum class Stage : std::uint8_t { input, trace, findings, repair };

/// Adds one part to a result that has the earlier ones. Returns the next, or nothing if no more can be found.
std::optional<Stage> add_stage(Stage stage, grade::Grader& grader, const toolchain::Submission& handed_in,
                               grade::Result& result, const Options& options);

/// Adds a counterexample, its trace, findings and a repair to the result that `grader` gave this submission.
/// It never changes the verdict or the score. If the problem's own programs fail meanwhile, that becomes a
/// finding too.
void add_explanation(grade::Grader& grader, const toolchain::Submission& handed_in, grade::Result& result,
                     const Options& options);

/// The line at which a submission crashes or has undefined behaviour on one input, if that can be found.
std::vector<grade::Finding> diagnose(testgen::ProblemPrograms& programs,
                                     const toolchain::Submission& submission,
                                     const grade::Counterexample& example);

/// For an explanation that an error has ended.
grade::Finding cut_short(const Error& error);

}  // namespace judge::explain
