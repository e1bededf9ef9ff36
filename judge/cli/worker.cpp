#include "jobs/worker.hpp"

#include <fmt/format.h>

#include <csignal>

#include "base/secrets.hpp"
#include "cli/session.hpp"
#include "grade/self_test.hpp"
#include "report/result_json.hpp"
#include "store/schema.hpp"

namespace judge::cli {
namespace {

constexpr auto kRetry = std::chrono::seconds(1);

class WorkerCommand : public Command {
 public:
  WorkerCommand() : Command("worker", "Judge for a course or a contest that another machine serves") {}

  void declare(Arguments& arguments) override {
    arguments.option("--database", "URL", "The server's PostgreSQL database",
                     [this](const std::string& text) { location_ = store::Location::postgres(text); });
    arguments.option("--name", "NAME", "On the teacher's page; by default, this machine's",
                     [this](const std::string& text) { name_ = printable(text, 100); });
    options_.declare_running(arguments);
  }

  ExitStatus run() override {
    if (!location_) throw InputError("--database is required; see `judge worker --help`");
    std::signal(SIGPIPE, SIG_IGN);
    Session session(options_, {});
    Terminal& terminal = session.terminal();
    const store::Store store(*location_);
    await_contest(store, terminal);
    if (store::can_read_accounts(store.database()))
      terminal.warn("this role can read the accounts; the one that `judge serve` names for workers cannot");
    session.use_languages(store.setting(jobs::kLanguagesSetting));

    Engine& engine = session.engine();
    engine.library.resize(1);  // Problems bring their workspace's headers along.
    const jobs::WorkerInfo info = tested_info(engine, terminal, words(store.setting(jobs::kReadySetting)));
    engine.parallelism.progress = [](std::string_view, std::size_t, std::size_t) {};

    // From here on, threads leave these signals to this one.
    sigset_t endings;
    sigemptyset(&endings);
    for (const int ending : {SIGINT, SIGTERM}) sigaddset(&endings, ending);
    pthread_sigmask(SIG_BLOCK, &endings, nullptr);
    jobs::SnapshotCache snapshots(engine, session.spare_folder("contests"));
    jobs::Worker worker(random_token(), info, snapshots, *location_,
                        [&terminal](const std::string& text) { terminal.warn_once_in_a_while(text); });
    announce(info, terminal);
    int received = 0;
    sigwait(&endings, &received);
    worker.stop();
    leave_at_once();
  }

 private:
  static void await_contest(const store::Store& store, Terminal& terminal) {
    while (store::version_of(store.database()) == 0 || store.setting(jobs::kReadySetting).empty()) {
      terminal.warn_once_in_a_while("the database has no contest yet; waiting for `judge serve`");
      std::this_thread::sleep_for(kRetry);
    }
    if (store::version_of(store.database()) != std::ssize(store::migrations()))
      throw InputError("the server runs another version of judge; install the same one here");
  }

  /// Throws Error unless each verdict comes out right here. A language that fails its own test is left out.
  jobs::WorkerInfo tested_info(Engine& engine, Terminal& terminal, const Strings& wanted) const {
    for (const auto& [expected, result] : grade::try_each_verdict(engine)) {
      if (result.verdict != expected)
        throw Error(fmt::format("the self-test gave {} in place of {}; see `judge doctor`. {}",
                                to_string(result.verdict), to_string(expected), result.error));
    }
    jobs::WorkerInfo info = jobs::describe_machine(engine);
    info.compilers = jobs::installed_compilers(engine, wanted);
    if (!name_.empty()) info.name = name_;
    std::erase_if(info.compilers, [&](const auto& each) {
      try {
        engine.builder.require_working(engine.languages.named(each.first));
        return false;
      } catch (const Error& error) {
        terminal.warn(error.what());
        return true;
      }
    });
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
  std::optional<store::Location> location_;
  std::string name_;
};

}  // namespace

std::unique_ptr<Command> worker_command() {
  return std::make_unique<WorkerCommand>();
}

}  // namespace judge::cli
