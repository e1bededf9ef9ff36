#pragma once

#include "cli/terminal.hpp"
#include "contest/contest.hpp"
#include "course/course.hpp"
#include "http/server.hpp"

namespace judge::cli {

/// What `judge serve` tells the teacher once it is ready.
struct Announcement {
  /// "contest", "course" or "site".
  std::string kind{};
  std::string id{};
  std::string name{};
  bool is_new = false;
  /// Enough for a teacher to notice the wrong folder, accounts or date.
  std::string summary{};
  Strings teachers{};
  http::Address address{};
  /// What --url says; may be empty.
  std::string url{};
  /// The file of generated passwords; empty if there are none.
  fs::path passwords{};
  /// How workers connect; empty unless the database is PostgreSQL.
  std::string workers{};
};

/// These leave the address, the passwords and the workers to be filled in.
Announcement announcement_of(const contest::Contest& contest, bool is_new);
Announcement announcement_of(const course::Course& course, bool is_new);

std::string announcement_text(const Announcement& announcement, const Terminal& terminal);
std::string announcement_json(const Announcement& announcement);

}  // namespace judge::cli
