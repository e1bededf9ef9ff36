#include <endian.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <cstring>
#include <set>

#include "sql/database.hpp"

namespace judge::sql {
namespace {

constexpr Dialect kPostgresDialect{
    .blob = "BYTEA",
    .now = "(date_part('epoch', statement_timestamp()) * 1000)::BIGINT",
    .skip_locked = "FOR UPDATE SKIP LOCKED",
    .begin_writing = "BEGIN",
    .begin_reading = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    .list_tables = "SELECT tablename::TEXT FROM pg_tables WHERE schemaname = ANY (current_schemas(false))",
    .list_columns = R"(
        SELECT attname::TEXT, (atttypid = 'bytea'::regtype)::INTEGER,
               COALESCE(array_position(conkey, attnum), 0)
        FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
        WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped)"};

// From pg_type, where they are fixed.
constexpr Oid kInt8 = 20;
constexpr Oid kInt4 = 23;
constexpr int kText = 0;
constexpr int kBinary = 1;

std::string cell_of(const PGresult* result, int row, int column) {
  const std::string_view bytes(PQgetvalue(result, row, column),
                               static_cast<std::size_t>(PQgetlength(result, row, column)));
  const Oid type = PQftype(result, column);
  if (bytes.empty() || (type != kInt8 && type != kInt4)) return std::string(bytes);
  std::uint64_t number = 0;
  std::memcpy(&number, bytes.data(), bytes.size());
  return std::to_string(static_cast<std::int64_t>(be64toh(number)) >> (type == kInt4 ? 32 : 0));
}

/// PostgreSQL refuses text that is not UTF-8, and libpq would cut it at a NUL.
std::string storable(std::string_view text) {
  return replace_all(valid_utf8(text), {"\0", 1}, "\ufffd");
}

class Postgres final : public Database {
 public:
  /// With an empty `schema`, it uses the database's usual one.
  Postgres(std::string url, std::string schema, Durability durability)
      : url_(std::move(url)), schema_(std::move(schema)), durability_(durability) {
    connect();
  }

  const Dialect& dialect() const override { return kPostgresDialect; }

  Rows run(const std::string& sql, const std::vector<Parameter>& parameters) override {
    if (!in_transaction_ && !is_connected()) connect();
    const Result result = execute(sql, parameters);
    in_transaction_ = PQtransactionStatus(connection_.get()) != PQTRANS_IDLE;
    Rows rows(static_cast<std::size_t>(PQntuples(result.get())));
    int row = 0;
    for (Strings& cells : rows) {
      for (int column = 0; column < PQnfields(result.get()); ++column)
        cells.push_back(cell_of(result.get(), row, column));
      ++row;
    }
    return rows;
  }

  void roll_back() noexcept override {
    PQclear(PQexec(connection_.get(), "ROLLBACK"));
    in_transaction_ = false;
  }

  bool claim() override {
    claimed_ = take_lock();
    if (claimed_ && !schema_.empty()) run("CREATE SCHEMA IF NOT EXISTS " + schema_, {});
    return claimed_;
  }
  void checkpoint() override {}

  void notify(const std::string& channel) override { run("SELECT 1 FROM pg_notify($1, '')", {channel}); }

  void wait(const Strings& channels, Duration patience) override {
    if (!is_connected()) connect();
    bool is_new = false;
    for (const std::string& channel : channels) {
      if (listening_.contains(channel)) continue;
      run("LISTEN " + channel, {});
      is_new = listening_.insert(channel).second;
    }
    // After a new LISTEN the caller looks again, in case something came just before.
    if (is_new || std::exchange(is_notified_, false)) return;
    pollfd socket{PQsocket(connection_.get()), POLLIN, 0};
    poll(&socket, 1, static_cast<int>(whole_milliseconds(patience)));
    if (is_connected()) is_notified_ = false;
  }

 private:
  using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

  /// Reads whatever the server has sent meanwhile, which reveals a closed connection.
  bool is_connected() {
    PGconn* const connection = connection_.get();
    // Read twice, since the first read may bring only the server's shutdown message.
    for (int read = 0; read < 2; ++read) PQconsumeInput(connection);
    while (PGnotify* const notice = PQnotifies(connection)) {
      is_notified_ = true;
      PQfreemem(notice);
    }
    return PQstatus(connection) == CONNECTION_OK;
  }

  void connect() {
    // A peer that is cut off is given up within about ten seconds. The URL comes last, so it can override
    // these.
    const std::array<const char*, 9> keys{"connect_timeout",           "tcp_user_timeout", "keepalives_idle",
                                          "keepalives_interval",       "keepalives_count", "client_encoding",
                                          "fallback_application_name", "dbname",           nullptr};
    const std::array<const char*, 9> values{"5",    "10000", "5",          "2",    "3",
                                            "UTF8", "judge", url_.c_str(), nullptr};
    connection_.reset(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1));
    listening_.clear();
    prepared_.clear();
    if (PQstatus(connection_.get()) != CONNECTION_OK) fail(nullptr);
    require_unicode();
    PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
    execute(durability_ == Durability::full ? "SET synchronous_commit = on" : "SET synchronous_commit = off",
            {});
    // The server in turn frees the locks of a client that is cut off.
    execute(
        "SELECT set_config('tcp_keepalives_idle', '5', false), set_config('tcp_keepalives_interval', '2', "
        "false), "
        "set_config('tcp_keepalives_count', '3', false), set_config('tcp_user_timeout', '10000', false)",
        {});
    if (!schema_.empty()) execute("SET search_path = " + schema_, {});
    if (!claimed_ || take_lock()) return;
    connection_.reset();
    throw Unavailable("another judge is now serving the contest in this database; stop one of the two");
  }

  /// Any other encoding fails on the first name or note that it cannot hold. SQL_ASCII keeps bytes as they
  /// are.
  void require_unicode() {
    const char* const stated = PQparameterStatus(connection_.get(), "server_encoding");
    const std::string encoding = stated != nullptr ? stated : "UTF8";
    if (encoding == "UTF8" || encoding == "SQL_ASCII") return;
    connection_.reset();
    throw InputError("the PostgreSQL database is in " + encoding +
                     ", and judge needs UTF8; make one with `createdb --encoding UTF8 --locale C --template "
                     "template0 NAME`, and copy any data to it with pg_dump");
  }

  /// PostgreSQL frees it when the connection ends.
  bool take_lock() {
    return PQntuples(execute("SELECT 1 WHERE pg_try_advisory_lock(hashtext($1))", {"judge serve" + schema_})
                         .get()) > 0;
  }

  const std::string& prepare(const std::string& sql) {
    if (const auto known = prepared_.find(sql); known != prepared_.end()) return known->second;
    const std::string name = "s" + std::to_string(prepared_.size());
    checked(PQprepare(connection_.get(), name.c_str(), sql.c_str(), 0, nullptr));
    return prepared_[sql] = name;
  }

  Result execute(const std::string& sql, const std::vector<Parameter>& parameters) {
    Strings texts(parameters.size());
    std::vector<const char*> values;
    std::vector<int> sizes;
    std::vector<int> formats;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const Parameter& parameter = parameters[index];
      if (const auto* const number = std::get_if<std::int64_t>(&parameter))
        texts[index] = std::to_string(*number);
      if (const auto* const text = std::get_if<std::string_view>(&parameter)) texts[index] = storable(*text);
      const Blob* const blob = std::get_if<Blob>(&parameter);
      values.push_back(blob && !blob->bytes.empty() ? &blob->bytes.front() : texts[index].c_str());
      sizes.push_back(blob ? static_cast<int>(blob->bytes.size()) : 0);
      formats.push_back(blob ? kBinary : kText);
    }
    return checked(PQexecPrepared(connection_.get(), prepare(sql).c_str(), static_cast<int>(values.size()),
                                  values.data(), sizes.data(), formats.data(), kBinary));
  }

  Result checked(PGresult* raw) const {
    Result result(raw, PQclear);
    const ExecStatusType status = PQresultStatus(raw);
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) fail(raw);
    return result;
  }

  [[noreturn]] void fail(const PGresult* result) const {
    const std::string what = "PostgreSQL: " + std::string(first_line(PQerrorMessage(connection_.get())));
    const char* const code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const std::string state = code ? code : "08";
    if (state == "53100") throw DiskFull(what);
    // The classes of SQLSTATE for connections, deadlocks, resources, shutdown and the system.
    if (contains(words("08 40 53 57 58"), state.substr(0, 2))) throw Unavailable(what);
    throw Error(what);
  }

  std::string url_;
  std::string schema_;
  Durability durability_;
  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, PQfinish};
  bool in_transaction_ = false;
  bool claimed_ = false;
  std::map<std::string, std::string> prepared_;
  std::set<std::string> listening_;
  bool is_notified_ = false;
};

}  // namespace

Location Location::postgres(const std::string& url) {
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://"))
    throw InputError("expected a URL such as postgresql://user@host/database");
  const auto part = [url](const std::string& schema, const fs::path&) {
    return Location(
        [=](Durability durability) { return std::make_unique<Postgres>(url, schema, durability); }, {}, true);
  };
  return {part("", {}).connect_, part, true};
}

}  // namespace judge::sql
