#pragma once

#include <span>

#include "sql/database.hpp"

namespace judge::tables {

/// Takes a database to a version of the schema from the one before.
struct Migration {
  std::int64_t version = 0;
  /// "{blob}" stands for the type of bytes.
  Strings statements{};
};

/// In order. A released one never changes.
std::vector<Migration> migrations();

/// 0 for an empty database.
std::int64_t version_of(sql::Database& database);

/// In any schema. Empty if it holds no course.
std::string course_id_in(sql::Database& database);

/// Applies those that are due, all or none. InputError if a newer judge has written the database.
void migrate(sql::Database& database, std::span<const Migration> steps);

/// Copies a contest or a course, as it is at one moment, into a database that holds none (or else
/// InputError). The source may be in use, even by an older judge: it is not migrated, and the copy has its
/// schema.
void copy_database(sql::Database& from, sql::Database& to);

/// For PostgreSQL: the role with which workers connect.
struct WorkerRole {
  std::string name;
  /// False if there is no such role and we may not create one.
  bool exists = false;
  /// Only if it has just been created.
  std::string password{};
};

/// Lets the role DATABASE_worker use the queue and read problems, and nothing else. Creates it if it can.
WorkerRole admit_workers(sql::Database& postgres);
bool can_read_accounts(sql::Database& postgres);

/// For PostgreSQL: makes this connection the contest's one server. InputError if another is.
void claim_contest(sql::Database& postgres);

}  // namespace judge::tables
