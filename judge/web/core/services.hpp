#pragma once

#include <future>
#include <thread>

#include "base/installation.hpp"
#include "base/machine_clock.hpp"
#include "http/network.hpp"
#include "http/server.hpp"
#include "markup/templates.hpp"
#include "people/password_store.hpp"
#include "web/core/auth.hpp"
#include "web/core/problem_views.hpp"
#include "web/core/task_pool.hpp"
#include "web/core/throttle.hpp"

namespace judge::web {

/// Where a site keeps what it has.
struct SiteHost {
  /// The folder that --data names.
  fs::path data;
  sql::Location database;
  /// Tells the teacher's terminal. From any thread.
  std::function<void(const std::string&)> warn;
  /// Those of the teacher's files and of our own, as absolute paths.
  std::vector<fs::path> folders{};
  MachineClock clock{};

  /// An error or a notice, with each file named from one of those folders and not from the machine's root.
  Message for_pages(Message text) const;
};

/// What all requests share. Only the server's thread uses `auth` and `throttle`.
struct Services {
  /// The arguments must outlive it.
  Services(SiteHost given, const tables::Store& connection, jobs::SnapshotCache& cache,
           http::Server& listener);

  /// Serves until the server is stopped.
  void run(http::Handler handler);
  /// From any thread: waits for what `work` returns or throws on the server's. Throws Error if the server has
  /// stopped.
  template <class Work>
  auto on_server_thread(const Work& work) {
    if (std::this_thread::get_id() == server_thread) return work();
    const auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(work);
    auto result = task->get_future();
    server.post([task] { (*task)(); });
    while (result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      if (has_stopped) throw Error("the server is stopping");
    }
    return result.get();
  }
  Moment now() const { return host.clock.now(); }

  SiteHost host;
  /// The one that made this.
  std::thread::id server_thread = std::this_thread::get_id();
  std::atomic<bool> has_stopped = false;
  /// The connection of the server's thread.
  const tables::Store& store;
  jobs::SnapshotCache& snapshots;
  http::Server& server;
  Installation installation = Installation::of_this_program();
  markup::Templates templates{installation.templates(), installation.site() / "templates"};
  /// By their paths beneath /static/.
  std::map<std::string, http::Prepared> assets;
  /// The most that any activity takes.
  Bytes largest_hand_in;
  Auth auth;
  Throttle throttle;
  people::PasswordStore passwords{host.data / "passwords.csv"};
  StatementViews statements;
  TaskPool hashing{2};
  /// Drafts come often, so they are saved off the server's thread, without waiting for the disk.
  tables::Store draft_store{host.database, sql::Durability::relaxed};
  TaskPool draft_work{1};
  /// What the teacher asks for: reading problems and accounts, and writing reports.
  TaskPool teacher_work{1};
};

}  // namespace judge::web
