#include "cli/site_host.hpp"

#include <fmt/format.h>

#include "base/secrets.hpp"
#include "cli/copy_course.hpp"
#include "cli/course_host.hpp"
#include "tables/site_tables.hpp"
#include "web/hosting/serving.hpp"

namespace judge::cli {
namespace {

constexpr const char* kSiteIdSetting = "site_id";

/// Gives a site its courses. For one thread at a time.
class CourseLoader {
 public:
  explicit CourseLoader(ServerProcess& server) : server_(server) {}

  std::shared_ptr<web::HostedCourse> load(const fs::path& file) {
    const tables::Store site(server_.data->location);
    const std::string id = id_of(file, site);
    if (!loaded_[id].expired())
      throw InputError(fmt::format("{}: another course of the site has the id {}", file.string(), id));
    DataFolder folder = server_.data->folder.course(id);
    ServeOptions options = server_.options;
    options.file = file;
    options.data = folder.path();
    const std::shared_ptr<Session> session = session_for(options);
    session->work_beside(server_.session);
    session->terminal().log_progress();
    folder.hold();
    const auto data = std::make_shared<HeldData>(
        std::move(folder), server_.data->folder.database_of(id, server_.data->location), session->terminal());
    auto host = std::make_shared<CourseHost>(server_, session, data, file, id);
    adopt_accounts(*host, site);
    site.put_setting(setting_for(file), id);
    loaded_[id] = host;
    return host;
  }

 private:
  std::string setting_for(const fs::path& file) const {
    return "course_of " + file.lexically_relative(fs::absolute(server_.options.file).parent_path()).string();
  }

  /// A stored course goes on although its file has a mistake.
  std::string id_of(const fs::path& file, const tables::Store& site) const {
    std::string stored = site.setting(setting_for(file));
    std::string id;
    try {
      std::vector<Message> notices;
      id = course::read_outline(file, notices).id;
    } catch (const InputError&) {
      if (stored.empty() || !fs::exists(file)) throw;
      return stored;
    }
    if (!stored.empty() && stored != id && server_.data->folder.course(stored).holds_course())
      throw InputError(
          fmt::format("{}: its id was {}, under which its work is stored; put that back, or give a "
                      "new course a file of its own",
                      file.string(), stored));
    return id;
  }

  /// For a course that was served alone.
  void adopt_accounts(CourseHost& host, const tables::Store& site) const {
    const HeldData& data = host.data();
    if (data.store.credentials().empty()) return;
    const people::PasswordStore own(data.folder.path() / "passwords.csv", data.location);
    const Strings kept = host.served().app.services.passwords.adopt(own);
    if (!kept.empty())
      server_.services.host.warn(
          fmt::format("{}: these people have an account on the site already, and keep "
                      "its password: {}",
                      host.id(), printable(join(kept, ", "), 2000)));
    for (const lti::Platform& platform : tables::SiteTables(data.store).platforms())
      tables::SiteTables(site).put(platform);
    // What is left there would be taken over again, after it had been changed here.
    tables::SiteTables(data.store).clear_accounts();
    fs::remove(own.sheet());
  }

  ServerProcess& server_;
  std::map<std::string, std::weak_ptr<CourseHost>> loaded_;
};

Announcement announcement_of(web::Site& site, bool is_new) {
  const course::SharedCourse everyone = site.everyone();
  Strings ids;
  for (const std::shared_ptr<web::HostedCourse>& each : site.courses()) ids.push_back(each->id());
  Announcement announcement{"site", site.source().file.stem(), everyone->name.en, is_new,
                            fmt::format("Courses: {}. People: {}.",
                                        ids.empty() ? "none yet" : join(ids, ", "), everyone->people.size())};
  for (const people::Account& account : everyone->people) {
    if (account.is_admin()) announcement.teachers.push_back(account.username);
  }
  return announcement;
}

}  // namespace

void serve_several(const ServeOptions& options) {
  const fs::path file = fs::absolute(options.file).lexically_normal();
  // So that a mistake in it leaves no folder behind.
  std::vector<Message> notices;
  course::read_site_file(Yaml::load_settings(file, notices));
  // It runs nothing in any course's languages, and so need not read those of a workspace that is around.
  Options own = options;
  own.languages_file = fs::path();
  Session session(own, {});
  ServerProcess server(options, session, ServerProcess::Kind::site);
  const HeldData& data = *server.data;
  const bool is_new = data.store.setting(kSiteIdSetting).empty();
  // Cookies ignore the port, so two sites on one machine must name theirs differently.
  if (is_new) data.store.put_setting(kSiteIdSetting, "site-" + random_token().substr(0, 8));
  server.services.id = data.store.setting(kSiteIdSetting);
  jobs::SnapshotCache no_problems(session.engine(), data.folder.snapshots());
  web::Services lobby(server.services, server.services.host, data.store, no_problems);
  CourseLoader loader(server);
  const auto copy = [](const web::CourseApp& from, const fs::path& out, const std::string& id,
                       std::chrono::days shift) {
    const CourseCopy made =
        copy_course({from.source.file, from.source.workspace, out, id, shift, from.services.host.database});
    for (const std::string& warning : made.warnings) from.services.host.warn(warning);
    return made.course_file;
  };
  web::Site site(lobby,
                 {file, [&loader](const fs::path& course_file) { return loader.load(course_file); }, copy,
                  [&data](const std::string& text) {
                    if (read_or_empty(data.folder.kept_site_file()) != text)
                      write_atomically(data.folder.kept_site_file(), text);
                  }});
  server.run(
      announcement_of(site, is_new), [&] { web::serve_site(site); },
      [&] {
        for (const web::ServedCourse* course : site.open_courses())
          course->app.services.store.database().checkpoint();
      });
}

}  // namespace judge::cli
