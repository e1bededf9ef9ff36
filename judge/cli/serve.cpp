#include <fmt/format.h>

#include <csignal>

#include "cli/server.hpp"
#include "contest/contest_file.hpp"
#include "jobs/snapshot.hpp"
#include "web/contest/site.hpp"
#include "web/course/opening.hpp"

namespace judge::cli {
namespace {

/// A half-edited languages.yaml must not keep a stored course from going on. Returns the copy to use in its
/// place, if it is faulty.
std::optional<fs::path> spare_languages(const ServeOptions& options) {
  const DataFolder folder(options.data);
  if (!folder.holds_course() && !fs::exists(folder.kept_languages())) return {};
  try {
    const Session trial(options, {});
    for (const std::string& id : folder.course_places().languages) trial.languages().named(id);
    return {};
  } catch (const InputError& error) {
    Options with_spare = options;
    with_spare.languages_file = folder.kept_languages();
    // This throws if the fault lies elsewhere.
    Session(with_spare, {})
        .terminal()
        .warn(std::string(error.what()) + "; going on with the stored languages");
    return with_spare.languages_file;
  }
}

jobs::ProblemEntry snapshot_of(Session& session, const Problem& problem, const tables::Store& store) {
  testgen::ProblemPrograms programs(session.engine(), problem);
  grade::Grader grader(programs, session.data_folder(problem));
  const std::vector<fs::path>& libraries = session.engine().library;
  // The first is the installation's, which every worker has.
  return jobs::take_snapshot(grader, libraries.size() > 1 ? libraries.back() : fs::path(), store);
}

course::Materials materials_in(HostedSite& server, bool is_bare_backup) {
  Session& session = server.session;
  const auto read = [&session](const std::string& typed) {
    std::vector<Problem> problems;
    for (const formats::Listed& listed : session.list_problems(typed))
      problems.push_back(session.read_problem(listed));
    return problems;
  };
  return {session.engine(),
          read,
          [&session](const Problem& problem, const tables::Store& store) {
            return snapshot_of(session, problem, store);
          },
          [&server](const Strings& ids) { return server.allow_languages(ids); },
          is_bare_backup,
          false,
          [&session] {
            return session.found_workspace() ? read_bank(session.workspace()) : std::vector<BankEntry>();
          }};
}

void keep_for_backups(const HostedSite& server, const course::Course& course,
                      const course::CourseFiles& reading) {
  const std::optional<Workspace>& workspace = server.session.found_workspace();
  server.folder.keep_course(
      {course.file.path, workspace ? workspace->root() : fs::path(), reading.named_paths, course.languages},
      course, reading.sources);
}

/// Throws InputError unless the database is empty, or holds the course of this file.
void require_same_course(const HostedSite& server, const course::Course& stored) {
  if (stored.id.empty()) return;
  std::optional<Yaml> root;
  try {
    std::vector<Message> notices;
    root = Yaml::load_settings(server.options.file, notices);
  } catch (const InputError&) {
    if (!fs::is_regular_file(server.options.file)) throw;
    return;  // Reading the course reports this, and goes on with the stored one.
  }
  const std::string_view other_kind = stored.is_lone_contest ? "course" : "contest";
  constexpr std::string_view kAdvice = "choose another --data or --database";
  if (root->find(stored.is_lone_contest ? "activities" : "problems"))
    throw InputError(fmt::format("{} holds a {}; for a {}, {}", server.folder.path().string(), stored.kind(),
                                 other_kind, kAdvice));
  if (const std::optional<Yaml> id = root->filled("id"); id && id->text() != stored.id)
    throw InputError(fmt::format("the stored {0} is {1}, not {2}; for a new {0}, {3}", stored.kind(),
                                 stored.id, id->text(), kAdvice));
}

/// So that a failed start leaves no folder behind.
void look_for_mistakes(const fs::path& file, Session& session) {
  std::vector<Message> notices;
  const course::Course outline = course::is_contest_file(file)
                                     ? course::read_contest_outline(file, session.languages())
                                     : course::read_outline(file, notices);
  people::read_accounts(outline.accounts_file.path, outline.encoding);
  if (outline.is_lone_contest)
    session.list_problems(contest::read_contest_file(file, session.languages()).problems);
}

/// A contest's file is served as a course of one activity.
[[noreturn]] void serve_course(const ServeOptions& options, Session& session) {
  const std::optional<DataFolder> backup = DataFolder::backup_around(options.file);
  const std::string languages = backup ? backup->languages() : session.own_languages();
  if (backup) session.use_languages(languages);
  if (!backup && !fs::exists(options.data)) look_for_mistakes(options.file, session);
  HostedSite server(options, session);
  session.terminal().log_progress();
  web::Contests contests(server.services);
  web::CourseApp app(server.services, contests,
                     {options.file, materials_in(server, backup.has_value()), server.folder.setup_folder(),
                      [&](const course::Course& course, const course::CourseFiles& reading) {
                        keep_for_backups(server, course, reading);
                      },
                      session.found_workspace(), options.running_arguments()});
  require_same_course(server, *app.work.course());
  const bool is_new = app.work.course()->id.empty();
  server.store.put_setting(jobs::kLanguagesSetting, languages);
  if (read_or_empty(server.folder.kept_languages()) != languages)
    write_atomically(server.folder.kept_languages(), languages);
  web::open_course(app);
  if (const Strings used = app.work.course()->languages; !used.empty()) server.judge_languages(used);
  const course::SharedCourse course = app.work.course();
  // A contest's first page must not wait for its journal or its problems to be read.
  for (const course::Activity& activity : course->activities) {
    if (!activity.contest || app.contest_of(activity).timeline().ended()) continue;
    for (const course::ActivityProblem& problem : activity.problems)
      server.snapshots.get(problem.version.snapshot, server.store);
  }
  const Announcement announcement = course->is_lone_contest
                                        ? announcement_of(app.contest_of(course->activities.front()), is_new)
                                        : announcement_of(*course, is_new);
  server.run(announcement, [&] { web::serve_site(app, contests); });
}

}  // namespace

ExitStatus serve_command(Arguments& arguments) {
  ServeOptions options;
  arguments.required("COURSE-OR-CONTEST", options.file, "Its YAML file");
  arguments.text("--data", "DIR", "Where it is kept; serving it again carries on", options.data);
  arguments.option("--listen", "HOST:PORT", "127.0.0.1:8080 by default; 0.0.0.0:8080 lets other computers in",
                   [&](const std::string& text) { options.address = http::parse_address(text); });
  arguments.option("--database", "URL", "Keep it in PostgreSQL, so that other machines can judge",
                   [&](const std::string& text) { options.postgres = sql::Location::postgres(text); });
  arguments.flag("--no-judging", options.no_judging, "Leave all judging to `judge worker`");
  options.declare_running(arguments);
  options.declare_limits(arguments);
  arguments.parse();

  if (options.no_judging && !options.postgres)
    throw InputError("--no-judging needs --database, which workers join");
  std::signal(SIGPIPE, SIG_IGN);  // A terminal or a pipe that has gone must not end the server.
  options.data = DataFolder(options.data).path();
  options.look_for_workspace_around(options.file);
  options.languages_file = spare_languages(options);
  Session session(options, {});
  serve_course(options, session);
}

}  // namespace judge::cli
