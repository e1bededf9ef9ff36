// Changing a running course. The teacher has its files read again, or asks for a rejudge. That makes a
// proposal, whose page shows what it would do to marks and accounts. Nothing changes for students until it is
// applied.

#include "contest/configuration.hpp"
#include "course/changes.hpp"
#include "report/class_report.hpp"
#include "web/core/account_views.hpp"
#include "web/core/worker_view.hpp"
#include "web/course/editing.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using SharedProposal = std::shared_ptr<const Proposal>;

constexpr const char* kCourseDesk = "/teacher";
constexpr const char* kChangesPage = "/teacher/changes";
constexpr std::size_t kMostChangesListed = 1000;

Response desk(CourseRequest& context) {
  return context.off_thread(context.app.page_work, [languages = languages_in(context.app),
                                                    has_proposal = context.app.proposal != nullptr](
                                                       CourseRequest& request, const store::Store& store) {
    Json view = workers_view(store, request.services.host.data, languages);
    const bool is_backup = request.app.source.is_backup;
    Strings changed;
    for (const fs::path& file : request.course().changed_files()) changed.push_back(file.filename());
    view.update({{"has_proposal", has_proposal},
                 {"changed", is_backup ? "" : join(changed, ", ")},
                 {"is_backup", is_backup},
                 {"file", fs::absolute(request.app.source.file).string()}});
    return request.page("course/desk.html", tr("Desk"), view, "desk");
  });
}

/// Makes the proposal on the teacher's thread, and starts its rejudge.
Response propose(CourseRequest& context, const std::function<course::Reading(const store::Store&)>& read) {
  CourseApp& app = context.app;
  return context.later(app.services.teacher_work, [&context, &app, read]() -> RequestContext::Step {
    const store::Store store(app.services.host.database);
    const SharedProposal proposal = std::make_shared<const Proposal>(read(store));
    app.work.propose(store, proposal->course);
    return [&context, &app, proposal] {
      app.proposal = proposal;
      return context.go_to(kChangesPage);
    };
  });
}

Response reload(CourseRequest& context) {
  return change_and_propose(context, [] { return authoring::SavedFiles(); });
}

Response rejudge(CourseRequest& context) {
  if (context.course().problem(context.path[1], context.path[3]) == nullptr) refuse_as_missing();
  return propose(context, [&context](const store::Store& store) {
    course::Reading reading = context.app.read_files(store);
    reading.course.rejudge(context.path[1], context.path[3]);
    return reading;
  });
}

/// The marks that the contests would give if the proposal were applied.
course::AllContestMarks contests_after(CourseApp& app, const Proposal& proposal,
                                       const people::Account& teacher) {
  course::AllContestMarks all;
  for (auto [id, wanted] : proposal.reading.contests) {
    contest::Contest copy = app.contest_app(id).contest();
    copy.observe({});
    copy.advance(present_moment());
    reconcile(copy, wanted);
    copy.apply({copy.now(), wanted});
    copy.apply({copy.now(), contest::Enrolled{proposal.course->members_of(*proposal.course->activity(id))}});
    all[id] = course::marks_in(copy, proposal.course->students_seen_by(teacher), contest::Viewpoint::teacher);
  }
  return all;
}

Json mark_changes_view(const std::vector<course::MarkChange>& changes) {
  const auto side_view = [](const course::MarkChange::Side& side) {
    const Message text = side.so_far > 0 ? tr("pending, with {} so far", marks::points_text(side.so_far))
                                         : report::describe(side.cell);
    return report::view_of(side.cell.score ? Message{text.en + " / " + marks::points_text(side.max_score)}
                                           : text);
  };
  Json list = Json::array();
  // A new activity moves every total, and must not push the marks off the list.
  for (const bool of_totals : {false, true}) {
    for (const course::MarkChange& change : changes) {
      if (change.activity.empty() != of_totals || list.size() == kMostChangesListed) continue;
      list.emplace_back(student_view(*change.student))
          .update({{"activity", change.activity},
                   {"before", side_view(change.before)},
                   {"after", side_view(change.after)}});
    }
  }
  const auto totals = std::ranges::count(changes, "", &course::MarkChange::activity);
  return {{"moves", list},
          {"has_moves", !list.empty()},
          {"is_cut", list.size() < changes.size()},
          {"marks_moved", std::ssize(changes) - totals},
          {"totals_moved", totals}};
}

Response changes_page(CourseRequest& context) {
  const SharedProposal proposal = context.app.proposal;
  if (!proposal) return context.go_to(kCourseDesk);
  std::vector<Message> notices = proposal->reading.notices;
  for (const std::string& note : context.app.check_contests(*proposal)) notices.push_back({note});
  context.gather_contests(context.course().students_seen_by(*context.account));
  return context.off_thread(
      context.app.class_work,
      [proposal, notices, contests = contests_after(context.app, *proposal, *context.account)](
          CourseRequest& request, const store::Store& store) {
        const course::Course& present = request.course();
        const course::Course& next = *proposal->course;
        const store::CourseTables::Progress progress = rejudge_progress(store, present, next);
        Json view = account_changes_view(changes_to(present.people, proposal->reading.enrolment), notices);
        view.update({{"proposal", proposal->token},
                     {"settings", report::views_of(changed_settings(present, next))},
                     {"rejudges", progress.total > 0},
                     {"done", progress.judged},
                     {"total", progress.total},
                     {"ready", progress.judged == progress.total}});
        if (progress.judged == progress.total)
          view.update(mark_changes_view(
              changed_marks(present, request.marker(store), next, {next, contests, store, request.arrived})));
        return request.page("course/changes.html", tr("Changes"), view, "desk");
      });
}

/// Does `work` on the teacher's thread, and then `then` on the server's.
template <class Work, class Then>
Response in_turn(CourseRequest& context, const Work& work, const Then& then) {
  return context.later(context.services.teacher_work, [&context, work, then]() -> RequestContext::Step {
    work(store::Store(context.services.host.database));
    return then;
  });
}

Response put_in_use(CourseRequest& context, const SharedProposal& proposal) {
  CourseApp& app = context.app;
  app.configure_contests(*proposal);
  return in_turn(
      context, [&app, proposal](const store::Store& store) { app.store_course(*proposal, store); },
      [&context, &app, proposal] {
        if (app.proposal == proposal) app.proposal.reset();
        app.follow_course();
        app.sweep_snapshots();
        return context.go_to("/");
      });
}

Response settle(CourseRequest& context) {
  CourseApp& app = context.app;
  const SharedProposal proposal = app.proposal;
  refuse_unless(proposal && proposal->token == context.field("proposal"), Refusal::Kind::conflict,
                tr("These changes are no longer open. Read the file again."));
  if (context.field("choice") != "apply") {
    return in_turn(
        context,
        [&app](const store::Store& store) {
          app.work.propose(store, nullptr);
          undo(std::exchange(app.unapplied, {}));
        },
        [&context, &app] {
          app.proposal.reset();
          app.sweep_snapshots();
          return context.go_to(kCourseDesk);
        });
  }
  const auto require_ready = [&context, proposal](const store::Store& store) {
    const store::CourseTables::Progress progress =
        rejudge_progress(store, context.course(), *proposal->course);
    refuse_unless(progress.judged == progress.total, Refusal::Kind::conflict,
                  tr("Some submissions are still being rejudged."));
  };
  return in_turn(context, require_ready, [&context, proposal] { return put_in_use(context, proposal); });
}

}  // namespace

Response change_and_propose(CourseRequest& context, const std::function<authoring::SavedFiles()>& change) {
  editable_folder(context);
  return propose(context, [&app = context.app, change](const store::Store& store) {
    append(app.unapplied, change());
    return app.read_files(store);
  });
}

CourseRoutes change_routes() {
  using enum Access;
  return {{"GET", "/teacher", teacher, desk},
          {"POST", "/teacher/reload", teacher, reload},
          {"POST", "/activities/*/problems/*/rejudge", teacher, rejudge},
          {"GET", "/teacher/changes", teacher, changes_page},
          {"POST", "/teacher/changes", teacher, settle}};
}

}  // namespace judge::web
