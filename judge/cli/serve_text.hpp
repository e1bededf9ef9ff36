#pragma once

#include "cli/terminal.hpp"
#include "contest/contest.hpp"
#include "http/server.hpp"

namespace judge::cli {

/// What `judge serve` tells the teacher once it is ready.
struct Announcement {
  http::Address address{};
  bool is_new = false;
  /// The file of generated passwords; empty if there are none.
  fs::path passwords{};
  /// How workers connect; empty unless the database is PostgreSQL.
  std::string workers{};
};

std::string announcement_text(const contest::Contest& contest, const Announcement& announcement,
                              const Terminal& terminal);
std::string announcement_json(const contest::Contest& contest, const Announcement& announcement);

}  // namespace judge::cli
