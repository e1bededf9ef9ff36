// The problems that are open to a student, and what they have solved.

#include "base/unicode.hpp"
#include "report/view.hpp"
#include "web/course/bank_search.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

struct OfferedProblem {
  const course::Activity* activity;
  const course::ActivityProblem* problem;
};

/// Each once: where it counts, if it still does, and otherwise where it is practice.
std::vector<OfferedProblem> open_to(const CourseRequest& context, const course::Marker& marker,
                                    const course::TermMarks& term) {
  std::vector<OfferedProblem> found;
  std::set<std::string> ids;
  const auto add_activities = [&](bool closed) {
    for (const course::ActivityMarks& marked : term.activities) {
      // Whether an exam is open afterwards is for its gate to say.
      if (!marked.has_opened || marked.activity->exam || marked.dates.counts(context.arrived) == closed)
        continue;
      for (const course::ActivityProblem* each : marked.problems) {
        if (!each->is_own_work() && ids.insert(each->id).second) found.push_back({marked.activity, each});
      }
    }
  };
  add_activities(/*closed=*/false);
  const course::Activity& practice = context.course().practice;
  for (const course::ActivityProblem& each : practice.problems) {
    if (!marker.gate().withholds_from_practice(each) && ids.insert(each.id).second)
      found.push_back({&practice, &each});
  }
  add_activities(/*closed=*/true);
  std::ranges::stable_sort(found, {}, [](const OfferedProblem& each) { return each.problem->labels.level; });
  return found;
}

/// Whether each problem that they have tried is solved, as far as they may know.
std::map<std::string, bool> progress_of(const CourseRequest& context, const course::TermMarks& term) {
  std::map<std::string, bool> solved;
  for (const tables::JudgedHandIn& each : term.record.hand_ins) {
    const course::ActivityProblem* const problem = context.course().problem(each.activity, each.problem);
    if (problem == nullptr) continue;
    const course::Activity& activity = *context.course().activity(each.activity);
    const tables::JudgementRow* const judgement = each.judgement(problem->revision);
    const bool is_shown = term.of(activity).has_opened && context.shown_in(activity).result;
    solved[each.problem] |= is_shown && judgement != nullptr && judgement->verdict == Verdict::AC;
  }
  return solved;
}

Response bank_page(CourseRequest& context, const tables::Store& store) {
  const course::TermMarks term = context.marker(store).term_of(*context.account);
  const std::map<std::string, bool> progress = progress_of(context, term);
  struct TagProgress {
    std::string tag;
    int solved = 0;
    int all = 0;
  };
  std::map<std::string, TagProgress> by_tag;
  BankSearch search(context);
  Json rows = Json::array();
  for (const auto& [activity, problem] : open_to(context, context.marker(store), term)) {
    const bool is_solved = progress.contains(problem->id) && progress.at(problem->id);
    for (const std::string& tag : problem->labels.tags) {
      TagProgress& counts = by_tag.try_emplace(folded(tag), TagProgress{tag}).first->second;
      ++counts.all;
      counts.solved += is_solved ? 1 : 0;
    }
    if (!search.lists({problem->id, problem->version.title, problem->labels})) continue;
    rows.emplace_back(BankSearch::labels_view(problem->labels))
        .update({{"id", problem->id},
                 {"title", report::view_of(problem->version.title)},
                 {"link", page_of(context, *activity, *problem)},
                 {"activity", activity->is_practice() ? Json() : report::view_of(activity->title)},
                 {"is_solved", is_solved},
                 {"is_tried", !is_solved && progress.contains(problem->id)}});
  }
  Json view = search.view();
  view.update({{"rows", rows}, {"progress", Json::array()}});
  for (const auto& [key, each] : by_tag)
    view["progress"].push_back({{"tag", each.tag},
                                {"tag_query", http::encode_form({{"tag", each.tag}})},
                                {"solved", each.solved},
                                {"all", each.all}});
  return context.page("course/bank.html", tr("Practice"), view, "bank");
}

}  // namespace

CourseRoutes practice_routes() {
  return {{"GET", "/practice", Access::member, for_reader<bank_page>}};
}

}  // namespace judge::web
