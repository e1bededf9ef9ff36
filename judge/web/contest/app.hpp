#pragma once

#include "contest/controls.hpp"
#include "contest/judging.hpp"
#include "people/password_store.hpp"
#include "web/contest/feed.hpp"
#include "web/contest/live_updates.hpp"
#include "web/contest/scoreboards.hpp"
#include "web/contest/site.hpp"
#include "web/core/services.hpp"

namespace judge::web {

/// All that the routes share. Only the server's thread uses it.
struct App {
  App(Setup given, const store::Store& database, jobs::SnapshotCache& cache, http::Server& listener);

  const contest::Contest& contest() const { return journal.contest(); }
  jobs::LoadedProblem& loaded(const contest::ContestTask& task) {
    return snapshots.get(task.current.version.snapshot, store);
  }

  /// Call it once the enrolment's passwords have been applied.
  void enrol(const contest::Enrolment& enrolment);

  Setup setup;
  const store::Store& store;
  jobs::SnapshotCache& snapshots;
  Services services;
  people::PasswordStore passwords{setup.data / "passwords.csv"};
  Feed feed;
  LiveUpdates live;
  contest::Journal journal{store, [this](const contest::Contest& state, const contest::EventBody* body) {
                             feed.observe(state, body);
                             live.observe(state, body);
                           }};
  contest::Judging judging{journal, snapshots};
  contest::Controls controls{journal};
  Scoreboards scoreboards{contest(), feed, services.templates};
  /// By snapshot and language.
  std::map<std::pair<std::string, bool>, Json> statements;
  struct SharedPage {
    http::Response response;
    std::uint64_t version = 0;
    Clock::time_point good_until;
  };
  /// The scoreboard's pages as those who are not signed in get them, by target and language.
  std::map<std::pair<std::string, bool>, SharedPage> public_boards;
  /// An accounts file that waits for the teacher's yes.
  std::shared_ptr<const contest::Enrolment> proposed_accounts;
  /// Drafts come often, so they are saved off the server's thread, without waiting for the disk.
  store::Store draft_store{setup.database, store::Durability::relaxed};
  TaskPool draft_work{1};

  /// What the teacher asks for: reading problems and accounts, and writing reports.
  TaskPool teacher_work{1};
};

}  // namespace judge::web
