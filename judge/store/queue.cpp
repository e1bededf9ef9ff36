#include "store/queue.hpp"

#include "base/secrets.hpp"

namespace judge::store {

using std::chrono::milliseconds;

Rows Queue::run(const std::string& sql, const std::vector<Parameter>& parameters) {
  const Dialect& dialect = database_.dialect();
  return database_.run(
      replace_all(replace_all(sql, "{now}", dialect.now), "{skip_locked}", dialect.skip_locked), parameters);
}

void Queue::add(const Job& job) {
  // Jobs are served in rounds, with one job of each owner in a round. A job goes in the round after its
  // owner's last job. An owner with no jobs joins the next round, so that newcomers cannot prolong the
  // current one.
  run(R"(INSERT INTO jobs (id, owner, priority, language, request, queued, turn)
         VALUES ($1, $2, $3, $4, $5, {now}, 1 + COALESCE(
           (SELECT MAX(turn) FROM jobs WHERE owner = $2 AND finished = 0 AND priority = $3),
           (SELECT MIN(turn) FROM jobs WHERE finished = 0 AND priority = $3), 0))
         ON CONFLICT DO NOTHING)",
      {job.id, job.owner, job.priority, job.language, Blob{job.request}});
  database_.notify(Channel::queued);
}

bool Queue::has(const std::string& job) {
  return !run("SELECT 1 FROM jobs WHERE id = $1", {job}).empty();
}

void Queue::remove(const std::string& job) {
  run("DELETE FROM jobs WHERE id = $1", {job});
}

std::vector<std::pair<std::string, std::string>> Queue::finished() {
  std::vector<std::pair<std::string, std::string>> jobs;
  for (Strings& row : run("SELECT id, result FROM jobs WHERE finished > 0 ORDER BY finished LIMIT 64", {}))
    jobs.emplace_back(std::move(row[0]), std::move(row[1]));
  return jobs;
}

std::vector<Backlog> Queue::backlog() {
  std::vector<Backlog> lines;
  for (const Strings& row : run(R"(SELECT language, COUNT(*), COUNT(*) FILTER (WHERE leased_until > {now}),
                                     {now} - MIN(queued) FILTER (WHERE leased_until <= {now})
                                   FROM jobs WHERE finished = 0 GROUP BY language ORDER BY language)",
                                {})) {
    lines.push_back({row[0], as_integer(row[1]) - as_integer(row[2]), as_integer(row[2]),
                     milliseconds(as_integer(row[3]))});
  }
  return lines;
}

std::optional<std::pair<Lease, std::string>> Queue::take(const std::string& worker, const Strings& languages,
                                                         Duration term) {
  const std::string token = random_token();
  const std::string wanted = "," + join(languages, ",") + ",";
  // A lease that seems to last another hour was given before the clock was set back, and counts as lapsed.
  Rows taken =
      run(R"(UPDATE jobs SET worker = $1, lease = $2, leased_until = {now} + $3, attempts = attempts + 1
                      WHERE id = (
                        SELECT id FROM jobs WHERE finished = 0
                          AND (leased_until <= {now} OR leased_until > {now} + $3 + 3600000)
                          AND replace($4, ',' || language || ',', '') <> $4
                        ORDER BY priority, turn, queued LIMIT 1 {skip_locked})
                      RETURNING id, request, attempts)",
          {worker, token, whole_milliseconds(term), wanted});
  if (taken.empty()) return std::nullopt;
  return std::pair(Lease{taken[0][0], token, as_integer(taken[0][2]) - 1}, std::move(taken[0][1]));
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
                         {lease.job, lease.token, Blob{result}})
                         .empty();
  if (held) database_.notify(Channel::finished);
  return held;
}

void Queue::check_in(const std::string& worker, std::string_view description) {
  run(R"(INSERT INTO workers VALUES ($1, {now}, $2)
         ON CONFLICT (id) DO UPDATE SET seen = excluded.seen, description = excluded.description)",
      {worker, Blob{description}});
}

void Queue::check_out(const std::string& worker, bool died) {
  run(R"(UPDATE jobs SET lease = '', leased_until = 0, attempts = attempts - $2
         WHERE worker = $1 AND lease <> '' AND finished = 0)",
      {worker, died ? 0 : 1});
  run("DELETE FROM workers WHERE id = $1", {worker});
  database_.notify(Channel::queued);
}

std::vector<WorkerRow> Queue::workers() {
  std::vector<WorkerRow> found;
  for (Strings& row :
       run("SELECT id, {now} - seen, description FROM workers WHERE seen > {now} - 600000 ORDER BY id", {}))
    found.push_back({row[0], milliseconds(as_integer(row[1])), std::move(row[2])});
  return found;
}

}  // namespace judge::store
