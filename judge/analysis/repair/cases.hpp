#pragma once

#include <mutex>

#include "variants/variants.hpp"

namespace judge::repair {

using edits::Edit;
using edits::Splice;
using syntax::kNone;
using syntax::StatementNode;
using syntax::SyntaxTree;
using variants::can_be_varied;
using variants::Checks;
using variants::CpuBudget;
using variants::EditableSubmission;
using variants::fits_schema;
using variants::Outcome;
using variants::Trace;
using variants::Variants;

/// An input with its answer. For a unit test, the input is its name.
struct Case {
  std::string input{};
  std::string answer{};
  /// Null if it is not one of the tests.
  const TestSource* test = nullptr;

  /// There is room for prompts.
  variants::Allowance allowing(Duration time) const { return {time, 2 * answer.size() + 2048}; }
};

inline constexpr Bytes kLargestCase = kibibytes(64);

/// A program is held to this many fresh cases, and then to more for as long as they take under kFreshTime in
/// all.
inline constexpr std::size_t kFewestFresh = 40;
inline constexpr Duration kFreshTime = std::chrono::milliseconds(600);

/// Generated inputs of one problem, on which a repair must hold. Threads may share one, and it is made once
/// on each machine, when first needed.
class FreshCases {
 public:
  /// Empty if the problem can make none. Validating them is slow, so it is left until one fails.
  const std::vector<Case>& of(testgen::ProblemPrograms& programs);

 private:
  std::mutex making_;
  std::optional<std::vector<Case>> cases_;
};

}  // namespace judge::repair
