#include "cli/backup.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "authoring/yaml_text.hpp"
#include "base/written_files.hpp"
#include "cli/course_mirror.hpp"
#include "course/course_file.hpp"
#include "course/course_record.hpp"
#include "course/upgrade.hpp"
#include "jobs/worker.hpp"
#include "tables/platform_tables.hpp"
#include "tables/schema.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view kUnfinished = ".unfinished-backup";

/// Nothing if a backup is being made there.
Fd claim_unfinished(const fs::path& folder) {
  Fd lock = Fd::try_open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  return lock && flock(lock.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : Fd();
}

/// Even if the copy takes the original's place, its marks are old, and must not reach a platform unasked.
void copy_without_duties(sql::Database& database, const tables::Store& copy) {
  tables::copy_database(database, copy.database());
  if (!copy.setting(tables::kSenderSetting).empty()) copy.put_setting(tables::kSenderSetting, "the original");
}

/// Copies the database and the passwords, and has `add` put in the rest.
void write_backup(const DataFolder& folder, sql::Database& database, const fs::path& out,
                  const std::function<void(const DataFolder&)>& add) {
  fs::create_directories(out.parent_path());
  for (const fs::path& other : fs::directory_iterator(out.parent_path())) {
    if (!other.native().ends_with(kUnfinished)) continue;
    std::error_code not_ours;
    if (const Fd lock = claim_unfinished(other)) fs::remove_all(other, not_ours);
  }
  const DataFolder staging(out.native() + std::string(kUnfinished));
  const Fd lock = fs::create_directory(staging.path()) ? claim_unfinished(staging.path()) : Fd();
  if (!lock) throw InputError("another backup is being made in " + out.string());
  try {
    staging.keep_private();
    copy_without_duties(database, tables::Store(staging.database({})));
    if (fs::exists(folder.path() / "passwords.csv"))
      fs::copy(folder.path() / "passwords.csv", staging.path());
    add(staging);
    checked(syncfs(lock.get()), "save the backup");
    fs::rename(staging.path(), out);
  } catch (const std::exception&) {
    std::error_code ignored;
    fs::remove_all(staging.path(), ignored);
    throw;
  }
}

/// The backup's file is the one from which its course was read. Later edits are kept beside it.
void put_applied(const fs::path& applied, const fs::path& file) {
  if (!fs::exists(applied) || (fs::exists(file) && read_or_empty(file) == read_or_empty(applied))) return;
  if (fs::exists(file)) keep_as_edited(file, file.parent_path());
  write_atomically(file, read_or_empty(applied));
}

Backup mirror_course(const CoursePlaces& places, const course::Course& stored, const DataFolder& folder,
                     const DataFolder& backup) {
  CourseMirror mirror(places);
  mirror.add_neighbours();
  const std::vector<course::SourceFile> sources = source_files(moved_to(stored, places.course_file));
  for (const course::SourceFile& source : sources) mirror.add(source.path);

  const fs::path root = backup.path() / (mirror.has_name_of_ours() ? "workspace" : "");
  Backup made{.warnings = mirror.copy_to(root)};
  for (const course::SourceFile& source : sources)
    put_applied(folder.kept_source(source.digest), root / mirror.name_of(source.path));
  fs::path served = root / mirror.name_of(places.course_file);
  const std::string usual_name = fmt::format("{}.yaml", stored.kind());
  if (!fs::exists(served.parent_path() / usual_name)) {
    const fs::path own_name = served;
    fs::rename(own_name, served.replace_filename(usual_name));
  }
  made.served = served.lexically_relative(backup.path());
  if (!places.workspace.empty() && !mirror.is_in_its_workspace())
    made.workspace =
        (root / mirror.name_of(places.workspace)).lexically_normal().lexically_relative(backup.path());
  return made;
}

/// Why the course's own files cannot be copied; empty if they can.
std::string objection_to(const CoursePlaces& places) {
  if (places.course_file.empty()) return "serve the course once with this judge, and back it up again";
  for (const fs::path& needed :
       {places.course_file, places.workspace.empty() ? "/" : places.workspace / "problems"}) {
    if (!fs::exists(needed)) return needed.string() + " is gone";
  }
  return "";
}

Backup add_teachers_files(const DataFolder& folder, const DataFolder& backup) {
  const CoursePlaces places = folder.course_places();
  const std::string objection = objection_to(places);
  if (objection.empty()) {
    const tables::Store copy(backup.database({}));
    const std::optional<course::Course> stored = course::load_course(copy);
    if (!stored) throw InputError(folder.path().string() + " holds no course yet");
    folder.copy_kept_course_to(backup);
    return mirror_course(places, *stored, folder, backup);
  }
  Backup made{folder.copy_setup_to(backup.path())};
  if (made.served.empty()) {
    made.warnings = {
        "the backup lacks the contest file and the accounts; serve the contest once, and back it up again"};
  } else if (folder.holds_course()) {
    made.warnings = {"the backup lacks the problems' folders, so it can be served but not edited; " +
                     objection};
  }
  return made;
}

/// Each course gets a backup of its own, where the site's backup looks for its data.
Backup add_courses(const DataFolder& folder, const sql::Location& location, const DataFolder& backup) {
  Backup made{"site.yaml"};
  const Strings served = words(tables::Store(backup.database({})).setting(jobs::kCoursesSetting));
  std::map<std::string, std::string> files;
  for (const std::string& id : list_folders(folder.courses())) {
    // One whose first start failed has nothing.
    if (!folder.course(id).holds_database()) continue;
    const sql::Location database = folder.database_of(id, location);
    if (tables::course_id_in(*database.connect()).empty()) continue;
    const Backup own = back_up(folder.course(id), database, backup.course(id).path());
    files[id] = yaml_scalar(fs::path("courses") / id / own.served);
    for (const std::string& warning : own.warnings) made.warnings.push_back(id + ": " += warning);
  }
  Strings listed;
  for (const std::string& id : served) {
    if (files.contains(id)) listed.push_back(files.at(id));
  }
  authoring::YamlText file(read_or_empty(folder.kept_site_file()), made.served);
  file.set_list("courses", listed);
  write_atomically(backup.path() / made.served, file.text());
  write_atomically(backup.kept_site_file(), file.text());
  return made;
}

}  // namespace

Backup back_up(const DataFolder& folder, const sql::Location& location, const fs::path& out) {
  Backup made;
  write_backup(folder, *location.connect(), out, [&](const DataFolder& backup) {
    made = folder.holds_site() ? add_courses(folder, location, backup) : add_teachers_files(folder, backup);
  });
  return made;
}

void copy_data_folder(const DataFolder& folder, sql::Database& database, const fs::path& out,
                      const std::function<void(const tables::Store&)>& check) {
  write_backup(folder, database, out, [&](const DataFolder& copy) {
    const tables::Store store(copy.database({}));
    course::upgrade(store);
    check(store);
    for (const char* name : {"setup", "reports"}) {
      if (fs::exists(folder.path() / name))
        fs::copy(folder.path() / name, copy.path() / name, fs::copy_options::recursive);
    }
  });
}

fs::path back_up_before_upgrade(const DataFolder& folder, sql::Database& database) {
  fs::path out = folder.path() / "before-upgrade";
  for (int number = 2; fs::exists(out); ++number)
    out.replace_filename(fmt::format("before-upgrade-{}", number));
  write_backup(folder, database, out, [&](const DataFolder& backup) { folder.copy_setup_to(backup.path()); });
  return out;
}

}  // namespace judge::cli
