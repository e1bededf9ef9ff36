#include "course/changes.hpp"

namespace judge::course {
namespace {

void compare_terms(const Account& student, const TermMarks& before, const TermMarks& after,
                   std::vector<MarkChange>& changes) {
  std::map<std::string, std::pair<MarkChange::Side, MarkChange::Side>> sides;
  const auto side_of = [](const ActivityMarks& each) {
    return MarkChange::Side{each.cell(), each.max_score,
                            each.cell().is_pending ? marks::to_two_decimals(each.marks.total()) : 0};
  };
  for (const ActivityMarks& each : before.activities) {
    if (each.counts()) sides[each.activity->id].first = side_of(each);
  }
  for (const ActivityMarks& each : after.activities) {
    if (each.counts()) sides[each.activity->id].second = side_of(each);
  }
  const auto is_blank = [](const MarkChange::Side& side) {
    return !side.cell.is_pending && side.cell.score.value_or(0) == 0;
  };
  for (const auto& [activity, pair] : sides) {
    if (pair.first != pair.second && !(is_blank(pair.first) && is_blank(pair.second)))
      changes.push_back({&student, activity, pair.first, pair.second});
  }
  if (before.cell() != after.cell())
    changes.push_back({&student, "", {before.cell(), 100}, {after.cell(), 100}});
}

void compare_activities(const Activity& before, const Activity& after, std::vector<Message>& changes) {
  if (std::tie(before.opens, before.closes, before.sections, before.weight) !=
      std::tie(after.opens, after.closes, after.sections, after.weight))
    changes.push_back(tr("{} has other dates, sections or weight.", after.id));
  if (before.exam != after.exam) changes.push_back(tr("{} has other rules as an exam.", after.id));
  if (std::tie(before.students, before.replaced_for) != std::tie(after.students, after.replaced_for))
    changes.push_back(tr("{} is set for other students.", after.id));
  if (before.file.digest != after.file.digest)
    changes.push_back(tr("{} has been edited.", after.file.path.filename().string()));
  if (!after.homework) return;
  for (const HomeworkProblem& problem : after.homework->problems) {
    const HomeworkProblem* const old = before.homework->problem(problem.id);
    if (old == nullptr) continue;
    if (old->revision != problem.revision) {
      changes.push_back(tr("{} in {} is judged again. Tests: {} before, {} now.", problem.id, after.id,
                           old->version.tests, problem.version.tests));
    } else if (old->version.snapshot != problem.version.snapshot) {
      changes.push_back(tr("{} in {} has a new statement or files.", problem.id, after.id));
    }
  }
}

}  // namespace

std::vector<MarkChange> changed_marks(const Course& present, const Marker& before, const Course& next,
                                      const Marker& after) {
  std::vector<MarkChange> changes;
  for (const Account& student : next.people) {
    const Account* const earlier = present.account(student.username);
    if (student.is_student() && earlier != nullptr && earlier->is_student())
      compare_terms(student, before.term_of(*earlier), after.term_of(student), changes);
  }
  return changes;
}

std::vector<Message> changed_settings(const Course& present, const Course& next) {
  std::vector<Message> changes;
  if (present.file.digest != next.file.digest)
    changes.push_back(tr("{} has been edited.", next.file.path.filename().string()));
  if (present.zone != next.zone)
    changes.push_back(tr("The time zone is now {}, which moves every time that names none.",
                         zone_name(present_moment(), next.zone)));
  if (present.late_days != next.late_days)
    changes.push_back(tr("Late days: {} before, {} now.", present.late_days, next.late_days));
  for (const Activity& activity : present.activities) {
    if (next.activity(activity.id) == nullptr)
      changes.push_back(tr("{} leaves the course. Its hand-ins are kept, and count again if you put it back.",
                           activity.id));
  }
  for (const Activity& activity : next.activities) {
    if (const Activity* const before = present.activity(activity.id)) {
      compare_activities(*before, activity, changes);
    } else {
      changes.push_back(tr("{} is new.", activity.id));
    }
  }
  return changes;
}

Strings keep_results(const store::Store& store, const Course& present, Course& next) {
  Strings notes;
  for (Activity& activity : next.activities) {
    if (!activity.homework) continue;
    Homework& homework = *activity.homework;
    for (HomeworkProblem& problem : homework.problems) {
      const HomeworkProblem* const before = present.problem(activity.id, problem.id);
      if (before == nullptr || before->revision == problem.revision ||
          store::CourseTables(store).progress(activity.id, problem.id, before->revision).total == 0)
        continue;
      problem = *before;
      homework.flags = present.activity(activity.id)->homework->flags;
      homework.encoding = present.activity(activity.id)->homework->encoding;
      notes.push_back(problem.id + " in " + activity.id +
                      " would be judged differently now; the stored one stays in use until you read the "
                      "files again on the teacher's page");
    }
    homework.number_revisions();
  }
  return notes;
}

}  // namespace judge::course
