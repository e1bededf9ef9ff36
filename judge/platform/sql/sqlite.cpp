#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include <array>
#include <condition_variable>
#include <set>

#include "sql/database.hpp"

namespace judge::sql {
namespace {

constexpr Dialect kSqliteDialect{.blob = "BLOB",
                                 .now = "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)",
                                 .skip_locked = "",
                                 .begin_writing = "BEGIN IMMEDIATE",
                                 .begin_reading = "BEGIN",
                                 .list_tables = "SELECT name FROM sqlite_master WHERE type = 'table'",
                                 .list_columns = "SELECT name, type = 'BLOB', pk FROM pragma_table_info($1)"};
constexpr std::chrono::milliseconds kBusyPatience = std::chrono::seconds(20);

/// SQLite has no notifications, so the connections of one process share this.
struct Notifier {
  std::mutex mutex;
  /// How often each channel has been notified.
  std::map<std::string, std::uint64_t> rings;
  /// Each waiting connection, under each of its channels.
  std::multimap<std::string, std::condition_variable*> waiting;
};

/// Tells one file from another that later has its name. Zeros if there is none.
using FileIdentity = std::pair<dev_t, ino_t>;

FileIdentity identity_of(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? FileIdentity(status.st_dev, status.st_ino) : FileIdentity();
}

/// What the connections that one process has open to a database share.
///
/// SQLite 3.7.0 to 3.51.2 can lose a commit if one connection checkpoints while another writes. A commit
/// checkpoints after it has given up SQLite's own lock, so connections also take turns here, until their last
/// statement has returned.
class OpenFile {
 public:
  explicit OpenFile(fs::path path) : path_(std::move(path)) {
    // Create the file for its owner only, since it holds hidden tests and everyone's work. O_EXCL leaves an
    // existing file alone, because opening and closing it would drop SQLite's locks.
    Fd::try_open(path_, O_RDWR | O_CREAT | O_EXCL, 0600);
    identity_ = identity_of(path_);
  }

  const fs::path& path() const { return path_; }

  /// A deleted file can still be written, but what is written is lost. Throws Unavailable.
  void require_in_place() {
    const std::lock_guard lock(mutex_);
    // The log is there from the first transaction until the last connection closes.
    const FileIdentity log = identity_of(path_.native() + "-wal");
    if (log_identity_ == FileIdentity()) log_identity_ = log;
    if (identity_of(path_) != identity_ || log != log_identity_)
      throw Unavailable(
          path_.string() +
          " has been deleted, moved or replaced, so nothing more is saved; put it back, or serve "
          "a backup");
  }

  void take_turn() {
    std::unique_lock lock(mutex_);
    if (!turn_ended_.wait_for(lock, kBusyPatience, [this] { return !is_taken_; }))
      throw Unavailable(path_.string() + ": database is locked");
    is_taken_ = true;
  }

  void end_turn() noexcept {
    const std::lock_guard lock(mutex_);
    is_taken_ = false;
    turn_ended_.notify_one();
  }

 private:
  fs::path path_;
  FileIdentity identity_;
  FileIdentity log_identity_;
  std::mutex mutex_;
  std::condition_variable turn_ended_;
  bool is_taken_ = false;
};

/// Gives the connections of one location the same OpenFile, for as long as any of them lasts.
class FileOpener {
 public:
  std::shared_ptr<OpenFile> open(const fs::path& path) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<OpenFile> file = file_.lock();
    if (!file) file_ = file = std::make_shared<OpenFile>(path);
    return file;
  }

 private:
  std::mutex mutex_;
  std::weak_ptr<OpenFile> file_;
};

class Sqlite final : public Database {
 public:
  Sqlite(std::shared_ptr<OpenFile> file, std::shared_ptr<Notifier> notifier, Durability durability)
      : file_(std::move(file)), notifier_(std::move(notifier)) {
    file_->require_in_place();
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(file_->path().c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(opened);
    require(status);
    sqlite3_busy_timeout(opened, kBusyPatience.count());
    // These write nothing to a database that is in use, so they need not wait for a turn.
    for (const char* setting :
         {"PRAGMA journal_mode = WAL",
          durability == Durability::full ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL"})
      require(sqlite3_exec(opened, setting, nullptr, nullptr, nullptr));
  }

  ~Sqlite() override { roll_back(); }

  const Dialect& dialect() const override { return kSqliteDialect; }

  Rows run(const std::string& sql, const std::vector<Parameter>& parameters) override {
    sqlite3_stmt* const statement = prepared(sql);
    // BEGIN IMMEDIATE and checkpoints count as writing.
    if (!has_turn_ && sqlite3_stmt_readonly(statement) == 0) {
      file_->require_in_place();
      file_->take_turn();
      has_turn_ = true;
    }
    Rows rows;
    try {
      rows = rows_of(statement, parameters);
    } catch (const std::exception&) {
      if (!in_transaction()) end_turn();
      throw;
    }
    if (in_transaction()) return rows;
    if (end_turn()) file_->require_in_place();
    ring();
    return rows;
  }

  void roll_back() noexcept override {
    to_ring_.clear();
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    end_turn();
  }

  /// The lock on the contest's folder keeps other servers out.
  bool claim() override { return true; }
  void checkpoint() override { run("PRAGMA wal_checkpoint(TRUNCATE)", {}); }

  void notify(const std::string& channel) override {
    to_ring_.insert(channel);
    if (!in_transaction()) ring();
  }

  void wait(const Strings& channels, Duration patience) override {
    std::unique_lock lock(notifier_->mutex);
    const auto rings = [&] {
      std::uint64_t sum = 0;
      for (const std::string& channel : channels) sum += notifier_->rings[channel];
      return sum;
    };
    std::condition_variable rung;
    for (const std::string& channel : channels) notifier_->waiting.emplace(channel, &rung);
    rung.wait_for(lock, patience, [&] { return rings() != heard_; });
    std::erase_if(notifier_->waiting, [&](const auto& each) { return each.second == &rung; });
    heard_ = rings();
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  static int rewind(sqlite3_stmt* statement) {
    sqlite3_reset(statement);
    return sqlite3_clear_bindings(statement);
  }

  bool in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }

  /// False if it had none.
  bool end_turn() noexcept {
    if (has_turn_) file_->end_turn();
    return std::exchange(has_turn_, false);
  }

  Rows rows_of(sqlite3_stmt* prepared_statement, const std::vector<Parameter>& parameters) const {
    const Statement statement(prepared_statement, rewind);
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const std::string name = "$" + std::to_string(index + 1);
      bind(statement.get(), sqlite3_bind_parameter_index(statement.get(), name.c_str()), parameters[index]);
    }
    Rows rows;
    int status = sqlite3_step(statement.get());
    for (; status == SQLITE_ROW; status = sqlite3_step(statement.get()))
      rows.push_back(row_of(statement.get()));
    if (status != SQLITE_DONE) require(status);
    return rows;
  }

  sqlite3_stmt* prepared(const std::string& sql) {
    if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
    sqlite3_stmt* statement = nullptr;
    require(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
    statements_.emplace(sql, Statement(statement, sqlite3_finalize));
    return statement;
  }

  void bind(sqlite3_stmt* statement, int index, const Parameter& parameter) const {
    // A null pointer would bind NULL.
    const auto start = [](std::string_view bytes) { return bytes.empty() ? "" : &bytes.front(); };
    if (const auto* const number = std::get_if<std::int64_t>(&parameter)) {
      require(sqlite3_bind_int64(statement, index, *number));
    } else if (const auto* const text = std::get_if<std::string_view>(&parameter)) {
      require(sqlite3_bind_text64(statement, index, start(*text), text->size(), nullptr, SQLITE_UTF8));
    } else {
      const std::string_view bytes = std::get<Blob>(parameter).bytes;
      require(sqlite3_bind_blob64(statement, index, start(bytes), bytes.size(), nullptr));
    }
  }

  static Strings row_of(sqlite3_stmt* statement) {
    Strings row(static_cast<std::size_t>(sqlite3_column_count(statement)));
    int column = 0;
    for (std::string& cell : row) {
      if (const void* const bytes = sqlite3_column_blob(statement, column))
        cell.assign(static_cast<const char*>(bytes),
                    static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
      ++column;
    }
    return row;
  }

  void ring() {
    if (to_ring_.empty()) return;
    const std::lock_guard lock(notifier_->mutex);
    for (const std::string& channel : std::exchange(to_ring_, {})) {
      ++notifier_->rings[channel];
      for (auto [each, end] = notifier_->waiting.equal_range(channel); each != end; ++each)
        each->second->notify_one();
    }
  }

  void require(int status) const {
    if (status == SQLITE_OK) return;
    const std::string what = file_->path().string() + ": " + sqlite3_errmsg(connection_.get());
    // A quota shows only as a failure to write.
    if (contains(std::array{SQLITE_FULL, SQLITE_IOERR_WRITE, SQLITE_IOERR_SHMSIZE},
                 sqlite3_extended_errcode(connection_.get())))
      throw DiskFull(what);
    if (status == SQLITE_IOERR || status == SQLITE_BUSY || status == SQLITE_READONLY) throw Unavailable(what);
    throw Error(what);
  }

  std::shared_ptr<OpenFile> file_;
  bool has_turn_ = false;
  std::shared_ptr<Notifier> notifier_;
  std::set<std::string> to_ring_;
  std::uint64_t heard_ = 0;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
  std::map<std::string, Statement> statements_;
};

}  // namespace

Location Location::sqlite(const fs::path& file) {
  const auto part = [notifier = std::make_shared<Notifier>()](const std::string&, const fs::path& own) {
    const auto connect = [own, notifier, opener = std::make_shared<FileOpener>()](Durability durability) {
      return std::make_unique<Sqlite>(opener->open(own), notifier, durability);
    };
    return Location(connect, {}, false);
  };
  return {part("", file).connect_, part, false};
}

}  // namespace judge::sql
