#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "base/installation.hpp"
#include "testgen/machine.hpp"
#include "toolchain/builder.hpp"

namespace judge {

/// What generating and grading need from the machine. One serves a whole command.
struct Engine {
  Engine(const Installation& installation, const toolchain::Languages& known_languages, Cache shared_cache,
         std::optional<sandbox::Isolation> isolation = std::nullopt, bool takes_shortcuts = true)
      : languages(known_languages),
        cache(std::move(shared_cache)),
        host(installation.launcher(), isolation, takes_shortcuts),
        builder(host, cache, takes_shortcuts),
        library{installation.data() / "generators"} {}

  /// For work that can wait: returns once judging leaves a core free, or soon if the queue never empties, but
  /// not while a run is being timed alone.
  void give_way() {
    machine.rest([this] {
      const Clock::time_point latest = Clock::now() + std::chrono::seconds(2);
      while (active_submissions >= machine.core_count() && Clock::now() < latest)
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    });
  }

  const toolchain::Languages& languages;
  Cache cache;
  sandbox::Host host;
  toolchain::Builder builder;
  /// Folders of headers for problems' programs. A file in a later one hides its namesake in an earlier one.
  std::vector<fs::path> library;
  Machine machine;
  /// The whole command's jobs and progress. Work that runs beside other work is given a share of it.
  Parallelism parallelism{machine.core_count()};
  /// How many submissions a worker is judging at this moment. They divide the jobs between them.
  std::atomic<std::size_t> active_submissions = 0;
};

}  // namespace judge
