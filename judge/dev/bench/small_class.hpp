#pragma once

// Classes as a first course has them: small programs, and a few tests.

#include "bench/bench.hpp"

namespace judge::bench {

struct SmallClass {
  struct Program {
    std::string problem;
    std::string source;
  };

  std::string name;
  std::string extension;
  /// One for each student.
  std::vector<Program> programs{};
  /// PROBLEM/NAME.in and PROBLEM/NAME.ans.
  FileSet tests{};

  /// Writes the problems and week.yaml.
  void write_assignment(const fs::path& root) const;
  /// Writes sNUMBER/PROBLEM.EXTENSION for each student. Each has a comment of its own, and so is new to the
  /// cache.
  void write_hand_ins(const fs::path& folder) const;
};

// These read the folder JUDGE_CORPUS, as docs/developers/figures.md lays it out, and throw Error without it.

bool has_corpus();
/// The programs of ITSP whose paths, such as "Lab-3/2810/270010_buggy.c", have this text.
SmallClass itsp(const std::string& text);
/// PROBLEM/reference.c for each of its problems.
FileSet itsp_references();
/// Those of IntroClass whose paths, which start with their exercise, have this text.
SmallClass intro_class(const std::string& text);
SmallClass intro_class_in_java();
/// Refactory's functions, each followed by a line that prints the value of its input.
SmallClass refactory();

}  // namespace judge::bench
