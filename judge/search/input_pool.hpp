#pragma once

#include <string>
#include <vector>

#include "testgen/problem_programs.hpp"

namespace judge::search {

struct PooledInput {
  /// Both are sealed and in memory.
  Fd input;
  Fd answer;
  /// The least and greatest value that it has for each bound.
  Bounds reach;
};

/// Valid, distinct generated inputs with their answers, the same for the same seed: up to `runs` of the
/// series that starts small, then some with each bound at each of its ends. Large ones are kept only
/// until they add up to 32 MiB.
std::vector<PooledInput> make_input_pool(testgen::ProblemPrograms& programs, std::uint64_t seed,
                                         std::size_t runs);

}  // namespace judge::search
