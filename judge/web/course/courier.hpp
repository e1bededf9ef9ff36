#pragma once

#include <condition_variable>
#include <thread>

#include "course/final_marks.hpp"
#include "lti/services.hpp"
#include "tables/platform_tables.hpp"
#include "web/core/services.hpp"

namespace judge::web {

/// Keeps the marks on the school's platform equal to the course's final ones, on a thread of its own. It
/// works out each mark again whenever it may have changed, stores any difference in the outbox, and only then
/// sends it. A mark counts as delivered once the platform has said so, and so a kill at any moment at worst
/// sends one twice. Any thread may use it.
class Courier {
 public:
  /// The course at one moment, with counters that rise when its marks may have changed.
  struct Sight {
    course::SharedCourse course{};
    course::ContestStatuses contests{};
    std::uint64_t of_course = 0;
    std::map<std::string, std::uint64_t> by_username{};
    /// Of deadlines, closes and contests. The courier fills it in.
    std::size_t ended = 0;
  };

  /// `look` is called on the server's thread.
  Courier(Services& services, std::function<Sight()> look);

  /// Call it on the server's thread once the course is open, and again whenever it gets a class.
  void start();

  /// Each does what those before it do, too.
  enum class Errand : std::uint8_t { none, work_out_marks, look_for_columns, send_everything };
  void ask(Errand errand);
  /// A link has been picked, whose column appears once the teacher saves it on the platform.
  void expect_columns();

  struct Status {
    /// The data is a copy, or has been moved. Two servers must not both send marks, so nothing is sent until
    /// the teacher asks for everything to be.
    bool is_paused = false;
    /// Why a platform cannot be reached, by the keys of its classes.
    std::map<std::string, std::string> troubles{};
    /// How many marks a platform has refused.
    std::size_t refused = 0;
  };
  Status status() const;

 private:
  /// When something that failed may be tried again.
  struct Patience {
    Clock::time_point next_try{};
    Duration pause{};

    void lengthen(Duration most);
  };
  struct Line {
    lti::Context context;
    /// Nothing if the platform is no longer registered.
    std::optional<lti::Services> platform{};
    std::vector<tables::OutgoingMark> waiting{};
    Patience patience{};
    Patience search_patience{};
    Clock::time_point next_search{};
  };

  void run(const std::stop_token& stop);
  void make_round(const tables::Store& store, Errand errand);
  void read_classes(const tables::Store& store);
  /// Returns whether any have changed.
  bool look_for_columns(const tables::Store& store, Line& line);
  void fill_outbox(const tables::Store& store, const Sight& sight, bool for_everyone);
  void deliver(const tables::Store& store, Line& line);
  void note_trouble(Line& line, const std::string& trouble);

  Services& services_;
  std::function<Sight()> look_;
  mutable std::mutex mutex_;
  std::condition_variable_any asked_;
  Errand errand_ = Errand::look_for_columns;
  Clock::time_point expects_columns_until_;
  Status status_;

  /// The rest is the thread's own.
  std::map<std::string, Line> lines_;
  /// Each column's activity, as the platform last listed it.
  std::map<std::string, std::string> listed_;
  /// By column and subject.
  std::map<std::pair<std::string, std::string>, Patience> refusals_;
  Sight seen_;
  Clock::time_point next_full_round_;
  std::jthread thread_;
};

}  // namespace judge::web
