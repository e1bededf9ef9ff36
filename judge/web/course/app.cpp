#include "web/course/app.hpp"

#include "course/own_work.hpp"
#include "jobs/worker.hpp"
#include "web/course/newcomers.hpp"

namespace judge::web {
namespace {

/// Proposal::stamps of the course that is in use, as JSON.
constexpr const char* kPublishedSetting = "published_problems";

}  // namespace

void CourseChanges::touch(const std::string& username) {
  ++own_work[username];
  ++all_work;
}

const contest::Contest& CourseApp::contest_of(const course::Activity& activity) {
  contest::Journal& journal = journals.of(activity.id);
  journal.advance_clock();
  return journal.contest();
}

std::vector<course::Sitting> CourseApp::exams_under_way(const course::Course& course,
                                                        const people::Account& account, Moment now) {
  std::vector<course::Sitting> found;
  for (const course::Activity& activity : course.activities) {
    if (!activity.exam || !account.is_student()) continue;
    const course::Dates dates = dates_of(activity, account, work.exceptions_of(account.username));
    if (!dates.has_opened(now)) continue;
    if (!activity.contest) {
      if (now <= dates.closes) found.push_back({&activity, *dates.opens, dates.is_excused()});
      continue;
    }
    const contest::Contest& contest = contest_of(activity);
    const contest::Phase phase = contest.phase_for(contest.member(account.username));
    if (phase == contest::Phase::running || phase == contest::Phase::paused)
      found.push_back({&activity, std::chrono::floor<std::chrono::seconds>(*contest.timeline().started()),
                       dates.is_excused()});
  }
  return found;
}

Json CourseApp::state_for(const people::Account& reader) {
  std::string of_course = changes.run + std::to_string(changes.courses);
  // Pages that were open before an exam must close when it starts, and others must notice a deadline.
  const course::SharedCourse course = work.course();
  const Moment now = services.now();
  of_course +=
      " " + std::to_string(count_passed_dates(*course, reader, work.exceptions_of(reader.username), now));
  for (const course::Sitting& each : exams_under_way(*course, reader, now))
    of_course += " " + each.activity->id;
  const auto own = changes.own_work.find(reader.username);
  const std::uint64_t own_count = own == changes.own_work.end() ? 0 : own->second;
  return {{"stamps",
           {{"contest", of_course},
            {"work", std::to_string(reader.is_student() ? own_count : changes.all_work)}}},
          {"clock", {{"phase", ""}, {"left", nullptr}}},
          {"me", reader.username}};
}

Proposal CourseApp::read_files(const tables::Store& store, Reach reach) {
  ++readings;
  std::map<std::string, std::string> stamps;
  course::Materials materials = source.materials;
  materials.keeps_contest_problems = reach == Reach::all_but_contest_problems;
  materials.snapshot = [&](const Problem& problem, const tables::Store& own) {
    const bool is_in_workspace = source.workspace && problem.folder == source.workspace->problem(problem.id);
    if (is_in_workspace && is_utf8(problem.id)) stamps[problem.id] = authoring::stamp_of(problem.folder);
    return source.materials.snapshot(problem, own);
  };
  materials.stamp = [&](const std::string& id) {
    return source.workspace && is_utf8(id) ? stamps[id] = authoring::stamp_of(source.workspace->problem(id))
                                           : "";
  };
  Proposal proposed(course::read_course(source.file, *work.course(), materials, services.passwords, store));
  proposed.stamps = std::move(stamps);
  Strings named_apart;
  for (const std::string& username : proposed.reading.enrolment.passwords.known_elsewhere) {
    if (services.has_other_name_elsewhere(*proposed.course->account(username)))
      named_apart.push_back(username);
  }
  if (!named_apart.empty())
    proposed.reading.notices.push_back(tr(
        "Another course has these usernames under other names. Whoever has the account there will be let in "
        "here, so if they are other people, choose other usernames: {}",
        printable(join(named_apart, ", "), 300)));
  return proposed;
}

void CourseApp::set_proposal(SharedProposal proposed) {
  proposal = std::move(proposed);
  has_proposal = proposal != nullptr;
}

bool CourseApp::store_course(const Proposal& proposed, const tables::Store& store,
                             const std::function<bool(const course::ContestPlans&)>& agrees) {
  source.keep(*proposed.course, proposed.reading);
  const bool is_applied = work.apply(store, proposed.course, [&](const course::ContestPlans& plans) {
    if (!agrees(plans)) return false;
    // These come first, so that a crash leaves no account without a password.
    services.passwords.apply(proposed.reading.enrolment.passwords);
    part_those_displaced(*this, store, *proposed.course);
    store.put_setting(kPublishedSetting, to_text(Json(proposed.stamps)));
    return true;
  });
  if (is_applied) unapplied.note_applied();
  return is_applied;
}

void CourseApp::touch_team_of(const std::string& username) {
  for (const std::string& member : work.course()->team_of(username)) changes.touch(member);
}

void CourseApp::note_visit(const std::string& username, Moment now) {
  constexpr auto kPeriod = std::chrono::minutes(5);
  Moment& noted = noted_visits[username];
  if (is_archived || (now >= noted && now < noted + kPeriod)) return;
  noted = now;
  services.draft_work.run([this, username, now] {
    try {
      tables::NoticeTables(services.draft_store).put_last_seen(username, now);
    } catch (const std::exception& error) {
      services.host.warn(error.what());
    }
  });
}

void CourseApp::follow_course() {
  services.largest_hand_in = marks::kUsualHandInSize;
  for (const course::Activity& activity : work.course()->activities)
    services.largest_hand_in = std::max(services.largest_hand_in, activity.max_size);
  services.auth.reload();
  ++changes.courses;
  services.store.put_setting(jobs::kReadySetting, join(work.course()->languages, " "));
  prepare_own_questions();
}

void CourseApp::prepare_own_questions() {
  const course::SharedCourse course = work.course();
  if (std::ranges::none_of(course->activities,
                           [](const course::Activity& each) { return each.understanding.has_value(); }))
    return;
  class_work.threads().run([this, course, contests = journals.statuses(*course)] {
    try {
      const tables::Store store(services.host.database, sql::Durability::relaxed);
      const course::Marker marker(*course, contests, store, services.now());
      for (const people::Account& student : course->people) {
        if (student.is_student())
          queue_own_questions(store, *course, marker.term_of(student), student.username);
      }
    } catch (const std::exception& error) {
      services.host.warn(error.what());
    }
  });
}

std::set<std::string> CourseApp::snapshots_in_use() const {
  std::set<std::string> used;
  for (const course::SharedCourse& course : {work.course(), proposal ? proposal->course : work.course()}) {
    for (const course::Activity* activity : course->with_practice()) {
      for (const course::ActivityProblem& problem : activity->problems) used.insert(problem.version.snapshot);
    }
  }
  return used;
}

void CourseApp::load_drawn_problems(const tables::Store& store) const {
  const course::SharedCourse course = work.course();
  for (const course::Activity& activity : course->activities) {
    if (activity.closes && *activity.closes < services.now()) continue;
    for (const course::ActivityProblem& problem : activity.problems) {
      if (problem.draw) services.snapshots.get(problem.version.snapshot, store);
    }
  }
}

// Snapshots are taken on the teacher's thread, and recorded a moment later on the server's. Going by way of
// the teacher's thread first ensures that all those taken so far are recorded when the list is made. If more
// are taken meanwhile, the sweep is left for next time.
void CourseApp::sweep_snapshots() {
  const auto sweep = [this](std::uint64_t readings_then, const std::set<std::string>& used) {
    try {
      const tables::Store store(services.host.database);
      if (readings == readings_then) services.snapshots.keep_only(used, store);
      load_drawn_problems(store);
    } catch (const std::exception& error) {
      services.host.warn(error.what());
    }
  };
  services.teacher_work.run([this, sweep] {
    services.server.post([this, sweep, then = readings] {
      services.teacher_work.run([sweep, then, used = snapshots_in_use()] { sweep(then, used); });
    });
  });
}

std::vector<course::MarkChange> marks_moved_by(const Proposal& proposed, const course::Course& present,
                                               const course::ContestPlans& plans, const tables::Store& store,
                                               Moment now) {
  const course::Course& next = *proposed.course;
  course::ContestStatuses before;
  course::ContestStatuses after;
  for (const auto& [id, plan] : plans) {
    before[id] = plan.before.status();
    after[id] = plan.after.status();
  }
  // A result that arrived between the two would look like a change.
  const sql::Transaction reading(store.database(), sql::Transaction::Kind::reading);
  return changed_marks(present, {present, before, store, now}, next, {next, after, store, now});
}

Strings unpublished_problems(const CourseApp& app, const tables::Store& store) {
  const std::string published = store.setting(kPublishedSetting);
  if (published.empty() || !app.source.workspace || app.source.is_backup()) return {};
  Strings ids;
  const Json stamps = Json::parse(published);
  for (const auto& [id, stamp] : stamps.items()) {
    if (stamp != authoring::stamp_of(app.source.workspace->problem(id))) ids.push_back(id);
  }
  return ids;
}

std::vector<jobs::LanguageEntry> languages_in(const course::Course& course) {
  std::vector<jobs::LanguageEntry> all;
  for (const course::Activity& activity : course.activities) {
    for (const jobs::LanguageEntry& language : activity.languages) {
      if (std::ranges::count(all, language.id, &jobs::LanguageEntry::id) == 0) all.push_back(language);
    }
  }
  return all;
}

}  // namespace judge::web
