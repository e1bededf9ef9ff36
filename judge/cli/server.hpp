#pragma once

#include "cli/data_folder.hpp"
#include "cli/serve_text.hpp"
#include "cli/session.hpp"
#include "jobs/worker.hpp"
#include "web/core/services.hpp"

namespace judge::cli {

struct ServeOptions : Options {
  std::string file;
  fs::path data;
  http::Address address{"127.0.0.1", 8080};
  std::optional<sql::Location> postgres;
  bool no_judging = false;
  http::TlsFiles tls;
  std::string url;
  fs::path backups;
  bool no_backups = false;
  std::string reset_password;

  /// Declares them all, and has them parsed. Throws InputError.
  void take(Arguments& arguments);
};

/// A data folder that this process holds, with its database, which is migrated if that is due. Throws
/// InputError.
struct HeldData {
  HeldData(DataFolder held, sql::Location database, Terminal& terminal);

  /// `file` is the one that is served from it.
  web::SiteHost host_for(const fs::path& file, Session& session) const;

  DataFolder folder;
  sql::Location location;
  tables::Store store;
};

/// What `judge serve` has one of, however many courses it serves. It holds the data folder, listens, and
/// opens the database. Throws InputError.
class ServerProcess {
 public:
  enum class Kind : std::uint8_t { one_course, site };
  ServerProcess(const ServeOptions& given, Session& its_session, Kind kind);

  /// Has this machine judge these languages of a course, unless it is to judge nothing. For any thread.
  void judge_for(jobs::SnapshotCache& snapshots, const sql::Location& location,
                 const jobs::Worker::Compilers& compilers);
  /// Lets `judge worker` into a database that is in PostgreSQL. For any thread.
  void admit_workers(const tables::Store& store);

  /// Tells the teacher, and calls `serve`. When that returns, it calls `finish`, and the process ends.
  [[noreturn]] void run(Announcement announcement, const std::function<void()>& serve,
                        const std::function<void()>& finish = {});

  const ServeOptions& options;
  Session& session;

 private:
  void start_backups();

  DataFolder folder_;
  http::Server listener_;

 public:
  const std::shared_ptr<HeldData> data;
  web::SiteServices services;

 private:
  jobs::Worker worker_;
  std::mutex admitting_;
  /// How workers connect.
  std::string workers_;
};

}  // namespace judge::cli
