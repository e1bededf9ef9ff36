#include "tables/queue.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/secrets.hpp"

namespace judge::tables {
namespace {

using std::chrono::milliseconds;

constexpr const char* kFinishedChannel = "judge_finished";

/// Every idle worker of the lane listens to this.
std::string lane_channel(Lane lane) {
  if (lane == Lane::first_stages) return "judge_first_stage";
  return lane == Lane::verdicts ? "judge_queued" : "judge_explain";
}

std::int64_t stored(Priority priority) {
  return static_cast<std::int64_t>(priority);
}

/// The condition for a job named `own` to be given out in the lane. $4 lists the worker's languages.
std::string condition_for(Lane lane) {
  if (lane == Lane::verdicts) return fmt::format("priority < {}", stored(Priority::explanation));
  std::string explains = fmt::format(
      R"(priority >= {}
         AND NOT EXISTS (SELECT 1 FROM jobs WHERE finished = 0 AND priority = {} AND leased_until <= {{now}}
                           AND replace($4, ',' || language || ',', '') <> $4)
         AND NOT EXISTS (SELECT 1 FROM jobs WHERE finished > 0 AND (priority, stage) < (own.priority, own.stage)))",
      stored(Priority::explanation), stored(Priority::live));
  if (lane == Lane::explanations) return explains;
  // Without the +, SQLite would sort, and not take the order from the index.
  return fmt::format("{} AND priority < {} AND +stage = 0", explains, stored(Priority::search));
}

}  // namespace

sql::Rows Queue::run(const std::string& sql, const std::vector<sql::Parameter>& parameters) {
  const sql::Dialect& dialect = database_.dialect();
  return database_.run(
      replace_all(replace_all(sql, "{now}", dialect.now), "{skip_locked}", dialect.skip_locked), parameters);
}

void Queue::add(const Job& job) {
  // Jobs are served in rounds, with one job of each owner in a round. A job goes in the round after its
  // owner's last job. An owner with no jobs joins the next round, so that newcomers cannot prolong the
  // current one.
  run(R"(INSERT INTO jobs (id, owner, priority, language, request, snapshot, stage, queued, turn)
         VALUES ($1, $2, $3, $4, $5, $6, $7, {now}, 1 + COALESCE(
           (SELECT MAX(turn) FROM jobs WHERE owner = $2 AND finished = 0 AND priority = $3 AND stage = $7),
           (SELECT MIN(turn) FROM jobs WHERE finished = 0 AND priority = $3 AND stage = $7), 0))
         ON CONFLICT DO NOTHING)",
      {job.id, job.owner, stored(job.priority), job.language, sql::Blob{job.request}, job.snapshot,
       job.stage});
  const bool is_verdict = job.priority < Priority::explanation;
  wake_one(is_verdict ? Lane::verdicts : Lane::explanations, job.language);
  if (!is_verdict && job.priority != Priority::search && job.stage == 0)
    wake_one(Lane::first_stages, job.language);
}

void Queue::wake_one(Lane lane, const std::string& language) {
  const std::string channel = lane_channel(lane);
  const sql::Rows woken = run(R"(DELETE FROM idle_workers WHERE channel = (
                              SELECT channel FROM idle_workers
                              WHERE lane = $1 AND replace(languages, $2, '') <> languages
                              ORDER BY since DESC LIMIT 1 {skip_locked})
                            RETURNING channel)",
                              {channel, "," + language + ","});
  // If none is idle now, one may be by the time that the job is committed.
  database_.notify(woken.empty() ? channel : woken[0][0]);
}

void Queue::put_off(const std::string& job, Duration delay) {
  run("UPDATE jobs SET leased_until = {now} + $2 WHERE id = $1 AND attempts = 0",
      {job, whole_milliseconds(delay)});
}

bool Queue::has(const std::string& job) {
  return !run("SELECT 1 FROM jobs WHERE id = $1", {job}).empty();
}

std::optional<Job> Queue::find(const std::string& job) {
  sql::Rows rows =
      run("SELECT owner, priority, language, request, snapshot, stage FROM jobs WHERE id = $1", {job});
  if (rows.empty()) return std::nullopt;
  Strings& row = rows[0];
  return Job{job,
             row[0],
             static_cast<Priority>(sql::as_integer(row[1])),
             row[2],
             std::move(row[3]),
             row[4],
             sql::as_integer(row[5])};
}

std::optional<std::int64_t> Queue::place_of(const std::string& job) {
  const sql::Rows ahead = run(R"(SELECT (
        SELECT COUNT(*) FROM jobs WHERE finished = 0 AND leased_until <= {now}
          AND priority >= CASE WHEN own.priority < $2 THEN 0 ELSE $2 END
          AND (priority, stage, turn, queued) < (own.priority, own.stage, own.turn, own.queued))
      FROM jobs AS own WHERE id = $1 AND finished = 0 AND leased_until <= {now})",
                              {job, stored(Priority::explanation)});
  return ahead.empty() ? std::nullopt : std::optional(sql::as_integer(ahead[0][0]) + 1);
}

void Queue::remove(const std::string& job) {
  run("DELETE FROM jobs WHERE id = $1", {job});
}

void Queue::withdraw(const std::string& job, Priority priority) {
  run("DELETE FROM jobs WHERE id = $1 AND priority = $2 AND finished = 0 AND leased_until <= {now}",
      {job, stored(priority)});
}

std::vector<std::pair<std::string, std::string>> Queue::finished() {
  std::vector<std::pair<std::string, std::string>> jobs;
  for (Strings& row : run("SELECT id, result FROM jobs WHERE finished > 0 ORDER BY finished LIMIT 64", {}))
    jobs.emplace_back(std::move(row[0]), std::move(row[1]));
  return jobs;
}

void Queue::await_finished(Duration patience) {
  database_.wait({kFinishedChannel}, patience);
}

Strings Queue::snapshots() {
  Strings ids;
  for (Strings& row : run("SELECT DISTINCT snapshot FROM jobs WHERE snapshot <> ''", {}))
    ids.push_back(std::move(row[0]));
  return ids;
}

std::vector<Backlog> Queue::backlog() {
  std::vector<Backlog> lines;
  for (const Strings& row : run(R"(SELECT language, COUNT(*), COUNT(*) FILTER (WHERE leased_until > {now}),
                                     COALESCE({now} - MIN(queued) FILTER (WHERE leased_until <= {now}), 0)
                                   FROM jobs WHERE finished = 0 AND priority < $1 GROUP BY language ORDER BY language)",
                                {stored(Priority::search)})) {
    lines.push_back({row[0], sql::as_integer(row[1]) - sql::as_integer(row[2]), sql::as_integer(row[2]),
                     milliseconds(sql::as_integer(row[3]))});
  }
  return lines;
}

std::optional<std::pair<Lease, std::string>> Queue::take(const std::string& worker, const Strings& languages,
                                                         Duration term, Lane lane) {
  const std::string token = random_token();
  const std::string wanted = "," + join(languages, ",") + ",";
  // A lease that seems to last another hour was given before the clock was set back, and counts as lapsed.
  sql::Rows taken =
      run(R"(UPDATE jobs SET worker = $1, lease = $2, leased_until = {now} + $3, attempts = attempts + 1
                      WHERE id = (
                        SELECT id FROM jobs AS own WHERE finished = 0 AND )" +
              condition_for(lane) + R"(
                          AND (leased_until <= {now} OR leased_until > {now} + $3 + 3600000)
                          AND replace($4, ',' || language || ',', '') <> $4
                        ORDER BY priority, stage, turn, queued LIMIT 1 {skip_locked})
                      RETURNING id, request, attempts)",
          {worker, token, whole_milliseconds(term), wanted});
  if (taken.empty()) return std::nullopt;
  return std::pair(Lease{taken[0][0], token, sql::as_integer(taken[0][2]) - 1}, std::move(taken[0][1]));
}

std::optional<std::pair<Lease, std::string>> Queue::take_or_wait(const std::string& worker,
                                                                 const Strings& languages, Duration term,
                                                                 Lane lane, Duration patience) {
  if (auto job = take(worker, languages, term, lane)) return job;
  const std::string own = lane_channel(lane) + "_" + sha256(worker).substr(0, 16);
  run(R"(INSERT INTO idle_workers VALUES ($1, $2, $3, $4, {now})
         ON CONFLICT (channel) DO UPDATE SET since = excluded.since)",
      {own, worker, lane_channel(lane), "," + join(languages, ",") + ","});
  database_.wait({own, lane_channel(lane)}, patience);
  run("DELETE FROM idle_workers WHERE channel = $1", {own});
  return std::nullopt;
}

void Queue::await_job(Lane lane, Duration patience) {
  database_.wait({lane_channel(lane)}, patience);
}

bool Queue::renew(const Lease& lease, Duration term) {
  return !run(R"(UPDATE jobs SET leased_until = {now} + $3
                 WHERE id = $1 AND lease = $2 AND leased_until > {now} RETURNING id)",
              {lease.job, lease.token, whole_milliseconds(term)})
              .empty();
}

bool Queue::finish(const Lease& lease, std::string_view result) {
  const bool held = !run(R"(UPDATE jobs SET finished = {now}, result = $3
                            WHERE id = $1 AND lease = $2 AND leased_until > {now} AND finished = 0 RETURNING id)",
                         {lease.job, lease.token, sql::Blob{result}})
                         .empty();
  if (held) database_.notify(kFinishedChannel);
  return held;
}

void Queue::check_in(const std::string& worker, std::string_view description) {
  run(R"(INSERT INTO workers VALUES ($1, {now}, $2)
         ON CONFLICT (id) DO UPDATE SET seen = excluded.seen, description = excluded.description)",
      {worker, sql::Blob{description}});
}

void Queue::check_out(const std::string& worker, bool died) {
  run(R"(UPDATE jobs SET lease = '', leased_until = 0, attempts = attempts - $2
         WHERE worker = $1 AND lease <> '' AND finished = 0)",
      {worker, died ? 0 : 1});
  run("DELETE FROM workers WHERE id = $1", {worker});
  run("DELETE FROM idle_workers WHERE worker = $1", {worker});
  for (const Lane lane : {Lane::verdicts, Lane::explanations, Lane::first_stages})
    database_.notify(lane_channel(lane));
}

std::vector<WorkerRow> Queue::workers() {
  std::vector<WorkerRow> found;
  for (Strings& row :
       run("SELECT id, {now} - seen, description FROM workers WHERE seen > {now} - 600000 ORDER BY id", {}))
    found.push_back({row[0], milliseconds(sql::as_integer(row[1])), std::move(row[2])});
  return found;
}

}  // namespace judge::tables
