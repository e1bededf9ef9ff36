#pragma once

// A snapshot is a copy of a problem in the database. The server judges with snapshots, so editing a problem
// on disk changes nothing until the teacher asks for that.

#include "grade/grader.hpp"
#include "jobs/entries.hpp"
#include "tables/store.hpp"

namespace judge::jobs {

/// Stores the problem with its tests and with the headers in `library`, which need not exist. Throws
/// InputError if the tests cannot be made, or a checker or interactor does not compile.
ProblemEntry take_snapshot(grade::Grader& grader, const fs::path& library, const tables::Store& store);

/// The problem under which answers about a student's own programs are handed in.
ProblemEntry snapshot_for_own_work(const tables::Store& store);

/// Makes sure that a folder beneath `root` has a snapshot's files, undamaged, and returns the problem as it
/// lies there. Tests that several snapshots share are fetched once. Throws Error.
Problem unpack_snapshot(const std::string& snapshot, const tables::Store& store, const fs::path& root,
                        const Cache& cache);

/// Whether `fuller` is the snapshot `plain` with nothing but the teacher's solutions added. Those of 1.1.0
/// have none.
bool only_adds_solutions(const std::string& plain, const std::string& fuller, const tables::Store& store);

/// Removes the files that none of these snapshots has, from the database and from beneath `root`.
void remove_other_snapshots(const std::set<std::string>& kept, const tables::Store& store,
                            const fs::path& root);

/// Removes from beneath `root` the snapshots that the database no longer has.
void remove_dropped_snapshots(const tables::Store& store, const fs::path& root);

}  // namespace judge::jobs
