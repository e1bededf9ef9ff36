#include "course/coursework.hpp"

#include "base/refusal.hpp"
#include "course/course_record.hpp"
#include "course/explaining.hpp"
#include "course/own_work.hpp"
#include "course/teams.hpp"
#include "tables/people_tables.hpp"

namespace judge::course {
namespace {

/// Visits each problem of `next` whose results are not those that `present` uses.
void for_each_revised(const Course& present, const Course& next,
                      const std::function<void(const Activity&, const ActivityProblem&)>& visit) {
  for (const Activity* activity : next.with_practice()) {
    for (const ActivityProblem& problem : activity->problems) {
      if (is_revised(present, *activity, problem)) visit(*activity, problem);
    }
  }
}

/// Visits the hand-ins that `next` needs judged, in short transactions so that other writers need not wait.
void for_each_to_rejudge(const tables::Store& store, const Course& present, const Course& next,
                         const std::function<void(const jobs::GradingJob&)>& visit) {
  for_each_revised(present, next, [&](const Activity& activity, const ActivityProblem& problem) {
    for (std::int64_t last = 0;;) {
      const std::vector<std::int64_t> ids =
          tables::CourseTables(store).unjudged(activity.id, problem.id, problem.revision, last);
      if (ids.empty()) return;
      sql::Transaction transaction(store.database());
      for (const std::int64_t id : ids) visit({id, problem.revision});
      transaction.commit();
      last = ids.back();
    }
  });
}

/// Whether the same page sent this program just before. After another, it is a new attempt.
std::optional<std::int64_t> sent_already(const tables::Store& store, const NewHandIn& made) {
  const tables::CourseTables tables(store);
  const std::optional<std::int64_t> earlier =
      made.nonce.empty() ? std::nullopt : tables.latest(made.row, made.nonce);
  return earlier && earlier == tables.latest(made.row, "") ? earlier : std::nullopt;
}

/// Whether the site has this program, with the same time if it has one.
bool is_stored(const tables::Store& store, const NewHandIn& made) {
  const tables::HandIn& row = made.row;
  const std::string digest = made.program.submission.sha256();
  return std::ranges::any_of(
      tables::CourseTables(store).hand_ins_of(row.student), [&](const tables::HandIn& each) {
        return each.activity == row.activity && each.problem == row.problem &&
               digest.starts_with(each.digest) &&
               (row.timing != tables::HandIn::Timing::exact || each.arrived == row.arrived);
      });
}

/// Gives a hand-in its place in the contest, if its author was allowed to submit.
contest::Submitted enter_in(const contest::Contest& contest, NewHandIn& made) {
  made.entry.value().require_admitted();
  const contest::Arrival& arrival = made.entry->arrival;
  using enum tables::HandIn::Admission;
  if (!made.row.is_saved_answers()) made.row.admission = arrival.counts ? attempt : practice;
  if (made.row.is_saved_answers()) made.row.admission = arrival.counts ? answered : late;
  made.row.arrived = std::chrono::floor<std::chrono::seconds>(arrival.at);
  made.row.entry = std::ssize(contest.submissions()) + 1;
  return {contest.member(made.row.student)->username, made.row.problem, made.program.submission.language->id,
          arrival};
}

/// Takes the answers that `newer` replaces out of every list, so that a long exam leaves one row for each
/// problem.
void supersede_answers(const tables::Store& store, const Activity& activity, const Dates& dates,
                       const tables::HandIn& newer) {
  const tables::CourseTables tables(store);
  const std::optional<std::int64_t> id = tables.latest(newer, "");
  if (!id || newer.admission != tables::HandIn::Admission::answered || activity.contest) return;
  const tables::JudgedHandIn earlier = tables.hand_in(*id).value();
  const std::int64_t owner = newer.owner ? *newer.owner : tables::PeopleTables(store).id_of(newer.student);
  if (earlier.admission != newer.admission || earlier.owner != owner || earlier.arrived > newer.arrived ||
      !dates.counts(earlier))
    return;
  tables.set_admission(*id, tables::HandIn::Admission::superseded);
  store.queue().withdraw(to_string(grading_job(activity, earlier)), tables::Priority::rejudge);
}

struct FinishedJob {
  jobs::JobId id;
  std::string record;
  /// For a grading job.
  std::optional<tables::JudgedHandIn> hand_in{};
};

/// Returns the hand-in's author, if they have something new to see.
std::string record_grading(const tables::Store& store, const Course& course, const FinishedJob& job,
                           const tables::Job& ended, const contest::Contest* contest,
                           contest::Events& events) {
  tables::JudgedHandIn hand_in = job.hand_in.value();
  const std::int64_t revision = std::get<jobs::GradingJob>(job.id).revision;
  // A proposal may have queued it again just as its first result came.
  if (hand_in.judgement(revision) != nullptr) return "";
  const ActivityProblem* const problem = course.problem(hand_in.activity, hand_in.problem);
  // Students learn nothing of a rejudge until it is applied.
  const bool is_in_use = problem != nullptr && problem->revision == revision;
  // How long blanks take to mark would tell how many are right.
  const bool is_told =
      is_in_use && !hand_in.is_saved_answers() && (contest == nullptr || !contest->hides_results());
  const grade::Result result = decode_result(job.record);
  if (result.is_unfinished) {
    queue_rest_of_grading(store, ended, job.record);
    return is_told && ended.stage == 0 ? hand_in.student : "";
  }
  store.put_result(ended.id, job.record);
  const tables::CourseTables tables(store);
  tables.put_judgement(hand_in.id, hand_in.judgements.emplace_back(judgement_row(result, revision)));
  if (!is_in_use) return "";
  if (contest != nullptr) {
    events.emplace_back(judged_event(*contest->submission(hand_in.entry.value()),
                                     contest->task(problem->id)->current.number, result));
    return is_told ? hand_in.student : "";
  }
  // The student is now told that it uses no attempt, which no rejudge takes back.
  if (!marks::uses_an_attempt(result.verdict)) tables.waive(hand_in.id);
  if (problem->version.takes_answers) return is_told ? hand_in.student : "";
  const Activity& activity = *course.activity(hand_in.activity);
  if (hand_in.admission != tables::HandIn::Admission::practice) {
    for (const std::string& owner : tables::PeopleTables(store).usernames_of(hand_in.owner.value()))
      queue_own_questions(store, course, hand_in, owner, Urgency::in_advance);
  }
  queue_explanation(store, activity, hand_in, {hand_in.student});
  // Hand-ins come in rushes, during which every core is better spent on students.
  if (result.verdict == Verdict::AC && !activity.is_practice())
    queue_search(store, activity, hand_in, std::chrono::minutes(15));
  return hand_in.student;
}

std::string record_job(const tables::Store& store, const Course& course, const FinishedJob& job,
                       const contest::Contest* contest, contest::Events& events) {
  const std::optional<tables::Job> ended = store.queue().find(to_string(job.id));
  if (!ended) return "";  // Its proposal has just been withdrawn.
  store.queue().remove(ended->id);
  if (job.hand_in) return record_grading(store, course, job, *ended, contest, events);
  if (const auto* const explaining = std::get_if<jobs::ExplainingJob>(&job.id)) {
    record_explanation(store, course, *ended, job.record);
    return explaining->account;
  }
  store.put_result(ended->id, job.record);
  if (const auto* const asking = std::get_if<jobs::AskingJob>(&job.id)) return asking->account;
  const auto* const trial = std::get_if<jobs::TrialJob>(&job.id);
  return trial == nullptr ? "" : trial->account;
}

}  // namespace

ContestStatuses Journals::statuses(const Course& course) {
  ContestStatuses all;
  for (const Activity& activity : course.activities) {
    if (!activity.contest) continue;
    contest::Journal& journal = of(activity.id);
    journal.advance_clock();
    all[activity.id] = journal.contest().status();
  }
  return all;
}

ContestCopies Journals::copies(const Course& present, const Course& next) {
  ContestCopies all;
  for (const Course* course : {&present, &next}) {
    for (const Activity& activity : course->activities) {
      if (!activity.contest || all.contains(activity.id)) continue;
      contest::Journal& journal = of(activity.id);
      journal.refresh();
      all.emplace(activity.id, journal.contest()).first->second.observe({});
    }
  }
  return all;
}

Coursework::Coursework(const tables::Store& store, Journals& journals)
    : journals_(journals), course_(std::make_shared<const Course>(load_course(store).value_or(Course()))) {
  for (const tables::Exception& each : tables::CourseTables(store).all_exceptions())
    exceptions_[each.student].push_back(each);
}

SharedCourse Coursework::course() const {
  const std::lock_guard lock(reading_);
  return course_;
}

void Coursework::propose(const tables::Store& store, const SharedCourse& next) {
  std::unique_lock lock(writing_);
  const SharedCourse withdrawn = std::exchange(proposed_, next);
  lock.unlock();
  const SharedCourse present = course();
  if (withdrawn) {
    for_each_to_rejudge(store, *present, *withdrawn,
                        [&](const jobs::GradingJob& job) { store.queue().remove(to_string(job)); });
  }
  if (next) queue_unjudged(store, *present, *next, tables::Priority::rejudge);
}

ContestPlans Coursework::plan(const tables::Store& store, const Course& next) const {
  const SharedCourse present = course();
  ContestCopies contests;
  journals_.on_their_thread([&] { contests = journals_.copies(*present, next); });
  return plan_contests(contests, *present, next, store);
}

bool Coursework::apply(const tables::Store& store, const SharedCourse& proposed,
                       const std::function<bool(const ContestPlans&)>& prepare) {
  const std::lock_guard writing(writing_);
  refuse_unless(proposed == proposed_, Refusal::Kind::conflict,
                tr("These changes are no longer open. Read the file again."));
  const ContestPlans plans = plan(store, *proposed);
  if (!prepare(plans)) return false;
  put_in_use(store, proposed, plans);
  proposed_.reset();
  return true;
}

void Coursework::change_people(const tables::Store& store, const SharedCourse& next,
                               const SharedCourse& proposed) {
  const std::lock_guard writing(writing_);
  put_in_use(store, next, plan(store, *next));
  proposed_ = proposed;
}

void Coursework::put_in_use(const tables::Store& store, const SharedCourse& next, const ContestPlans& plans) {
  journals_.on_their_thread([&] {
    contest::Journal::Additions additions;
    for (const auto& [id, plan] : plans) {
      journals_.of(id).refresh();
      additions[&journals_.of(id)] = plan.events;
    }
    contest::Journal::commit_with(store, [&] {
      save_course(store, *next);
      return additions;
    });
    const std::lock_guard reading(reading_);
    course_ = next;
  });
}

void Coursework::transact(const tables::Store& store, const Activity* activity, const Write& write) {
  contest::Events events;
  if (activity == nullptr || !activity->contest) {
    sql::Transaction transaction(store.database());
    write(store, nullptr, events);
    transaction.commit();
    return;
  }
  journals_.on_their_thread([&] {
    contest::Journal& journal = journals_.of(activity->id);
    // The rows that are written may belong to events of another server's.
    journal.read_new_events();
    journal.refresh();
    contest::Journal::commit_with(journal.store(), [&] {
      write(journal.store(), &journal.contest(), events);
      return contest::Journal::Additions{{&journal, events}};
    });
  });
}

std::int64_t Coursework::add(const tables::Store& store, const NewHandIn& made,
                             tables::Priority priority) const {
  const toolchain::Submission& program = made.program.submission;
  tables::HandIn row = made.row;
  row.language = program.language->id;
  row.digest = digest_of(program);
  row.is_misread = !made.program.doubt.en.empty();
  row.id = tables::CourseTables(store).add(row, made.nonce);
  store_files(store, row.id, made.program);
  queue_grading(store, *course(), row, priority);
  if (proposed_) queue_grading(store, *proposed_, row, priority);
  return row.id;
}

std::int64_t Coursework::hand_in(const tables::Store& store, const Account& author, NewHandIn made) {
  const std::lock_guard lock(writing_);
  if (const auto earlier = sent_already(store, made)) return *earlier;
  const SharedCourse present = course();
  const ActivityProblem* const problem = present->problem(made.row.activity, made.row.problem);
  refuse_unless(
      problem != nullptr && (!author.is_student() ||
                             present->activity(made.row.activity)->is_on_paper_of(author.username, *problem)),
      Refusal::Kind::missing, tr("There is no problem {}.", in_quotes(made.row.problem)));
  const Activity& activity = *present->activity(made.row.activity);
  Dates dates = dates_of(activity, author, exceptions_of(author.username));
  if (activity.is_for_teams)
    dates = team_dates(dates, *present, activity, author,
                       tables::CourseTables(store).hand_ins_of(author.username), store);
  if (made.row.admission == tables::HandIn::Admission::unrecorded)
    made.row.admission = dates.counts(made.row.arrived) ? tables::HandIn::Admission::attempt
                                                        : tables::HandIn::Admission::practice;
  const bool has_limit =
      made.row.admission == tables::HandIn::Admission::attempt && activity.max_attempts_of(*problem);
  if (author.is_student() && has_limit) {
    const StudentRecord record(store, author.username);
    if (const auto objection = objection_to_attempt(activity, *problem, dates, record, made.row.arrived))
      throw Refusal(Refusal::Kind::forbidden, *objection);
  }
  Strings owners =
      problem->is_own_work() ? Strings{author.username} : team_for(*present, activity, author, store);
  // Someone who has used their attempts in another team must neither gain one, nor have their mark displaced.
  std::erase_if(owners, [&](const std::string& member) {
    if (member == author.username || !has_limit) return false;
    const StudentRecord record(store, member);
    const Account& account = *present->account(member);
    const Dates theirs = team_dates(dates_of(activity, account, record.exceptions), *present, activity,
                                    account, record.hand_ins, store);
    return objection_to_attempt(activity, *problem, theirs, record, made.row.arrived).has_value();
  });
  std::int64_t id = 0;
  transact(store, &activity,
           [&](const tables::Store& own, const contest::Contest* contest, contest::Events& events) {
             if (contest != nullptr) events.emplace_back(enter_in(*contest, made));
             if (owners.size() > 1) made.row.owner = tables::PeopleTables(own).owner_of(owners);
             supersede_explanation(own, activity, made.row);
             supersede_answers(own, activity, dates, made.row);
             // Nobody waits for the result of saved answers.
             id = add(own, made,
                      made.row.is_saved_answers() ? tables::Priority::rejudge : tables::Priority::live);
           });
  return id;
}

void Coursework::judge_again(const tables::Store& store, std::int64_t hand_in) {
  const std::lock_guard lock(writing_);
  const SharedCourse present = course();
  const tables::JudgedHandIn row = tables::CourseTables(store).hand_in(hand_in).value();
  const ActivityProblem* const problem = present->problem(row.activity, row.problem);
  const tables::JudgementRow* const judgement =
      problem == nullptr ? nullptr : row.judgement(problem->revision);
  refuse_unless(judgement != nullptr && judgement->verdict == Verdict::JE, Refusal::Kind::conflict,
                tr("Only a submission with a judging error can be judged again singly."));
  transact(store, present->activity(row.activity),
           [&](const tables::Store& own, const contest::Contest* contest, contest::Events& events) {
             if (contest != nullptr) events.emplace_back(contest::Retried{row.entry.value()});
             tables::CourseTables(own).remove_judgement(row.id, problem->revision);
             queue_grading(own, *present, row, tables::Priority::live);
           });
}

Strings Coursework::collect_results(const tables::Store& store) {
  auto finished = store.queue().finished();
  if (finished.empty()) return {};
  const std::lock_guard lock(writing_);
  const SharedCourse present = course();
  // By their contests, and under null those of none.
  std::map<const Activity*, std::vector<FinishedJob>> batches;
  for (auto& [id, record] : finished) {
    FinishedJob job{jobs::parse_job_id(id), std::move(record)};
    if (const auto* const grading = std::get_if<jobs::GradingJob>(&job.id)) {
      job.hand_in = tables::CourseTables(store).hand_in(grading->submission);
      if (!job.hand_in) {  // It must not hold up the other results.
        store.queue().remove(id);
        continue;
      }
    }
    const bool is_entry = job.hand_in && job.hand_in->entry;
    batches[is_entry ? present->activity(job.hand_in->activity) : nullptr].push_back(std::move(job));
  }
  Strings usernames;
  for (const auto& batch : batches) {
    transact(store, batch.first,
             [&](const tables::Store& own, const contest::Contest* contest, contest::Events& events) {
               for (const FinishedJob& job : batch.second)
                 usernames.push_back(record_job(own, *present, job, contest, events));
             });
  }
  return usernames;
}

std::size_t Coursework::bring_in(const tables::Store& store, const std::vector<NewHandIn>& hand_ins) {
  const std::lock_guard lock(writing_);
  std::size_t added = 0;
  sql::Transaction transaction(store.database());
  const SharedCourse present = course();
  for (NewHandIn made : hand_ins) {
    if (is_stored(store, made)) continue;
    const Activity* const activity = present->activity(made.row.activity);
    const Account* const author = present->account(made.row.student);
    if (activity != nullptr && activity->is_for_teams && author != nullptr)
      made.row.owner = tables::PeopleTables(store).owner_of(team_for(*present, *activity, *author, store));
    add(store, made, tables::Priority::rejudge);
    ++added;
  }
  transaction.commit();
  return added;
}

void Coursework::record(const tables::Store& store, const tables::Exception& exception) {
  const std::lock_guard lock(writing_);
  tables::CourseTables(store).add(exception);
  const std::lock_guard reading(reading_);
  exceptions_[exception.student].push_back(exception);
}

void Coursework::record(const tables::Store& store, const std::vector<tables::HandMark>& marks) {
  const std::lock_guard lock(writing_);
  sql::Transaction transaction(store.database());
  for (const tables::HandMark& mark : marks) tables::CourseTables(store).add(mark);
  transaction.commit();
}

std::vector<tables::Exception> Coursework::exceptions_of(const std::string& student) const {
  const std::lock_guard lock(reading_);
  const auto found = exceptions_.find(student);
  return found == exceptions_.end() ? std::vector<tables::Exception>() : found->second;
}

void queue_unjudged(const tables::Store& store, const Course& present, const Course& next,
                    tables::Priority priority) {
  for_each_to_rejudge(store, present, next, [&](const jobs::GradingJob& job) {
    queue_grading(store, next, tables::CourseTables(store).hand_in(job.submission).value(), priority);
  });
}

RejudgeProgress rejudge_progress(const tables::Store& store, const Course& present, const Course& next) {
  const tables::CourseTables tables(store);
  RejudgeProgress sum;
  for_each_revised(present, next, [&](const Activity& activity, const ActivityProblem& problem) {
    const tables::CourseTables::Progress part = tables.progress(activity.id, problem.id, problem.revision);
    sum.judged += part.judged;
    sum.total += part.total;
    // A busy contest always has submissions in the queue, and those have no result to lose.
    const ActivityProblem* const before =
        activity.contest ? present.problem(activity.id, problem.id) : nullptr;
    if (before == nullptr ? part.judged < part.total
                          : tables.is_behind(activity.id, problem.id, problem.revision, before->revision))
      sum.is_ready = false;
  });
  return sum;
}

std::optional<Message> objection_to_attempt(const Activity& activity, const ActivityProblem& problem,
                                            const Dates& dates, const StudentRecord& record, Moment now) {
  const std::optional<int> most = activity.max_attempts_of(problem);
  if (!most || !dates.counts(now)) return std::nullopt;
  int used = 0;
  int unjudged = 0;
  for (const tables::JudgedHandIn& each : record.hand_ins) {
    if (each.activity != activity.id || each.problem != problem.id || !dates.counts(each)) continue;
    if (limit_on(each, dates, activity.scheme) == marks::Attempt::Limit::waived) continue;
    const tables::JudgementRow* const judgement = each.judgement(problem.revision);
    if (judgement == nullptr) ++unjudged;
    if (judgement != nullptr && marks::uses_an_attempt(judgement->verdict)) ++used;
  }
  if (used >= *most) return tr("You have no attempts left for this problem.");
  if (used + unjudged >= *most) return tr("Your last attempt is still being judged. Wait for its result.");
  return std::nullopt;
}

}  // namespace judge::course
