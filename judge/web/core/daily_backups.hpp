#pragma once

#include <condition_variable>
#include <thread>

#include "base/files.hpp"
#include "base/machine_clock.hpp"
#include "base/message.hpp"

namespace judge::web {

/// Makes a backup on each day that the server runs, on a thread of its own, and thins the old ones. A day
/// begins at 03:00 by the machine's clocks, when the midnight deadlines are over. Any thread may use it.
class DailyBackups {
 public:
  struct Plan {
    /// Each backup is a folder in it, which is named after its time. Empty if none are wanted.
    fs::path folder;
    /// What is backed up, for its size.
    fs::path data;
    /// The first backup is made on the day after this.
    Moment first_served;
    /// Makes the new folder that it is given. Throws Error.
    std::function<void(const fs::path&)> make;
    std::function<void(const std::string&)> warn;
    MachineClock clock{};
  };

  struct Status {
    bool is_off = false;
    bool is_running = false;
    std::optional<Moment> last{};
    std::size_t count = 0;
    /// Why the last try failed; empty if it did not.
    Message failure{};
    /// Of the data without its backups, and of the backups. Nothing until they have been measured.
    std::optional<Bytes> data_size{};
    Bytes backups_size{};
  };

  explicit DailyBackups(Plan plan);

  const fs::path& folder() const { return plan_.folder; }
  /// Sizes are measured again soon after they have been asked for.
  Status status();
  void make_one_now();

 private:
  void keep_watch(const std::stop_token& stop);
  void measure();
  void back_up() const;

  Plan plan_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  Status status_;
  bool wants_backup_ = false;
  bool wants_sizes_ = false;
  Clock::time_point next_measuring_;
  std::jthread thread_;
};

/// Of backups that were made at these times, those to keep: the last three, and the first of each of the last
/// four weeks and six months that have any.
std::set<Moment> backups_to_keep(const std::set<Moment>& made);

}  // namespace judge::web
