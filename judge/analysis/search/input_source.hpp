#pragma once

#include "testgen/problem_programs.hpp"

namespace judge::search {

/// One call of a problem's generator.
struct GeneratorCall {
  Recipe recipe;
  std::uint64_t seed = 0;
};

/// The call at `index` in an endless, repeatable series. Early calls have every bound narrowed to its
/// smallest values, and later ones let each grow by a different amount. Half of them favour edges.
GeneratorCall nth_call(const Problem& problem, const Bounds& bounds, std::uint64_t seed, std::uint64_t index);

/// A valid input on which the reference crashes, overflows or runs out of time.
struct ReferenceFault {
  std::string input;
  Message how;
};
Message describe(const ReferenceFault& fault);

/// Whether the problem has a generator or a description, or one can be inferred.
bool can_generate(testgen::ProblemPrograms& programs);
/// Whether it also has a reference or an interactor to judge new inputs by.
bool offers_fresh_inputs(testgen::ProblemPrograms& programs);
/// Throws InputError unless it does.
void require_fresh_inputs(const Problem& problem);

/// InputError for a package, to which no test may be added.
void require_own_format(const Problem& problem);

}  // namespace judge::search
