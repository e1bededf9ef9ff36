#pragma once

#include "base/machine_clock.hpp"
#include "base/secrets.hpp"
#include "tables/store.hpp"

namespace judge::web {

inline constexpr std::chrono::seconds kSessionLife = std::chrono::days(7);

/// Passwords and sessions. A username matches in any letter case.
class Auth {
 public:
  Auth(const tables::Store& store, MachineClock clock) : store_(store), clock_(std::move(clock)) { reload(); }

  /// Call it once passwords have changed in the database. It also forgets the sessions that have expired.
  void reload();
  /// Does not use the database.
  void forget_expired();

  /// Empty if the account has no password.
  std::string hash_of(const std::string& username) const;
  /// A cache of passwords that were right. A program sends its password with every request, and Argon2 is too
  /// slow to run each time.
  bool remembers(const std::string& username, const std::string& password) const;
  void remember(const std::string& username, const std::string& password);

  /// Returns the cookie, of which only a digest is stored. It starts now.
  std::string open_session(tables::SignIn session);
  /// Null if the cookie is no session's.
  const tables::SignIn* session_of(const std::string& cookie) const;
  /// Empty if the cookie is no session's.
  std::string owner_of(const std::string& cookie) const;
  void close_session(const std::string& cookie);
  /// These two take the digest of a cookie.
  bool is_open(const std::string& digest) const { return sessions_.contains(digest); }
  void close_by_digest(const std::string& digest);
  /// Those that a platform opened for this person in this course.
  void close_launched_sessions(const std::string& username, const std::string& course);
  /// Rises whenever a session may have been ended.
  std::uint64_t closings() const { return closings_; }
  /// The token that a form must carry. Another site cannot work it out, and it does not reveal the cookie.
  static std::string form_token(const std::string& cookie);

 private:
  std::string digest_of(const std::string& username, const std::string& password) const;

  const tables::Store& store_;
  MachineClock clock_;
  std::map<std::string, tables::Credentials> credentials_;
  std::map<std::string, tables::SignIn> sessions_;
  std::string salt_ = random_token();
  std::map<std::string, std::string> remembered_;
  std::uint64_t closings_ = 0;
};

}  // namespace judge::web
