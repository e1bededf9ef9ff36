#pragma once

#include <set>

#include "course/course.hpp"
#include "tables/store.hpp"

namespace judge::cli {

/// Where a course's materials were when it was last served. Paths are absolute.
struct CoursePlaces {
  fs::path course_file{};
  /// Empty if it has none.
  fs::path workspace{};
  /// See course::CourseFiles.
  std::set<fs::path> named_paths{};
  /// The ids of the languages that its hand-ins may be in.
  Strings languages{};
};

/// The folder that --data names. It has the database unless that is in PostgreSQL, the generated passwords,
/// the reports, a copy of the problems that can be fetched again, and copies of the teacher's files for
/// backups. A site's has the accounts in its database, and another such folder for each of its courses.
class DataFolder {
 public:
  explicit DataFolder(const fs::path& path);

  const fs::path& path() const { return path_; }
  fs::path sqlite_file() const { return path_ / "contest.db"; }

  bool holds_course() const { return !read_or_empty(path_ / "setup/course.yaml").empty(); }
  bool holds_contest() const { return !read_or_empty(path_ / "setup/contest.yaml").empty(); }
  bool holds_site() const { return fs::exists(kept_site_file()); }
  bool holds_database() const;
  fs::path courses() const { return path_ / "courses"; }
  /// For a site: the folder of one of its courses.
  DataFolder course(const std::string& id) const { return DataFolder(courses() / id); }
  /// A copy of a site's file, which is empty until that has been served.
  fs::path kept_site_file() const { return path_ / "setup/site.yaml"; }
  fs::path backups() const { return path_ / "backups"; }
  fs::path snapshots() const { return path_ / "snapshots"; }

  /// Whether a server may keep something of its own under this name.
  static bool uses_name(const std::string& name);

  /// Creates the folder, for its owner's eyes only, and keeps other servers out for as long as this lasts.
  /// InputError if it cannot, or if a new contest's files would land among the teacher's.
  void hold();
  /// Makes the folder a site's, if it is nobody's. InputError if it is a course's or a contest's.
  void make_site() const;
  /// Hides the folder from other users, and from git.
  void keep_private() const;

  /// `postgres` if it is given, and else the folder's own. InputError if the contest is known to be in the
  /// other.
  sql::Location database(const std::optional<sql::Location>& postgres) const;
  /// For a site whose database is `own`: that of one of its courses. Throws as database() does.
  sql::Location database_of(const std::string& id, const sql::Location& own) const;
  /// From now on the folder is of no use without --database.
  void note_that_it_is_in_postgres() const;

  /// For its owner's eyes only. It is made if need be.
  fs::path setup_folder() const;
  /// Keeps copies of what a course is served from, for backups. `sources` are by their digests, and replace
  /// no earlier ones, so they can be kept before the course is put in use.
  void keep_course(CoursePlaces places, const course::Course& course, const FileSet& sources) const;
  /// What the workspace added to the table of languages when it was last served. The file may not exist.
  fs::path kept_languages() const { return path_ / "setup/languages.yaml"; }
  /// Where keep_course put the source with this digest, if it had one.
  fs::path kept_source(const std::string& digest) const { return path_ / "setup/sources" / digest; }
  /// Empty unless keep_course has been called.
  CoursePlaces course_places() const;
  /// Makes a backup one that can be served with nothing else, from the problems in its database. Returns the
  /// name of the file to serve, or "" if there are no copies to give it.
  std::string copy_setup_to(const fs::path& backup) const;
  /// For a backup that has the teacher's own files.
  void copy_kept_course_to(const DataFolder& backup) const;
  /// The backup that this contest or course file is part of, if copy_setup_to made it.
  static std::optional<DataFolder> backup_around(const fs::path& contest_file);
  /// For a backup: its languages.yaml as text.
  std::string languages() const { return read_or_empty(path_ / "languages.yaml"); }

 private:
  void require_unshared() const;

  fs::path path_;
  Fd lock_;
};

/// Where a site that is in PostgreSQL keeps one of its courses.
sql::Location course_in_postgres(const sql::Location& site, const std::string& id);

}  // namespace judge::cli
