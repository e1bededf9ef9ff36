#include "cli/course_host.hpp"

#include <fmt/format.h>

#include "jobs/snapshot.hpp"

namespace judge::cli {
namespace {

/// A half-edited languages.yaml must not keep a stored course from going on.
std::shared_ptr<Session> session_with_spare_languages(ServeOptions options) {
  const DataFolder folder(options.data);
  try {
    auto session = std::make_shared<Session>(options, Strings());
    for (const std::string& id : folder.course_places().languages) session->languages().named(id);
    return session;
  } catch (const InputError& error) {
    if (!folder.holds_course() && !fs::exists(folder.kept_languages())) throw;
    options.languages_file = folder.kept_languages();
    // This throws if the fault lies elsewhere.
    auto session = std::make_shared<Session>(options, Strings());
    session->terminal().warn(std::string(error.what()) + "; going on with the stored languages");
    return session;
  }
}

jobs::ProblemEntry snapshot_of(Session& session, const Problem& problem, const tables::Store& store) {
  testgen::ProblemPrograms programs(session.engine(), problem);
  grade::Grader grader(programs, session.data_folder(problem));
  const std::vector<fs::path>& libraries = session.engine().library;
  // The first is the installation's, which every worker has.
  return jobs::take_snapshot(grader, libraries.size() > 1 ? libraries.back() : fs::path(), store);
}

/// Throws InputError unless the database is empty, or holds the course of this file.
void require_same_course(const fs::path& file, const DataFolder& folder, const course::Course& stored) {
  if (stored.id.empty()) return;
  std::optional<Yaml> root;
  try {
    std::vector<Message> notices;
    root = Yaml::load_settings(file, notices);
  } catch (const InputError&) {
    if (!fs::is_regular_file(file)) throw;
    return;  // Reading the course reports this, and goes on with the stored one.
  }
  const std::string_view other_kind = stored.is_lone_contest ? "course" : "contest";
  constexpr std::string_view kAdvice = "choose another --data or --database";
  if (root->find(stored.is_lone_contest ? "activities" : "problems"))
    throw InputError(fmt::format("{} holds a {}; for a {}, {}", folder.path().string(), stored.kind(),
                                 other_kind, kAdvice));
  if (const std::optional<Yaml> id = root->filled("id"); id && id->text() != stored.id)
    throw InputError(fmt::format("the stored {0} is {1}, not {2}; for a new {0}, {3}", stored.kind(),
                                 stored.id, id->text(), kAdvice));
}

}  // namespace

std::shared_ptr<Session> session_for(ServeOptions options) {
  options.look_for_workspace_around(options.file);
  std::shared_ptr<Session> session = session_with_spare_languages(options);
  if (const std::optional<DataFolder> backup = DataFolder::backup_around(options.file))
    session->use_languages(backup->languages());
  return session;
}

CourseHost::CourseHost(ServerProcess& server, std::shared_ptr<Session> session,
                       std::shared_ptr<HeldData> data, const fs::path& file, std::string id)
    : server_(server),
      session_(std::move(session)),
      data_(std::move(data)),
      id_(std::move(id)),
      snapshots_(session_->engine(), data_->folder.snapshots()),
      services_(server.services, data_->host_for(file, *session_), data_->store, snapshots_, id_),
      served_(services_, source_for(file)) {
  require_same_course(file, data_->folder, *served_.app.work.course());
}

void CourseHost::open() {
  const std::string languages = session_->own_languages();
  data_->store.put_setting(jobs::kLanguagesSetting, languages);
  if (read_or_empty(data_->folder.kept_languages()) != languages)
    write_atomically(data_->folder.kept_languages(), languages);
  served_.open();
  if (const Strings used = served_.app.work.course()->languages; !used.empty()) judge_languages(used);
  session_->engine().parallelism = {session_->engine().parallelism.jobs};  // No more lines of progress.
  data_->store.database().checkpoint();
  server_.admit_workers(data_->store);
  server_.judge_for(snapshots_, data_->location, compilers_);
  is_open_ = true;
}

course::Materials CourseHost::materials(bool is_bare_backup) {
  Session& session = *session_;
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
          [this](const Strings& ids) { return allow_languages(ids); },
          is_bare_backup,
          false,
          [&session] {
            return session.found_workspace() ? read_bank(session.workspace()) : std::vector<BankEntry>();
          }};
}

web::CourseSource CourseHost::source_for(const fs::path& file) {
  const auto keep_for_backups = [this](const course::Course& course, const course::CourseFiles& reading) {
    const std::optional<Workspace>& workspace = session_->found_workspace();
    data_->folder.keep_course(
        {course.file.path, workspace ? workspace->root() : fs::path(), reading.named_paths, course.languages},
        course, reading.sources);
  };
  return {file,
          materials(DataFolder::backup_around(file).has_value()),
          data_->folder.setup_folder(),
          keep_for_backups,
          session_->found_workspace(),
          server_.options.running_arguments()};
}

void CourseHost::judge_languages(const Strings& ids) {
  compilers_.merge(jobs::installed_compilers(session_->engine(), ids));
  if (is_open_) server_.judge_for(snapshots_, data_->location, compilers_);
}

std::vector<jobs::LanguageEntry> CourseHost::allow_languages(const Strings& ids) {
  judge_languages(ids);
  std::vector<jobs::LanguageEntry> entries;
  for (const toolchain::Language& language : session_->languages().all()) {
    const bool is_installed = compilers_.contains(language.id);
    if (ids.empty() ? !is_installed : !contains(ids, language.id)) continue;
    if (!is_installed && !server_.options.postgres)
      throw InputError(
          fmt::format("the file allows {}, which is not installed; {}", language.name, language.install));
    entries.push_back({language.id, language.name, language.extensions});
  }
  if (entries.empty()) throw InputError("no language is installed; see `judge doctor`");
  return entries;
}

}  // namespace judge::cli
