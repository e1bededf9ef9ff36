#pragma once

// From what one student sent at one time to a hand-in for each task.

#include "intake/attempts.hpp"

namespace judge::intake {

/// A file whose student is known.
struct OwnedFile {
  const File* file = nullptr;
  /// Within the student's hand-in, and named as the student named it.
  fs::path path{};
  TaskFinder::Found task{};
  Timing timing{};
  /// These two are as in PossibleAnswer.
  bool ruled = false;
  bool chosen = false;
  /// Null unless it is a source in a language that is allowed.
  const toolchain::Language* language = nullptr;
  /// Whether it is such a source, or a header.
  bool is_code = false;
};

struct BatchContext {
  const Download& download;
  const AssignmentFile& assignment;
  const toolchain::Languages& languages;
  std::size_t student = 0;
  std::string place{};
  bool has_roster = false;
};

/// A task's hand-in has the sources that are named for it, any that they use, and all in their language that
/// are named for no task. A file that was uploaded twice makes two attempts. Code that is in no hand-in, or
/// that may be another task's answer, is added to `unmatched`.
std::vector<PossibleAnswer> candidates_in(const std::vector<OwnedFile>& files, const BatchContext& context,
                                          std::vector<UngradedFile>& unmatched);

}  // namespace judge::intake
