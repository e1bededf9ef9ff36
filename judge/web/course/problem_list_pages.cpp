// The workspace's problems, packages to add to them, and what a check of one found.

#include <cmath>

#include "authoring/saving.hpp"
#include "base/encoding.hpp"
#include "problem/native_format.hpp"
#include "report/view.hpp"
#include "web/course/bank_search.hpp"
#include "web/course/editing.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

/// A problem's statements and questions.
std::string words_of_problem(const fs::path& folder) {
  std::string text = to_utf8(read_start(folder / kQuestionsFile, kibibytes(256)));
  for (const Statement& statement : find_statements(folder)) {
    if (statement.form != Statement::Form::pdf) text += to_utf8(read_start(statement.file, kibibytes(256)));
  }
  return valid_utf8(text);
}

/// Each activity that has it, with how students did there.
Json record_of_problem(const CourseRequest& context, const tables::Store& store, const std::string& id) {
  Json uses = Json::array();
  for (const course::Activity* activity : context.course().with_practice()) {
    const course::ActivityProblem* const problem = activity->problem(id);
    if (problem == nullptr) continue;
    int tried = 0;
    int solved = 0;
    double shares = 0;
    for (const auto& [username, share] : tables::CourseTables(store).best_shares(
             activity->id, id, problem->revision, activity->is_practice())) {
      const people::Account* const student = context.course().account(username);
      if (student == nullptr || !student->is_student()) continue;
      ++tried;
      solved += share >= 1 ? 1 : 0;
      shares += share;
    }
    uses.push_back(
        {{"place", report::view_of(activity->is_practice() ? tr("Practice") : Message{activity->id})},
         {"page", activity->is_practice() ? page_of(context, *activity, *problem) : page_of(*activity)},
         {"tried", tried == 0 ? Json() : Json(tried)},
         {"solved", solved},
         {"mean", tried == 0 ? 0 : std::lround(100 * shares / tried)}});
  }
  return uses;
}

Response problem_list(CourseRequest& context) {
  return context.off_thread(context.app.editing_work, [&context] {
    const Workspace& workspace = editable_workspace(context);
    const tables::Store store(context.services.host.database);
    const Strings unpublished = unpublished_problems(context.app, store);
    BankSearch search(context);
    Json rows = Json::array();
    for (const BankEntry& entry : read_bank(workspace)) {
      if (!search.lists(entry, [&] { return words_of_problem(workspace.problem(entry.id)); })) continue;
      rows.emplace_back(BankSearch::labels_view(entry.labels))
          .update({{"id", printable(entry.id)},
                   {"title", report::view_of(entry.title)},
                   {"link", editor_page(entry.id)},
                   {"is_unpublished", contains(unpublished, entry.id)},
                   {"is_faulty", !entry.fault.empty()},
                   {"uses", record_of_problem(context, store, entry.id)}});
    }
    Json view = search.view();
    view.update({{"rows", rows}, {"edited", printable(join(unpublished, ", "), 400)}});
    return context.page("course/problems.html", tr("Problems"), view, "problems");
  });
}

Message import_package(const CourseRequest& context, const fs::path& package) {
  Strings arguments{"import", package, "--workspace", editable_workspace(context).root()};
  arguments.emplace_back(context.field("replace").empty() ? "--skip-existing" : "--overwrite");
  const Captured done = run_own_command(arguments);
  if (!Json::accept(done.output)) throw InputError(std::string(trim(done.errors)));
  Strings added;
  std::string notes;
  const Json report = Json::parse(done.output);
  for (const Json& entry : report.at("problems")) {
    const std::string id = entry.at("problem");
    if (entry.at("ok") == true) added.push_back(id);
    const Json error = entry.at("exists") == true
                           ? Json(tr("it exists already; tick the box to replace it").in(context.chinese()))
                           : entry.at("error");
    for (const Json& note : entry.value("warnings", Json::array({error})))
      notes += fmt::format("\n{}: {}", id, note.get<std::string>());
  }
  return tr("Problems added: {}. {}{}", added.size(), printable(join(added, ", "), 300),
            printable(notes, 1500));
}

Response upload_package(CourseRequest& context) {
  return context.off_thread(context.services.teacher_work, [&context] {
    Message outcome;
    with_sole_upload(context, [&](const fs::path& package) { outcome = import_package(context, package); });
    return context.go_to("/teacher/problems", context.services.host.for_pages(outcome));
  });
}

Response check_page(CourseRequest& context) {
  return context.off_thread(context.app.editing_work, [&context, uses = uses_of_problems(context)]() mutable {
    using Tone = authoring::CheckFinding::Tone;
    const fs::path folder = problem_folder(context);
    const std::string& id = context.path[2];
    const Message title = listed_title(folder);
    Json view{{"title", report::view_of(title)},
              {"is_native", is_native_problem(context, folder)},
              {"link", editor_page(id)},
              {"uses", join(uses[id], ", ")},
              {"query", http::encode_form({{"problem", id}})}};
    if (const auto check = context.app.checks.latest(folder)) {
      const authoring::CheckOutcome& outcome = check->outcome;
      const bool is_current = !check->is_running && check->version == authoring::version_of(folder);
      view.update({{"is_running", check->is_running},
                   {"is_outdated", !check->is_running && !is_current},
                   {"has_faults", is_current && outcome.has(Tone::bad)},
                   {"is_usable", is_current && !outcome.has(Tone::bad)},
                   {"has_doubts", outcome.has(Tone::doubtful)},
                   {"can_add_tests", is_current && outcome.can_add_tests}});
      for (const authoring::CheckFinding& finding : outcome.findings)
        view["found"].push_back({{"tone", std::array{"good", "doubtful", "bad", "note"}.at(
                                              static_cast<std::size_t>(finding.tone))},
                                 {"text", report::view_of(context.services.host.for_pages(finding.text))},
                                 {"detail", context.services.host.for_pages({finding.detail}).en}});
    }
    return context.page("course/check.html", title, view, "problems");
  });
}

Response check_again(CourseRequest& context) {
  return start_check(context, problem_folder(context), context.field("choice") == "add");
}

}  // namespace

Response start_check(const CourseRequest& context, const fs::path& folder, bool adds_tests) {
  context.app.checks.start(folder, adds_tests, context.page_refresher());
  return context.go_to(editor_page(folder.filename()) + "/check");
}

CourseRoutes problem_list_routes() {
  using enum Access;
  return {{"GET", "/teacher/problems", teacher, problem_list},
          {"POST", "/teacher/problems", teacher, upload_package},
          {"GET", "/teacher/problems/*/check", teacher, check_page},
          {"POST", "/teacher/problems/*/check", teacher, check_again}};
}

}  // namespace judge::web
