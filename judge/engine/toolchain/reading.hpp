#pragma once

#include <cstdint>

#include "base/text.hpp"

namespace judge::toolchain {

/// One way to make a program of a submission's files. The default builds all of them, and starts where their
/// names suggest. grade/readings.hpp finds the one that counts.
struct Reading {
  /// What becomes of a main of the author's, or of a Python module's trial of itself, where the teacher's
  /// code starts the program.
  enum class OwnMain : std::uint8_t {
    /// Its text is blanked out.
    set_aside,
    kept,
    /// It is built, but can do no harm: main gets another name, and Python is imported with no input or
    /// output.
    disarmed,
  };

  /// The sources that are built, by their names in the submission; empty for all.
  Strings sources{};
  /// The file in which the program starts, or that the teacher's code knows as solution.EXT.
  std::string start{};
  /// In Java, the class whose main is called.
  std::string start_class{};
  OwnMain own_main = OwnMain::set_aside;
  /// In a project, whether a file keeps its name where the build seems to spell it in another letter case.
  bool keeps_letter_case = false;

  bool operator==(const Reading&) const = default;
};

/// What a reading did with one of the author's files.
struct FileUse {
  enum class Use : std::uint8_t { built, kept_aside, replaced };

  std::string name{};
  Use use = Use::built;
};

}  // namespace judge::toolchain
