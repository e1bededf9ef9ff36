#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace judge {

/// One logical CPU from each physical core that this process may use.
std::vector<int> physical_cores();

/// Calls `task(worker, index)` for each index below `count`, starting them in order on up to `jobs`
/// threads; `worker` is below `jobs` and names the thread. After a task throws, no more start, and
/// the exception of the lowest index is rethrown, so the error does not depend on `jobs`.
void parallel_for(std::size_t jobs, std::size_t count,
                  const std::function<void(std::size_t worker, std::size_t index)>& task);

}  // namespace judge
