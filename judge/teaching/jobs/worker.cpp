#include "jobs/worker.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <set>

#include "base/finally.hpp"
#include "base/parallel.hpp"

namespace judge::jobs {
namespace {

constexpr Duration kHeartbeat = std::chrono::seconds(3);
/// A lease that lapses sends no notification.
constexpr Duration kPollInterval = std::chrono::seconds(1);
constexpr int kTriesToFinish = 10;
/// If this many workers have died with a job, we take the job to be the cause and give it up. With far fewer,
/// a run of unrelated crashes would condemn whichever job is first in the queue.
constexpr int kMostLostAttempts = 12;
constexpr int kExplainingNiceness = 15;
constexpr double kUnequalPace = 1.25;

Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::duration_cast<Duration>(std::chrono::nanoseconds(time.tv_nsec));
}

/// Sorting has the branches and memory traffic of a typical solution. The best of five is steady on a busy
/// machine.
Duration measure_pace() {
  Duration best = Duration::max();
  for (int round = 0; round < 5; ++round) {
    std::vector<std::uint32_t> numbers(100'000);
    std::uint32_t state = 1;
    for (std::uint32_t& number : numbers) number = state = state * 1664525 + 1013904223;
    const Duration start = thread_time();
    std::ranges::sort(numbers);
    best = std::min(best, thread_time() - start);
  }
  return best;
}

}  // namespace

std::map<std::string, std::string> installed_compilers(Engine& engine, const Strings& wanted) {
  std::map<std::string, std::string> compilers;
  for (const toolchain::Language& language : engine.languages.all()) {
    if (!wanted.empty() && !contains(wanted, language.id)) continue;
    try {
      compilers.emplace(language.id, engine.builder.toolchain(language)->version);
    } catch (const toolchain::MissingToolchain&) {
      continue;
    }
  }
  return compilers;
}

WorkerInfo describe_machine(Engine& engine) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return {host.data(), std::string(version()), std::string(facts(engine.host.isolation()).name),
          engine.parallelism.jobs, measure_pace()};
}

std::vector<Message> warnings_about(const std::vector<WorkerInfo>& workers,
                                    const std::vector<LanguageEntry>& languages) {
  if (workers.empty()) return {tr("No worker is judging. Submissions wait until one joins.")};
  std::vector<Message> warnings;
  const auto [fastest, slowest] = std::ranges::minmax_element(workers, {}, &WorkerInfo::pace);
  const double ratio = std::chrono::duration<double>(slowest->pace) / fastest->pace;
  if (ratio > kUnequalPace) {
    warnings.push_back(
        tr("{} takes {:.1f} times as long as {}, so a program near its time limit may pass on only one.",
           slowest->name, ratio, fastest->name));
  }
  if (std::ranges::count(workers, workers.front().version, &WorkerInfo::version) != std::ssize(workers))
    warnings.push_back(tr("The workers run different versions of judge."));
  for (const LanguageEntry& language : languages) {
    std::set<std::string> compilers;
    for (const WorkerInfo& info : workers) {
      if (info.compilers.contains(language.id)) compilers.insert(info.compilers.at(language.id));
    }
    const std::string list = join(Strings(compilers.begin(), compilers.end()), "; ");
    if (compilers.empty() && language.id != toolchain::kAnswersId)
      warnings.push_back(tr("No worker has {}.", language.name));
    if (compilers.size() > 1)
      warnings.push_back(tr("The workers' compilers for {} differ: {}", language.name, list));
  }
  return warnings;
}

Worker::Worker(std::string id, WorkerInfo info, SnapshotCache& snapshots, sql::Location location, Warn warn)
    : id_(std::move(id)),
      info_(std::move(info)),
      snapshots_(snapshots),
      location_(std::move(location)),
      warn_(std::move(warn)) {
  const tables::Store store(location_, sql::Durability::relaxed);
  store.queue().check_out(id_, /*died=*/true);
  store.queue().check_in(id_, encode(info_));
  threads_.emplace_back([this](const std::stop_token& token) { keep_leases(token); });
  for (std::size_t job = 0; job < info_.jobs; ++job) {
    threads_.emplace_back([this](const std::stop_token& token) { work(judging_, token); });
    threads_.emplace_back([this](const std::stop_token& token) { work(explaining_, token); });
  }
  threads_.emplace_back([this](const std::stop_token& token) { work(beginning_, token); });
}

void Worker::add_compilers(const std::map<std::string, std::string>& compilers) {
  const std::lock_guard lock(mutex_);
  info_.compilers.insert(compilers.begin(), compilers.end());
}

Strings Worker::languages() {
  const std::lock_guard lock(mutex_);
  Strings ids{std::string(toolchain::kAnswersId)};
  for (const auto& [language, compiler] : info_.compilers) ids.push_back(language);
  return ids;
}

void Worker::stop() {
  for (std::jthread& thread : threads_) thread.request_stop();
  try {
    tables::Store(location_).queue().check_out(id_);
  } catch (const Error& error) {
    warn_(error.what());
  }
}

void Worker::sleep_for(const std::stop_token& token, Duration time) {
  std::unique_lock lock(mutex_);
  sleeping_.wait_for(lock, token, time, [] { return false; });
}

void Worker::repeat_until_stopped(const std::stop_token& token,
                                  const std::function<void(const tables::Store&)>& step) {
  std::optional<tables::Store> store;
  while (!token.stop_requested()) {
    try {
      if (!store) store.emplace(location_, sql::Durability::relaxed);
      step(*store);
    } catch (const std::exception& error) {
      std::unique_lock lock(mutex_);
      if (std::exchange(last_warning_, error.what()) != error.what()) warn_(last_warning_ + "; trying again");
      lock.unlock();
      sleep_for(token, kPollInterval);
    }
  }
}

void Worker::work(Crew& crew, const std::stop_token& token) {
  // On Linux this lowers only the calling thread, and the programs that it starts.
  if (crew.lane != tables::Lane::verdicts) setpriority(PRIO_PROCESS, 0, kExplainingNiceness);
  repeat_until_stopped(token, [&](const tables::Store& store) { take_one(crew, store, token); });
}

void Worker::take_one(Crew& crew, const tables::Store& store, const std::stop_token& token) {
  std::unique_lock watch(crew.watching);
  if (!crew.connection) crew.connection.emplace(location_, sql::Durability::relaxed);
  std::optional<std::pair<tables::Lease, std::string>> job;
  while (!job && !token.stop_requested())
    job = crew.connection->queue().take_or_wait(id_, languages(), kLeaseTerm, crew.lane, kPollInterval);
  if (!job) return;
  watch.unlock();
  const std::size_t submissions = crew.lane == tables::Lane::verdicts ? 1 : 0;
  const tables::Lease& lease = job->first;
  {
    const std::lock_guard lock(mutex_);
    held_[lease.token] = lease;
    snapshots_.engine().active_submissions += submissions;
  }
  const Finally release([&] {
    const std::lock_guard lock(mutex_);
    held_.erase(lease.token);
    snapshots_.engine().active_submissions -= submissions;
  });

  const JobId id = parse_job_id(lease.job);
  const auto attempt = [&] {
    std::optional<Machine::Background> background;
    if (crew.lane != tables::Lane::verdicts) background.emplace(snapshots_.engine().machine);
    return lease.lost_attempts < kMostLostAttempts
               ? run_job(id, job->second, snapshots_, store)
               : give_up(id,
                         fmt::format("a worker died or was cut off each of the {} times that it was tried",
                                     lease.lost_attempts));
  };
  JobResult done = attempt();
  // A failure may only mean that Ctrl-C has reached the sandbox before it reached us. Wait, and then try once
  // more.
  if (done.failed) sleep_for(token, kPollInterval);
  if (done.failed && !token.stop_requested()) done = attempt();
  for (int tries = 1; !token.stop_requested(); ++tries) {
    try {
      if (!store.queue().finish(lease, done.record))
        warn_("the lease of " + lease.job + " had lapsed, so its result was discarded");
      return;
    } catch (const sql::Unavailable&) {
      if (tries == kTriesToFinish) throw;
      sleep_for(token, kPollInterval);
    }
  }
}

void Worker::keep_leases(const std::stop_token& token) {
  repeat_until_stopped(token, [&](const tables::Store& store) {
    std::unique_lock lock(mutex_);
    const std::map<std::string, tables::Lease> held = held_;
    const std::string description = encode(info_);
    lock.unlock();
    for (const auto& [key, lease] : held) store.queue().renew(lease, kLeaseTerm);
    store.queue().check_in(id_, description);
    sleep_for(token, kHeartbeat);
  });
}

}  // namespace judge::jobs
