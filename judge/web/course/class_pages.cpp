#include "web/course/class_pages.hpp"

#include "course/explaining.hpp"
#include "report/mistakes.hpp"
#include "report/view.hpp"
#include "web/course/missed_tests.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

/// A student is stuck after this many attempts at a problem with none accepted.
constexpr int kAttemptsWhenStuck = 3;

class ClassOverview {
 public:
  ClassOverview(const CourseRequest& context, const tables::Store& store, const course::Activity& activity)
      : context_(context), store_(store), activity_(activity), problems_(activity_.problems.size()) {}

  void add(const people::Account& student) {
    const course::TermMarks term = context_.marker(store_).term_of(student);
    const course::ActivityMarks& marked = term.of(activity_);
    if (!marked.dates.is_set_for_them) return;
    Json who = student_view(student);
    who["page"] = page_of(activity_, student);
    Json row = standing_view(context_, marked);
    row.update(who);
    row["asked"] = asked_about_this(term, student);
    for (std::size_t at = 0; at < marked.problems.size(); ++at) {
      const course::ActivityProblem& problem = *marked.problems[at];
      const marks::Mark& mark = marked.marks.marks[at];
      const tables::JudgedHandIn* const counted = mark.attempt ? term.record.hand_in(*mark.attempt) : nullptr;
      const tables::JudgementRow* const judgement = counted ? counted->judgement(problem.revision) : nullptr;
      row["cells"].push_back(
          {{"cell_score", mark.cell().text()},
           {"cell_pending", mark.is_pending()},
           {"is_late", mark.is_late()},
           {"code", judgement && !problem.version.takes_answers ? to_string(judgement->verdict) : ""},
           {"drawn", problem.draw ? problem.id : ""},
           {"cell_excused", problem.is_own_work() && marked.excuses_own_work},
           {"program", counted ? page_of(context_, *counted) : ""}});
      if (mark.is_pending())
        pending_.emplace_back(who).update({{"why", report::view_of(mark.pending)},
                                           {"task", problem_link_view(context_, activity_, problem)}});
      if (problem.version.takes_answers) continue;
      if (judgement != nullptr) note_result(who, problem, *counted, *judgement);
      if (marked.counts()) note_if_stuck(who, problem, term.record);
    }
    if (!marked.is_excused() && marked.marks.is_absent()) not_started_.push_back(who);
    if (marked.cell().score >= marked.max_score) ++finished_;
    rows_.push_back(std::move(row));
  }

  Json view() const {
    Json tasks = Json::array();
    for (const course::ActivityProblem& problem : activity_.problems) {
      const ProblemResults& results = problems_[activity_.position_of(problem)];
      if (!problem.version.takes_answers &&
          (!problem.draw || !results.accepted.empty() || !results.failures.empty()))
        tasks.push_back(problem_view(problem));
    }
    Json askers = Json::array();
    for (const course::Activity& other : context_.course().activities) {
      if (asks_about_this(other))
        askers.push_back({{"asker", other.id}, {"analysis", page_of(other) + "/analysis#own-work"}});
    }
    return {{"tasks", tasks},
            {"columns", columns_view(context_, activity_)},
            {"askers", askers},
            {"rows", rows_},
            {"student_count", rows_.size()},
            {"finished_count", finished_},
            {"not_started", not_started_},
            {"not_started_count", not_started_.size()},
            {"stuck", stuck_},
            {"stuck_count", stuck_students_.size()},
            {"pending_marks", pending_},
            {"pending_count", pending_.empty() ? Json() : Json(pending_.size())}};
  }

 private:
  /// Their marks for the questions about these programs, in each activity that asks some.
  Json asked_about_this(const course::TermMarks& term, const people::Account& student) const {
    Json asked = Json::array();
    for (const course::ActivityMarks& other : term.activities) {
      if (asks_about_this(*other.activity))
        asked.push_back(other.dates.is_set_for_them ? own_work_view(context_, other, student)
                                                    : Json{{"own_excused", true}});
    }
    return asked;
  }

  struct ProblemResults {
    std::vector<AcceptedWork> accepted{};
    /// Those that were not accepted, and for each its author and page.
    std::deque<marks::ResultSummary> failures{};
    std::vector<Json> authors{};
  };

  bool asks_about_this(const course::Activity& other) const {
    return &other != &activity_ && other.asks_about(activity_) && other.is_for(*context_.account);
  }

  void note_result(Json who, const course::ActivityProblem& problem, const tables::JudgedHandIn& hand_in,
                   const tables::JudgementRow& judgement) {
    ProblemResults& results = problems_[activity_.position_of(problem)];
    who["page"] = page_of(context_, hand_in);
    if (judgement.verdict == Verdict::AC) {
      results.accepted.push_back({hand_in, std::move(who)});
      return;
    }
    results.failures.push_back(
        marks::summarise(explained_result(store_, activity_, hand_in, {hand_in.student}).result.value()));
    results.authors.push_back(std::move(who));
  }

  void note_if_stuck(const Json& who, const course::ActivityProblem& problem,
                     const course::StudentRecord& record) {
    int attempts = 0;
    const tables::HandIn* last = nullptr;
    for (const tables::JudgedHandIn& each : record.hand_ins) {
      const tables::JudgementRow* const judgement = each.judgement(problem.revision);
      if (each.activity != activity_.id || each.problem != problem.id || judgement == nullptr) continue;
      if (judgement->verdict == Verdict::AC) return;
      ++attempts;
      last = &each;
    }
    if (last == nullptr ||
        attempts <
            std::min(kAttemptsWhenStuck, activity_.max_attempts_of(problem).value_or(kAttemptsWhenStuck)))
      return;
    stuck_students_.insert(who.at("username").get<std::string>());
    stuck_.emplace_back(who).update({{"page", page_of(context_, *last)},
                                     {"attempts", attempts},
                                     {"task", problem_link_view(context_, activity_, problem)}});
  }

  Json problem_view(const course::ActivityProblem& problem) const {
    const ProblemResults& results = problems_[activity_.position_of(problem)];
    std::vector<const marks::ResultSummary*> summaries;
    summaries.reserve(results.failures.size());
    for (const marks::ResultSummary& summary : results.failures) summaries.push_back(&summary);
    const auto loaded = context_.services.snapshots.get(problem.version.snapshot, store_);
    Json view = problem_link_view(context_, activity_, problem);
    view.update({{"accepted", results.accepted.size()},
                 {"tried", results.accepted.size() + summaries.size()},
                 {"missed", missed_view(context_, store_, activity_, problem, results.accepted)},
                 {"mistakes", Json::array()}});
    for (const report::Mistake& mistake : report::mistakes_in(loaded->problem(), summaries).mistakes) {
      Json authors = Json::array();
      std::string typical;
      for (const std::size_t index : mistake.students) {
        authors.push_back(results.authors[index]);
        if (typical.empty()) typical = report::faulty_line_in(*summaries[index], loaded->problem());
      }
      view["mistakes"].push_back({{"count", authors.size()},
                                  {"code", to_string(mistake.verdict)},
                                  {"description", report::view_of(mistake.description)},
                                  {"typical", typical},
                                  {"lesson", context_.app.lessons.view(mistake.lesson, mistake.grammar)},
                                  {"authors", authors}});
    }
    return view;
  }

  const CourseRequest& context_;
  const tables::Store& store_;
  const course::Activity& activity_;
  std::vector<ProblemResults> problems_;
  Json rows_ = Json::array();
  Json not_started_ = Json::array();
  Json stuck_ = Json::array();
  Json pending_ = Json::array();
  std::set<std::string> stuck_students_;
  int finished_ = 0;
};

}  // namespace

Response class_page(CourseRequest& context, const tables::Store& store, const course::Activity& activity) {
  ClassOverview overview(context, store, activity);
  for (const people::Account* student : context.chosen_students()) overview.add(*student);
  Json view = overview.view();
  view.update({{"standing", standing_view(context, activity)},
               {"sections", sections_view(context)},
               {"is_lone_contest", context.course().is_lone_contest}});
  view.update(description_view(context, activity));
  view["has_draws"] = !activity.draws.empty();
  return context.page("course/class.html", activity.title, view, "home");
}

}  // namespace judge::web
