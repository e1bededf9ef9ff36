#pragma once

#include <mutex>

#include "authoring/check_findings.hpp"
#include "cache/cache.hpp"
#include "web/core/task_pool.hpp"

namespace judge::web {

/// Runs one of judge's own commands with --json, and waits up to ten minutes for it. In a process of its own,
/// a long search or a broken package cannot hold up the server.
Captured run_own_command(Strings arguments);

/// Runs `verify` and `strengthen` on one problem at a time, and remembers what they found until the server
/// stops. The search of `strengthen` takes far the longer, and is not repeated while `cache` has its report
/// and nothing that it depends on has changed. Threads may share one.
class ProblemChecks {
 public:
  struct Check {
    bool is_running = false;
    /// That of the folder that was checked. See authoring::version_of.
    std::string version{};
    authoring::CheckOutcome outcome{};
  };

  ProblemChecks(Strings running_options, Cache cache)
      : options_(std::move(running_options)), cache_(std::move(cache)) {}

  /// If a check of this folder is waiting to start, that one serves. `on_news` is called from another thread.
  void start(const fs::path& folder, bool adds_tests, const std::function<void()>& on_news);
  /// Nothing if it has not been checked.
  std::optional<Check> latest(const fs::path& folder) const;

 private:
  void check(const fs::path& folder, const std::function<void()>& on_news);
  Captured run_on(const fs::path& folder, Strings arguments) const;
  Captured strength_of(const fs::path& folder, const Captured& verification) const;

  Strings options_;
  Cache cache_;
  mutable std::mutex mutex_;
  std::map<fs::path, Check> checks_;
  /// Whether each is to add tests.
  std::map<fs::path, bool> waiting_;
  TaskPool thread_{1};
};

}  // namespace judge::web
