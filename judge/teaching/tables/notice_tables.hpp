#pragma once

#include "tables/course_tables.hpp"

namespace judge::tables {

/// Its text, in Markdown, is the signature's note.
struct Announcement {
  std::int64_t id = 0;
  /// Empty for the whole class.
  std::string section{};
  Signature signature{};
};

/// A course's announcements, and when each person last came to it.
class NoticeTables {
 public:
  explicit NoticeTables(const Store& store) : database_(store.database()) {}

  /// Those that stand, the latest first.
  std::vector<Announcement> announcements() const;
  /// It gets an id that none has had. For one thread at a time.
  void add(const Announcement& announcement) const;
  void withdraw(std::int64_t id) const;

  /// By username.
  std::map<std::string, Moment> last_seen() const;
  void put_last_seen(const std::string& username, Moment time) const;

 private:
  sql::Database& database_;
};

}  // namespace judge::tables
