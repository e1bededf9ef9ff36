#pragma once

#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

class Yaml;

/// How a hand-in is built by its own Makefile or the like. docs/projects.md explains the keys.
struct Project {
  /// A shell command; empty if there is nothing to build.
  std::string build{};
  std::string program{};
  Strings required{};
  /// Laid over the hand-in, by the names that they get there.
  std::map<std::string, fs::path> provided{};
  /// The reference's files, by which a hand-in's top folder is recognised.
  Strings usual_files{};

  /// Those of `required` that no path stands for, in any letter case.
  Strings missing_from(const FileSet& files) const;
  /// The folder among `paths` in which the build belongs, which is empty for the one that they start from.
  /// After it come any that look just as much like the project.
  std::vector<fs::path> top_folders_of(const std::vector<fs::path>& paths) const;
};

/// From the top level of problem.yaml; nothing unless it has `build` or `program`. Throws InputError.
std::optional<Project> read_project(const Yaml& root, const fs::path& problem_folder);

/// In any letter case.
bool is_makefile(const fs::path& file);
/// A Makefile or CMakeLists.txt.
bool starts_a_build(const fs::path& file);

/// Whether a file is for people to read, such as a report, and so is no part of a build.
bool is_document(const fs::path& file);

}  // namespace judge
