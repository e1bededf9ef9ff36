#include "course/changes.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"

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
  if (std::tie(before.opens, before.closes, before.sections, before.weight, before.section_deadlines) !=
      std::tie(after.opens, after.closes, after.sections, after.weight, after.section_deadlines))
    changes.push_back(tr("{} has other dates, sections or weight.", after.id));
  if (before.is_for_teams != after.is_for_teams)
    changes.push_back(after.is_for_teams ? tr("From now on, teams hand in {}.", after.id)
                                         : tr("From now on, each student hands in {} alone.", after.id));
  if (before.exam != after.exam) changes.push_back(tr("{} has other rules as an exam.", after.id));
  if (std::tie(before.students, before.replaced_for) != std::tie(after.students, after.replaced_for))
    changes.push_back(tr("{} is set for other students.", after.id));
  const Message edited = tr("{} has been edited.", after.file.path.filename().string());
  // Several activities may share a file, and a contest that is served alone shares the course's.
  if (before.file.digest != after.file.digest && std::ranges::count(changes, edited.en, &Message::en) == 0)
    changes.push_back(edited);
  std::set<std::string> redrawn;
  for (const Draw& draw : before.draws) {
    for (const auto& [username, picks] : draw.picks) {
      const auto stays = [&, &student = username](const std::string& id) {
        return after.problem(id) != nullptr && after.is_on_paper_of(student, *after.problem(id));
      };
      if (!std::ranges::all_of(picks, stays)) redrawn.insert(username);
    }
  }
  if (!redrawn.empty())
    changes.push_back(tr("In {}, students who would lose a problem that was drawn for them: {}.", after.id,
                         redrawn.size()));
  for (const ActivityProblem& problem : after.problems) {
    const ActivityProblem* const old = before.problem(problem.id);
    if (old == nullptr) continue;
    if (old->revision != problem.revision) {
      changes.push_back(tr("{} in {} is judged again. Tests: {} before, {} now.", problem.id, after.id,
                           old->version.tests, problem.version.tests));
    } else if (old->version.snapshot != problem.version.snapshot) {
      changes.push_back(tr("{} in {} has a new statement or files.", problem.id, after.id));
    }
  }
}

bool publishes_problems(const Activity& before, const Activity& after) {
  const auto snapshot = [](const ActivityProblem& each) { return std::tie(each.id, each.version.snapshot); };
  return !std::ranges::equal(before.problems, after.problems, {}, snapshot, snapshot) ||
         std::tie(before.disclosure, before.hints, before.feedback) !=
             std::tie(after.disclosure, after.hints, after.feedback);
}

bool publishes_activity(const Activity& before, const Activity& after) {
  const auto access = [](const Activity& each) {
    return std::tie(each.id, each.opens, each.sections, each.students, each.replaced_for, each.exam,
                    each.is_for_teams);
  };
  // When an exam closes, so does its hold on the rest of the course.
  if (access(before) != access(after) || (after.exam && before.closes != after.closes)) return true;
  // So does the secrecy of right answers.
  if (after.takes_answers() && (before.closes != after.closes || before.file.digest != after.file.digest))
    return true;
  // A contest's file has its start.
  if (after.contest && before.file.digest != after.file.digest) return true;
  return publishes_problems(before, after);
}

bool has_old_rules(const Activity& activity) {
  return activity.scheme.edition == marks::Edition::first;
}

std::optional<Moment> deadline_of(const Activity& activity) {
  if (!activity.scheme.deadline) return std::nullopt;
  return activity.scheme.deadline->due.moment;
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
  // Nobody is shown a total over a contest that is served alone.
  if (next.is_lone_contest)
    std::erase_if(changes, [](const MarkChange& each) { return each.activity.empty(); });
  return changes;
}

std::vector<Message> changed_settings(const Course& present, const Course& next, Moment now) {
  std::vector<Message> changes;
  if (present.file.digest != next.file.digest)
    changes.push_back(tr("{} has been edited.", next.file.path.filename().string()));
  if (present.zone != next.zone)
    changes.push_back(
        tr("The time zone is now {}, which moves every time that names none.", zone_name(now, next.zone)));
  if (std::ranges::any_of(present.activities, has_old_rules) &&
      std::ranges::none_of(next.activities, has_old_rules))
    changes.push_back(
        tr("This version of judge has new rules for building programs, which attempt counts, late days and "
           "rubrics."));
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
  if (publishes_problems(present.practice, next.practice))
    changes.push_back(tr("Problems that are open for practice: {} before, {} now.",
                         present.practice.problems.size(), next.practice.problems.size()));
  return changes;
}

std::string digest_of(const std::vector<MarkChange>& changes) {
  Fingerprint digest;
  for (const MarkChange& change : changes) {
    digest.add(change.student->username).add(change.activity);
    for (const MarkChange::Side& side : {change.before, change.after})
      digest.add(
          fmt::format("{} {} {} {}", side.cell.text(), side.cell.is_pending, side.max_score, side.so_far));
  }
  return digest.hex();
}

bool publishes_work(const Course& present, const Course& next) {
  return present.activities.size() != next.activities.size() ||
         publishes_problems(present.practice, next.practice) ||
         std::ranges::any_of(next.activities, [&](const Activity& after) {
           const Activity* const before = present.activity(after.id);
           return before == nullptr || publishes_activity(*before, after);
         });
}

bool changes_full_marks(const Course& present, const Course& next) {
  return std::ranges::any_of(next.activities, [&](const Activity& after) {
    const Activity* const before = present.activity(after.id);
    return before != nullptr && before->full_marks() != after.full_marks();
  });
}

std::vector<Message> times_in_the_past(const Course& present, const Course& next, Moment now) {
  std::vector<Message> questions;
  const Activity none{};
  for (const Activity& after : next.activities) {
    const Activity* const stored = present.activity(after.id);
    const Activity& before = stored == nullptr ? none : *stored;
    const std::optional<Moment> due = deadline_of(after);
    if (due && *due < now && due != deadline_of(before))
      questions.push_back(tr("The deadline of {} would be {}, which has passed. Is that what you mean?",
                             after.id, to_minute_string(*due, next.zone)));
    for (const auto& [section, own] : after.section_deadlines) {
      if (own < now &&
          !contains(before.section_deadlines, std::pair<const std::string, Moment>(section, own)))
        questions.push_back(tr("The deadline of {} would be {}, which has passed. Is that what you mean?",
                               after.id + " (" + section + ")", to_minute_string(own, next.zone)));
    }
    if (after.closes && *after.closes < now && after.closes != before.closes)
      questions.push_back(tr("{} would close at {}, which has passed. Is that what you mean?", after.id,
                             to_minute_string(*after.closes, next.zone)));
  }
  return questions;
}

}  // namespace judge::course
