#include "jobs/worker.hpp"

#include <fmt/format.h>

#include <csignal>

#include "base/hash.hpp"
#include "base/secrets.hpp"
#include "cli/data_folder.hpp"
#include "cli/session.hpp"
#include "grade/self_test.hpp"
#include "report/result_json.hpp"
#include "tables/schema.hpp"

namespace judge::cli {
namespace {

constexpr auto kRetry = std::chrono::seconds(1);
constexpr auto kPruningPeriod = std::chrono::minutes(10);

sigset_t ending_signals() {
  sigset_t endings;
  sigemptyset(&endings);
  for (const int ending : {SIGINT, SIGTERM}) sigaddset(&endings, ending);
  return endings;
}

/// The versions of the compilers that pass their own test, for `wanted`.
std::map<std::string, std::string> working_compilers(Engine& engine, Terminal& terminal,
                                                     const Strings& wanted) {
  std::map<std::string, std::string> compilers = jobs::installed_compilers(engine, wanted);
  std::erase_if(compilers, [&](const auto& each) {
    try {
      engine.builder.require_working(engine.languages.named(each.first));
      return false;
    } catch (const Error& error) {
      terminal.warn(error.what());
      return true;
    }
  });
  return compilers;
}

/// What the server asks of its workers for one course.
struct Orders {
  explicit Orders(const tables::Store& store)
      : table(store.setting(jobs::kLanguagesSetting)), languages(words(store.setting(jobs::kReadySetting))) {}

  /// The text of its languages.yaml.
  std::string table;
  Strings languages;
};

/// Empty unless the database is a site's.
Strings courses_in(const tables::Store& store) {
  return words(store.setting(jobs::kCoursesSetting));
}

/// All that judging for one course takes.
struct JudgedCourse {
  JudgedCourse(const Options& options, Session& machine, sql::Location database, const fs::path& cache)
      : location(std::move(database)), session(options, {}) {
    session.use_languages(orders.table);
    session.work_beside(machine);
    Engine& engine = session.engine();
    engine.library.resize(1);  // Problems bring their workspace's headers along.
    engine.parallelism.progress = [](std::string_view, std::size_t, std::size_t) {};
    snapshots.emplace(engine, cache);
    compilers = working_compilers(engine, session.terminal(), orders.languages);
  }

  sql::Location location;
  tables::Store store{location};
  Orders orders{store};
  Session session;
  std::optional<jobs::SnapshotCache> snapshots;
  jobs::Worker::Compilers compilers;
};

class WorkerCommand {
 public:
  explicit WorkerCommand(Arguments& arguments) {
    arguments.option("--database", "URL", "The server's PostgreSQL database",
                     [this](const std::string& text) {
                       location_ = sql::Location::postgres(text);
                       database_digest_ = sha256(text).substr(0, 16);
                     });
    arguments.option("--name", "NAME", "On the teacher's page; by default, this machine's",
                     [this](const std::string& text) { name_ = printable(text, 100); });
    options_.declare_running(arguments);
    arguments.parse();
  }

  ExitStatus run() {
    if (!location_) throw InputError("--database is required; see `judge worker --help`");
    std::signal(SIGPIPE, SIG_IGN);
    Session session(options_, {});
    Terminal& terminal = session.terminal();
    const tables::Store store(*location_);
    await_contest(store, terminal);
    if (tables::can_read_accounts(store.database()))
      terminal.warn("this role can read the accounts; the one that `judge serve` names for workers cannot");
    while (true) work(store, session);
  }

 private:
  /// Judges until the server has other courses, or another table of languages, which needs another engine.
  void work(const tables::Store& store, Session& machine) {
    Terminal& terminal = machine.terminal();
    const Strings ids = courses_in(store);
    const fs::path cache = machine.spare_folder("snapshots") / database_digest_;
    std::list<JudgedCourse> courses;
    if (ids.empty()) courses.emplace_back(options_, machine, *location_, cache);
    for (const std::string& id : ids)
      courses.emplace_back(options_, machine, course_in_postgres(*location_, id), cache.native() + "-" + id);
    const jobs::WorkerInfo info = tested_info(courses);

    // From here on, threads leave these signals to this one.
    const sigset_t endings = ending_signals();
    pthread_sigmask(SIG_BLOCK, &endings, nullptr);
    jobs::Worker worker(id_, info,
                        [&terminal](const std::string& text) { terminal.warn_once_in_a_while(text); });
    for (JudgedCourse& course : courses)
      worker.judge_for(*course.snapshots, course.location, course.compilers);
    if (!std::exchange(has_announced_, true)) announce(info, terminal);
    const timespec patience{kRetry.count(), 0};
    for (Clock::time_point next_pruning = Clock::now(); sigtimedwait(&endings, nullptr, &patience) < 0;) {
      try {
        if (courses_in(store) != ids || !follow_orders(courses, worker)) {
          worker.stop();
          return;
        }
        if (Clock::now() < next_pruning) continue;
        next_pruning = Clock::now() + kPruningPeriod;
        for (JudgedCourse& course : courses) course.snapshots->follow(course.store);
      } catch (const std::exception& error) {
        terminal.warn_once_in_a_while(std::string(error.what()) + "; trying again");
      }
    }
    worker.stop();
    leave_at_once();
  }

  /// False if that takes a new start.
  static bool follow_orders(std::list<JudgedCourse>& courses, jobs::Worker& worker) {
    for (JudgedCourse& course : courses) {
      const Orders latest(course.store);
      if (latest.table != course.orders.table) return false;
      if (std::exchange(course.orders.languages, latest.languages) != latest.languages)
        worker.judge_for(
            *course.snapshots, course.location,
            working_compilers(course.session.engine(), course.session.terminal(), latest.languages));
    }
    return true;
  }

  static void await_contest(const tables::Store& store, Terminal& terminal) {
    while (tables::version_of(store.database()) == 0 ||
           (store.setting(jobs::kReadySetting).empty() && courses_in(store).empty())) {
      terminal.warn_once_in_a_while("the database has no contest yet; waiting for `judge serve`");
      std::this_thread::sleep_for(kRetry);
    }
    if (tables::version_of(store.database()) != tables::migrations().back().version)
      throw InputError("the server runs another version of judge; install the same one here");
  }

  /// Throws Error unless each verdict comes out right here. A language that fails its own test is left out.
  jobs::WorkerInfo tested_info(std::list<JudgedCourse>& courses) const {
    Engine& engine = courses.front().session.engine();
    for (const auto& [expected, result] : grade::try_each_verdict(engine)) {
      if (result.verdict != expected)
        throw Error(fmt::format("the self-test gave {} in place of {}; see `judge doctor`. {}",
                                to_string(result.verdict), to_string(expected), result.error));
    }
    jobs::WorkerInfo info = jobs::describe_machine(engine);
    for (const JudgedCourse& course : courses)
      info.compilers.insert(course.compilers.begin(), course.compilers.end());
    if (!name_.empty()) info.name = name_;
    if (info.compilers.empty()) throw Error("none of the contest's languages works here; see `judge doctor`");
    return info;
  }

  void announce(const jobs::WorkerInfo& info, Terminal& terminal) const {
    Strings languages;
    for (const auto& [id, compiler] : info.compilers) languages.push_back(id);
    terminal.print(
        options_.json
            ? report::serialise({{"format", report::kJsonFormat},
                                 {"name", info.name},
                                 {"jobs", info.jobs},
                                 {"languages", languages}})
            : fmt::format("{} passed the self-test, and judges {} at a time in {}.\nCtrl-C stops it.\n",
                          info.name, info.jobs, join(languages, ", ")));
  }

  Options options_;
  std::optional<sql::Location> location_;
  std::string database_digest_;
  std::string name_;
  std::string id_ = random_token();
  bool has_announced_ = false;
};

}  // namespace

ExitStatus worker_command(Arguments& arguments) {
  return WorkerCommand(arguments).run();
}

}  // namespace judge::cli
