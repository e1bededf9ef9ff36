#include "web/course/copy_reports.hpp"

#include "authoring/saving.hpp"

namespace judge::web {
namespace {

/// Of sources. The problem with the latest hand-in is remembered whatever its size.
constexpr Bytes kMostRemembered = mebibytes(6);

/// Marking a student's term costs as much for one activity as for all, so it is done once.
void list_attempts(const course::Course& course, const course::Marker& marker,
                   std::map<CopyReports::ProblemKey, ProblemCopies>& problems) {
  for (const people::Account& student : course.people) {
    if (!student.is_student()) continue;
    const course::TermMarks term = marker.term_of(student);
    for (const tables::JudgedHandIn& each : term.record.hand_ins) {
      if (const auto found = problems.find({each.activity, each.problem}); found != problems.end())
        found->second.add(student, term.of(*course.activity(each.activity)), each);
    }
  }
}

}  // namespace

void CopyReports::refresh(const course::SharedCourse& course, const course::ContestStatuses& contests,
                          const std::string& wanted, const std::function<void()>& on_news) {
  const std::lock_guard lock(mutex_);
  const bool was_waiting = waiting_.has_value();
  waiting_ = wanted;
  if (was_waiting) return;
  state_.is_running = true;
  state_.compared.clear();
  thread_.run([this, course, contests, on_news] {
    std::unique_lock guard(mutex_);
    const std::string first = std::exchange(waiting_, std::nullopt).value_or("");
    guard.unlock();
    std::string error;
    try {
      compare_all(*course, contests, first, on_news);
    } catch (const std::exception& failure) {
      error = printable(failure.what());
    }
    guard.lock();
    state_.is_running = waiting_.has_value();
    state_.error = error;
    on_news();
  });
}

CopyReports::State CopyReports::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

std::string CopyReports::version_of(const course::Course& course, const course::Activity& activity,
                                    const course::ActivityProblem& problem,
                                    const tables::Store& store) const {
  const tables::CourseTables::Progress progress =
      tables::CourseTables(store).progress(activity.id, problem.id, problem.revision);
  return fmt::format("{} {} {} {} {}", progress.judged, progress.total, problem.version.snapshot,
                     course.accounts_file.digest,
                     earlier_years_.empty() ? "" : authoring::stamp_of(earlier_years_ / problem.id));
}

void CopyReports::compare_all(const course::Course& course, const course::ContestStatuses& contests,
                              const std::string& wanted, const std::function<void()>& on_news) {
  const tables::Store store(services_.host.database);
  std::vector<const course::Activity*> activities;
  std::map<ProblemKey, std::string> versions;
  std::map<ProblemKey, ProblemCopies> changed;
  for (const course::Activity& activity : course.activities) {
    activities.insert(activity.id == wanted ? activities.begin() : activities.end(), &activity);
    for (const course::ActivityProblem& problem : activity.problems) {
      const ProblemKey key{activity.id, problem.id};
      versions[key] = version_of(course, activity, problem, store);
      if (versions[key] != versions_[key] && !problem.version.takes_answers)
        changed.try_emplace(key, services_, course, activity, problem, earlier_years_);
    }
  }
  if (changed.empty()) return;
  list_attempts(course, course::Marker(course, contests, store, services_.now()), changed);

  for (const course::Activity* activity : activities) {
    for (const course::ActivityProblem& problem : activity->problems) {
      const ProblemKey key{activity->id, problem.id};
      if (!changed.contains(key)) continue;
      compare(key, changed.at(key), store);
      versions_[key] = versions[key];
    }
    const std::lock_guard lock(mutex_);
    if (waiting_) return;
    state_.compared.insert(activity->id);
    if (activity->id == wanted) on_news();
  }
}

void CopyReports::compare(const ProblemKey& key, const ProblemCopies& attempts, const tables::Store& store) {
  Remembered& remembered = remembered_[key];
  remembered.latest_id = attempts.latest_id();
  FoundCopies found = attempts.find(store, cache_, remembered.programs);
  forget_old_programs();
  const std::lock_guard lock(mutex_);
  state_.groups[key] = std::make_shared<const std::vector<report::SimilarGroup>>(std::move(found.groups));
  state_.warnings.erase(key.second);
  if (found.warning) state_.warnings[key.second] = *found.warning;
}

/// The problems that have had hand-ins lately are the likeliest to get more.
void CopyReports::forget_old_programs() {
  Bytes total;
  for (const auto& [key, each] : remembered_) total += each.programs.size();
  while (total > kMostRemembered && remembered_.size() > 1) {
    const auto oldest =
        std::ranges::min_element(remembered_, {}, [](const auto& each) { return each.second.latest_id; });
    total = total - oldest->second.programs.size();
    remembered_.erase(oldest);
  }
}

}  // namespace judge::web
