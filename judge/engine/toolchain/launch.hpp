#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::toolchain {

/// What a program needs at its start, beyond its files and its language's command.
struct Launch {
  /// In Java, what comes before the program's folder.
  Strings class_path{};
  /// Files that a run gets only as one descriptor, for its main to read and close. It is the first
  /// attachment, and has each name and text followed by a NUL. Python's main then halts at
  /// sandbox::kChosenHalt.
  FileSet withheld{};
  /// What a framework may take to start, which is added to the time limit.
  Duration allowance{};
  /// As in sandbox::Run.
  std::string name{};
};

std::string listing_of_withheld(const Launch& launch);

}  // namespace judge::toolchain
