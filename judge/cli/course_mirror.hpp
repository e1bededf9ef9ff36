#pragma once

#include "cli/data_folder.hpp"
#include "problem/workspace.hpp"

namespace judge::cli {

/// The teacher's files of a course, to be copied so that they lie among themselves as they do now.
class CourseMirror {
 public:
  /// It has the workspace's problems and headers, the course file and the named paths.
  explicit CourseMirror(CoursePlaces places);

  /// A file or a folder, which need not exist.
  void add(const fs::path& path);
  /// The YAML files beside the course file, such as next week's assignment.
  void add_neighbours();

  /// Where a path is in the copy. A link within the course's folders is copied as what it leads to, under its
  /// own name.
  fs::path name_of(const fs::path& path) const;
  /// Whether anything at the copy's top has a name that a data folder uses.
  bool has_name_of_ours() const;
  /// Whether `judge serve` would find the workspace by itself.
  bool is_in_its_workspace() const { return is_within(own_folder(), places_.workspace); }

  /// Returns what the copy lacks, and what to do about that.
  Strings copy_to(const fs::path& root) const;

 private:
  fs::path own_folder() const { return fs::weakly_canonical(places_.course_file.parent_path()); }
  void add_workspace(const Workspace& workspace);

  CoursePlaces places_;
  /// The nearest folder that holds both the course file and the workspace.
  fs::path base_;
  /// By their names in the copy.
  std::map<fs::path, fs::path> files_;
  Strings warnings_;
};

}  // namespace judge::cli
