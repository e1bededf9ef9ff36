#pragma once

#include "base/csv.hpp"

namespace judge::classroom {

struct Student {
  std::string id;
  std::string name{};
  /// Logins, e-mail addresses and other numbers by which a file may name them.
  Strings other_ids{};
  /// Canvas's user id or Moodle's participant id, neither of which is a student number.
  std::string platform_id{};
  /// Their position among the rows of the sheet that lists them.
  std::size_t row = 0;
  /// When they handed in, as Moodle's worksheet says it; may be empty.
  std::string handed_in{};

  std::string label() const { return name.empty() || has_text(id, name) ? id : id + " " + name; }
};

struct Roster {
  fs::path file;
  Sheet sheet;
  std::vector<Student> students;
};

/// Reads a class list, or a gradebook that a learning platform exported; docs/classes.md lists the headings.
/// Throws InputError, naming the row.
Roster read_roster(const fs::path& file, const std::string& encoding = "");

}  // namespace judge::classroom
