#include "cli/server.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/hash.hpp"
#include "cli/backup.hpp"
#include "course/upgrade.hpp"
#include "http/caller.hpp"
#include "tables/schema.hpp"

namespace judge::cli {
namespace {

constexpr const char* kFirstServedSetting = "first_served";

std::string parse_public_url(const std::string& text) {
  std::string origin = http::origin_of(text);
  if (origin.empty() || (text != origin && text != origin + "/"))
    throw InputError("expected an address with no path, such as https://judge.example.edu, not " +
                     in_quotes(text));
  return origin;
}

DataFolder held_folder(const fs::path& path, ServerProcess::Kind kind) {
  DataFolder folder(path);
  if (kind == ServerProcess::Kind::one_course && folder.holds_site())
    throw InputError(folder.path().string() + " holds a site; serve its site file, or choose another --data");
  folder.hold();
  if (kind == ServerProcess::Kind::site) folder.make_site();
  return folder;
}

void back_up_if_old(sql::Database& database, const DataFolder& folder, Terminal& terminal) {
  const std::int64_t version = tables::version_of(database);
  if (version == 0 || version >= tables::migrations().back().version) return;
  try {
    terminal.warn("upgrading the database; a backup for the older judge is in " +
                  back_up_before_upgrade(folder, database).string());
  } catch (const std::runtime_error& error) {
    throw Error(std::string("the database was not upgraded, because it could not be backed up: ") +
                error.what());
  }
}

std::shared_ptr<HeldData> open_data(DataFolder folder, const ServeOptions& options, http::Server& listener,
                                    Terminal& terminal) {
  if (!options.tls.key.empty())
    listener.use_tls(options.tls, [&terminal](const std::string& text) { terminal.warn(text); });
  sql::Location location = folder.database(options.postgres);
  return std::make_shared<HeldData>(std::move(folder), std::move(location), terminal);
}

}  // namespace

void ServeOptions::take(Arguments& arguments) {
  arguments.required("COURSE-OR-CONTEST", file, "Its YAML file, or a site's");
  arguments.text("--data", "DIR", "Where it is kept; serving it again carries on", data);
  arguments.option("--listen", "HOST:PORT", "127.0.0.1:8080 by default; 0.0.0.0:8080 lets other computers in",
                   [this](const std::string& text) { address = http::parse_address(text); });
  arguments.text("--tls-cert", "FILE", "Serve HTTPS with this certificate, which may be renewed meanwhile",
                 tls.certificate);
  arguments.text("--tls-key", "FILE", "The certificate's private key", tls.key);
  arguments.option("--url", "URL", "The public address, for slips and for the school's platform",
                   [this](const std::string& text) { url = parse_public_url(text); });
  arguments.text("--backups", "DIR", "Where the daily backups go; by default, within --data", backups);
  arguments.flag("--no-backups", no_backups, "Make no daily backups");
  arguments.text("--reset-password", "USERNAME", "First give this account a new password, in passwords.csv",
                 reset_password);
  arguments.option("--database", "URL", "Keep it in PostgreSQL, so that other machines can judge",
                   [this](const std::string& text) { postgres = sql::Location::postgres(text); });
  arguments.flag("--no-judging", no_judging, "Leave all judging to `judge worker`");
  declare_running(arguments);
  declare_limits(arguments);
  arguments.parse();

  if (no_judging && !postgres) throw InputError("--no-judging needs --database, which workers join");
  if (tls.certificate.empty() != tls.key.empty()) throw InputError("give both --tls-cert and --tls-key");
  if (no_backups && !backups.empty()) throw InputError("--backups and --no-backups contradict each other");
  data = DataFolder(data).path();
}

HeldData::HeldData(DataFolder held, sql::Location database, Terminal& terminal)
    : folder(std::move(held)), location(std::move(database)), store(location) {
  if (location.is_postgres()) tables::claim_contest(store.database());
  back_up_if_old(store.database(), folder, terminal);
  course::upgrade(store);
  if (location.is_postgres()) folder.note_that_it_is_in_postgres();
}

web::SiteHost HeldData::host_for(const fs::path& file, Session& session) const {
  std::vector<fs::path> folders{folder.path(), fs::absolute(file).parent_path(),
                                session.engine().cache.folder()};
  if (const std::optional<Workspace>& workspace = session.found_workspace())
    folders.push_back(workspace->root());
  return {folder.path(), location,
          [&terminal = session.terminal()](const std::string& text) { terminal.warn_once_in_a_while(text); },
          folders};
}

ServerProcess::ServerProcess(const ServeOptions& given, Session& its_session, Kind kind)
    : options(given),
      session(its_session),
      folder_(held_folder(options.data, kind)),
      listener_(options.address),
      data(open_data(std::move(folder_), options, listener_, session.terminal())),
      services(data->host_for(options.file, session), data->store, listener_),
      worker_("server", jobs::describe_machine(session.engine()), services.host.warn) {
  services.url = options.url;
}

void ServerProcess::judge_for(jobs::SnapshotCache& snapshots, const sql::Location& location,
                              const jobs::Worker::Compilers& compilers) {
  if (!options.no_judging) worker_.judge_for(snapshots, location, compilers);
}

void ServerProcess::admit_workers(const tables::Store& store) {
  if (!options.postgres) return;
  const std::lock_guard lock(admitting_);
  const tables::WorkerRole role = tables::admit_workers(store.database());
  const fs::path file = data->folder.path() / "worker-password.txt";
  if (!role.password.empty()) {
    write_atomically(file, [&](const Fd& made) {
      checked(fchmod(made.get(), 0600), "keep the password private");
      made.write(role.password + "\n");
    });
  }
  workers_ = role.exists ? fmt::format("connect as {}{}", role.name,
                                       fs::exists(file) ? ", with the password in " + file.string() : "")
                         : fmt::format("create the role {} for them, and start again", role.name);
}

void ServerProcess::start_backups() {
  if (data->store.setting(kFirstServedSetting).empty())
    data->store.put_setting(kFirstServedSetting, std::to_string(tables::seconds_of(present_moment())));
  const auto make = [this](const fs::path& out) {
    for (const std::string& warning : back_up(data->folder, data->location, out).warnings)
      services.host.warn(warning);
  };
  // Several servers may be given one folder, and none must take another's backups for its own.
  const fs::path own = fs::canonical(data->folder.path());
  fs::path folder = options.backups.empty()
                        ? data->folder.backups()
                        : fs::absolute(options.backups) /
                              (own.filename().string() + "-" + sha256(own.native()).substr(0, 6));
  if (options.no_backups) folder.clear();
  services.backups.emplace(web::DailyBackups::Plan{
      folder.lexically_normal(), data->folder.path(),
      tables::as_moment(data->store.setting(kFirstServedSetting)), make, services.host.warn});
}

void ServerProcess::run(Announcement announcement, const std::function<void()>& serve,
                        const std::function<void()>& finish) {
  const people::PasswordStore passwords(data->folder.path() / "passwords.csv", data->location);
  if (!options.reset_password.empty()) {
    if (!passwords.credentials().contains(lowercase(options.reset_password)))
      throw InputError("--reset-password: there is no account " + in_quotes(options.reset_password));
    passwords.reset(options.reset_password);
    services.auth.reload();
  }
  start_backups();
  data->store.database().checkpoint();
  announcement.address = listener_.address();
  announcement.url = options.url;
  if (!passwords.generated().empty()) announcement.passwords = passwords.sheet();
  admit_workers(data->store);
  announcement.workers = workers_;
  Terminal& terminal = session.terminal();
  terminal.print(options.json ? announcement_json(announcement) : announcement_text(announcement, terminal));
  serve();
  worker_.stop();
  data->store.database().checkpoint();
  if (finish) finish();
  leave_at_once();
}

}  // namespace judge::cli
