#pragma once

// Which of a student's files make up one program.

#include "base/files.hpp"
#include "toolchain/language.hpp"

namespace judge::intake {

struct SourceFile {
  /// Within the student's hand-in, and named as the student named it.
  fs::path path;
  std::string text;
  /// Null for a header.
  const toolchain::Language* language = nullptr;
  /// The task that its own name or folder points to.
  std::optional<std::size_t> task{};
  /// The platform's upload number. Files that were sent together have numbers that are close.
  std::int64_t upload = 0;
};

struct ProgramFiles {
  /// The file in which the program starts.
  std::size_t root = 0;
  /// That file and those that it needs, by the names under which it will find them.
  std::map<std::string, std::size_t> members{};
  /// False for C, C++ or Java with no main function, for an empty file and for a unit test.
  bool can_start = true;
};

/// Follows includes, imports and calls, so that a stray file beside a program cannot break its build. Every
/// file, except a header that nothing includes, is in at least one of the results.
std::vector<ProgramFiles> assemble_programs(const std::vector<SourceFile>& sources);

}  // namespace judge::intake
