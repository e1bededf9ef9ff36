// Similar code: in one activity, and across the term.

#include "base/hash.hpp"
#include "intake/download.hpp"
#include "web/course/editing.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

constexpr const char* kCopiesPage = "/teacher/copies";
/// Two students who are in one larger group count as a pair only if their own programs were matched.
constexpr std::size_t kLargestGroupOfPairs = 10;

/// `wanted` is the id of the activity to start with, or empty.
void compare_again(const CourseRequest& context, const std::string& wanted) {
  context.app.copies.refresh(context.shared_course, context.contests, wanted, context.page_refresher());
}

/// Opening a page brings the comparison up to date. The page's own refreshing must not, or it would never
/// end.
CopyReports::State copies_state(const CourseRequest& context, const std::string& wanted) {
  if (context.request.header("x-refresh").empty()) compare_again(context, wanted);
  return context.app.copies.state();
}

/// They point into `state`.
report::GroupList groups_in(const CopyReports::State& state, const course::Activity& activity) {
  report::GroupList groups;
  for (const course::ActivityProblem& problem : activity.problems) {
    if (const auto found = state.groups.find({activity.id, problem.id}); found != state.groups.end())
      groups.insert(groups.end(), found->second->begin(), found->second->end());
  }
  return groups;
}

using StudentPair = std::pair<std::string, std::string>;

std::set<StudentPair> students_paired_in(const report::GroupList& groups) {
  std::set<StudentPair> pairs;
  const auto add = [&](const report::Author& one, const report::Author& other) {
    if (!one.is_of_earlier_year && !other.is_of_earlier_year && one.id != other.id)
      pairs.insert(std::minmax(one.id, other.id));
  };
  for (const report::SimilarGroup& group : groups) {
    for (const report::SimilarPair& pair : group.pairs) add(pair.sides[0].author, pair.sides[1].author);
    if (group.members.size() > kLargestGroupOfPairs) continue;
    for (const report::Author& one : group.members) {
      for (const report::Author& other : group.members) add(one, other);
    }
  }
  return pairs;
}

/// The pairs that are alike in several activities, the most frequent first. If `activity` is given, it is
/// one of them.
Json recurring_view(const CourseRequest& context, const CopyReports::State& state,
                    const course::Activity* activity) {
  std::map<StudentPair, Strings> activities;
  for (const course::Activity& each : context.course().activities) {
    for (const StudentPair& pair : students_paired_in(groups_in(state, each)))
      activities[pair].push_back(each.id);
  }
  std::vector<Json> rows;
  for (const auto& [pair, ids] : activities) {
    if (ids.size() < 2 || (activity != nullptr && !contains(ids, activity->id))) continue;
    Json& row = rows.emplace_back(Json{{"first", context.name_of(pair.first)},
                                       {"first_id", pair.first},
                                       {"second", context.name_of(pair.second)},
                                       {"second_id", pair.second}});
    for (const std::string& id : ids) row["where"].push_back({{"id", id}});
  }
  std::ranges::stable_sort(rows, std::greater(), [](const Json& row) { return row.at("where").size(); });
  Json warnings = Json::array();
  for (const auto& [problem, warning] : state.warnings) warnings.push_back(report::view_of(warning));
  return {
      {"recurring", rows}, {"left_out", warnings}, {"is_running", state.is_running}, {"error", state.error}};
}

Response activity_copies(CourseRequest& context, const tables::Store& /*store*/) {
  const course::Activity& activity = context.activity(1);
  const CopyReports::State state = copies_state(context, activity.id);
  Json view = recurring_view(context, state, &activity);
  view["standing"] = standing_view(context, activity);
  if (!state.is_running || state.compared.contains(activity.id)) {
    view["is_compared"] = true;
    view["groups"] = report::groups_view(groups_in(state, activity));
  }
  return context.page("course/similar_code.html", tr("Similar code"), view, "copies");
}

Response term_copies(CourseRequest& context, const tables::Store& /*store*/) {
  const CopyReports::State state = copies_state(context, "");
  Json view = recurring_view(context, state, nullptr);
  std::set<std::string> problems;
  for (const course::Activity& activity : context.course().activities) {
    view["rows"].emplace_back(standing_view(context, activity))["count"] = groups_in(state, activity).size();
    for (const course::ActivityProblem& problem : activity.problems) {
      if (!problem.version.takes_answers && problems.insert(problem.id).second)
        view["problems"].push_back(problem_link_view(context, activity, problem));
    }
  }
  return context.page("course/term_copies.html", tr("Similar code"), view, "copies");
}

/// Returns how many sources the archive has. The same archive again changes nothing.
std::size_t keep_earlier_programs(const CourseRequest& context, const fs::path& archive,
                                  const fs::path& folder) {
  const toolchain::Languages& languages = context.languages();
  const intake::Download download = intake::read_download(archive, languages, context.course().encoding);
  FileSet sources;
  for (const intake::File& file : download.files) {
    const std::string name = intake::source_name(file.path, languages);
    if (file.kind == intake::File::Kind::code && languages.of_file(name) != nullptr &&
        is_within((folder / name).lexically_normal(), folder))
      sources[name] = to_utf8(file.bytes, encoding_if_needed(file.bytes, download.encoding));
  }
  refuse_unless(!sources.empty(), Refusal::Kind::invalid, tr("The archive holds no program."));
  const fs::path place =
      folder / (archive.stem().string() + "-" + sha256(read_or_empty(archive)).substr(0, 6));
  const std::size_t total = report::earlier_programs_in(folder, languages).size() + sources.size();
  refuse_unless(
      fs::exists(place) || total <= report::kMostEarlierPrograms, Refusal::Kind::invalid,
      tr("That would make {} earlier programs for this problem, and the limit is {}. Nothing was added.",
         total, report::kMostEarlierPrograms));
  fs::create_directories(folder);
  create_folder(place, [&](const fs::path& made) { create_files(made, sources); });
  return sources.size();
}

Response upload_earlier_programs(CourseRequest& context) {
  const std::string problem = context.field("problem");
  refuse_unless(uses_of_problems(context).contains(problem) && is_plain_name(problem), Refusal::Kind::invalid,
                tr("Choose a problem."));
  return context.off_thread(context.services.teacher_work, [&context, problem] {
    std::size_t count = 0;
    with_sole_upload(context, [&](const fs::path& archive) {
      count = keep_earlier_programs(context, archive, editable_workspace(context).earlier_years() / problem);
    });
    compare_again(context, "");
    return context.go_to(kCopiesPage, tr("Programs from earlier years added: {}.", count));
  });
}

}  // namespace

CourseRoutes copy_routes() {
  return {{"GET", "/activities/*/copies", Access::teacher, for_class<activity_copies>}};
}

CourseRoutes term_copy_routes() {
  using enum Access;
  return {{"GET", "/teacher/copies", teacher, for_class<term_copies>},
          {"POST", "/teacher/copies", teacher, upload_earlier_programs}};
}

}  // namespace judge::web
