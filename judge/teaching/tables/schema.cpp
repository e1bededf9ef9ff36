#include "tables/schema.hpp"

#include <fmt/format.h>

#include <thread>

#include "base/secrets.hpp"
#include "sql/copy.hpp"

namespace judge::tables {
namespace {

void require_known(std::int64_t version, std::span<const Migration> steps) {
  const std::int64_t newest = steps.back().version;
  if (version > newest)
    throw InputError(
        fmt::format("a newer judge wrote this contest (schema {}; this one knows up to {}); upgrade judge",
                    version, newest));
  if (version != 0 && std::ranges::count(steps, version, &Migration::version) == 0)
    throw InputError(fmt::format("the database has schema {}, which no release of judge wrote", version));
}

bool holds_work(sql::Database& database) {
  return std::ranges::any_of(database.table_names(), [&](const std::string& name) {
    return (name == "journal" || name == "course" || name == "listings") &&
           !database.run("SELECT 1 FROM " + name + " LIMIT 1").empty();
  });
}

}  // namespace

std::int64_t version_of(sql::Database& database) {
  if (!contains(database.table_names(), "judge_schema")) return 0;
  return sql::as_integer(database.run("SELECT COALESCE(MAX(version), 0) FROM judge_schema").at(0).at(0));
}

std::string course_id_in(sql::Database& database) {
  const sql::Rows rows =
      contains(database.table_names(), "course") ? database.run("SELECT id FROM course") : sql::Rows();
  return rows.empty() ? "" : rows[0][0];
}

void migrate(sql::Database& database, std::span<const Migration> steps) {
  const std::int64_t found = version_of(database);
  require_known(found, steps);
  if (found == steps.back().version) return;
  sql::Transaction transaction(database);
  database.run("CREATE TABLE IF NOT EXISTS judge_schema (version BIGINT PRIMARY KEY)");
  for (const Migration& step : steps) {
    if (step.version <= found) continue;
    for (const std::string& statement : step.statements)
      database.run(replace_all(statement, "{blob}", database.dialect().blob));
    database.run("INSERT INTO judge_schema VALUES ($1)", {step.version});
  }
  transaction.commit();
}

void copy_database(sql::Database& from, sql::Database& to) {
  const std::int64_t version = version_of(from);
  if (version == 0) throw InputError("there is no contest to copy");
  std::vector<Migration> steps = migrations();
  require_known(version, steps);
  if (version_of(to) > 0 && holds_work(to))
    throw InputError("the other database holds a contest or a course already");
  if (version_of(to) > version)
    throw InputError("the other database has a newer schema; serve this one once, or use a new database");
  std::erase_if(steps, [&](const Migration& step) { return step.version > version; });
  migrate(to, steps);

  const sql::Transaction reading(from, sql::Transaction::Kind::reading);
  sql::Transaction writing(to);
  const Strings ours = to.table_names();
  const Strings left_behind{"judge_schema", "workers", "idle_workers"};
  for (const std::string& name : from.table_names()) {
    if (contains(ours, name) && !contains(left_behind, name)) sql::copy_table(name, from, to);
  }
  // So that the copy's jobs can be taken at once.
  to.run("UPDATE jobs SET worker = '', lease = '', leased_until = 0");
  writing.commit();
}

WorkerRole admit_workers(sql::Database& postgres) {
  const Strings facts = postgres
                            .run(R"(
      SELECT current_database() || '_worker', quote_ident(current_database() || '_worker'),
             (SELECT COUNT(*) FROM pg_roles WHERE rolname = current_database() || '_worker'),
             (rolsuper OR rolcreaterole)::INTEGER FROM pg_roles WHERE rolname = current_user)")
                            .at(0);
  const std::string& identifier = facts[1];
  WorkerRole role{facts[0], facts[2] == "1" || facts[3] == "1"};
  if (!role.exists) return role;
  if (facts[2] == "0") {
    role.password = random_token();
    postgres.run(fmt::format("CREATE ROLE {} LOGIN PASSWORD '{}'", identifier, role.password));
  }
  // The usual schema is open to all, and may not be ours to grant.
  if (const std::string schema = postgres.run("SELECT quote_ident(current_schema())").at(0).at(0);
      schema != "public")
    postgres.run(fmt::format("GRANT USAGE ON SCHEMA {} TO {}", schema, identifier));
  for (const char* grant : {"SELECT ON judge_schema, settings, files, jobs",
                            "UPDATE (worker, lease, leased_until, attempts, finished, result) ON jobs",
                            "SELECT, INSERT, UPDATE, DELETE ON workers, idle_workers"})
    postgres.run(fmt::format("GRANT {} TO {}", grant, identifier));
  return role;
}

bool can_read_accounts(sql::Database& postgres) {
  return !postgres.run("SELECT 1 WHERE has_any_column_privilege('accounts', 'SELECT')").empty();
}

void claim_contest(sql::Database& postgres) {
  // The connection of a server that has just been killed may linger for a moment.
  for (int attempt = 0; attempt < 30; ++attempt) {
    if (postgres.claim()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  throw InputError("another judge is serving the contest in this database");
}

}  // namespace judge::tables
