#pragma once

#include <condition_variable>
#include <thread>

#include "base/message.hpp"
#include "jobs/entries.hpp"
#include "jobs/job.hpp"

namespace judge::jobs {

/// How long a worker may be silent before it loses its jobs.
inline constexpr Duration kLeaseTerm = std::chrono::seconds(15);

/// The setting that holds the workspace's languages.yaml, so that every worker compiles alike.
inline constexpr const char* kLanguagesSetting = "languages";
/// The setting that lists the languages to be judged. It is empty until the server has set the contest up.
inline constexpr const char* kReadySetting = "ready_for";

/// The versions of the compilers that are installed for `wanted`, or if that is empty for any language.
std::map<std::string, std::string> installed_compilers(Engine& engine, const Strings& wanted);

/// Without its compilers.
WorkerInfo describe_machine(Engine& engine);

/// What the teacher should know if these are all the workers that there are.
std::vector<Message> warnings_about(const std::vector<WorkerInfo>& workers,
                                    const std::vector<LanguageEntry>& languages);

/// Takes jobs from the queue for as long as it exists. It has as many threads for verdicts as `info` says,
/// as many again, at a low priority, for explanations, and one more for their first stages. If the database
/// cannot be reached, it waits and tries again.
class Worker {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// Jobs that an earlier worker of this `id` held are freed at once.
  Worker(std::string id, WorkerInfo info, SnapshotCache& snapshots, sql::Location location, Warn warn);

  /// From now on it takes jobs in these languages too. From any thread.
  void add_compilers(const std::map<std::string, std::string>& compilers);

  /// Takes no more jobs, drops the results of those in hand, and frees them for others. It does not wait for
  /// them.
  void stop();

 private:
  /// The threads of one lane. Only the one that holds the mutex watches the queue, so a new job wakes one.
  struct Crew {
    tables::Lane lane;
    std::mutex watching{};
    std::optional<tables::Store> connection{};
  };

  void work(Crew& crew, const std::stop_token& token);
  void take_one(Crew& crew, const tables::Store& store, const std::stop_token& token);
  void keep_leases(const std::stop_token& token);
  /// Calls `step` with a connection until `token` is stopped, waiting out failures.
  void repeat_until_stopped(const std::stop_token& token,
                            const std::function<void(const tables::Store&)>& step);
  Strings languages();
  void sleep_for(const std::stop_token& token, Duration time);

  std::string id_;
  WorkerInfo info_;
  SnapshotCache& snapshots_;
  sql::Location location_;
  Warn warn_;
  std::mutex mutex_;
  std::condition_variable_any sleeping_;
  std::map<std::string, tables::Lease> held_;
  std::string last_warning_;
  Crew judging_{tables::Lane::verdicts};
  Crew explaining_{tables::Lane::explanations};
  Crew beginning_{tables::Lane::first_stages};
  std::vector<std::jthread> threads_;
};

}  // namespace judge::jobs
