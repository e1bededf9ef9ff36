#pragma once

#include <mutex>

#include "testgen/problem_programs.hpp"

namespace judge::repair {

/// An input with its answer. For a unit test, the input is its name.
struct Case {
  std::string input{};
  std::string answer{};
  /// Null if it is not one of the tests.
  const TestSource* test = nullptr;
};

inline constexpr Bytes kLargestCase = kibibytes(64);

/// Generated inputs of one problem, on which a repair must hold. Threads may share one, and it is made once,
/// when first needed.
class FreshCases {
 public:
  /// Empty if the problem can make none. They are the same each time.
  const std::vector<Case>& of(testgen::ProblemPrograms& programs);

 private:
  std::mutex making_;
  std::optional<std::vector<Case>> cases_;
};

}  // namespace judge::repair
