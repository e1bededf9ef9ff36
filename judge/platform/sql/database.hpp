#pragma once

#include <memory>
#include <variant>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::sql {

/// The database cannot be reached or written to just now. The same call may succeed later.
class Unavailable : public Error {
 public:
  using Error::Error;
};

class DiskFull : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

struct Blob {
  std::string_view bytes;
};
using Parameter = std::variant<std::int64_t, std::string_view, Blob>;
/// Numbers come as decimal text, and NULL as empty.
using Rows = std::vector<Strings>;

/// Throws Error unless the cell holds such a number.
template <class Number>
Number number_in(const std::string& cell) {
  const std::optional<Number> number = parse_number<Number>(cell);
  if (!number) throw Error("the database is damaged: it has " + in_quotes(cell) + " in place of a number");
  return *number;
}
inline std::int64_t as_integer(const std::string& cell) {
  return number_in<std::int64_t>(cell);
}

/// What is spelled differently in SQLite and PostgreSQL.
struct Dialect {
  std::string_view blob;
  /// Milliseconds since 1970, by the database's clock, so that workers' clocks do not matter.
  std::string_view now;
  std::string_view skip_locked;
  std::string_view begin_writing;
  /// Starts a transaction that sees one moment's state throughout.
  std::string_view begin_reading;
  /// Gives the name of each table.
  std::string_view list_tables;
  /// Gives for each column of the table $1 its name, 1 if it holds bytes or else 0, and its place in the key,
  /// which is 0 if it has none.
  std::string_view list_columns;
};

/// One connection, for one thread at a time. One that is lost is made again by the next call outside a
/// transaction. Methods throw Unavailable, or Error for SQL that is refused.
class Database {
 public:
  Database() = default;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  virtual ~Database() = default;

  virtual const Dialect& dialect() const = 0;
  /// One statement, with $1, $2 and so on for the parameters.
  virtual Rows run(const std::string& sql, const std::vector<Parameter>& parameters) = 0;
  Rows run(const std::string& sql) { return run(sql, {}); }
  Strings table_names();
  /// Abandons any transaction.
  virtual void roll_back() noexcept = 0;

  /// Makes this connection the database's only server. False if another already is. If the connection drops
  /// and another server takes over, calls throw Unavailable until that one has gone.
  virtual bool claim() = 0;
  /// Moves SQLite's log into its main file, so that a copy of that file alone is whole.
  virtual void checkpoint() = 0;

  /// Takes effect once any transaction commits. A channel's name has lower-case letters, digits and _.
  virtual void notify(const std::string& channel) = 0;
  /// Returns after `patience`, or once one of the channels has had a notification since the last call. It may
  /// return early.
  virtual void wait(const Strings& channels, Duration patience) = 0;
};

/// Rolls back unless it is committed.
class Transaction {
 public:
  enum class Kind : std::uint8_t { writing, reading };

  explicit Transaction(Database& database, Kind kind = Kind::writing);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  /// If this throws, the changes may or may not have been kept.
  void commit();

 private:
  Database& database_;
  bool open_ = true;
};

/// Whether a commit waits for the disk. Work that would only be done again need not.
enum class Durability : std::uint8_t { full, relaxed };

/// Where a database is. Connections from one SQLite location, or its copies, hear each other's notifications.
class Location {
 public:
  static Location sqlite(const fs::path& file);
  /// InputError unless it starts with postgresql:// or postgres://.
  static Location postgres(const std::string& url);

  /// A database of its own, whose connections hear this one's notifications. In SQLite it is `file`. In
  /// PostgreSQL it is a schema, which the first claim() makes. `name` has lower-case letters, digits and _.
  /// A part has no parts.
  Location part(const std::string& name, const fs::path& file) const { return part_(name, file); }

  bool is_postgres() const { return is_postgres_; }
  std::unique_ptr<Database> connect(Durability durability = Durability::full) const {
    return connect_(durability);
  }

 private:
  using Connect = std::function<std::unique_ptr<Database>(Durability)>;
  using Part = std::function<Location(const std::string&, const fs::path&)>;
  Location(Connect connect, Part part, bool is_postgres)
      : connect_(std::move(connect)), part_(std::move(part)), is_postgres_(is_postgres) {}

  Connect connect_;
  Part part_;
  bool is_postgres_;
};

}  // namespace judge::sql
