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

/// Describes this machine. Of `wanted`, or if that is empty of all languages, it lists those that are
/// installed.
WorkerInfo describe_machine(Engine& engine, const Strings& wanted);

/// What the teacher should know if these are all the workers that there are.
std::vector<Message> warnings_about(const std::vector<WorkerInfo>& workers,
                                    const std::vector<LanguageEntry>& languages);

/// Takes jobs from the queue, on as many threads as `info` says, for as long as it exists. If the database
/// cannot be reached, it waits and tries again.
class Worker {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// Jobs that an earlier worker of this `id` held are freed at once.
  Worker(std::string id, WorkerInfo info, SnapshotCache& snapshots, store::Location location, Warn warn);

  /// Takes no more jobs, drops the results of those in hand, and frees them for others. It does not wait for
  /// them.
  void stop();

 private:
  void work(const std::stop_token& token);
  void take_one(const store::Store& store, const std::stop_token& token);
  void keep_leases(const std::stop_token& token);
  /// Calls `step` with a connection until `token` is stopped, waiting out failures.
  void repeat_until_stopped(const std::stop_token& token,
                            const std::function<void(const store::Store&)>& step);
  void sleep_for(const std::stop_token& token, Duration time);

  std::string id_;
  WorkerInfo info_;
  Strings languages_;
  SnapshotCache& snapshots_;
  store::Location location_;
  Warn warn_;
  std::mutex mutex_;
  std::condition_variable_any sleeping_;
  std::map<std::string, store::Lease> held_;
  std::string last_warning_;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::jobs
