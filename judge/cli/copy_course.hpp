#pragma once

#include "problem/workspace.hpp"
#include "sql/database.hpp"

namespace judge::cli {

struct CopyOrder {
  fs::path course_file;
  std::optional<Workspace> workspace;
  /// A new folder.
  fs::path out;
  /// Empty for the old one with another year.
  std::string id;
  std::chrono::days shift;
  /// This year's, whose programs become earlier ones.
  std::optional<sql::Location> database;
};

struct CourseCopy {
  fs::path course_file{};
  std::string id{};
  std::size_t earlier_files = 0;
  Strings warnings{};
};

/// Makes next year's course, which appears whole or not at all. Throws Error.
CourseCopy copy_course(const CopyOrder& order);

}  // namespace judge::cli
