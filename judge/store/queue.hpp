#pragma once

#include <optional>

#include "store/database.hpp"

namespace judge::store {

struct Job {
  std::string id;
  /// Owners take turns, so one with many jobs does not hold up the rest.
  std::string owner{};
  /// No job is taken while one with a lower number waits.
  std::int64_t priority = 0;
  std::string language{};
  std::string request{};
};

/// A worker's right to finish one job. It lapses unless it is renewed.
struct Lease {
  std::string job;
  std::string token;
  /// How many workers took the job before, and neither finished it nor gave it back.
  std::int64_t lost_attempts = 0;
};

struct Backlog {
  std::string language;
  std::int64_t waiting = 0;
  std::int64_t running = 0;
  Duration longest_wait{};
};

struct WorkerRow {
  std::string id;
  Duration silent_for{};
  std::string description{};
};

/// The jobs and the workers. What requests, results and descriptions hold is the caller's business.
class Queue {
 public:
  explicit Queue(Database& database) : database_(database) {}

  /// Does nothing if there is a job of this id.
  void add(const Job& job);
  bool has(const std::string& job);
  void remove(const std::string& job);
  /// Some of the finished jobs, with their results. They stay until they are removed.
  std::vector<std::pair<std::string, std::string>> finished();
  std::vector<Backlog> backlog();

  /// The next job in one of these languages that nobody holds, with its request.
  std::optional<std::pair<Lease, std::string>> take(const std::string& worker, const Strings& languages,
                                                    Duration term);
  /// These two return false, and do nothing, if the lease has lapsed.
  bool renew(const Lease& lease, Duration term);
  bool finish(const Lease& lease, std::string_view result);

  void check_in(const std::string& worker, std::string_view description);
  /// Forgets the worker, and frees its jobs. If it `died`, each of them has lost an attempt.
  void check_out(const std::string& worker, bool died = false);
  /// Those that were heard from in the last ten minutes.
  std::vector<WorkerRow> workers();

 private:
  Rows run(const std::string& sql, const std::vector<Parameter>& parameters);

  Database& database_;
};

}  // namespace judge::store
