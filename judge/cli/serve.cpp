#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>

#include "base/message.hpp"
#include "cli/contest_folder.hpp"
#include "cli/problem_files.hpp"
#include "cli/serve_text.hpp"
#include "cli/session.hpp"
#include "contest/configuration.hpp"
#include "jobs/worker.hpp"
#include "people/accounts_file.hpp"
#include "store/schema.hpp"
#include "web/contest/site.hpp"

namespace judge::cli {
namespace {

std::vector<contest::ProblemEntry> problems_in(const contest::Contest& contest) {
  std::vector<contest::ProblemEntry> entries;
  entries.reserve(contest.tasks().size());
  for (const contest::ContestTask& task : contest.tasks()) entries.push_back({task.id, task.current.version});
  return entries;
}

/// A contest that is under way goes on even if its problems have been moved or broken on disk.
std::vector<contest::ProblemEntry> stored_problems(const ProblemFiles& files, const contest::Contest& contest,
                                                   const store::Store& store, Terminal& terminal) {
  std::vector<contest::ProblemEntry> entries;
  try {
    for (const formats::Listed& listed : files.list()) entries.push_back(files.snapshot(listed, store));
  } catch (const Error& error) {
    if (!contest.has_counted_submission()) throw;
    terminal.warn(std::string(error.what()) + "; going on with the stored problems");
    return problems_in(contest);
  }
  return entries;
}

/// What was sent before the contest file dropped a language must still be judged. Empty means all.
Strings languages_needed(Strings allowed, const contest::Contest& contest) {
  for (const contest::Submission& each : contest.submissions()) {
    if (!allowed.empty() && !contains(allowed, each.language)) allowed.push_back(each.language);
  }
  return allowed;
}

std::vector<contest::LanguageEntry> languages_of(const contest::ContestFile& file,
                                                 const jobs::WorkerInfo& info, const Session& session,
                                                 bool has_remote_workers) {
  std::vector<contest::LanguageEntry> entries;
  for (const toolchain::Language& language : session.languages().all()) {
    const bool is_installed = info.compilers.contains(language.id);
    if (file.languages.empty() ? !is_installed : !contains(file.languages, language.id)) continue;
    if (!is_installed && !has_remote_workers)
      throw InputError(
          fmt::format("the contest allows {}, which is not installed; {}", language.name, language.install));
    entries.push_back({language.id, language.name, language.extensions});
  }
  if (entries.empty()) throw InputError("no language is installed; see `judge doctor`");
  return entries;
}

fs::path enrol_accounts(web::Site& site, Terminal& terminal) {
  terminal.progress("setting passwords", 0, 0);
  try {
    return site.enrol();
  } catch (const InputError& error) {
    if (!site.journal().contest().has_counted_submission()) throw;
    terminal.warn(std::string(error.what()) + "; going on with the stored accounts");
    return {};
  }
}

std::string admit_workers(const store::Store& store, const ContestFolder& folder) {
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

/// The teacher's files from which a contest is served.
struct ContestSource {
  fs::path path;
  contest::ContestFile file;
  /// The workspace's additions to the table of languages, as YAML.
  std::string languages;
  /// A backup has no problem folders, so its stored problems are used.
  bool is_backup = false;
};

ContestSource read_source(const fs::path& path, Session& session) {
  const std::optional<ContestFolder> backup = ContestFolder::backup_around(path);
  const std::string languages = backup ? backup->languages() : session.own_languages();
  if (backup) session.use_languages(languages);
  contest::ContestFile file = contest::read_contest_file(path, session.languages());
  if (backup) file.accounts = backup->copy_of_accounts(file.accounts);
  for (const Message& notice : file.notices) session.terminal().warn(notice.en);
  return {path, std::move(file), languages, backup.has_value()};
}

/// Tells workers that the contest is set up, and which languages they need.
void open_to_workers(const contest::Contest& contest, const store::Store& store) {
  Strings allowed;
  for (const contest::LanguageEntry& language : contest.languages()) allowed.push_back(language.id);
  store.put_setting(jobs::kReadySetting, join(languages_needed(allowed, contest), " "));
  store.database().checkpoint();
}

class ServeCommand : public Command {
 public:
  ServeCommand() : Command("serve", "Host a contest") {}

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
    const ContestSource source = read_source(file_, session);
    const ProblemFiles problems(session, source.file.problems);
    if (!fs::exists(folder.path())) {
      // Find mistakes in these first, so that a failed start leaves no folder behind.
      people::read_accounts(source.file.accounts, source.file.rules.encoding);
      problems.list();
    }
    folder.hold();
    serve(session, source, problems, folder);
  }

 private:
  [[noreturn]] void serve(Session& session, const ContestSource& source, const ProblemFiles& problems,
                          const ContestFolder& folder) const {
    Terminal& terminal = session.terminal();
    const auto warn = [&terminal](const std::string& text) { terminal.warn_once_in_a_while(text); };
    http::Server server(address_);
    const store::Location location = folder.database(postgres_);
    const store::Store store(location);
    prepare_database(store, folder);
    jobs::SnapshotCache snapshots(session.engine(), folder.snapshots());
    web::Site site(
        {source.file, folder.path(), location,
         [&](const std::string& id, const store::Store& own) { return problems.snapshot(id, own); },
         [&](const std::string& bytes) { folder.keep_accounts(source.file.accounts, bytes); }, warn},
        store, snapshots, server);
    const contest::Contest& contest = site.journal().contest();
    Announcement announcement{server.address(), contest.rules().id.empty()};

    const jobs::WorkerInfo info = configure(site.journal(), source, problems, session);
    folder.keep_setup(source.path, source.languages);
    for (const contest::ContestTask& task : contest.tasks())
      snapshots.get(task.current.version.snapshot, store);
    announcement.passwords = enrol_accounts(site, terminal);
    session.engine().parallelism = {session.engine().parallelism.jobs};  // No more lines of progress.
    open_to_workers(contest, store);

    std::optional<jobs::Worker> worker;
    if (!no_judging_) worker.emplace("server", info, snapshots, location, warn);
    if (postgres_) announcement.workers = admit_workers(store, folder);
    terminal.print(options_.json ? announcement_json(contest, announcement)
                                 : announcement_text(contest, announcement, terminal));
    site.serve();
    if (worker) worker->stop();
    store.database().checkpoint();
    leave_at_once();
  }

  void prepare_database(const store::Store& store, const ContestFolder& folder) const {
    if (postgres_) store::claim_contest(store.database());
    store::migrate(store.database(), store::migrations());
    if (postgres_) folder.note_that_it_is_in_postgres();
  }

  /// Brings the stored contest in step with its file and its problems. Returns what this machine can judge.
  jobs::WorkerInfo configure(contest::Journal& journal, const ContestSource& source,
                             const ProblemFiles& problems, Session& session) const {
    const contest::Contest& contest = journal.contest();
    Terminal& terminal = session.terminal();
    require_same_contest(contest, source.file.rules.id);
    terminal.log_progress();
    jobs::WorkerInfo info =
        jobs::describe_machine(session.engine(), languages_needed(source.file.languages, contest));
    const bool uses_stored = source.is_backup && !contest.rules().id.empty();
    const contest::Configured wanted{
        source.file.rules,
        uses_stored ? problems_in(contest) : stored_problems(problems, contest, journal.store(), terminal),
        languages_of(source.file, info, session, postgres_.has_value())};
    journal.refresh();
    for (const std::string& note : contest::configure(journal, wanted)) terminal.warn(note);
    journal.store().put_setting(jobs::kLanguagesSetting, source.languages);
    return info;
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
  return std::make_unique<ServeCommand>();
}

}  // namespace judge::cli
