#pragma once

#include <condition_variable>
#include <thread>

#include "base/message.hpp"
#include "contest/events.hpp"
#include "contest/jobs.hpp"

namespace judge::contest {

/// How long a worker may be silent before it loses its jobs.
inline constexpr Duration kLeaseTerm = std::chrono::seconds(15);

/// The setting that holds the workspace's languages.yaml, so that every worker compiles alike.
inline constexpr const char* kLanguagesSetting = "languages";
/// The setting that lists the languages to be judged. It is empty until the server has set the contest up.
inline constexpr const char* kReadySetting = "ready_for";

/// Describes this machine. Of `wanted`, or if that is empty of all languages, it lists those that are
/// installed.
WorkerCard survey(Engine& engine, const Strings& wanted);

/// What the teacher should know if these are all the workers that there are.
std::vector<Message> doubts_about(const std::vector<WorkerCard>& cards,
                                  const std::vector<LanguageEntry>& languages);

/// Takes jobs on as many threads as the card says, for as long as it exists. It outlasts a database that is
/// away.
class Worker {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// Jobs that an earlier worker of this `id` held are freed at once.
  Worker(std::string id, WorkerCard card, Shelf& shelf, store::Location location, Warn warn);

  /// Takes no more jobs, drops the results of those in hand, and frees them for others. It does not wait for
  /// them.
  void resign();

 private:
  void work(const std::stop_token& stop);
  void take_one(const store::Store& store, const std::stop_token& stop);
  void keep_leases(const std::stop_token& stop);
  /// Calls `step` with a connection until `stop`, waiting out failures.
  void persist(const std::stop_token& stop, const std::function<void(const store::Store&)>& step);
  void rest(const std::stop_token& stop, Duration time);

  std::string id_;
  WorkerCard card_;
  Strings languages_;
  Shelf& shelf_;
  store::Location location_;
  Warn warn_;
  std::mutex mutex_;
  std::condition_variable_any resting_;
  std::map<std::string, store::Lease> held_;
  std::string last_warning_;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::contest
