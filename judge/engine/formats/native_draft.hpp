#pragma once

// CodeRunner's and VPL's exercises are read by writing them out in our own format.

#include "formats/reading.hpp"

namespace judge::formats {

struct NativeDraft {
  /// All of problem.yaml but its groups.
  std::string yaml{};
  FileSet files{};

  /// Adds a group for each run of tests that are worth the same, and returns each test's group. A test that
  /// is worth nothing must be passed for any other to count.
  Strings add_groups(const std::vector<double>& weights);
};

/// Writes it beneath `scratch`, unless it is there already, and reads it.
Problem read_draft(NativeDraft draft, const std::string& id, const fs::path& scratch,
                   const Extensions& extensions);

[[noreturn]] void decline(const std::string& name, const std::string& reason);

}  // namespace judge::formats
