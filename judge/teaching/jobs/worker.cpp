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

Worker::Worker(std::string id, WorkerInfo info, Warn warn)
    : id_(std::move(id)), info_(std::move(info)), warn_(std::move(warn)) {}

void Worker::judge_for(SnapshotCache& snapshots, const sql::Location& location, const Compilers& compilers) {
  const std::lock_guard lock(mutex_);
  if (const auto known = std::ranges::find(sources_, &snapshots, &Source::snapshots);
      known != sources_.end()) {
    known->compilers.insert(compilers.begin(), compilers.end());
    return;
  }
  Source source{&snapshots, location, compilers};
  const tables::Store store(location, sql::Durability::relaxed);
  store.queue().check_out(id_, /*died=*/true);
  store.queue().check_in(id_, description_for(source));
  sources_.push_back(std::move(source));
  if (!threads_.empty()) return;
  threads_.emplace_back([this](const std::stop_token& token) { keep_leases(token); });
  for (std::size_t job = 0; job < info_.jobs; ++job) {
    threads_.emplace_back([this](const std::stop_token& token) { work(judging_, token); });
    threads_.emplace_back([this](const std::stop_token& token) { work(explaining_, token); });
  }
  threads_.emplace_back([this](const std::stop_token& token) { work(beginning_, token); });
}

std::string Worker::description_for(const Source& source) const {
  WorkerInfo info = info_;
  info.compilers = source.compilers;
  return encode(info);
}

void Worker::stop() {
  std::unique_lock lock(mutex_);
  const std::list<Source> sources = sources_;
  lock.unlock();
  for (std::jthread& thread : threads_) thread.request_stop();
  for (const Source& source : sources)
    attempt([&] { tables::Store(source.location).queue().check_out(id_); });
}

void Worker::sleep_for(const std::stop_token& token, Duration time) {
  std::unique_lock lock(mutex_);
  sleeping_.wait_for(lock, token, time, [] { return false; });
}

bool Worker::attempt(const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(last_warning_, error.what()) != error.what()) warn_(last_warning_ + "; trying again");
    return false;
  }
}

const tables::Store& Worker::connect(Connections& connections, const Source& source) {
  return connections.try_emplace(&source, source.location, sql::Durability::relaxed).first->second;
}

void Worker::work(Crew& crew, const std::stop_token& token) {
  // On Linux this lowers only the calling thread, and the programs that it starts.
  if (crew.lane != tables::Lane::verdicts) setpriority(PRIO_PROCESS, 0, kExplainingNiceness);
  Connections connections;
  while (!token.stop_requested()) {
    if (!attempt([&] { take_one(crew, connections, token); })) sleep_for(token, kPollInterval);
  }
}

std::optional<Worker::Taken> Worker::take(Crew& crew) {
  std::vector<std::pair<Source*, Strings>> in_turn;
  {
    const std::lock_guard lock(mutex_);
    for (Source& source : sources_) {
      Strings& languages = in_turn.emplace_back(&source, Strings{std::string(toolchain::kAnswersId)}).second;
      for (const auto& [language, compiler] : source.compilers) languages.push_back(language);
    }
    std::ranges::sort(in_turn, {}, [&](const auto& each) {
      const Crew::Share& share = crew.shares[each.first];
      return std::pair(share.in_hand, share.last_turn);
    });
  }
  const auto queue_of = [&](const Source* source) { return connect(crew.connections, *source).queue(); };
  std::optional<std::pair<tables::Lease, std::string>> job;
  if (in_turn.size() == 1) {
    const auto& [source, languages] = in_turn.front();
    job = queue_of(source).take_or_wait(id_, languages, kLeaseTerm, crew.lane, kPollInterval);
    return job ? std::optional(Taken{source, job->first, std::move(job->second)}) : std::nullopt;
  }
  for (const auto& each : in_turn) {
    // One course's broken database must not stop the others.
    attempt([&] { job = queue_of(each.first).take(id_, each.second, kLeaseTerm, crew.lane); });
    if (job) return Taken{each.first, job->first, std::move(job->second)};
  }
  queue_of(&sources_.front()).await_job(crew.lane, kPollInterval);
  return std::nullopt;
}

void Worker::take_one(Crew& crew, Connections& connections, const std::stop_token& token) {
  std::unique_lock watch(crew.watching);
  std::optional<Taken> job;
  while (!job && !token.stop_requested()) job = take(crew);
  if (!job) return;
  Source& source = *job->source;
  const std::size_t submissions = crew.lane == tables::Lane::verdicts ? 1 : 0;
  {
    const std::lock_guard lock(mutex_);
    source.held[job->lease.token] = job->lease;
    source.snapshots->engine().active_submissions += submissions;
    crew.shares[&source] = {crew.shares[&source].in_hand + 1, ++crew.turns};
  }
  watch.unlock();
  const Finally release([&] {
    const std::lock_guard lock(mutex_);
    source.held.erase(job->lease.token);
    source.snapshots->engine().active_submissions -= submissions;
    --crew.shares[&source].in_hand;
  });
  carry_out(*job, crew.lane, connect(connections, source), token);
}

void Worker::carry_out(const Taken& job, tables::Lane lane, const tables::Store& store,
                       const std::stop_token& token) {
  const tables::Lease& lease = job.lease;
  SnapshotCache& snapshots = *job.source->snapshots;
  const JobId id = parse_job_id(lease.job);
  const auto run = [&] {
    std::optional<Machine::Background> background;
    if (lane != tables::Lane::verdicts) background.emplace(snapshots.engine().machine);
    return lease.lost_attempts < kMostLostAttempts
               ? run_job(id, job.request, snapshots, store)
               : give_up(id,
                         fmt::format("a worker died or was cut off each of the {} times that it was tried",
                                     lease.lost_attempts));
  };
  JobResult done = run();
  // A failure may only mean that Ctrl-C has reached the sandbox before it reached us. Wait, and then try once
  // more.
  if (done.failed) sleep_for(token, kPollInterval);
  if (done.failed && !token.stop_requested()) done = run();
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
  Connections connections;
  while (!token.stop_requested()) {
    std::map<const Source*, Source> copies;
    {
      const std::lock_guard lock(mutex_);
      for (const Source& source : sources_) copies.emplace(&source, source);
    }
    bool has_failed = false;
    for (const auto& each : copies) {
      has_failed |= !attempt([&] {
        tables::Queue queue = connect(connections, *each.first).queue();
        for (const auto& [key, lease] : each.second.held) queue.renew(lease, kLeaseTerm);
        queue.check_in(id_, description_for(each.second));
      });
    }
    sleep_for(token, has_failed ? kPollInterval : kHeartbeat);
  }
}

}  // namespace judge::jobs
