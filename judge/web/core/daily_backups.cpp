#include "web/core/daily_backups.hpp"

#include <sys/resource.h>

#include <ranges>
#include <regex>

#include "base/refusal.hpp"

namespace judge::web {
namespace {

constexpr Duration kBackupCheckPeriod = std::chrono::seconds(10);
constexpr Duration kMeasuringPeriod = std::chrono::minutes(1);
constexpr auto kPauseAfterFailure = std::chrono::hours(1);
constexpr auto kStartOfDay = std::chrono::hours(3);
/// A backup must not take the room that hand-ins need.
constexpr Bytes kRoomToLeave = mebibytes(500);
constexpr int kBackupNiceness = 15;

std::string day_of(Moment time) {
  return words(to_string(time - kStartOfDay)).front();
}

std::string backup_name(Moment time) {
  return replace_all(replace_all(to_string(time), " ", "-"), ":", "");
}

/// Anything else in the folder is not ours, and is left alone.
std::map<Moment, fs::path> backups_in(const fs::path& folder) {
  static const std::regex form(R"((\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d))");
  std::map<Moment, fs::path> found;
  for (const std::string& name : fs::is_directory(folder) ? list_folders(folder) : Strings()) {
    if (std::smatch parts; std::regex_match(name, parts, form))
      found[parse_moment(parts.format("$1 $2:$3:$4")).moment] = folder / name;
  }
  return found;
}

Bytes size_of_tree(const fs::path& folder, const fs::path& except = {}) {
  std::uintmax_t sum = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator each(folder, gone); each != fs::end(each); each.increment(gone)) {
    if (each->path() == except) each.disable_recursion_pending();
    if (const std::uintmax_t size = each->is_symlink(gone) ? 0 : each->file_size(gone); !gone) sum += size;
  }
  return Bytes(static_cast<std::int64_t>(sum));
}

}  // namespace

std::set<Moment> backups_to_keep(const std::set<Moment>& made) {
  using namespace std::chrono;
  std::set<Moment> kept;
  const auto keep_first_of_last = [&](int count, const auto& period_of) {
    std::map<Moment, Moment, std::greater<>> firsts;
    for (const Moment time : made) firsts.emplace(floor<seconds>(period_of(time)), time);
    for (const auto& [period, first] : firsts | std::views::take(count)) kept.insert(first);
  };
  keep_first_of_last(3, [](Moment time) { return time; });
  keep_first_of_last(4, [](Moment time) { return floor<weeks>(time); });
  keep_first_of_last(6, [](Moment time) { return floor<months>(time); });
  return kept;
}

DailyBackups::DailyBackups(Plan plan)
    : plan_(std::move(plan)),
      status_{.is_off = plan_.folder.empty()},
      thread_([this](const std::stop_token& stop) { keep_watch(stop); }) {}

DailyBackups::Status DailyBackups::status() {
  const std::map<Moment, fs::path> made = backups_in(plan_.folder);
  const std::lock_guard lock(mutex_);
  wants_sizes_ = wants_sizes_ || Clock::now() >= next_measuring_;
  asked_.notify_one();
  Status status = status_;
  status.is_running = status.is_running || wants_backup_;
  status.count = made.size();
  if (!made.empty()) status.last = made.rbegin()->first;
  return status;
}

void DailyBackups::make_one_now() {
  const std::lock_guard lock(mutex_);
  wants_backup_ = !status_.is_off && !status_.is_running;
  asked_.notify_one();
}

void DailyBackups::measure() {
  const Bytes data = size_of_tree(plan_.data, plan_.folder);
  const Bytes backups = size_of_tree(plan_.folder);
  const std::lock_guard lock(mutex_);
  status_.data_size = data;
  status_.backups_size = backups;
  wants_sizes_ = false;
  next_measuring_ = Clock::now() + kMeasuringPeriod;
}

void DailyBackups::back_up() const {
  fs::create_directories(plan_.folder);
  const std::map<Moment, fs::path> earlier = backups_in(plan_.folder);
  const Bytes needed =
      earlier.empty() ? size_of_tree(plan_.data, plan_.folder) : size_of_tree(earlier.rbegin()->second);
  refuse_unless(fs::space(plan_.folder).available > (needed + kRoomToLeave).size(), Refusal::Kind::conflict,
                tr("The disk has too little room for a backup."));
  const fs::path out = plan_.folder / backup_name(plan_.clock.now());
  if (!fs::exists(out)) plan_.make(out);
  // Those of today stay, so that pressing the button again and again costs none from earlier days.
  std::set<Moment> times;
  for (const auto& [time, path] : earlier) {
    if (day_of(time) < day_of(plan_.clock.now())) times.insert(time);
  }
  const std::set<Moment> kept = backups_to_keep(times);
  for (const Moment time : times) {
    if (!kept.contains(time)) fs::remove_all(earlier.at(time));
  }
}

void DailyBackups::keep_watch(const std::stop_token& stop) {
  setpriority(PRIO_PROCESS, 0, kBackupNiceness);  // On Linux, of this thread alone.
  const auto is_due = [&] {
    const std::string today = day_of(plan_.clock.now());
    return !plan_.folder.empty() && day_of(plan_.first_served) != today &&
           std::ranges::none_of(backups_in(plan_.folder),
                                [&](const auto& each) { return day_of(each.first) == today; });
  };
  for (Clock::time_point next_try = Clock::now() + kBackupCheckPeriod; !stop.stop_requested();) {
    std::unique_lock lock(mutex_);
    asked_.wait_for(lock, stop, kBackupCheckPeriod, [this] { return wants_backup_ || wants_sizes_; });
    std::optional<Message> failure;
    try {
      status_.is_running = std::exchange(wants_backup_, false) || (Clock::now() >= next_try && is_due());
      if (!status_.is_running && !wants_sizes_) continue;
      lock.unlock();
      if (status_.is_running) {
        back_up();
        failure.emplace();
      }
    } catch (const std::exception& error) {
      const auto* const refusal = dynamic_cast<const Refusal*>(&error);
      failure = refusal != nullptr ? refusal->message() : Message{printable(error.what())};
      plan_.warn("no backup was made: " + failure->en);
      next_try = Clock::now() + kPauseAfterFailure;
    }
    if (lock) lock.unlock();
    measure();
    lock.lock();
    status_.is_running = false;
    status_.failure = failure.value_or(status_.failure);
  }
}

}  // namespace judge::web
