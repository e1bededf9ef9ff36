#pragma once

#include <deque>

#include "base/secrets.hpp"
#include "store/store.hpp"

namespace judge::web {

/// Counts what has happened under each key in the last minute.
class Throttle {
 public:
  std::int64_t count(const std::string& key);
  void note(const std::string& key) { times_[key].push_back(Clock::now()); }
  /// Forgets the keys under which nothing has happened lately.
  void tidy();

 private:
  std::map<std::string, std::deque<Clock::time_point>> times_;
};

inline constexpr std::chrono::seconds kSessionLife = std::chrono::days(7);

/// Passwords and sessions.
class Gate {
 public:
  explicit Gate(const store::Store& store) : store_(store) { reload(); }

  /// Call it once passwords have changed in the database.
  void reload();

  /// Empty if the account has no password.
  std::string hash_of(const std::string& username) const;
  /// A program sends its password with every request, and Argon2 is too slow for that.
  bool remembers(const std::string& username, const std::string& password) const;
  void remember(const std::string& username, const std::string& password);

  /// Returns the cookie, of which only a digest is stored.
  std::string open_session(const std::string& username);
  /// Empty if the cookie is no session's.
  std::string owner_of(const std::string& cookie) const;
  void close_session(const std::string& cookie);
  /// Rises whenever a session may have been ended.
  std::uint64_t closings() const { return closings_; }
  /// What a form must carry. Another site cannot work it out, and a page that has it does not give the cookie
  /// away.
  static std::string form_token(const std::string& cookie);

  Throttle& throttle() { return throttle_; }

 private:
  std::string digest_of(const std::string& username, const std::string& password) const;

  const store::Store& store_;
  std::map<std::string, store::Credentials> credentials_;
  std::map<std::string, store::Session> sessions_;
  std::string salt_ = random_token();
  std::map<std::string, std::string> remembered_;
  std::uint64_t closings_ = 0;
  Throttle throttle_;
};

}  // namespace judge::web
