#pragma once

#include "cli/data_folder.hpp"

namespace judge::cli {

struct Backup {
  /// The file to serve, from the backup's folder. Empty if there was none to give it.
  fs::path served{};
  /// The same for a workspace that `judge serve` would not find by itself.
  fs::path workspace{};
  /// What it lacks, and what to do about that.
  Strings warnings{};
};

/// Makes the new folder `out`, from which the site, course or contest can be served with nothing else. Each
/// course in it is also a workspace. It appears whole or not at all, and what killed backups left beside it
/// is removed. The database may be in use, and is not migrated. Throws Error.
Backup back_up(const DataFolder& folder, const sql::Location& location, const fs::path& out);

/// Makes `out` another data folder for the same files of the teacher's, with its database upgraded. `check`
/// is first given that, and may throw. Throws Error.
void copy_data_folder(const DataFolder& folder, sql::Database& database, const fs::path& out,
                      const std::function<void(const tables::Store&)>& check);

/// Backs up what an older judge stored, in a form which that judge can serve. Returns the new folder, which
/// is inside `folder`. Throws Error.
fs::path back_up_before_upgrade(const DataFolder& folder, sql::Database& database);

}  // namespace judge::cli
