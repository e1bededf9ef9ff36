#pragma once

#include <future>
#include <thread>

#include "base/installation.hpp"
#include "base/machine_clock.hpp"
#include "course/coursework.hpp"
#include "http/network.hpp"
#include "http/server.hpp"
#include "markup/templates.hpp"
#include "people/password_store.hpp"
#include "web/core/auth.hpp"
#include "web/core/daily_backups.hpp"
#include "web/core/problem_views.hpp"
#include "web/core/task_pool.hpp"
#include "web/core/throttle.hpp"

namespace judge::web {

/// Where a site, or one of its courses, keeps what it has.
struct SiteHost {
  /// The folder that --data names, or the course's own within that.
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

/// What a course may ask of the site of several courses that it is in.
class Neighbours {
 public:
  Neighbours() = default;
  Neighbours(const Neighbours&) = delete;
  Neighbours& operator=(const Neighbours&) = delete;
  virtual ~Neighbours() = default;

  /// These two are for any thread. The courses are by their ids.
  virtual std::map<std::string, course::SharedCourse> all_courses() const = 0;
  virtual bool is_admin(const std::string& username) const = 0;
  /// Whether the person has a seat in an exam that is under way in a course other than this one. A seat that
  /// rests on that course's teacher's word counts only for the platform's `subject` who took it.
  virtual bool sits_exam_elsewhere(const std::string& username, const std::string& subject,
                                   const std::string& course) = 0;
};

/// What all requests share, whatever their course. Only the server's thread uses `store`, `auth` and
/// `throttle`.
struct SiteServices {
  /// The references must outlive it.
  SiteServices(SiteHost given, const tables::Store& connection, http::Server& listener);

  /// Serves until the server is stopped.
  void run(http::Handler handler);

  SiteHost host;
  /// Of the database that has the accounts.
  const tables::Store& store;
  http::Server& server;
  /// What --url says, with no slash at its end; may be empty.
  std::string url;
  /// For a site of several courses: what its cookies are named after, and the site itself.
  std::string id;
  Neighbours* neighbours = nullptr;
  std::atomic<bool> has_stopped = false;
  Installation installation = Installation::of_this_program();
  markup::Templates templates{installation.templates(), installation.site() / "templates"};
  /// By their paths beneath /static/.
  std::map<std::string, http::Prepared> assets;
  Auth auth;
  Throttle throttle;
  TaskPool hashing{2};
  std::optional<DailyBackups> backups;
};

/// What the requests to one course share, or those to the pages of a site itself.
struct Services {
  /// The references must outlive it. `course` is empty unless it is for a course that is in a site.
  Services(SiteServices& shared, SiteHost given, const tables::Store& connection, jobs::SnapshotCache& cache,
           const std::string& course = "");

  bool is_in_site() const { return !root.empty(); }
  /// Whether another course of the site has this username under another name. For any thread.
  bool has_other_name_elsewhere(const people::Account& account) const;
  /// From any thread: waits for what `work` returns or throws on the server's. Throws Error if the server has
  /// stopped.
  template <class Work>
  auto on_server_thread(const Work& work) {
    if (std::this_thread::get_id() == server_thread) return work();
    const auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(work);
    auto result = task->get_future();
    server.post([task] { (*task)(); });
    while (result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      if (site.has_stopped) throw Error("the server is stopping");
    }
    return result.get();
  }
  Moment now() const { return host.clock.now(); }

  SiteServices& site;
  SiteHost host;
  /// The path beneath which its pages are; empty if that is the top.
  std::string root;
  /// Until the course is open, it is the thread that opens it.
  std::atomic<std::thread::id> server_thread = std::this_thread::get_id();
  /// The connection of the server's thread.
  const tables::Store& store;
  jobs::SnapshotCache& snapshots;
  http::Server& server = site.server;
  const Installation& installation = site.installation;
  const markup::Templates& templates = site.templates;
  Auth& auth = site.auth;
  Throttle& throttle = site.throttle;
  TaskPool& hashing = site.hashing;
  /// The most that any activity takes.
  Bytes largest_hand_in;
  people::PasswordStore passwords;
  StatementViews statements;
  /// Drafts come often, so they are saved off the server's thread, without waiting for the disk.
  tables::Store draft_store{host.database, sql::Durability::relaxed};
  TaskPool draft_work{1};
  /// What the teacher asks for: reading problems and accounts, and writing reports.
  TaskPool teacher_work{1};
};

}  // namespace judge::web
