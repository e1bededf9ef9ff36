#include "contest/worker.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <set>

#include "base/parallel.hpp"

namespace judge::contest {
namespace {

constexpr Duration kHeartbeat = std::chrono::seconds(3);
/// A lease that lapses sends no notification.
constexpr Duration kLookAgain = std::chrono::seconds(1);
constexpr int kTriesToFinish = 10;
/// After so many, the job itself is taken to be what ends its workers.
constexpr int kMostLostAttempts = 5;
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

/// Calls a function at the end of its scope.
class Finally {
 public:
  explicit Finally(std::function<void()> action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { action_(); }

 private:
  std::function<void()> action_;
};

}  // namespace

WorkerCard survey(Engine& engine, const Strings& wanted) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  WorkerCard card{host.data(), std::string(version()), std::string(facts(engine.host.isolation()).name),
                  engine.jobs, measure_pace()};
  for (const toolchain::Language& language : engine.languages.all()) {
    if (!wanted.empty() && !contains(wanted, language.id)) continue;
    try {
      card.compilers.emplace(language.id, engine.builder.toolchain(language)->version);
    } catch (const toolchain::MissingToolchain&) {
      continue;
    }
  }
  return card;
}

std::vector<Message> doubts_about(const std::vector<WorkerCard>& cards,
                                  const std::vector<LanguageEntry>& languages) {
  if (cards.empty()) return {tr("No worker is judging. Submissions wait until one joins.")};
  std::vector<Message> doubts;
  const auto [fastest, slowest] = std::ranges::minmax_element(cards, {}, &WorkerCard::pace);
  const double ratio = std::chrono::duration<double>(slowest->pace) / fastest->pace;
  if (ratio > kUnequalPace) {
    doubts.push_back(
        tr("{} takes {:.1f} times as long as {}, so a program near its time limit may pass on only one.",
           slowest->name, ratio, fastest->name));
  }
  if (std::ranges::count(cards, cards.front().version, &WorkerCard::version) != std::ssize(cards))
    doubts.push_back(tr("The workers run different versions of judge."));
  for (const LanguageEntry& language : languages) {
    std::set<std::string> compilers;
    for (const WorkerCard& card : cards) {
      if (card.compilers.contains(language.id)) compilers.insert(card.compilers.at(language.id));
    }
    const std::string list = join(Strings(compilers.begin(), compilers.end()), "; ");
    if (compilers.empty()) doubts.push_back(tr("No worker has {}.", language.name));
    if (compilers.size() > 1)
      doubts.push_back(tr("The workers' compilers for {} differ: {}", language.name, list));
  }
  return doubts;
}

Worker::Worker(std::string id, WorkerCard card, Shelf& shelf, store::Location location, Warn warn)
    : id_(std::move(id)),
      card_(std::move(card)),
      shelf_(shelf),
      location_(std::move(location)),
      warn_(std::move(warn)) {
  for (const auto& [language, compiler] : card_.compilers) languages_.push_back(language);
  const store::Store store(location_, store::Durability::relaxed);
  store.queue().check_out(id_, /*died=*/true);
  store.queue().check_in(id_, encode(card_));
  threads_.emplace_back([this](const std::stop_token& stop) { keep_leases(stop); });
  while (threads_.size() <= card_.jobs)
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Worker::resign() {
  for (std::jthread& thread : threads_) thread.request_stop();
  try {
    store::Store(location_).queue().check_out(id_);
  } catch (const Error& error) {
    warn_(error.what());
  }
}

void Worker::rest(const std::stop_token& stop, Duration time) {
  std::unique_lock lock(mutex_);
  resting_.wait_for(lock, stop, time, [] { return false; });
}

void Worker::persist(const std::stop_token& stop, const std::function<void(const store::Store&)>& step) {
  std::optional<store::Store> store;
  while (!stop.stop_requested()) {
    try {
      if (!store) store.emplace(location_, store::Durability::relaxed);
      step(*store);
    } catch (const std::exception& error) {
      std::unique_lock lock(mutex_);
      if (std::exchange(last_warning_, error.what()) != error.what()) warn_(last_warning_ + "; trying again");
      lock.unlock();
      rest(stop, kLookAgain);
    }
  }
}

void Worker::work(const std::stop_token& stop) {
  persist(stop, [&](const store::Store& store) { take_one(store, stop); });
}

void Worker::take_one(const store::Store& store, const std::stop_token& stop) {
  const auto job = store.queue().take(id_, languages_, kLeaseTerm);
  if (!job) {
    store.database().wait(store::Channel::queued, kLookAgain);
    return;
  }
  const store::Lease& lease = job->first;
  {
    const std::lock_guard lock(mutex_);
    held_[lease.token] = lease;
    ++shelf_.engine().submissions_in_hand;
  }
  const Finally release([&] {
    const std::lock_guard lock(mutex_);
    held_.erase(lease.token);
    --shelf_.engine().submissions_in_hand;
  });

  const auto attempt = [&] {
    return lease.lost_attempts < kMostLostAttempts
               ? perform(lease.job, job->second, shelf_, store)
               : give_up(lease.job,
                         fmt::format("a worker died or was cut off each of the {} times that it was tried",
                                     lease.lost_attempts));
  };
  Performance done = attempt();
  // The signal that stops us also stops the sandbox, and may reach it first.
  if (done.failed) rest(stop, kLookAgain);
  if (done.failed && !stop.stop_requested()) done = attempt();
  for (int tries = 1; !stop.stop_requested(); ++tries) {
    try {
      if (!store.queue().finish(lease, done.record))
        warn_("the lease of " + lease.job + " had lapsed, so its result was discarded");
      return;
    } catch (const store::Unavailable&) {
      if (tries == kTriesToFinish) throw;
      rest(stop, kLookAgain);
    }
  }
}

void Worker::keep_leases(const std::stop_token& stop) {
  persist(stop, [&](const store::Store& store) {
    std::unique_lock lock(mutex_);
    const std::map<std::string, store::Lease> held = held_;
    lock.unlock();
    for (const auto& [token, lease] : held) store.queue().renew(lease, kLeaseTerm);
    store.queue().check_in(id_, encode(card_));
    rest(stop, kHeartbeat);
  });
}

}  // namespace judge::contest
