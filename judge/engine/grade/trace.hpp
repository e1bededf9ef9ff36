#pragma once

#include <optional>

#include "base/files.hpp"

namespace judge::grade {

/// What a program did on one input.
struct Trace {
  struct Variable {
    std::string name{};
    std::string value{};

    bool operator==(const Variable&) const = default;
  };

  /// A statement that has run. One that calls a function comes after that function's steps.
  struct Step {
    /// One of `sources`.
    std::string file{};
    int line = 0;
    std::string function{};
    int depth = 0;
    /// Since the step before.
    std::string printed{};
    /// How many bytes of `input` have been used.
    std::size_t read = 0;
    /// Those in scope afterwards.
    std::vector<Variable> variables{};
    /// How many steps were left out just before it.
    std::size_t skipped = 0;
  };

  std::vector<Step> steps{};
  /// Whether any steps are missing.
  bool is_cut = false;
  std::optional<std::size_t> first_wrong_step{};
  /// Standard input.
  std::string input{};
  /// The author's text, by the names that they gave their files.
  FileSet sources{};
};

}  // namespace judge::grade
