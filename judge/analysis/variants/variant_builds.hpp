#pragma once

// One program that holds several variants of a source, with the driver that runs them.

#include "variants/cpu_budget.hpp"
#include "variants/editable_submission.hpp"
#include "variants/schema.hpp"

namespace judge::variants {

/// How C and C++ treat a variable that was never set, and an index outside an array.
enum class Checks : std::uint8_t {
  /// The variable holds a large value, and the index ends the run.
  strict,
  /// The variable is zero, and the index goes unnoticed, as is often so in the real build.
  lenient,
  /// Strict, and an overflow ends the run too.
  thorough,
};

struct VariantBuild {
  /// Nothing if the source itself does not compile, as `log` then says.
  std::optional<toolchain::Program> program{};
  std::string log{};
  /// For the driver.
  Strings arguments{};
  /// The variants that compile, in order: 0 for the source, and from 1 for the edits.
  std::vector<std::size_t> numbers{};
  /// How many lines of the teacher's come before the author's, in a Python trace.
  int lines_before = 0;
  /// The edits that `log` blames.
  std::set<std::size_t> rejected{};
};

/// Except in Python, each edit must fit a schema.
VariantBuild build_variants(const EditableSubmission& editable, const SyntaxTree& tree,
                            std::span<const Edit> edits, Checks checks, CpuBudget& budget);
/// With `source` in place of the submission's, as the only variant.
VariantBuild build_alone(const EditableSubmission& editable, const std::string& source, Checks checks,
                         CpuBudget& budget);

}  // namespace judge::variants
