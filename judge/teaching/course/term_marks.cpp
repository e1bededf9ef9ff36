#include "course/term_marks.hpp"

#include <ranges>

#include "course/judging.hpp"
#include "course/own_work.hpp"
#include "course/teams.hpp"
#include "marks/late_days.hpp"
#include "tables/marking_tables.hpp"
#include "tables/people_tables.hpp"

namespace judge::course {
namespace {

/// Nothing if it is the deadline that they have now. A make-up starts afresh.
std::optional<Moment> due_at(Moment time, const Dates& dates) {
  if (!dates.deadline || dates.exception == tables::Exception::Kind::make_up) return std::nullopt;
  return dates.as_at(time).extension.value_or(*dates.deadline);
}

/// When a hand-in counts as made. The assignment file's `handed_in` for any of `team` comes first.
marks::HandInTime time_of(const tables::HandIn& hand_in, const Activity& activity, const Strings& team) {
  using Timing = tables::HandIn::Timing;
  for (const std::string& member : team) {
    if (activity.handed_in.contains(member)) return {activity.handed_in.at(member)};
  }
  if (hand_in.timing == Timing::exact) return {hand_in.arrived};
  return {std::nullopt, hand_in.timing == Timing::flagged_late, hand_in.timing == Timing::lost};
}

/// The student, and then any others who own the hand-in.
Strings owners_of(const tables::HandIn& hand_in, const Activity& activity, const std::string& student,
                  const tables::Store& store) {
  Strings owners{student};
  if (!activity.is_for_teams) return owners;
  std::ranges::remove_copy(tables::PeopleTables(store).usernames_of(hand_in.owner.value()),
                           std::back_inserter(owners), student);
  return owners;
}

/// The assignment file's marks for the rubric that name another of `owners`, made out to the first.
std::vector<marks::Adjustment> shared_rubric_marks(const tables::HandIn& hand_in, const Activity& activity,
                                                   const Strings& owners) {
  std::vector<marks::Adjustment> shared;
  for (const marks::Adjustment& each : activity.adjustments) {
    if (each.criterion.empty() || each.problem != hand_in.problem ||
        !contains(owners | std::views::drop(1), each.student))
      continue;
    shared.emplace_back(each).student = owners.front();
    shared.back().program = hand_in.digest;
  }
  return shared;
}

marks::StudentWork work_for(const ActivityMarks& found, const Account& student, const StudentRecord& record,
                            const tables::Store& store) {
  const Activity& activity = *found.activity;
  marks::StudentWork work{&found.scheme(), found.dates.extension, {}, {},
                          activity.weight, !activity.is_for_teams};
  for (const tables::JudgedHandIn& hand_in : record.hand_ins) {
    const ActivityProblem* const problem =
        hand_in.activity == activity.id ? activity.problem(hand_in.problem) : nullptr;
    if (problem == nullptr || !found.dates.counts(hand_in) || !contains(found.problems, problem)) continue;
    if (hand_in.is_saved_answers())
      std::erase_if(work.attempts,
                    [&](const auto& earlier) { return earlier.first.problem == hand_in.problem; });
    const Dates& dates = found.dates.of(hand_in);
    const Strings owners = owners_of(hand_in, activity, student.username, store);
    if (owners.size() > 1) append(work.adjustments, shared_rubric_marks(hand_in, activity, owners));
    work.attempts.emplace_back(
        marks::Attempt{static_cast<marks::AttemptId>(hand_in.id), student.username, hand_in.problem,
                       time_of(hand_in, activity, owners),
                       hand_in.is_misread
                           ? tr("the program's encoding, language or folder may have been misread; "
                                "hand it in again by itself, saved as UTF-8")
                           : Message(),
                       hand_in.digest, limit_on(hand_in, dates, activity.scheme),
                       due_at(hand_in.arrived, dates), activity.is_for_teams ? dates.due() : std::nullopt},
        summary_of(store, hand_in, *problem));
    // They count only if they were in time.
    if (hand_in.is_saved_answers())
      work.attempts.back().first.due = work.attempts.back().first.handed_in.time;
  }
  append(work.adjustments, adjustments_of(activity, student.username, found.dates, record.hand_marks));
  std::erase_if(work.adjustments, [&](const marks::Adjustment& each) {
    return !each.problem.empty() && !contains(found.problems, activity.problem(each.problem));
  });
  return work;
}

/// A mark that lacks its rubric from a student's viewpoint may well have been given.
void tell_of_release(ActivityMarks& found) {
  for (marks::Mark& mark : found.marks.marks) {
    if (mark.lacks_rubric) mark.pending = tr("it waits for the marks that are given by hand");
  }
}

/// Out of 100, with each pending mark as it stands.
marks::Cell total_of(const TermMarks& term, bool only_due) {
  marks::Cell total;
  double weights = 0;
  double shares = 0;
  for (const ActivityMarks& each : term.activities) {
    if (!each.counts() || each.max_score == 0 || each.activity->weight == 0 || (only_due && !each.is_due))
      continue;
    weights += each.activity->weight;
    shares += each.activity->weight * each.marks.total() / each.max_score;
    total.is_pending = total.is_pending || each.marks.is_pending();
  }
  if (weights > 0) total.score = marks::to_two_decimals(100 * shares / weights);
  return total;
}

}  // namespace

StudentRecord::StudentRecord(const tables::Store& store, const std::string& username)
    : hand_ins(tables::CourseTables(store).hand_ins_of(username)),
      exceptions(tables::CourseTables(store).exceptions_of(username)),
      hand_marks(tables::CourseTables(store).hand_marks_of(username)) {}

const tables::JudgedHandIn* StudentRecord::hand_in(marks::AttemptId id) const {
  const auto found = std::ranges::find(hand_ins, static_cast<std::int64_t>(id), &tables::HandIn::id);
  return found == hand_ins.end() ? nullptr : &*found;
}

const marks::Mark& ActivityMarks::mark_of(const ActivityProblem& problem) const {
  static const marks::Mark blank;
  const auto found = std::ranges::find(problems, &problem);
  return found == problems.end() ? blank : marks.marks[static_cast<std::size_t>(found - problems.begin())];
}

marks::Cell TermMarks::cell_of_due_work() const {
  const marks::Cell due = total_of(*this, true);
  return {due.is_pending ? std::nullopt : due.score, due.is_pending};
}

Marker::Marker(const Course& course, const ContestStatuses& contests, const tables::Store& store, Moment now,
               contest::Viewpoint viewpoint)
    : course_(course), contests_(contests), store_(store), now_(now), viewpoint_(viewpoint) {
  if (viewpoint != contest::Viewpoint::teacher) released_ = tables::MarkingTables(store).released();
}

ActivityMarks Marker::unmarked(const Activity& activity, const Account& student,
                               const StudentRecord& record) const {
  ActivityMarks found{&activity, dates_of(activity, student, record.exceptions)};
  if (activity.is_for_teams) join_team(student, record, found);
  found.has_opened = found.dates.has_opened(now_);
  found.problems = activity.paper_of(student.username);
  if (!activity.draws.empty() || !activity.section_deadlines.empty()) {
    const marks::Scheme& all = activity.scheme;
    marks::Scheme own{{}, all.scoring, all.deadline, {}, all.max_attempts, all.rubric, all.edition};
    for (const ActivityProblem* problem : found.problems)
      own.problems.push_back(all.problems[activity.position_of(*problem)]);
    found.own_scheme = std::make_shared<const marks::Scheme>(with_deadline(std::move(own), found.dates));
  }
  found.max_score = found.scheme().full_marks();
  found.marks.marks.resize(found.problems.size());
  found.deadline = found.dates.due();
  found.is_due = (found.deadline ? found.deadline : found.dates.closes) < now_;
  if (activity.contest) {
    const contest::Status& status = contests_.at(activity.id);
    found.has_opened = found.has_opened && status.has_started;
    found.is_due = status.has_ended;
  }
  if (activity.takes_answers() && student.is_student())
    found.answering = gate_.phase_of(activity, found.dates);
  for (const tables::JudgedHandIn& each : record.hand_ins) {
    using enum tables::HandIn::Admission;
    const bool is_told = each.admission == told || (each.admission == practice && !activity.contest);
    if (is_told && each.language == toolchain::kAnswersId && each.activity == activity.id &&
        !found.dates.is_before_make_up(each.arrived))
      found.told.push_back(each.problem);
  }
  return found;
}

void Marker::seal(const ActivityMarks& found, const ActivityProblem& problem, StudentRecord& record) const {
  if (viewpoint_ == contest::Viewpoint::teacher || !found.seals(problem)) return;
  for (tables::JudgedHandIn& each : record.hand_ins) {
    if (each.activity == found.activity->id && each.problem == problem.id) each.judgements.clear();
  }
}

void Marker::finish_answers(const Account& student, TermMarks& term, ActivityMarks& found) const {
  if (found.activity->understanding && student.is_student())
    settle_own_work(store_, term, student.username, gate_, now_, found);
  for (std::size_t at = 0; at < found.problems.size() && viewpoint_ != contest::Viewpoint::teacher; ++at) {
    marks::Mark& mark = found.marks.marks[at];
    if (!found.seals(*found.problems[at]) || !mark.attempt) continue;
    // Only now is it known whether they have extra time for the questions about their own programs.
    if (found.problems[at]->is_own_work()) seal(found, *found.problems[at], term.record);
    mark.earned = mark.score;
    if (!mark.is_set_by_hand)
      mark = {.attempt = mark.attempt,
              .pending = tr("the answers are saved, and their marks are not shown yet")};
  }
}

TermMarks Marker::term_of(const Account& student) const {
  TermMarks term{{store_, student.username}};
  std::erase_if(term.record.hand_marks, [&](const tables::HandMark& each) {
    return each.kind == tables::HandMark::Kind::criterion && !shows_marking(each.activity);
  });
  std::vector<marks::StudentWork> work;
  std::vector<std::size_t> worked_on;
  term.practice = {&course_.practice, dates_of(course_.practice, student, {}), true};
  term.activities.reserve(course_.activities.size());
  for (const Activity& activity : course_.activities) {
    const ActivityMarks& found = term.activities.emplace_back(unmarked(activity, student, term.record));
    for (const ActivityProblem* problem : found.problems) seal(found, *problem, term.record);
    if (!found.counts()) continue;
    work.push_back(work_for(found, student, term.record, store_));
    worked_on.push_back(term.activities.size() - 1);
  }
  std::vector<marks::WorkMarks> marked = marks::mark_term(student.username, work, course_.late_days);
  for (std::size_t index = 0; index < marked.size(); ++index) {
    ActivityMarks& found = term.activities[worked_on[index]];
    found.marks = std::move(marked[index].marks);
    if (found.activity->contest) follow_contest(student, found);
    if (!shows_marking(found.activity->id)) tell_of_release(found);
    found.late_days = marked[index].late_days;
    term.late_days_used += found.late_days;
    if (found.late_days > 0) found.deadline = marked[index].extension;
  }
  for (const std::size_t index : worked_on) {
    if (term.activities[index].answering != Answering::immediate ||
        term.activities[index].activity->understanding)
      finish_answers(student, term, term.activities[index]);
  }
  const marks::Cell total = total_of(term, false);
  std::tie(term.total, term.is_pending) = std::tie(total.score, total.is_pending);
  return term;
}

void keep_results_shown(const Marker& marker, const Course& course, const Activity& activity,
                        const tables::Store& store) {
  if (!activity.takes_answers() || activity.contest ||
      !(marker.gate().has_closed_for_all(activity) || marker.gate().released_at(activity)))
    return;
  sql::Transaction transaction(store.database());
  for (const Account& student : course.people) {
    const TermMarks term = marker.term_of(student);
    for (const tables::JudgedHandIn& each : term.record.hand_ins) {
      const ActivityProblem* const problem = course.problem(each.activity, each.problem);
      if (each.admission != tables::HandIn::Admission::answered || problem == nullptr) continue;
      const ActivityMarks& marked = term.of(*course.activity(each.activity));
      if (marked.activity->is_akin_to(activity) && marked.answering_of(*problem) == Answering::shown)
        tables::CourseTables(store).set_admission(each.id, tables::HandIn::Admission::told);
    }
  }
  transaction.commit();
}

void Marker::join_team(const Account& student, const StudentRecord& record, ActivityMarks& found) const {
  const Activity& activity = *found.activity;
  found.partners = partners_in(activity, student.username, record.hand_ins, store_);
  const auto newest_first = std::views::reverse(record.hand_ins);
  const auto latest = std::ranges::find_if(newest_first, [&](const tables::HandIn& each) {
    return each.activity == activity.id && !(activity.understanding && each.problem == jobs::kOwnWorkId);
  });
  found.team = latest == newest_first.end() ? team_for(course_, activity, student, store_)
                                            : owners_of(*latest, activity, student.username, store_);
  std::erase(found.team, student.username);
  found.dates = team_dates(found.dates, course_, activity, student, record.hand_ins, store_);
}

void Marker::follow_contest(const Account& student, ActivityMarks& found) const {
  const Shown shown = shown_in(*found.activity, contests_, viewpoint_);
  const bool is_disqualified = contests_.at(found.activity->id).disqualified.contains(student.username);
  for (marks::Mark& mark : found.marks.marks) {
    // Beside a mark that was set by hand, a page would say what the tests give.
    if (mark.is_set_by_hand && !(shown.result && shown.partial_score)) {
      mark.earned = mark.score;
      mark.overruled_by = {};
    }
    if (!mark.attempt || mark.is_set_by_hand) continue;
    if (!shown.result) {
      mark = {.pending = tr("results are hidden until the contest ends")};
    } else if (is_disqualified) {
      mark.score = 0;
      mark.pending = {};
      mark.lacks_rubric = false;
      mark.overruled_by = tr("disqualified");
    } else if (!shown.partial_score) {
      mark.earned = mark.score;
      mark.overruled_by = {};
    }
  }
}

marks::Attempt::Limit limit_on(const tables::HandIn& hand_in, const Dates& dates,
                               const marks::Scheme& scheme) {
  using Admission = tables::HandIn::Admission;
  using Limit = marks::Attempt::Limit;
  if (scheme.edition == marks::Edition::first || hand_in.admission == Admission::brought_in ||
      hand_in.timing != tables::HandIn::Timing::exact || dates.was_practice(hand_in))
    return Limit::applies;
  return hand_in.admission == Admission::waived ? Limit::waived : Limit::met;
}

std::vector<marks::Adjustment> adjustments_of(const Activity& activity, const std::string& student,
                                              const Dates& dates,
                                              const std::vector<tables::HandMark>& hand_marks) {
  using Kind = tables::HandMark::Kind;
  std::vector<marks::Adjustment> on_site;
  for (const tables::HandMark& each : hand_marks) {
    if (each.activity != activity.id || (!each.problem.empty() && activity.problem(each.problem) == nullptr))
      continue;
    if (dates.is_before_make_up(each.signature.made)) continue;
    if (each.kind == Kind::undo) {
      std::erase_if(on_site, [&](const marks::Adjustment& earlier) {
        return earlier.problem == each.problem && earlier.criterion.empty();
      });
    } else {
      on_site.push_back({student, each.problem, each.points, each.kind != Kind::add, each.signature.note,
                         each.criterion, each.program, each.out_of});
    }
  }
  std::vector<marks::Adjustment> all;
  std::ranges::copy_if(activity.adjustments, std::back_inserter(all),
                       [&](const marks::Adjustment& each) { return each.student == student; });
  append(all, on_site);
  return all;
}

}  // namespace judge::course
