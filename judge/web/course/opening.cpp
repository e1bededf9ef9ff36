#include "web/course/opening.hpp"

#include "course/course_record.hpp"
#include "jobs/snapshot.hpp"

namespace judge::web {
namespace {

/// A contest that is served alone has no unfinished work among its files, so this does not apply to it.
bool may_publish_too_soon(const CourseApp& app, const course::Course& present, const course::Course& next) {
  if (publishes_work(present, next) || changes_full_marks(present, next)) return true;
  const bool has_edits = !changed_settings(present, next, app.services.now()).empty() ||
                         present.accounts_file.digest != next.accounts_file.digest;
  return has_edits && app.unapplied.has_any();
}

/// Whether the files must wait until the teacher has seen what they would do.
bool must_wait(const CourseApp& app, const Proposal& proposed, const course::ContestPlans& plans,
               const tables::Store& store) {
  const course::SharedCourse present = app.work.course();
  const course::Course& next = *proposed.course;
  const Moment now = app.services.now();
  const people::AccountChanges accounts = changes_to(present->people, proposed.reading.enrolment);
  const bool changes_teams =
      !accounts.new_team.empty() && std::ranges::any_of(next.activities, &course::Activity::is_for_teams);
  if (accounts.needs_confirming() || !accounts.new_section.empty() || changes_teams ||
      !times_in_the_past(*present, next, now).empty() || rejudge_progress(store, *present, next).total > 0)
    return true;
  if (!next.is_lone_contest && may_publish_too_soon(app, *present, next)) return true;
  // Unedited files can mean something else to a newer judge.
  return encode(*present) != encode(next) && !marks_moved_by(proposed, *present, plans, store, now).empty();
}

/// For a change that needs no rejudge and no preview.
void replace_course(CourseApp& app, course::Course changed) {
  const auto next = std::make_shared<const course::Course>(std::move(changed));
  app.work.propose(app.services.store, next);
  app.work.apply(app.services.store, next, [](const course::ContestPlans&) { return true; });
}

/// A teacher who has forgotten their password writes a new one in the accounts file. That cannot wait for
/// them to sign in.
void take_in_teachers_passwords(const CourseApp& app, const people::Enrolment& enrolment) {
  if (app.unapplied.has_saved(enrolment.file)) return;
  const course::SharedCourse present = app.work.course();
  people::PasswordStore::Update update{""};
  for (const auto& [username, credentials] : enrolment.passwords.credentials) {
    const people::Account* const account = present->account(username);
    if (account != nullptr && account->is_admin() && !credentials.listed_hash.empty())
      update.credentials[username] = credentials;
  }
  if (!update.credentials.empty()) app.services.passwords.apply(update);
}

/// Nor can what guards the site and its marks, which moves no mark and shows nothing.
void take_in_safeguards(CourseApp& app, const course::Course& next) {
  const course::SharedCourse present = app.work.course();
  course::Course guarded = *present;
  guarded.trusted_proxies = next.trusted_proxies;
  guarded.chinese = next.chinese;
  for (course::Activity& activity : guarded.activities) {
    const course::Activity* const wanted = next.activity(activity.id);
    if (wanted == nullptr) continue;
    if (activity.contest && !wanted->contest->public_scoreboard) activity.contest->public_scoreboard = false;
    for (course::ActivityProblem& problem : activity.problems) {
      const course::ActivityProblem* const read = wanted->problem(problem.id);
      if (read != nullptr && read->version.snapshot != problem.version.snapshot &&
          jobs::only_adds_solutions(problem.version.snapshot, read->version.snapshot, app.services.store))
        problem.version = read->version;
    }
  }
  if (!present->id.empty() && encode(guarded) != encode(*present)) replace_course(app, std::move(guarded));
}

void take_in_files(CourseApp& app) {
  const tables::Store& store = app.services.store;
  const auto& warn = app.services.host.warn;
  const course::SharedCourse present = app.work.course();
  const SharedProposal proposed = std::make_shared<const Proposal>(app.read_files(store));
  for (const auto& [id, plan] : app.work.plan(store, *proposed->course)) {
    for (const std::string& note : plan.notes) warn(id + ": " += note);
  }
  for (const Message& notice : proposed->reading.notices) warn(notice.en);
  take_in_safeguards(app, *proposed->course);
  app.work.propose(store, proposed->course);
  if (apply_if_harmless(app, *proposed, store)) return;
  app.unapplied.add({});
  take_in_teachers_passwords(app, proposed->reading.enrolment);
  app.set_proposal(proposed);
  if (const auto usernames = changes_to(present->people, proposed->reading.enrolment).lost_zeros)
    warn(people::lost_zeros_warning(*usernames).en);
  warn(fmt::format("changes to the {} are waiting; sign in as a teacher to see and apply them",
                   present->kind()));
}

/// Pages find the teacher's files by the stored course's paths, even while the files themselves wait.
void follow_moved_files(CourseApp& app) {
  const course::SharedCourse present = app.work.course();
  if (present->file.path == fs::absolute(app.source.file)) return;
  replace_course(app, moved_to(*present, app.source.file));
}

/// The first edition of the rules kept no maximum with a criterion's points. It must be noted before an edit
/// can change it.
void fill_in_maxima(const course::Course& stored, const tables::Store& store) {
  for (const course::Activity& activity : stored.activities) {
    if (activity.scheme.edition != marks::Edition::first) continue;
    for (const marks::Criterion& each : activity.scheme.rubric)
      tables::CourseTables(store).fill_in_maximum(activity.id, each.name, each.points);
  }
}

}  // namespace

bool apply_if_harmless(CourseApp& app, const Proposal& proposed, const tables::Store& store) {
  return app.store_course(proposed, store, [&](const course::ContestPlans& plans) {
    return app.work.course()->id.empty() || !must_wait(app, proposed, plans, store);
  });
}

void open_course(CourseApp& app) {
  fill_in_maxima(*app.work.course(), app.services.store);
  const bool is_stored = !app.work.course()->id.empty();
  const bool reads_files =
      !is_stored || (!app.source.is_backup() && !app.is_archived) || app.work.course()->is_lone_contest;
  if (is_stored && reads_files) follow_moved_files(app);
  try {
    if (reads_files) take_in_files(app);
  } catch (const InputError& error) {
    if (!is_stored) throw;
    app.services.host.warn(std::string(error.what()) + "; going on with the stored " +
                           std::string(app.work.course()->kind()));
  }
  app.services.snapshots.keep_only(app.snapshots_in_use(), app.services.store);
  app.load_drawn_problems(app.services.store);
}

}  // namespace judge::web
