#include "cli/contest_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

namespace judge::cli {
namespace {

constexpr const char* kInPostgres = "in-postgresql.txt";

}  // namespace

ContestFolder::ContestFolder(const fs::path& path) {
  if (path.empty()) throw InputError("--data is required; name a folder for the contest's files");
  path_ = fs::absolute(path).lexically_normal();
}

void ContestFolder::keep_private() const {
  fs::permissions(path_, fs::perms::owner_all);
  write_atomically(path_ / ".gitignore", "*\n");
}

void ContestFolder::hold() {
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

store::Location ContestFolder::database(const std::optional<store::Location>& postgres) const {
  if (postgres && fs::exists(sqlite_file()))
    throw InputError(path_.string() + " holds a contest in SQLite; `judge move` takes it to PostgreSQL");
  if (!postgres && fs::exists(path_ / kInPostgres))
    throw InputError("the contest of " + path_.string() + " is in PostgreSQL; add --database URL");
  return postgres ? *postgres : store::Location::sqlite(sqlite_file());
}

void ContestFolder::note_that_it_is_in_postgres() const {
  if (!fs::exists(path_ / kInPostgres))
    write_atomically(path_ / kInPostgres,
                     "This contest is kept in PostgreSQL. Serve it with --database URL.\n");
}

}  // namespace judge::cli
