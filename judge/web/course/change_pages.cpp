// Changing a running course. The teacher has its files read again, or asks for a rejudge. That makes a
// proposal, whose page shows what it would do to marks and accounts. Nothing changes for students until it is
// applied.

#include "base/hash.hpp"
#include "course/papers.hpp"
#include "report/view.hpp"
#include "web/core/worker_view.hpp"
#include "web/course/change_views.hpp"
#include "web/course/editing.hpp"
#include "web/course/missed_tests.hpp"
#include "web/course/opening.hpp"

namespace judge::web {
namespace {

constexpr const char* kCourseDesk = "/teacher";
constexpr const char* kChangesPage = "/teacher/changes";

Response desk(CourseRequest& context, const tables::Store& store) {
  Json view = workers_view(context, store, languages_in(context.course()));
  view.update(waiting_changes_view(context, store));
  view.update({{"is_backup", context.app.source.is_backup()},
               {"file", fs::absolute(context.app.source.file).string()}});
  return context.page("course/desk.html", tr("Desk"), view, "desk");
}

/// For the teacher's thread, once a proposal has been applied or discarded.
void close_proposal(CourseApp& app, bool was_applied) {
  app.services.on_server_thread([&] {
    app.set_proposal(nullptr);
    if (was_applied) app.follow_course();
    app.sweep_snapshots();
  });
}

Message summary_of(const course::Course& before, const Proposal& applied) {
  const people::AccountChanges changes = changes_to(before.people, applied.reading.enrolment);
  Message summary =
      tr("The files have been read again. Accounts added: {}. New passwords: {}. New names: {}.",
         changes.added.size(), changes.new_password.size(), changes.renamed.size());
  for (const Message& notice : applied.reading.notices)
    summary = {summary.en + "\n" + notice.en, summary.in_chinese() + "\n" + notice.in_chinese()};
  return summary;
}

using Amendment = std::function<void(course::Course&)>;

/// Does `change` and makes the proposal on the teacher's thread, and starts its rejudge. The teacher of a
/// contest that is served alone has no time to look at what is harmless, and is led back with it applied.
Response propose(CourseRequest& context, const std::function<authoring::SavedFiles()>& change,
                 const Amendment& amend, CourseApp::Reach reach = CourseApp::Reach::everything) {
  if (!context.course().is_lone_contest) editable_folder(context);
  CourseApp& app = context.app;
  return context.off_thread(app.services.teacher_work, [&context, &app, change, amend, reach] {
    const tables::Store store(app.services.host.database);
    app.unapplied.add({});
    const authoring::SavedFiles saved = change();
    SharedProposal proposal;
    or_undo(saved, [&] {
      Proposal read = app.read_files(store, reach);
      course::Course amended = *read.course;
      amend(amended);
      read.course = std::make_shared<const course::Course>(std::move(amended));
      proposal = std::make_shared<const Proposal>(std::move(read));
      app.work.plan(store, *proposal->course);
      app.work.propose(store, proposal->course);
      app.unapplied.add(saved);
    });
    if (context.course().is_lone_contest && apply_if_harmless(app, *proposal, store)) {
      close_proposal(app, true);
      return context.redirect(reach == CourseApp::Reach::everything ? kCourseDesk : "/teacher/accounts",
                              summary_of(context.course(), *proposal));
    }
    app.services.on_server_thread([&] { app.set_proposal(proposal); });
    return context.redirect(kChangesPage);
  });
}

authoring::SavedFiles save_nothing() {
  return {};
}

Response reload(CourseRequest& context) {
  return change_and_propose(context, save_nothing);
}

Response rejudge(CourseRequest& context) {
  or_missing(context.activity(1).problem(context.path[3]));
  return propose(context, save_nothing,
                 [&context](course::Course& course) { course.rejudge(context.path[1], context.path[3]); });
}

/// As rejudge, unless the problem has been edited. An edit to its statement alone then needs no rejudge.
Response reload_problem(CourseRequest& context) {
  const course::ActivityProblem& before = or_missing(context.activity(1).problem(context.path[3]));
  return propose(context, save_nothing, [&context, &before](course::Course& course) {
    const course::ActivityProblem* const after = course.problem(context.path[1], before.id);
    if (after != nullptr && after->version.snapshot == before.version.snapshot)
      course.rejudge(context.path[1], before.id);
  });
}

/// What a proposal would do to marks and to contests' results at one moment.
struct Preview {
  Preview(const CourseRequest& context, const Proposal& proposal, const course::ContestPlans& plans,
          const tables::Store& store)
      : moves(marks_moved_by(proposal, *context.app.work.course(), plans, store, context.services.now())),
        results(result_changes_view(*proposal.course, plans)),
        seal(proposal.token + "-" + sha256(digest_of(moves) + to_text(results))) {}

  std::vector<course::MarkChange> moves;
  Json results;
  /// The form that applies the proposal carries this, so that Apply changes what the page listed and no more.
  std::string seal;
};

Json preview_view(const CourseRequest& context, const Proposal& proposal, const tables::Store& store) {
  const course::Course& present = context.course();
  const course::Course& next = *proposal.course;
  std::vector<Message> notices = times_in_the_past(present, next, context.arrived);
  for (const Message& notice : proposal.reading.notices)
    notices.push_back(context.services.host.for_pages(notice));
  for (const course::Activity& exam : next.activities) {
    Strings names;
    for (const people::Account* student : left_without_a_paper(next, exam))
      names.push_back(student->username);
    if (!names.empty() && exam.closes.value_or(Moment::max()) > context.arrived)
      notices.push_back(
          tr("{} leaves these students without a paper: {}", exam.id, printable(join(names, ", "), 600)));
  }
  const course::RejudgeProgress progress = rejudge_progress(store, present, next);
  Json view{{"proposal", proposal.token},
            {"settings", report::views_of(changed_settings(present, next, context.arrived))},
            {"rejudges", progress.total > 0},
            {"done", progress.judged},
            {"total", progress.total},
            {"ready", progress.is_ready}};
  if (progress.is_ready) {
    const course::ContestPlans plans = context.app.work.plan(store, next);
    for (const auto& [id, plan] : plans) {
      for (const std::string& note : plan.notes) notices.push_back({id + ": " += note});
    }
    const Preview preview(context, proposal, plans, store);
    view.update(mark_changes_view(preview.moves));
    view.update(
        {{"proposal", preview.seal}, {"results", preview.results}, {"ranks", rank_changes_view(plans)}});
  }
  view.update(account_changes_view(changes_to(present.people, proposal.reading.enrolment), notices));
  return view;
}

Response changes_page(CourseRequest& context) {
  const SharedProposal proposal = context.app.proposal;
  if (!proposal) return context.go_to(kCourseDesk);
  return context.off_thread(context.app.class_work,
                            [proposal](CourseRequest& request, const tables::Store& store) {
                              return request.page("course/changes.html", tr("Changes"),
                                                  preview_view(request, *proposal, store), "desk");
                            });
}

/// For the teacher's thread, the only one that replaces a proposal.
SharedProposal proposal_named_in(CourseRequest& context) {
  SharedProposal proposal = context.services.on_server_thread([&] { return context.app.proposal; });
  refuse_unless(proposal && context.field("proposal").starts_with(proposal->token), Refusal::Kind::conflict,
                tr("These changes are no longer open. Read the file again."));
  return proposal;
}

/// For the teacher's thread. Returns how many marks moved.
std::int64_t put_in_use(CourseRequest& context, const Proposal& proposal, const tables::Store& store) {
  CourseApp& app = context.app;
  const course::SharedCourse present = app.work.course();
  std::int64_t moved = 0;
  app.store_course(proposal, store, [&](const course::ContestPlans& plans) {
    refuse_unless(rejudge_progress(store, *present, *proposal.course).is_ready, Refusal::Kind::conflict,
                  tr("Some submissions are still being rejudged."));
    const Preview preview(context, proposal, plans, store);
    if (context.field("proposal") != preview.seal) {
      context.page_refresher()();
      throw Refusal(
          Refusal::Kind::conflict,
          tr("Nothing was applied, because the marks that would change are no longer those that you "
             "saw. Look at them again."));
    }
    moved = std::ssize(preview.moves) - std::ranges::count(preview.moves, "", &course::MarkChange::activity);
    return true;
  });
  return moved;
}

Response settle(CourseRequest& context) {
  CourseApp& app = context.app;
  return context.off_thread(app.services.teacher_work, [&context, &app] {
    const tables::Store store(app.services.host.database);
    const SharedProposal proposal = proposal_named_in(context);
    const bool applies = context.field("choice") == "apply";
    std::string next_page = kCourseDesk;
    if (applies) {
      next_page = fmt::format("{}?applied={}", context.course().is_lone_contest ? kCourseDesk : "/",
                              put_in_use(context, *proposal, store));
    } else {
      app.work.propose(store, nullptr);
      app.unapplied.discard();
    }
    close_proposal(app, applies);
    return context.go_to(next_page);
  });
}

}  // namespace

Response change_and_propose(CourseRequest& context, const std::function<authoring::SavedFiles()>& change) {
  return propose(context, change, [](course::Course&) {});
}

Response read_accounts_again(CourseRequest& context) {
  return propose(context, save_nothing, [](course::Course&) {}, CourseApp::Reach::all_but_contest_problems);
}

Json waiting_changes_view(const CourseRequest& context, const tables::Store& store) {
  if (!context.is_teacher()) return Json::object();
  Strings edited;
  if (!context.app.source.is_backup()) {
    for (const fs::path& file : context.course().changed_files()) edited.push_back(file.filename());
  }
  append(edited, unpublished_problems(context.app, store));
  Json view = proposal_view(context);
  view["edited"] = printable(join(edited, ", "), 400);
  return view;
}

Json proposal_view(const CourseRequest& context) {
  Json view{{"has_proposal", context.app.has_proposal.load()}};
  if (const auto moved = parse_number<std::int64_t>(context.field("applied")))
    view["applied"] = {{"marks_moved", std::to_string(*moved)}};
  return view;
}

CourseRoutes change_routes() {
  using enum Access;
  return {{"GET", "/teacher", teacher, for_reader<desk>},
          {"POST", "/teacher/reload", teacher, reload},
          {"POST", "/activities/*/problems/*/rejudge", teacher, rejudge},
          {"POST", "/activities/*/problems/*/tests", teacher, add_missed_test},
          {"POST", "/activities/*/problems/*/reload", teacher, reload_problem},
          {"GET", "/teacher/changes", teacher, changes_page},
          {"POST", "/teacher/changes", teacher, settle}};
}

}  // namespace judge::web
