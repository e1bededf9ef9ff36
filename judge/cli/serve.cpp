#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>

#include "base/message.hpp"
#include "base/moment.hpp"
#include "cli/contest_folder.hpp"
#include "cli/session.hpp"
#include "contest/accounts_file.hpp"
#include "contest/snapshot.hpp"
#include "contest/worker.hpp"
#include "report/result_json.hpp"
#include "store/schema.hpp"
#include "web/site.hpp"

namespace judge::cli {
namespace {

/// The contest's problems where they lie on disk. For one thread at a time.
class ProblemFiles {
 public:
  ProblemFiles(Session& session, Strings typed) : session_(session), typed_(std::move(typed)) {}

  /// Throws InputError.
  std::vector<formats::Listed> list() const {
    std::vector<formats::Listed> listed = session_.list_problems(typed_);
    for (const formats::Listed& each : listed) {
      if (std::ranges::count(listed, each.id, &formats::Listed::id) > 1)
        throw InputError("the contest lists " + each.id + " twice");
    }
    return listed;
  }

  contest::ProblemEntry snapshot(const std::string& id, const store::Store& store) const {
    const std::vector<formats::Listed> listed = list();
    const auto found = std::ranges::find(listed, id, &formats::Listed::id);
    if (found == listed.end()) throw InputError(id + " is no longer where the contest file says");
    return snapshot(*found, store);
  }

  contest::ProblemEntry snapshot(const formats::Listed& listed, const store::Store& store) const {
    testgen::ProblemPrograms programs(session_.engine(), session_.read_problem(listed));
    grade::Grader grader(programs, session_.data_folder(programs.problem()));
    const std::vector<fs::path>& libraries = session_.engine().library;
    // The first is the installation's, which every worker has.
    contest::ProblemEntry entry =
        contest::take_snapshot(grader, libraries.size() > 1 ? libraries.back() : fs::path(), store);
    entry.id = listed.id;
    return entry;
  }

 private:
  Session& session_;
  Strings typed_;
};

/// Enough for a teacher to notice the wrong folder, accounts or date.
std::string summary_of(const contest::Contest& contest) {
  const contest::Timeline& timeline = contest.timeline();
  const auto date = [](contest::Time time) {
    return to_string(std::chrono::floor<std::chrono::seconds>(time));
  };
  const auto left =
      std::chrono::ceil<std::chrono::minutes>(timeline.longest() - timeline.elapsed(contest.now()));
  std::string clock = "It starts when the teacher presses Start.";
  if (timeline.planned_start()) clock = fmt::format("It starts at {}.", date(*timeline.planned_start()));
  if (timeline.started())
    clock =
        fmt::format("It is {}, with {} min left.", timeline.is_paused() ? "paused" : "running", left.count());
  if (timeline.ended()) clock = fmt::format("It ended at {}.", date(*timeline.ended()));
  if (timeline.ended() && !contest.is_released())
    clock += " The server was off then, so extend it or confirm its end on the teacher's page.";
  const auto students = std::ranges::count_if(
      contest.members(), [](const contest::Member& each) { return each.listed && !each.is_admin; });
  const auto removed = std::ranges::count(contest.members(), false, &contest::Member::listed);
  return fmt::format("{} Students: {}{}. Submissions: {}.", clock, students,
                     removed > 0 ? fmt::format(", and {} no longer in the accounts file", removed) : "",
                     contest.submissions().size());
}

class Serve : public Command {
 public:
  Serve() : Command("serve", "Host a contest") {}

  void declare(Arguments& arguments) override {
    arguments.required("CONTEST", file_, "The contest's YAML file");
    arguments.option("--data", "DIR", "Where the contest is kept; serving it again carries on",
                     [this](const std::string& text) { data_ = text; });
    arguments.option("--listen", "HOST:PORT",
                     "127.0.0.1:8080 by default; 0.0.0.0:8080 lets other computers in",
                     [this](const std::string& text) { address_ = http::parse_address(text); });
    arguments.option("--database", "URL", "Keep the contest in PostgreSQL, so that other machines can judge",
                     [this](const std::string& text) { postgres_ = store::Location::postgres(text); });
    arguments.flag("--no-judging", no_judging_, "Leave all judging to `judge worker`");
    options_.declare_running(arguments);
    options_.declare_limits(arguments);
  }

  ExitStatus run() override {
    if (no_judging_ && !postgres_) throw InputError("--no-judging needs --database, which workers join");
    std::signal(SIGPIPE, SIG_IGN);  // A terminal or a pipe that has gone must not end the contest.
    ContestFolder folder(data_);
    options_.look_for_workspace_around(file_);
    Session session(options_, {});
    const std::optional<ContestFolder> backup = ContestFolder::backup_around(file_);
    const std::string languages = backup ? backup->languages() : session.own_languages();
    if (backup) session.use_languages(languages);
    contest::ContestFile file = contest::read_contest_file(file_, session.languages());
    if (backup) file.accounts = backup->copy_of_accounts(file.accounts);
    Terminal& terminal = session.terminal();
    for (const Message& notice : file.notices) terminal.warn(notice.en);
    const ProblemFiles problems(session, file.problems);
    if (!fs::exists(folder.path())) {
      contest::read_accounts(file.accounts, file.rules.encoding);
      problems.list();
    }
    folder.hold();
    http::Server server(address_);
    const store::Location location = folder.database(postgres_);
    const store::Store store(location);
    if (postgres_) store::claim_contest(store.database());
    store::migrate(store.database(), store::migrations());
    if (postgres_) folder.note_that_it_is_in_postgres();

    const auto warn = [&terminal](const std::string& text) { terminal.warn_once_in_a_while(text); };
    contest::Shelf shelf(session.engine(), folder.snapshots());
    web::Site site(
        {file, folder.path(), location,
         [&](const std::string& id, const store::Store& own) { return problems.snapshot(id, own); },
         [&](const std::string& bytes) { folder.keep_accounts(file.accounts, bytes); }, warn},
        store, shelf, server);
    site.host().require_same_contest(file.rules.id);
    const bool is_new = site.host().contest().rules().id.empty();
    terminal.log_progress();
    const contest::WorkerCard card =
        contest::survey(session.engine(), languages_needed(file.languages, site.host().contest()));
    configure(site.host(),
              {file.rules,
               backup && !is_new ? problems_in(site.host().contest())
                                 : stored_problems(problems, site.host().contest(), store, terminal),
               languages_of(file, card, session)},
              terminal);
    store.put_setting(contest::kLanguagesSetting, languages);
    folder.keep_setup(file_, languages);
    for (const contest::Task& task : site.host().contest().tasks())
      shelf.get(task.current.edition.snapshot, store);
    const fs::path passwords = enrol(site, terminal);
    session.engine().progress = [](std::string_view, std::size_t, std::size_t) {};
    Strings allowed;
    for (const contest::LanguageEntry& language : site.host().contest().languages())
      allowed.push_back(language.id);
    store.put_setting(contest::kReadySetting, join(languages_needed(allowed, site.host().contest()), " "));

    store.database().checkpoint();
    std::optional<contest::Worker> worker;
    if (!no_judging_) worker.emplace("server", card, shelf, location, warn);
    announce(terminal, site.host().contest(), is_new, server.address(), passwords,
             postgres_ ? admit_workers(store, folder) : "");
    site.serve();
    if (worker) worker->resign();
    store.database().checkpoint();
    leave_at_once();
  }

 private:
  static std::vector<contest::ProblemEntry> problems_in(const contest::Contest& contest) {
    std::vector<contest::ProblemEntry> entries;
    entries.reserve(contest.tasks().size());
    for (const contest::Task& task : contest.tasks()) entries.push_back({task.id, task.current.edition});
    return entries;
  }

  /// A contest that is under way goes on even if its problems have been moved or broken on disk.
  static std::vector<contest::ProblemEntry> stored_problems(const ProblemFiles& files,
                                                            const contest::Contest& contest,
                                                            const store::Store& store, Terminal& terminal) {
    std::vector<contest::ProblemEntry> entries;
    try {
      for (const formats::Listed& listed : files.list()) entries.push_back(files.snapshot(listed, store));
    } catch (const Error& error) {
      if (!contest.is_under_way()) throw;
      terminal.warn(std::string(error.what()) + "; going on with the stored problems");
      return problems_in(contest);
    }
    return entries;
  }

  /// What was sent before the contest file dropped a language must still be judged. Empty means all.
  static Strings languages_needed(Strings allowed, const contest::Contest& contest) {
    for (const contest::Submission& each : contest.submissions()) {
      if (!allowed.empty() && !contains(allowed, each.language)) allowed.push_back(each.language);
    }
    return allowed;
  }

  static void configure(contest::Host& host, const contest::Configured& wanted, Terminal& terminal) {
    host.keep_up();
    for (const std::string& note : host.configure(wanted)) terminal.warn(note);
  }

  std::vector<contest::LanguageEntry> languages_of(const contest::ContestFile& file,
                                                   const contest::WorkerCard& card,
                                                   const Session& session) const {
    std::vector<contest::LanguageEntry> entries;
    for (const toolchain::Language& language : session.languages().all()) {
      const bool is_installed = card.compilers.contains(language.id);
      if (file.languages.empty() ? !is_installed : !contains(file.languages, language.id)) continue;
      if (!is_installed && !postgres_)
        throw InputError(fmt::format("the contest allows {}, which is not installed; {}", language.name,
                                     language.install));
      entries.push_back({language.id, language.name, language.extensions});
    }
    if (entries.empty()) throw InputError("no language is installed; see `judge doctor`");
    return entries;
  }

  static fs::path enrol(web::Site& site, Terminal& terminal) {
    terminal.progress("setting passwords", 0, 0);
    try {
      return site.enrol();
    } catch (const InputError& error) {
      if (!site.host().contest().is_under_way()) throw;
      terminal.warn(std::string(error.what()) + "; going on with the stored accounts");
      return {};
    }
  }

  static std::string admit_workers(const store::Store& store, const ContestFolder& folder) {
    const store::WorkerRole role = store::admit_workers(store.database());
    if (!role.exists) return fmt::format("create the role {} for them, and start again", role.name);
    const fs::path file = folder.path() / "worker-password.txt";
    if (!role.password.empty()) {
      write_atomically(file, [&](const Fd& made) {
        checked(fchmod(made.get(), 0600), "keep the password private");
        made.write(role.password + "\n");
      });
    }
    return fmt::format("connect as {}{}", role.name,
                       fs::exists(file) ? ", with the password in " + file.string() : "");
  }

  void announce(Terminal& terminal, const contest::Contest& contest, bool is_new,
                const http::Address& address, const fs::path& passwords, const std::string& workers) const {
    const Strings urls = http::urls_of(address);
    if (options_.json) {
      terminal.print(report::serialise({{"format", report::kJsonFormat},
                                        {"contest", contest.rules().id},
                                        {"urls", urls},
                                        {"port", address.port}}));
    } else {
      Strings teachers;
      for (const contest::Member& member : contest.members()) {
        if (member.is_admin && member.listed) teachers.push_back(member.username);
      }
      std::string text = fmt::format("{}: {}.\n{}\n\n", is_new ? "A new contest" : "Carrying on",
                                     printable(contest.rules().name.en), summary_of(contest));
      for (const std::string& url : urls)
        text += fmt::format("  Address    {}\n", terminal.paint(Colour::bold, url));
      text += fmt::format("  Teacher    {}\n", join(teachers, ", "));
      if (!passwords.empty()) text += fmt::format("  Passwords  {}\n", printable(passwords.native()));
      if (!workers.empty()) text += fmt::format("  Workers    {}\n", workers);
      const std::string advice =
          http::advice_on_reaching(address, read_or_empty("/proc/sys/kernel/osrelease"));
      if (!advice.empty()) text += "\n" + advice;
      terminal.print(text + "\nCtrl-C stops it, and the same command carries on.\n");
    }
  }

  Options options_;
  std::string file_;
  fs::path data_;
  http::Address address_{"127.0.0.1", 8080};
  std::optional<store::Location> postgres_;
  bool no_judging_ = false;
};

}  // namespace

std::unique_ptr<Command> serve_command() {
  return std::make_unique<Serve>();
}

}  // namespace judge::cli
