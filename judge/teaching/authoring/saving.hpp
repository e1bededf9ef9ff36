#pragma once

// Changing the teacher's files so that a crash leaves the old or the new, whole. Each function throws Refusal
// if it would replace a link or follow one out of its folder, and Error if the disk fails.

#include <optional>

#include "base/files.hpp"

namespace judge::authoring {

/// By paths within the folder. A file with no value is removed.
using FolderChanges = std::map<fs::path, std::optional<std::string>>;

/// Differs after any change to the folder's files; empty if there is no such folder. `leaves_out` is given
/// paths within it.
std::string version_of(const fs::path& folder, const std::function<bool(const fs::path&)>& leaves_out = {});

/// Differs once one of the folder's files has been saved. Unlike version_of, it reads none of them.
std::string stamp_of(const fs::path& folder);

/// Throws Refusal, with advice to reload the page, unless the two are the same.
void require_version(const std::string& present, const std::string& shown, const std::string& subject);

/// Makes all the changes in one step, if the folder is still at `version`. `check` is first given a copy that
/// has them, and may throw.
void change_folder(const fs::path& folder, const std::string& version, const FolderChanges& changes,
                   const std::function<void(const fs::path&)>& check);

struct SavedFile {
  fs::path path;
  /// Nothing if it is new.
  std::optional<std::string> before{};
  std::string after{};
};
using SavedFiles = std::vector<SavedFile>;

/// Writes a file that must lie beneath `root`, and keeps its permissions.
SavedFile save_file(const fs::path& root, const fs::path& file, std::string_view bytes);

/// Writes each path's bytes, in this order. If one cannot be written, the earlier ones are taken back.
SavedFiles save_files(const fs::path& root, const std::vector<std::pair<fs::path, std::string>>& files);

/// Takes back the saves, the last first. It stops at a file that has been changed since, which may rely on
/// the earlier ones.
void undo(const SavedFiles& saved);
/// Does `work`. If that throws, it takes back what `saved` then holds, and throws the same.
void or_undo(const SavedFiles& saved, const std::function<void()>& work);

}  // namespace judge::authoring
