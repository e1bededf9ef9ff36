#include "web/course/missed_tests.hpp"

#include "course/judging.hpp"
#include "problem/native_format.hpp"
#include "report/missed_inputs.hpp"
#include "report/view.hpp"
#include "search/strengthen.hpp"
#include "web/course/editing.hpp"

namespace judge::web {
namespace {

constexpr std::size_t kMostMissedShown = 8;

/// Empty unless it is in this workspace, and in our own format.
fs::path editable_problem(const CourseRequest& context, const Problem& problem) {
  const CourseSource& source = context.app.source;
  if (source.is_backup() || !source.workspace || problem.package) return {};
  const fs::path folder = source.workspace->problem(problem.id);
  return fs::exists(folder / kProblemFile) ? folder : fs::path();
}

authoring::SavedFiles save_missed_test(const CourseRequest& context) {
  const course::Activity& activity = context.activity(1);
  const course::ActivityProblem& problem = or_missing(activity.problem(context.path[3]));
  const std::int64_t id = parse_number<std::int64_t>(context.field("hand_in")).value_or(0);
  const tables::Store store(context.services.host.database);
  const std::optional<tables::JudgedHandIn> hand_in = tables::CourseTables(store).hand_in(id);
  const bool is_here = hand_in && hand_in->activity == activity.id && hand_in->problem == problem.id;
  const std::optional<grade::Finding> failure =
      is_here ? search_of(store, activity, *hand_in).failure : std::nullopt;
  refuse_unless(failure && !failure->input.empty(), Refusal::Kind::conflict,
                tr("The problem has changed since that input was found. Load the page again."));
  const auto loaded = context.services.snapshots.get(problem.version.snapshot, store);
  const fs::path folder = editable_problem(context, loaded->problem());
  if (folder.empty()) refuse_as_missing();
  std::vector<std::pair<fs::path, std::string>> files;
  for (const std::string& group : search::groups_admitting(loaded->programs(), failure->input))
    files.emplace_back(
        folder / "cases" / search::case_name(loaded->problem(), group, failure->input, "added"),
        failure->input);
  refuse_unless(!files.empty(), Refusal::Kind::invalid, tr("That input fits no group's bounds."));
  return authoring::save_files(folder, files);
}

}  // namespace

Json missed_view(const CourseRequest& context, const tables::Store& store, const course::Activity& activity,
                 const course::ActivityProblem& problem, const std::vector<AcceptedWork>& accepted) {
  const auto loaded = context.services.snapshots.get(problem.version.snapshot, store);
  if (!loaded->problem().has(Role::reference) || !loaded->problem().has_plain_tests()) return nullptr;
  std::deque<std::vector<grade::Finding>> failures;
  std::vector<const std::vector<grade::Finding>*> findings;
  std::vector<const tables::HandIn*> waiting;
  int cut_short = 0;
  for (const AcceptedWork& each : accepted) {
    const course::SearchState search = search_of(store, activity, each.hand_in);
    cut_short += search.was_cut_short ? 1 : 0;
    if (!search.is_over) waiting.push_back(&each.hand_in);
    findings.push_back(search.failure ? &failures.emplace_back(1, *search.failure) : nullptr);
  }
  if (!waiting.empty()) {
    sql::Transaction transaction(store.database());
    for (const tables::HandIn* each : waiting) queue_search(store, activity, *each, Duration());
    transaction.commit();
  }
  const bool can_add = context.is_teacher() && !editable_problem(context, loaded->problem()).empty();
  Json inputs = Json::array();
  for (const report::MissedInput& missed : report::missed_inputs(loaded->problem(), findings)) {
    if (inputs.size() == kMostMissedShown) break;
    Json authors = Json::array();
    for (const std::size_t index : missed.students) authors.push_back(accepted[index].author);
    inputs.push_back({{"count", authors.size()},
                      {"input", printable(missed.input)},
                      {"description", report::view_of(missed.message)},
                      {"authors", authors},
                      {"hand_in", can_add && !missed.input.empty()
                                      ? std::to_string(accepted[missed.students.front()].hand_in.id)
                                      : ""}});
  }
  return {{"inputs", inputs},
          {"failing", failures.empty() ? Json() : Json(failures.size())},
          {"searching", waiting.empty() ? Json() : Json(waiting.size())},
          {"cut_short", cut_short == 0 ? Json() : Json(cut_short)},
          {"inferred", !loaded->problem().generates()}};
}

Response add_missed_test(CourseRequest& context) {
  return change_and_propose(context, [&context] { return save_missed_test(context); });
}

}  // namespace judge::web
