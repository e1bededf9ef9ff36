#pragma once

#include <optional>

#include "sql/database.hpp"

namespace judge::tables {

/// No job is taken while one of an earlier priority waits in its lane. The values are stored.
enum class Priority : std::uint8_t {
  live,
  rejudge,
  /// Of a student's latest attempt.
  explanation,
  /// An explanation that is made only because somebody has asked for it.
  explanation_on_demand,
  search,
};

/// The jobs that a thread takes.
enum class Lane : std::uint8_t {
  verdicts,
  /// Explanations and searches have threads of their own, so that a verdict never waits for one.
  explanations,
  /// Those of them that begin an explanation, so that these need not wait for a long repair to end.
  first_stages,
};

struct Job {
  std::string id;
  /// Owners take turns, so one with many jobs does not hold up the rest.
  std::string owner{};
  Priority priority = Priority::live;
  std::string language{};
  std::string request{};
  /// The stored problem that it needs.
  std::string snapshot{};
  /// Work in stages is queued again for each, under the same id. Within a priority, earlier stages go first.
  std::int64_t stage = 0;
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
  explicit Queue(sql::Database& database) : database_(database) {}

  /// Wakes one idle worker that can do the job. Does nothing if there is a job of this id.
  void add(const Job& job);
  /// No worker starts the job before `delay` from now, which is under an hour. A delay of zero undoes that.
  void put_off(const std::string& job, Duration delay);
  bool has(const std::string& job);
  std::optional<Job> find(const std::string& job);
  /// Among those that wait in its lane, counting from 1. Nothing unless it waits.
  std::optional<std::int64_t> place_of(const std::string& job);
  void remove(const std::string& job);
  /// Removes it only if it waits, and has this priority.
  void withdraw(const std::string& job, Priority priority);
  /// Some of the finished jobs, with their results. They stay until they are removed.
  std::vector<std::pair<std::string, std::string>> finished();
  /// Returns after `patience`, or sooner if a job has finished.
  void await_finished(Duration patience);
  std::vector<Backlog> backlog();
  /// Those that jobs need.
  Strings snapshots();

  /// The next job in one of these languages that nobody holds, with its request. An explanation is not given
  /// out while a verdict is waiting, or while the next stage of a finished job could yet go before it.
  std::optional<std::pair<Lease, std::string>> take(const std::string& worker, const Strings& languages,
                                                    Duration term, Lane lane = Lane::verdicts);
  /// Like take. If there is no job, it waits for up to `patience` for one, and then gives nothing.
  std::optional<std::pair<Lease, std::string>> take_or_wait(const std::string& worker,
                                                            const Strings& languages, Duration term,
                                                            Lane lane, Duration patience);
  /// For a worker that watches several queues, and so is not listed as idle in any. Returns after `patience`,
  /// or sooner if this one, or one whose notifications it hears, may have a job.
  void await_job(Lane lane, Duration patience);
  /// These two return false, and do nothing, if the lease has lapsed.
  bool renew(const Lease& lease, Duration term);
  bool finish(const Lease& lease, std::string_view result);

  void check_in(const std::string& worker, std::string_view description);
  /// Forgets the worker, and frees its jobs. If it `died`, each of them has lost an attempt.
  void check_out(const std::string& worker, bool died = false);
  /// Those that were heard from in the last ten minutes.
  std::vector<WorkerRow> workers();

 private:
  sql::Rows run(const std::string& sql, const std::vector<sql::Parameter>& parameters);
  void wake_one(Lane lane, const std::string& language);

  sql::Database& database_;
};

}  // namespace judge::tables
