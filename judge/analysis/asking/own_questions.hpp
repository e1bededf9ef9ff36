#pragma once

// Questions about a student's own program. Each is about one small run, and its answer is read off that run's
// trace, or off runs of the program's mutants. docs/papers.md lists the kinds. The whole output is asked for
// last, since the statement alone may give it away.

#include "asking/small_runs.hpp"

namespace judge::asking {

/// Up to `count`, with no ids or points. `seed` chooses among those possible. Throws Error if the machine
/// fails.
std::vector<Question> questions_about(const RunSources& sources, const toolchain::Submission& handed_in,
                                      const std::string& seed, std::size_t count);

}  // namespace judge::asking
