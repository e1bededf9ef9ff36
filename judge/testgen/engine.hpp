#pragma once

#include <atomic>
#include <functional>
#include <string_view>
#include <vector>

#include "base/installation.hpp"
#include "testgen/machine.hpp"
#include "toolchain/builder.hpp"

namespace judge {

/// Told, from any thread, that `done` of `total` steps of some activity are over.
using Progress = std::function<void(std::string_view activity, std::size_t done, std::size_t total)>;

/// What generating and grading need from the machine. One serves a whole command.
struct Engine {
  Engine(const Installation& installation, const toolchain::Languages& known_languages, Cache shared_cache,
         std::optional<sandbox::Isolation> isolation = std::nullopt)
      : languages(known_languages),
        cache(std::move(shared_cache)),
        host(installation.launcher(), isolation),
        library{installation.data() / "generators"} {}

  const toolchain::Languages& languages;
  Cache cache;
  sandbox::Host host;
  toolchain::Builder builder{host, cache};
  /// Folders of headers for problems' programs. A file in a later one hides its namesake in an earlier one.
  std::vector<fs::path> library;
  Machine machine;
  std::size_t jobs = machine.core_count();
  /// How many submissions a contest is judging at this moment; they share the jobs.
  std::atomic<std::size_t> submissions_in_hand = 0;
  Progress progress = [](std::string_view, std::size_t, std::size_t) {};

  /// Calls `task` for each index below `count`, side by side. Meanwhile `jobs` is each task's share, and
  /// progress counts tasks. Throws as parallel_for does.
  void share_out(std::string_view activity, std::size_t count,
                 const std::function<void(std::size_t index)>& task);
};

}  // namespace judge
