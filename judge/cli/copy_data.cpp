// `judge backup` and `judge move`, which both copy the database of a site, a course or a contest.

#include <fmt/format.h>

#include "cli/arguments.hpp"
#include "cli/backup.hpp"
#include "cli/terminal.hpp"
#include "course/course_record.hpp"
#include "report/result_json.hpp"
#include "tables/schema.hpp"

namespace judge::cli {
namespace {

struct CopyOptions {
  fs::path data;
  std::optional<sql::Location> postgres;
  bool json = false;

  void declare(Arguments& arguments, const std::string& database_help) {
    arguments.text("--data", "DIR", "Its folder, as for `judge serve`", data);
    arguments.option("--database", "URL", database_help,
                     [this](const std::string& text) { postgres = sql::Location::postgres(text); });
    arguments.flag("--json", json, "Print one JSON document");
  }

  ExitStatus finish(const fs::path& folder, const std::string& text) const {
    Terminal().print(json ? report::serialise({{"format", report::kJsonFormat}, {"data", folder.string()}})
                          : text);
    return ExitStatus::done;
  }
};

sql::Location stored_in(const DataFolder& folder, const std::optional<sql::Location>& in_postgres) {
  sql::Location location = folder.database(in_postgres);
  if (!in_postgres && !fs::exists(folder.sqlite_file()))
    throw InputError(folder.path().string() + " holds no contest");
  return location;
}

void move_to_postgres(const DataFolder& folder, const sql::Location& postgres) {
  {
    const tables::Store target(postgres);
    tables::claim_contest(target.database());
    tables::copy_database(*stored_in(folder, std::nullopt).connect(), target.database());
  }
  folder.note_that_it_is_in_postgres();
  fs::path kept = folder.path() / "contest-before-move.db";
  for (int number = 2; fs::exists(kept); ++number)
    kept.replace_filename(fmt::format("contest-before-move-{}.db", number));
  fs::rename(folder.sqlite_file(), kept);
}

/// A username is one person in the whole site, who could open the work that it has in either course.
void require_same_people(const course::Course& joining, const DataFolder& site) {
  for (const std::string& id : list_folders(site.courses())) {
    if (!fs::exists(site.course(id).sqlite_file())) continue;
    const std::optional<course::Course> other =
        course::load_course(tables::Store(site.course(id).database({})));
    Strings clashes;
    for (const people::Account& account : joining.people) {
      const people::Account* const there = other ? other->account(account.username) : nullptr;
      if (there != nullptr && are_named_apart(account, *there))
        clashes.push_back(
            fmt::format("{} is {} here and {} there", account.username, account.name, there->name));
    }
    if (!clashes.empty())
      throw InputError(
          fmt::format("the site's course {} has other people under the same usernames: {}. Give each "
                      "person one name in both class lists, or else usernames of their own",
                      id, printable(join(clashes, "; "), 2000)));
  }
}

/// Returns the course's id. The site takes over its accounts when it first serves it.
std::string copy_into_site(const DataFolder& folder, DataFolder site) {
  const tables::Store source(stored_in(folder, std::nullopt));
  const std::string id = tables::course_id_in(source.database());
  if (id.empty() || folder.holds_contest())
    throw InputError(folder.path().string() + " holds no course, and only a course can join a site");
  if (!site.holds_site()) site.hold();
  site.make_site();
  if (fs::exists(site.course(id).path()))
    throw InputError(
        fmt::format("the site has a course {} already; if that has no work, stop the site and remove {}", id,
                    site.course(id).path().string()));
  copy_data_folder(folder, source.database(), site.course(id).path(), [&](const tables::Store& copy) {
    require_same_people(course::load_course(copy).value(), site);
  });
  return id;
}

}  // namespace

ExitStatus backup_command(Arguments& arguments) {
  CopyOptions options;
  fs::path typed_out;
  options.declare(arguments, "For one that is in PostgreSQL");
  arguments.text("--out", "DIR", "A new folder", typed_out);
  arguments.parse();

  const DataFolder folder(options.data);
  if (typed_out.empty()) throw InputError("--out is required; see `judge backup --help`");
  const fs::path out = (fs::absolute(typed_out) / "").lexically_normal().parent_path();
  if (fs::exists(out) && !(fs::is_directory(out) && fs::is_empty(out)))
    throw InputError(typed_out.string() + " exists; name a new folder");
  const Backup made = back_up(folder, stored_in(folder, options.postgres), out);
  for (const std::string& warning : made.warnings) Terminal().warn(warning);
  const auto within = [&](const fs::path& name) { return printable((typed_out / name).native()); };
  return options.finish(
      out, fmt::format("Backed up. To carry on from this moment: judge serve {} --data {}{}\n",
                       made.served.empty() ? "CONTEST" : within(made.served), printable(typed_out.native()),
                       made.workspace.empty() ? "" : " --workspace " + within(made.workspace)));
}

ExitStatus move_command(Arguments& arguments) {
  CopyOptions options;
  options.declare(arguments, "An empty PostgreSQL database");
  fs::path site;
  arguments.text("--into", "DIR", "The data folder of a site, which the course is to join", site);
  arguments.parse();

  DataFolder folder(options.data);
  if (options.postgres.has_value() != site.empty())
    throw InputError("give either --database or --into; see `judge move --help`");
  if (!folder.holds_site()) stored_in(folder, std::nullopt);
  folder.hold();
  if (!site.empty()) {
    const std::string id = copy_into_site(folder, DataFolder(site));
    return options.finish(
        DataFolder(site).path(),
        fmt::format("Copied {}. List its course file in the site's, and serve that from now on.\n", id));
  }
  // A course may have joined a site that is in PostgreSQL already.
  if (!folder.holds_site() || fs::exists(folder.sqlite_file())) move_to_postgres(folder, *options.postgres);
  for (const std::string& id : folder.holds_site() ? list_folders(folder.courses()) : Strings()) {
    if (fs::exists(folder.course(id).sqlite_file()))
      move_to_postgres(folder.course(id), course_in_postgres(*options.postgres, id));
  }
  return options.finish(folder.path(),
                        "Moved. From now on, serve it with the same --data and this --database.\n");
}

}  // namespace judge::cli
