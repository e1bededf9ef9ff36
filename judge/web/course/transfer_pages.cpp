// An assignment's programs out to `judge grade`, and in from a platform's download.

#include "archive/writer.hpp"
#include "course/transfer.hpp"
#include "report/class_report.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

course::Export export_of(const CourseRequest& context, const tables::Store& store) {
  return export_homework(store, context.open_homework(context.path[1]), context.chosen_students(),
                         context.marker(store), context.languages());
}

Response sources(CourseRequest& context, const tables::Store& store) {
  return download(context.path[1] + ".zip", archive::zip(export_of(context, store).sources),
                  "application/zip");
}

Response assignment_file(CourseRequest& context, const tables::Store& store) {
  refuse_unless(context.homework(1).draws.empty(), Refusal::Kind::conflict,
                tr("Drawn papers can be marked only on the site."));
  return download(context.path[1] + "-from-site.yaml", export_of(context, store).assignment,
                  "text/plain; charset=utf-8");
}

Response import_page(CourseRequest& context) {
  const course::Activity& activity = context.homework(1);
  return context.page("course/import.html", activity.title,
                      {{"title", report::view_of(activity.title)},
                       {"link", page_of(activity)},
                       {"file", activity.file.path.filename().string()},
                       {"files", context.app.import_obstacles[activity.id]}},
                      "home");
}

/// How many hand-ins were new, or else the files that are in the way.
struct ImportOutcome {
  std::size_t added = 0;
  Json obstacles = Json::array();
};

ImportOutcome bring_in(const CourseRequest& context, const course::Activity& activity,
                       const fs::path& archive) {
  const course::Materials& materials = context.app.source.materials;
  // The file on disk may have entries under `files` that settle this download.
  const intake::AssignmentFile assignment = read_assignment_of(context.course(), activity, materials);
  for (const marks::Task& task : assignment.tasks)
    refuse_unless(activity.problem(task.problem.id) != nullptr, Refusal::Kind::conflict,
                  tr("The assignment's problems have changed. Read the course's files again first."));
  const toolchain::Languages kinds = assignment.file_kinds(materials.engine.languages);
  const intake::Download download = intake::read_download(
      archive, kinds, activity.encoding, {},
      intake::DownloadLimits{.documents = mebibytes(512)}.for_projects(assignment.has_projects()));
  const intake::Mapping mapping =
      map_download(download, assignment, kinds, course::roster_of(context.course()));
  const tables::Store store(context.services.host.database);
  const course::Import plan = plan_import(store, activity, assignment, mapping, context.arrived);
  ImportOutcome outcome;
  for (const intake::UngradedFile& file : plan.obstacles)
    outcome.obstacles.push_back({{"file", file.file},
                                 {"reason", report::view_of(file.reason)},
                                 {"urgent", true},
                                 {"advice", report::advice_for(file, assignment, mapping.students)}});
  if (!plan.obstacles.empty()) return outcome;
  refuse_unless(!plan.hand_ins.empty(), Refusal::Kind::invalid,
                tr("The download holds no program of this class's."));
  outcome.added = context.app.work.bring_in(store, plan.hand_ins);
  return outcome;
}

Response import_download(CourseRequest& context) {
  const course::Activity& activity = context.homework(1);
  return context.later(context.services.teacher_work, [&context, &activity]() -> RequestContext::Step {
    ImportOutcome outcome;
    with_sole_upload(context,
                     [&](const fs::path& archive) { outcome = bring_in(context, activity, archive); });
    return [&context, &activity, outcome] {
      context.app.import_obstacles[activity.id] = outcome.obstacles;
      return context.go_to(page_of(activity) + "/import",
                           outcome.obstacles.empty() ? tr("New programs brought in: {}.", outcome.added)
                                                     : tr("Nothing was brought in."));
    };
  });
}

}  // namespace

CourseRoutes transfer_routes() {
  using enum Access;
  return {{"GET", "/activities/*/sources.zip", staff, for_class<sources>},
          {"GET", "/activities/*/assignment.yaml", teacher, for_class<assignment_file>},
          {"GET", "/activities/*/import", teacher, import_page},
          {"POST", "/activities/*/import", teacher, import_download}};
}

}  // namespace judge::web
