#pragma once

#include "store/store.hpp"

namespace judge::cli {

/// The folder that --data names. It has the database unless that is in PostgreSQL, the generated passwords,
/// the reports, and a copy of the problems that can be fetched again.
class ContestFolder {
 public:
  explicit ContestFolder(const fs::path& path);

  const fs::path& path() const { return path_; }
  fs::path sqlite_file() const { return path_ / "contest.db"; }

  /// Creates the folder, for its owner's eyes only, and keeps other servers out for as long as this lasts.
  /// Throws InputError.
  void hold();
  /// From other users, and from git.
  void keep_private() const;

  /// `postgres` if it is given, and else the folder's own. InputError if the contest is known to be in the
  /// other.
  store::Location database(const std::optional<store::Location>& postgres) const;
  /// From now on the folder is of no use without --database.
  void note_that_it_is_in_postgres() const;

 private:
  fs::path path_;
  Fd lock_;
};

}  // namespace judge::cli
