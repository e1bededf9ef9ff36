#pragma once

#include "contest/enrolment.hpp"
#include "contest/journal.hpp"
#include "http/server.hpp"
#include "jobs/snapshot_cache.hpp"

namespace judge::web {

struct Setup {
  contest::ContestFile file;
  /// The contest's own folder.
  fs::path data;
  store::Location database;
  /// Reads a problem from disk again and stores it. It is called on one other thread. Throws Error.
  std::function<contest::ProblemEntry(const std::string& id, const store::Store&)> snapshot;
  /// Is given the bytes of each accounts file that is taken in. Throws Error.
  std::function<void(const std::string&)> keep_accounts;
  /// From any thread.
  std::function<void(const std::string&)> warn;
};

struct App;

/// The contest's pages and its API.
class Site {
 public:
  /// Reads the journal. The arguments must outlive it.
  Site(Setup setup, const store::Store& store, jobs::SnapshotCache& snapshots, http::Server& server);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site();

  contest::Journal& journal();
  /// Takes in the accounts file, unless its usernames have lost their leading zeros. Returns the file that
  /// has the generated passwords, if there are any. Throws InputError.
  fs::path enrol();

  /// Until the server is stopped.
  void serve();

 private:
  std::unique_ptr<App> app_;
};

}  // namespace judge::web
