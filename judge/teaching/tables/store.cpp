#include "tables/store.hpp"

#include "tables/packed.hpp"

namespace judge::tables {
namespace {

constexpr Bytes kPartSize = mebibytes(1);

}  // namespace

Strings Store::events_after(const std::string& activity, std::int64_t known) const {
  Strings events;
  for (Strings& row : database_->run(
           "SELECT event FROM journal WHERE activity = $1 AND position > $2 ORDER BY position LIMIT 1000",
           {activity, known}))
    events.push_back(std::move(row[0]));
  return events;
}

void Store::append_event(const std::string& activity, std::int64_t position, std::string_view event) const {
  database_->run("INSERT INTO journal VALUES ($1, $2, $3)", {activity, position, event});
}

void Store::put_result(const std::string& job, std::string_view record) const {
  const Packed packed = pack(record);
  database_->run(R"(INSERT INTO results VALUES ($1, $2, $3)
                    ON CONFLICT (job) DO UPDATE SET record = excluded.record, full_size = excluded.full_size)",
                 {job, sql::Blob{packed.bytes}, packed.full_size});
}

std::optional<std::string> Store::result(const std::string& job) const {
  sql::Rows rows = database_->run("SELECT record, full_size FROM results WHERE job = $1", {job});
  if (rows.empty()) return std::nullopt;
  return unpack({std::move(rows[0][0]), sql::as_integer(rows[0][1])}).value_or("");
}

void Store::put_file(const std::string& sha256, const Fd& file) const {
  if (has_file(sha256)) return;
  std::vector<char> buffer(kPartSize.size());
  // Part 0 is written last, so its presence shows that the file is whole.
  for (std::int64_t part = file.size().count() / kPartSize.count(); part >= 0; --part) {
    database_->run("INSERT INTO files VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                   {sha256, part, sql::Blob{file.read_at(buffer, part * kPartSize.count())}});
  }
}

void Store::get_file(const std::string& sha256, const Fd& file) const {
  for (std::int64_t part = 0;; ++part) {
    const sql::Rows rows =
        database_->run("SELECT bytes FROM files WHERE sha256 = $1 AND part = $2", {sha256, part});
    if (rows.empty()) throw Error("the database lacks the file " + sha256);
    file.write(rows[0][0]);
    if (rows[0][0].size() < kPartSize.size()) return;
  }
}

bool Store::has_file(const std::string& sha256) const {
  return !database_->run("SELECT 1 FROM files WHERE sha256 = $1 AND part = 0", {sha256}).empty();
}

void Store::keep_only_files(const std::set<std::string>& wanted) const {
  for (const Strings& row : database_->run("SELECT DISTINCT sha256 FROM files")) {
    if (!wanted.contains(row[0])) database_->run("DELETE FROM files WHERE sha256 = $1", {row[0]});
  }
}

void Store::put_setting(const std::string& name, std::string_view value) const {
  if (setting(name) == value) return;
  database_->run(
      "INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
      {name, value});
}

std::string Store::setting(const std::string& name) const {
  const sql::Rows rows = database_->run("SELECT value FROM settings WHERE name = $1", {name});
  return rows.empty() ? "" : rows[0][0];
}

std::map<std::string, Credentials> Store::credentials() const {
  std::map<std::string, Credentials> all;
  for (const Strings& row : database_->run("SELECT username, hash, listed_hash FROM accounts"))
    all[row[0]] = {row[1], row[2]};
  return all;
}

void Store::put_credentials(const std::string& username, const Credentials& credentials) const {
  database_->run("DELETE FROM sessions WHERE lower(username) = $1", {lowercase(username)});
  database_->run(R"(INSERT INTO accounts VALUES ($1, $2, $3)
                    ON CONFLICT (username) DO UPDATE SET hash = excluded.hash, listed_hash = excluded.listed_hash)",
                 {username, credentials.hash, credentials.listed_hash});
}

std::map<std::string, SignIn> Store::sessions() const {
  std::map<std::string, SignIn> all;
  for (const Strings& row :
       database_->run("SELECT digest, username, started, course, subject, is_own FROM sessions"))
    all[row[0]] = {row[1], as_moment(row[2]), row[3], row[4], row[5] == "1"};
  return all;
}

void Store::put_session(const std::string& digest, const SignIn& session) const {
  database_->run("INSERT INTO sessions VALUES ($1, $2, $3, $4, $5, $6)",
                 {digest, session.username, seconds_of(session.started), session.course, session.subject,
                  session.is_own ? 1 : 0});
}

void Store::remove_session(const std::string& digest) const {
  database_->run("DELETE FROM sessions WHERE digest = $1", {digest});
}

void Store::remove_sessions_before(Moment started) const {
  database_->run("DELETE FROM sessions WHERE started < $1", {started.time_since_epoch().count()});
}

}  // namespace judge::tables
