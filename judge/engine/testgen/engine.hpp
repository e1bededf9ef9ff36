#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "base/installation.hpp"
#include "testgen/machine.hpp"
#include "toolchain/builder.hpp"

namespace judge {

/// What generating and grading need from the machine. One serves a whole command, or one course of a site.
struct Engine {
  /// What all the engines of a process have in common.
  struct Shared {
    Shared(const Installation& installation, Cache given, std::optional<sandbox::Isolation> isolation,
           bool takes_shortcuts)
        : cache(std::move(given)), host(installation.launcher(), isolation, takes_shortcuts) {}

    /// Engines with the same `table` of languages get the same one.
    toolchain::Builder& builder_for(const std::string& table) {
      const std::lock_guard lock(mutex);
      return builders.try_emplace(table, host, cache, host.takes_shortcuts()).first->second;
    }

    Cache cache;
    sandbox::Host host;
    Machine machine;
    std::atomic<std::size_t> active_submissions = 0;
    std::mutex mutex;
    std::map<std::string, toolchain::Builder> builders;
  };

  Engine(const Installation& installation, const toolchain::Languages& known_languages, Cache shared_cache,
         std::optional<sandbox::Isolation> isolation = std::nullopt, bool takes_shortcuts = true)
      : Engine(installation, known_languages,
               std::make_shared<Shared>(installation, std::move(shared_cache), isolation, takes_shortcuts),
               "") {}
  /// `table` tells one set of languages from another.
  Engine(const Installation& installation, const toolchain::Languages& known_languages,
         std::shared_ptr<Shared> with_others, const std::string& table)
      : shared(std::move(with_others)),
        languages(known_languages),
        builder(shared->builder_for(table)),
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

  std::shared_ptr<Shared> shared;
  const toolchain::Languages& languages;
  Cache& cache = shared->cache;
  sandbox::Host& host = shared->host;
  toolchain::Builder& builder;
  /// Folders of headers for problems' programs. A file in a later one hides its namesake in an earlier one.
  std::vector<fs::path> library;
  Machine& machine = shared->machine;
  /// The whole command's jobs and progress. Work that runs beside other work is given a share of it.
  Parallelism parallelism{machine.core_count()};
  /// How many submissions a worker is judging at this moment. They divide the jobs between them.
  std::atomic<std::size_t>& active_submissions = shared->active_submissions;
};

}  // namespace judge
