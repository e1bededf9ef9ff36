#pragma once

#include "contest/password_book.hpp"
#include "web/background.hpp"
#include "web/boards.hpp"
#include "web/feed.hpp"
#include "web/gate.hpp"
#include "web/live.hpp"
#include "web/site.hpp"

namespace judge::web {

/// All that the routes share. Only the server's thread uses it.
struct App {
  App(Setup given, const store::Store& connection, contest::Shelf& problems, http::Server& listener);

  const contest::Contest& contest() const { return host.contest(); }
  contest::Shelved& shelved(const contest::Task& task) {
    return shelf.get(task.current.edition.snapshot, store);
  }

  /// Call it once the enrolment's passwords have been applied.
  void enrol(const contest::Enrolment& enrolment);

  Setup setup;
  const store::Store& store;
  contest::Shelf& shelf;
  http::Server& server;
  Installation installation = Installation::of_this_program();
  markup::Templates templates{installation.templates(), installation.site() / "templates"};
  /// By their paths beneath /static/.
  std::map<std::string, http::Prepared> assets;
  contest::PasswordBook passwords{setup.data / "passwords.csv"};
  Feed feed;
  Live live;
  contest::Host host{store, shelf, [this](const contest::Contest& state, const contest::Deed* deed) {
                       feed.observe(state, deed);
                       live.observe(state, deed);
                     }};
  Gate gate{store};
  Boards boards{host.contest(), feed, templates};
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
  Background drafting{1};
  Background hashing{2};
  /// What the teacher asks for: reading problems and accounts, and writing reports.
  Background chores{1};
};

}  // namespace judge::web
