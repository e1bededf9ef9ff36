#include "cli/data_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "authoring/saving.hpp"
#include "base/hash.hpp"
#include "problem/workspace.hpp"
#include "sheet/sheet.hpp"

namespace judge::cli {
namespace {

constexpr const char* kInPostgres = "in-postgresql.txt";
constexpr const char* kBackupNote = "backup.txt";
constexpr const char* kIgnoreAll = "*\n";

constexpr const char* kPlacesFile = "setup/places";

/// CBOR, unlike JSON's text, keeps names that are not UTF-8.
std::string places_record(const CoursePlaces& places) {
  std::string bytes;
  nlohmann::json::to_cbor({{"course_file", places.course_file.native()},
                           {"workspace", places.workspace.native()},
                           {"named_paths", Strings(places.named_paths.begin(), places.named_paths.end())},
                           {"languages", places.languages}},
                          bytes);
  return bytes;
}

}  // namespace

DataFolder::DataFolder(const fs::path& path) {
  if (path.empty()) throw InputError("--data is required; name a folder for the server's files");
  path_ = fs::absolute(path).lexically_normal();
}

bool DataFolder::uses_name(const std::string& name) {
  return name.starts_with("contest.db") || name == kInPostgres || name == kBackupNote ||
         contains(words("passwords.csv worker-password.txt snapshots setup reports backups courses"), name);
}

bool DataFolder::holds_database() const {
  return fs::exists(sqlite_file()) || fs::exists(path_ / kInPostgres);
}

void DataFolder::keep_private() const {
  fs::permissions(path_, fs::perms::owner_all);
  write_atomically(path_ / ".gitignore", kIgnoreAll);
}

void DataFolder::require_unshared() const {
  if (holds_database() || read_or_empty(path_ / ".gitignore") == kIgnoreAll) return;
  const auto refuse = [&](const std::string& why) {
    throw InputError("--data: " + path_.string() + " " + why + "; name a new folder, such as contest-data");
  };
  const fs::path real = fs::weakly_canonical(path_ / "");
  fs::path nearest = real;
  while (!fs::exists(nearest)) nearest = nearest.parent_path();
  if (const std::optional<Workspace> workspace = Workspace::find(nearest)) {
    const fs::path& root = workspace->root();
    if (nearest == real && fs::equivalent(real, root)) refuse("is a workspace");
    for (const char* name : {"problems", "reference", "generators", "testdata"}) {
      if (is_within(real, root / name)) refuse("is in the workspace's " + std::string(name));
    }
  }
  for (const char* name :
       {"passwords.csv", "worker-password.txt", "snapshots", "setup", "backups", "courses"}) {
    if (fs::exists(path_ / name)) refuse("has its own " + std::string(name));
  }
}

void DataFolder::hold() {
  require_unshared();
  std::error_code error;
  if (fs::create_directories(path_, error)) keep_private();
  if (error || access(path_.c_str(), W_OK) != 0)
    throw InputError("--data: cannot write the folder " + path_.string());
  lock_ = Fd::open(path_, O_RDONLY);
  // A server that has just been killed may not be gone yet.
  for (int attempt = 0; flock(lock_.get(), LOCK_EX | LOCK_NB) != 0; ++attempt) {
    if (attempt == 20) throw InputError("another judge is serving " + path_.string() + "; stop it first");
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

sql::Location DataFolder::database(const std::optional<sql::Location>& postgres) const {
  if (postgres && fs::exists(sqlite_file()))
    throw InputError(path_.string() + " holds a contest in SQLite; `judge move` takes it to PostgreSQL");
  if (!postgres && fs::exists(path_ / kInPostgres))
    throw InputError("the contest of " + path_.string() + " is in PostgreSQL; add --database URL");
  return postgres ? *postgres : sql::Location::sqlite(sqlite_file());
}

sql::Location DataFolder::database_of(const std::string& id, const sql::Location& own) const {
  const DataFolder folder = course(id);
  if (own.is_postgres() && fs::exists(folder.sqlite_file()))
    throw InputError(
        fmt::format("{} is in SQLite; `judge move --data {}` with this --database takes it to PostgreSQL", id,
                    path_.string()));
  return own.is_postgres() ? course_in_postgres(own, id) : own.part("", folder.sqlite_file());
}

void DataFolder::make_site() const {
  if (holds_site()) return;
  if (holds_database())
    throw InputError(
        fmt::format("{0} holds one course or contest, and a site needs a folder of its own; `judge move "
                    "--data {0} --into "
                    "SITE-DATA` brings a course into one",
                    path_.string()));
  write_atomically(setup_folder() / kept_site_file().filename(), "");
}

void DataFolder::note_that_it_is_in_postgres() const {
  if (!fs::exists(path_ / kInPostgres))
    write_atomically(path_ / kInPostgres,
                     "This contest is kept in PostgreSQL. Serve it with --database URL.\n");
}

fs::path DataFolder::setup_folder() const {
  const fs::path folder = path_ / "setup";
  if (fs::create_directory(folder)) fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

void DataFolder::keep_course(CoursePlaces places, const course::Course& course,
                             const FileSet& sources) const {
  const auto keep = [setup = setup_folder()](const fs::path& file, const std::string& bytes) {
    if (read_or_empty(file) != bytes) authoring::save_file(setup, file, bytes);
  };
  for (const auto& [digest, bytes] : sources) keep(kept_source(digest), bytes);
  keep(path_ / "setup" / fmt::format("{}.yaml", course.kind()), sources.at(course.file.digest));
  // With this, even a backup that has no problem folders can take in a latecomer.
  if (course.is_lone_contest)
    keep(path_ / ("setup/accounts" + sheet_file(course.accounts_file.path).extension().string()),
         sources.at(course.accounts_file.digest));
  // The course in use may name what a proposal no longer does.
  if (CoursePlaces before = course_places(); before.course_file == places.course_file)
    places.named_paths.merge(before.named_paths);
  keep(path_ / kPlacesFile, places_record(places));
}

CoursePlaces DataFolder::course_places() const {
  const std::string bytes = read_or_empty(path_ / kPlacesFile);
  if (bytes.empty()) return {};
  const nlohmann::json record = nlohmann::json::from_cbor(bytes);
  const auto named = record.at("named_paths").get<Strings>();
  return {record.at("course_file").get<std::string>(),
          record.at("workspace").get<std::string>(),
          {named.begin(), named.end()},
          record.at("languages").get<Strings>()};
}

std::string DataFolder::copy_setup_to(const fs::path& backup) const {
  const fs::path setup = path_ / "setup";
  const std::string kind = holds_course() ? "course" : "contest";
  if (!fs::exists(setup / (kind + ".yaml"))) return "";
  // A backup that is being served has no other copies, and must be able to be backed up in turn.
  fs::copy(setup, backup / "setup", fs::copy_options::recursive);
  for (const fs::path& name : list_files(setup)) {
    if (!fs::is_empty(setup / name) && !name.has_parent_path() &&
        (name.stem() == "accounts" || name.extension() == ".yaml"))
      fs::copy(setup / name, backup / name);
  }
  write_atomically(backup / kBackupNote,
                   fmt::format("This is a backup of a {0}. To carry on from it, run this here:\n"
                               "judge serve {0}.yaml --data .\n",
                               kind));
  return kind + ".yaml";
}

void DataFolder::copy_kept_course_to(const DataFolder& backup) const {
  const fs::path setup = backup.setup_folder();
  for (const fs::path& name : list_files(path_ / "setup")) {
    // The rest is about files that the backup does not share.
    if (name.has_parent_path() || name.extension() == ".yaml")
      write_atomically(setup / name, read_or_empty(path_ / "setup" / name));
  }
}

std::optional<DataFolder> DataFolder::backup_around(const fs::path& contest_file) {
  const DataFolder folder(fs::absolute(contest_file).parent_path());
  std::error_code unreachable;
  const bool is_backup = fs::exists(folder.path() / kBackupNote, unreachable) &&
                         read_or_empty(folder.path() / ".gitignore") == kIgnoreAll;
  return is_backup ? std::optional(DataFolder(folder.path())) : std::nullopt;
}

sql::Location course_in_postgres(const sql::Location& site, const std::string& id) {
  std::string name = lowercase(id);
  std::ranges::replace_if(name, [](char byte) { return std::isalnum(byte & 0xff) == 0; }, '_');
  return site.part("course_" + name + "_" + sha256(id).substr(0, 6), {});
}

}  // namespace judge::cli
