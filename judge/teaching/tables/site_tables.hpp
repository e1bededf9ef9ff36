#pragma once

// What all the courses of a site have in common, besides passwords and sessions. A course that is served
// alone keeps it in its own database.

#include "lti/platform.hpp"
#include "tables/store.hpp"

namespace judge::tables {

/// Which account belongs to someone on a platform, by their own doing.
struct PlatformAccount {
  std::string username;
  /// True if they gave its password, and false if it was made for them.
  bool is_proved = false;
};

class SiteTables {
 public:
  explicit SiteTables(const Store& store) : database_(store.database()) {}

  /// Notes that a course has, or has had, this person. `is_first` if it made their account.
  void add_listing(const std::string& username, const std::string& course, bool is_first) const;
  /// For each username in lower case, the ids of all its courses, starting with any that made its account.
  std::map<std::string, Strings> listings() const;

  /// In any letter case. It includes one that is about to be made for someone from a platform.
  bool has_account(const std::string& username) const;

  /// Removes all accounts, sessions and platforms, once a site has taken them over.
  void clear_accounts() const;

  /// The private key that new registrations get; empty until there is one.
  std::string tool_key() const;
  /// Does nothing if there is one.
  void add_tool_key(const std::string& private_key) const;
  std::vector<lti::Platform> platforms() const;
  /// Replaces one that has the same id.
  void put(const lti::Platform& platform) const;
  void remove_platform(const std::string& id) const;

  std::optional<PlatformAccount> account_of(const std::string& platform, const std::string& subject) const;
  void put(const std::string& platform, const std::string& subject, const PlatformAccount& account) const;
  /// For when the account gets a new password, since someone else may have had the old one.
  void forget_proofs_of(const std::string& username) const;

 private:
  sql::Database& database_;
};

}  // namespace judge::tables
