#pragma once

// Solutions whose result is known, for verifying a problem.

#include <string>
#include <vector>

#include "grade/result.hpp"

namespace judge::grade {

struct KnownSolution {
  /// Such as "wrong_answer/no_blocking.cpp".
  std::string name;
  std::string label;
  /// A source file, or a folder of them.
  fs::path path;

  bool is_borne_out_by(const Result& result) const;
};

/// The problem's reference, then each LABEL/SOLUTION in `folder`, which need not exist. InputError for an
/// unknown label.
std::vector<KnownSolution> find_known_solutions(const Problem& problem, const fs::path& folder);

}  // namespace judge::grade
