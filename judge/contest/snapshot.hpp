#pragma once

// A contest keeps its problems in its database, so that editing them changes nothing until the teacher says
// so.

#include "contest/events.hpp"
#include "grade/grader.hpp"
#include "store/store.hpp"

namespace judge::contest {

/// Stores the problem with its tests and with the headers in `library`, which need not exist. Throws
/// InputError if the tests cannot be made, or a checker or interactor does not compile.
ProblemEntry take_snapshot(grade::Grader& grader, const fs::path& library, const store::Store& store);

/// Makes sure that `shelf` has a snapshot's files, undamaged, and returns the problem as it lies there. Tests
/// that other snapshots share are fetched once. Throws Error.
Problem unpack_snapshot(const std::string& snapshot, const store::Store& store, const fs::path& shelf,
                        const Cache& cache);

}  // namespace judge::contest
