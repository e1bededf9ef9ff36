#pragma once

#include <atomic>

#include "authoring/unapplied.hpp"
#include "course/changes.hpp"
#include "course/course_file.hpp"
#include "course/coursework.hpp"
#include "course/exam_seats.hpp"
#include "problem/workspace.hpp"
#include "report/lessons.hpp"
#include "tables/notice_tables.hpp"
#include "web/core/services.hpp"
#include "web/core/store_pool.hpp"
#include "web/course/copy_reports.hpp"
#include "web/course/courier.hpp"
#include "web/course/marking_presence.hpp"
#include "web/course/problem_checks.hpp"

namespace judge::web {

/// Where a course's files are.
struct CourseSource {
  fs::path file;
  course::Materials materials;
  /// A private folder for what the server remembers of the teacher's files.
  fs::path notes;
  /// Is given each reading before it may be put in use. Throws Error.
  std::function<void(const course::Course&, const course::CourseFiles&)> keep;
  /// Nothing if the course's problems are in none.
  std::optional<Workspace> workspace{};
  /// The options with which this server runs programs, for the commands that it starts.
  Strings running_options{};

  /// A backup that has no problem folders goes on with the stored course.
  bool is_backup() const { return materials.is_bare_backup; }
};

/// The course's files as they were read, waiting to be put in use.
struct Proposal {
  explicit Proposal(course::CourseFiles read)
      : reading(std::move(read)), course(std::make_shared<const course::Course>(std::move(reading.course))) {}

  /// Without its course.
  course::CourseFiles reading;
  course::SharedCourse course;
  /// The form that applies it must carry this, so that the teacher applies what they have looked at.
  std::string token = random_token();
  /// Of the folder of each problem that it has, by the problem's id. See authoring::stamp_of.
  std::map<std::string, std::string> stamps{};
};
using SharedProposal = std::shared_ptr<const Proposal>;

/// Counters from which open pages get their stamps. See LiveUpdates.
struct CourseChanges {
  /// A random prefix, so that stamps from before a restart never match.
  std::string run = random_token().substr(0, 6);
  std::uint64_t courses = 0;
  std::uint64_t all_work = 0;
  /// By username.
  std::map<std::string, std::uint64_t> own_work{};
  /// Each open stream holds a copy of its reader's.
  std::map<std::string, std::shared_ptr<void>> streams{};

  void touch(const std::string& username);
};

/// Students from a platform who wait to be enrolled, so that a class that comes at once is enrolled at once.
class Newcomers {
 public:
  void add(people::Account account) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(account));
  }
  std::vector<people::Account> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(waiting_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<people::Account> waiting_;
};

/// All that the routes of a course share. Only `work`, `presence`, `checks`, `copies`, `courier`,
/// `newcomers`, `is_archived`, `has_proposal`, `source` and `services.snapshots` may be used away from the
/// server's thread, and `source` only on the teacher's.
struct CourseApp {
  /// `contests` must outlast it.
  CourseApp(Services& shared, course::Journals& contests, CourseSource given)
      : services(shared), journals(contests), source(std::move(given)) {}

  /// At this moment.
  const contest::Contest& contest_of(const course::Activity& activity);
  /// The exams that are under way for a student, whether or not they are excused. It does not use the
  /// database.
  std::vector<course::Sitting> exams_under_way(const course::Course& course, const people::Account& account,
                                               Moment now);
  /// What a page's script is sent.
  Json state_for(const people::Account& reader);

  enum class Reach : std::uint8_t { everything, all_but_contest_problems };
  /// For the teacher's thread. Throws InputError.
  Proposal read_files(const tables::Store& store, Reach reach = Reach::everything);
  /// Null withdraws it.
  void set_proposal(SharedProposal proposed);
  /// For the teacher's thread. Puts in use the proposal that `work` has, if `agrees` does. That is asked
  /// while nothing can be handed in or marked, and may throw.
  bool store_course(const Proposal& proposed, const tables::Store& store,
                    const std::function<bool(const course::ContestPlans&)>& agrees);
  void follow_course();
  /// Starts to make the questions about programs that were handed in before any were wanted.
  void prepare_own_questions();
  /// Notes a change to the person's work, which their team may share.
  void touch_team_of(const std::string& username);

  /// Stores when the person was last seen, to within some minutes.
  void note_visit(const std::string& username, Moment now);

  std::set<std::string> snapshots_in_use() const;
  /// Starts to remove the snapshots that are not in use.
  void sweep_snapshots();
  /// Unpacks the problems that have been drawn, which a class would otherwise wait for as its exam begins.
  /// For any thread.
  void load_drawn_problems(const tables::Store& store) const;

  Services& services;
  course::Journals& journals;
  CourseSource source;
  /// Any thread may read them.
  const report::Lessons lessons{source.workspace};
  course::Coursework work{services.store, journals};
  CourseChanges changes;
  course::ExamSeats seats{services.store,
                          [this](const std::string& session) { return services.auth.is_open(session); }};
  MarkingPresence presence;
  ProblemChecks checks{source.running_options, services.snapshots.engine().cache};
  CopyReports copies{services, source.workspace ? source.workspace->earlier_years() : fs::path()};
  SharedProposal proposal;
  std::atomic<bool> has_proposal = false;
  /// What kept the last download from being brought in, by activity, as the template takes it.
  std::map<std::string, Json> import_obstacles;
  /// How often problems have been read from disk. Only the teacher's thread uses it.
  std::uint64_t readings = 0;
  /// Only the teacher's thread uses it.
  authoring::Unapplied unapplied{source.notes / "unapplied"};

  std::atomic<bool> is_archived = false;
  /// The latest first.
  std::shared_ptr<const std::vector<tables::Announcement>> announcements =
      std::make_shared<const std::vector<tables::Announcement>>(
          tables::NoticeTables(services.store).announcements());
  /// When each person's visit was last stored.
  std::map<std::string, Moment> noted_visits;
  /// Why each student seems to be falling behind. Only the thread of `class_work` uses it.
  struct Concerns {
    course::SharedCourse course{};
    Clock::time_point good_until{};
    std::map<std::string, std::vector<Message>> by_username{};
  };
  Concerns concerns;
  Newcomers newcomers;
  Courier courier{services, [this] {
                    const course::SharedCourse course = work.course();
                    return Courier::Sight{course, journals.statuses(*course), changes.courses,
                                          changes.own_work};
                  }};

  /// Each kind of work has its own threads, so that a gradebook delays no student, and a page no hand-in.
  StorePool page_work{services.host.database, 2};
  StorePool class_work{services.host.database, 1};
  StorePool write_work{services.host.database, 1};
  /// Reads and saves problems for their editor, and makes its previews.
  TaskPool editing_work{1};
  /// What judge has offered for each problem's folder, with the folder's version. Only the next pool uses it.
  std::map<fs::path, std::pair<std::string, Json>> offers;
  TaskPool offering_work{1};
};

/// What the proposal would do to marks at this moment. For any thread.
std::vector<course::MarkChange> marks_moved_by(const Proposal& proposed, const course::Course& present,
                                               const course::ContestPlans& plans, const tables::Store& store,
                                               Moment now);

/// The ids of those problems in use whose folders have been edited since they were published. For any thread.
Strings unpublished_problems(const CourseApp& app, const tables::Store& store);

/// The languages of every activity.
std::vector<jobs::LanguageEntry> languages_in(const course::Course& course);

}  // namespace judge::web
