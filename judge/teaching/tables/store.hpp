#pragma once

#include <set>

#include "base/moment.hpp"
#include "tables/queue.hpp"

namespace judge::tables {

/// Times are stored as seconds.
inline std::int64_t seconds_of(Moment moment) {
  return moment.time_since_epoch().count();
}
inline Moment as_moment(const std::string& cell) {
  return Moment(std::chrono::seconds(sql::as_integer(cell)));
}

struct Credentials {
  /// The hash of the current password.
  std::string hash{};
  /// The hash of the password in the accounts file; empty if it lists none. The teacher may have reset it
  /// since.
  std::string listed_hash{};
};

struct SignIn {
  std::string username;
  Moment started;
  /// The id of the one course that it opens, if a platform vouched for them. Empty if they gave a password.
  std::string course{};
  /// Who they are on that platform.
  std::string subject{};
  /// False if only that course's teacher says that the account is theirs.
  bool is_own = true;
};

/// One connection to a course's database. Copies share it. Methods throw as sql::Database's do.
class Store {
 public:
  explicit Store(const sql::Location& location, sql::Durability durability = sql::Durability::full)
      : database_(location.connect(durability)) {}

  sql::Database& database() const { return *database_; }
  Queue queue() const { return Queue(*database_); }

  /// Up to a thousand events of a contest's journal that follow the first `known`.
  Strings events_after(const std::string& activity, std::int64_t known) const;
  /// Positions count from 1. Throws if this one is taken.
  void append_event(const std::string& activity, std::int64_t position, std::string_view event) const;

  /// Replaces any earlier one.
  void put_result(const std::string& job, std::string_view record) const;
  /// Empty if it is damaged.
  std::optional<std::string> result(const std::string& job) const;

  /// Files are stored under their SHA-256, in many short transactions so that other writers need not wait.
  void put_file(const std::string& sha256, const Fd& file) const;
  /// Appends it to `file`. Throws Error if there is none.
  void get_file(const std::string& sha256, const Fd& file) const;
  bool has_file(const std::string& sha256) const;
  void keep_only_files(const std::set<std::string>& wanted) const;

  /// Workers can read these.
  void put_setting(const std::string& name, std::string_view value) const;
  std::string setting(const std::string& name) const;

  std::map<std::string, Credentials> credentials() const;
  /// Also ends the account's sessions.
  void put_credentials(const std::string& username, const Credentials& credentials) const;
  /// By the digest of the cookie.
  std::map<std::string, SignIn> sessions() const;
  void put_session(const std::string& digest, const SignIn& session) const;
  void remove_session(const std::string& digest) const;
  void remove_sessions_before(Moment started) const;

 private:
  std::shared_ptr<sql::Database> database_;
};

}  // namespace judge::tables
