#pragma once

#include <mutex>

#include "course/coursework.hpp"
#include "web/course/problem_copies.hpp"

namespace judge::web {

/// Compares all attempts at a course's activities on a thread of its own. A problem is compared again only if
/// its programs have changed, even after a restart. Threads may share one.
class CopyReports {
 public:
  using Groups = std::shared_ptr<const std::vector<report::SimilarGroup>>;
  /// The ids of an activity and of one of its problems.
  using ProblemKey = std::pair<std::string, std::string>;

  struct State {
    bool is_running = false;
    /// While it is, the ids of the activities that it is done with.
    std::set<std::string> compared{};
    std::map<ProblemKey, Groups> groups{};
    /// By the ids of problems: which of their earlier programs were left out.
    std::map<std::string, Message> warnings{};
    /// What ended the last comparison early; usually empty.
    std::string error{};
  };

  /// `earlier_years` is a folder for CopySearch::add_earlier_years, or empty.
  CopyReports(Services& services, fs::path earlier_years)
      : services_(services), earlier_years_(std::move(earlier_years)) {}

  /// The activity `wanted`, if any, is compared first. If a comparison is waiting to start, that one serves.
  /// `on_news` is called from another thread, once that activity is done and once all are.
  void refresh(const course::SharedCourse& course, const course::ContestStatuses& contests,
               const std::string& wanted, const std::function<void()>& on_news);
  State state() const;

 private:
  struct Remembered {
    report::ReadPrograms programs{};
    /// Of the problem's last hand-in.
    std::int64_t latest_id = 0;
  };

  /// It is cheap, and differs once the problem's programs have changed.
  std::string version_of(const course::Course& course, const course::Activity& activity,
                         const course::ActivityProblem& problem, const tables::Store& store) const;
  /// Stops early if another comparison is waiting, since that one does the rest.
  void compare_all(const course::Course& course, const course::ContestStatuses& contests,
                   const std::string& wanted, const std::function<void()>& on_news);
  void compare(const ProblemKey& key, const ProblemCopies& attempts, const tables::Store& store);
  void forget_old_programs();

  Services& services_;
  fs::path earlier_years_;
  /// Groups name students and quote their work, so they stay with the course's data.
  Cache cache_{services_.host.data / "comparisons", mebibytes(512)};
  mutable std::mutex mutex_;
  State state_;
  /// The activity that the waiting comparison is to start with; nothing if none is waiting.
  std::optional<std::string> waiting_;
  /// Only `thread_` uses these two. The first has what each problem's groups were made from.
  std::map<ProblemKey, std::string> versions_;
  std::map<ProblemKey, Remembered> remembered_;
  TaskPool thread_{1};
};

}  // namespace judge::web
