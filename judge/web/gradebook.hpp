#pragma once

#include "contest/contest.hpp"
#include "contest/shelf.hpp"

namespace judge::web {

/// Writes what `judge grade` would into `folder`, from the results that count. The marks are those of the
/// teacher's scoreboard; under ICPC rules a problem earns all of its points or none. Throws Error.
void write_gradebook(const contest::Contest& contest, contest::Shelf& shelf, const store::Store& store,
                     const fs::path& folder, bool chinese);

}  // namespace judge::web
