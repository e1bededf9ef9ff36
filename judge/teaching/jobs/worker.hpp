#pragma once

#include <condition_variable>
#include <list>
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

/// The setting of a site that lists its courses' ids.
inline constexpr const char* kCoursesSetting = "courses";

/// The versions of the compilers that are installed for `wanted`, or if that is empty for any language.
std::map<std::string, std::string> installed_compilers(Engine& engine, const Strings& wanted);

/// Without its compilers.
WorkerInfo describe_machine(Engine& engine);

/// What the teacher should know if these are all the workers that there are.
std::vector<Message> warnings_about(const std::vector<WorkerInfo>& workers,
                                    const std::vector<LanguageEntry>& languages);

/// Takes jobs from the queues of some courses for as long as it exists. The courses take turns, so that no
/// rush in one holds up another. It has as many threads for verdicts as `info` says, as many again, at a low
/// priority, for explanations, and one more for their first stages. If a database cannot be reached, it waits
/// and tries again. Any thread may call its methods.
class Worker {
 public:
  using Warn = std::function<void(const std::string&)>;
  using Compilers = std::map<std::string, std::string>;

  Worker(std::string id, WorkerInfo info, Warn warn);

  /// From now on it takes the jobs in these languages of the course whose cache this is. The databases of all
  /// its courses must hear each other's notifications. Jobs that an earlier worker of this `id` held there
  /// are freed at once.
  void judge_for(SnapshotCache& snapshots, const sql::Location& location, const Compilers& compilers);

  /// Takes no more jobs, drops the results of those in hand, and frees them for others. It does not wait for
  /// them.
  void stop();

 private:
  struct Source {
    SnapshotCache* snapshots = nullptr;
    sql::Location location;
    Compilers compilers{};
    /// By their tokens.
    std::map<std::string, tables::Lease> held{};
  };
  /// One thread's.
  using Connections = std::map<const Source*, tables::Store>;

  /// The threads of one lane. Only the one that holds the mutex watches the queues, so a new job wakes one.
  struct Crew {
    struct Share {
      std::size_t in_hand = 0;
      std::uint64_t last_turn = 0;
    };

    tables::Lane lane;
    std::mutex watching{};
    Connections connections{};
    std::map<const Source*, Share> shares{};
    std::uint64_t turns = 0;
  };

  struct Taken {
    Source* source = nullptr;
    tables::Lease lease;
    std::string request;
  };

  static const tables::Store& connect(Connections& connections, const Source& source);
  void work(Crew& crew, const std::stop_token& token);
  /// Waits a while if there is none.
  std::optional<Taken> take(Crew& crew);
  void take_one(Crew& crew, Connections& connections, const std::stop_token& token);
  void carry_out(const Taken& job, tables::Lane lane, const tables::Store& store,
                 const std::stop_token& token);
  void keep_leases(const std::stop_token& token);
  /// Does `step`, and warns if that fails. Returns whether it succeeded.
  bool attempt(const std::function<void()>& step);
  std::string description_for(const Source& source) const;
  void sleep_for(const std::stop_token& token, Duration time);

  std::string id_;
  WorkerInfo info_;
  Warn warn_;
  /// Guards the sources, the crews' shares and the last warning.
  std::mutex mutex_;
  std::condition_variable_any sleeping_;
  std::list<Source> sources_;
  std::string last_warning_;
  Crew judging_{tables::Lane::verdicts};
  Crew explaining_{tables::Lane::explanations};
  Crew beginning_{tables::Lane::first_stages};
  std::vector<std::jthread> threads_;
};

}  // namespace judge::jobs
