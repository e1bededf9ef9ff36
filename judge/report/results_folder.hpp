#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::report {

/// The folder that `judge grade` writes, held by one process at a time. New files are made aside, and replace
/// the old only when all are whole. It never replaces a file that it did not write.
class ResultsFolder {
 public:
  /// Throws InputError if the folder has files of these names that are not ours, or is in use.
  explicit ResultsFolder(const fs::path& folder);
  ResultsFolder(const ResultsFolder&) = delete;
  ResultsFolder& operator=(const ResultsFolder&) = delete;
  ~ResultsFolder();

  /// Where results are kept between runs.
  fs::path store() const { return private_ / "results"; }
  /// Where to write the new file of this name.
  fs::path staged(const std::string& name) const { return private_ / "new" / name; }

  /// Returns the names under which it set aside sheets that were edited since they were written.
  Strings commit() const;

 private:
  std::string set_aside_if_edited(const std::string& name) const;

  fs::path folder_;
  fs::path private_;
  Fd lock_;
};

}  // namespace judge::report
