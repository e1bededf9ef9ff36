// How a class did on each question, on each drawn problem, and on the questions about their own programs.

#include <cmath>
#include <numeric>

#include "base/unicode.hpp"
#include "course/judging.hpp"
#include "course/papers.hpp"
#include "report/draw_comparison.hpp"
#include "report/view.hpp"
#include "web/course/answer_work.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

constexpr std::size_t kWrongAnswersShown = 3;
constexpr std::size_t kLongestAnswerShown = 200;
/// For a wrong answer that is commoner than the right one to put the key in doubt.
constexpr int kFewestDoubters = 3;

long percent_of(double share) {
  return std::lround(100 * share);
}

/// The class's answers to one question.
struct QuestionTally {
  int right = 0;
  int empty = 0;
  int all = 0;
  std::map<std::string, int> wrong{};

  void add(const Question& question, const grade::Answers& answers, bool is_right) {
    ++all;
    right += is_right ? 1 : 0;
    empty += answers.contains(question.id) ? 0 : 1;
    if (is_right || !answers.contains(question.id)) return;
    Strings given = answers.at(question.id);
    std::ranges::sort(given);
    std::string text(trim(plain_width(join(given, " | "))));
    if (question.kind == Question::Kind::typed && question.leniency == Question::Leniency::letter_case)
      text = folded(text);
    for (const auto& [name, value] : question.values) text += fmt::format("  ({} = {})", name, value);
    ++wrong[printable(text, kLongestAnswerShown)];
  }

  Json view() const {
    std::vector<std::pair<std::string, int>> commonest(wrong.begin(), wrong.end());
    std::ranges::stable_sort(commonest, std::greater(), [](const auto& each) { return each.second; });
    commonest.resize(std::min(commonest.size(), kWrongAnswersShown));
    Json list = Json::array();
    for (const auto& [answer, count] : commonest) list.push_back({{"answer", answer}, {"count", count}});
    return {{"right", right},
            {"all", all},
            {"percent", all == 0 ? 0 : percent_of(static_cast<double>(right) / all)},
            {"unanswered", empty == 0 ? Json() : Json(empty)},
            {"common", list},
            {"doubts_key",
             !commonest.empty() && commonest.front().second >= std::max(right + 1, kFewestDoubters)}};
  }
};

class ItemAnalysis {
 public:
  ItemAnalysis(const CourseRequest& context, const tables::Store& store, const course::Activity& activity)
      : context_(context), store_(store), activity_(activity), drawn_(activity.draws.size()) {}

  void add(const people::Account& student) {
    const course::TermMarks term = context_.marker(store_).term_of(student);
    const course::ActivityMarks& marked = term.of(activity_);
    if (!marked.dates.is_set_for_them || marked.dates.is_excused()) return;
    if (activity_.understanding) add_own_work(student, term);
    if (!marked.marks.has_attempt()) return;
    ++sat_;
    for (const course::ActivityProblem* problem : marked.problems) {
      const marks::Mark& mark = marked.mark_of(*problem);
      if (problem->is_own_work()) continue;
      if (mark.attempt && problem->version.takes_answers)
        add_answers(*problem, *term.record.hand_in(*mark.attempt));
      if (mark.is_pending() && !mark.lacks_rubric) continue;
      const double share = share_of(marked, [&](const auto& each) { return &each == problem; });
      shares_[problem].push_back(share);
      if (problem->draw)
        drawn_[*problem->draw].push_back({problem->id, share, share_of(marked, [&](const auto& each) {
                                            return each.draw != problem->draw && !each.is_own_work();
                                          })});
    }
  }

  Json view() const {
    Json tasks = Json::array();
    for (const auto& [problem, shares] : shares_) {
      if (!problem->draw || answers_.contains(problem)) tasks.push_back(problem_view(*problem, shares));
    }
    Json draws = Json::array();
    for (std::size_t at = 0; at < drawn_.size(); ++at) draws.push_back(draw_view(at));
    return {{"sat", sat_}, {"tasks", tasks}, {"draws", draws}, {"own_work", own_work_}};
  }

 private:
  /// Of what the tests give, over some of a student's problems.
  static double share_of(const course::ActivityMarks& marked,
                         const std::function<bool(const course::ActivityProblem&)>& is_wanted) {
    double earned = 0;
    double points = 0;
    for (std::size_t at = 0; at < marked.problems.size(); ++at) {
      if (!is_wanted(*marked.problems[at])) continue;
      earned += marked.marks.marks[at].earned;
      points += marked.scheme().problems[at].points;
    }
    return points > 0 ? earned / points : 0;
  }

  void add_answers(const course::ActivityProblem& problem, const tables::JudgedHandIn& hand_in) {
    const std::optional<grade::Result> result = result_of(store_, activity_, hand_in);
    if (!result || result->verdict == Verdict::JE || hand_in.language != toolchain::kAnswersId) return;
    const auto loaded = context_.services.snapshots.get(problem.version.snapshot, store_);
    const grade::AnswerSheet sheet =
        grade::read_sheet_of(stored_answers(store_, activity_, hand_in), loaded->problem().questions.value());
    for (std::size_t at = 0; at < sheet.questions.size(); ++at)
      answers_[&problem][sheet.questions[at].id].add(sheet.questions[at], sheet.answers,
                                                     result->tests.at(at).judgement.verdict == Verdict::AC);
  }

  void add_own_work(const people::Account& student, const course::TermMarks& term) {
    const course::ActivityMarks& marked = term.of(activity_);
    const course::ActivityProblem& problem = activity_.problems.back();
    double score = 0;
    double most = 0;
    for (const course::ActivityMarks& homework : term.activities) {
      for (std::size_t at = 0;
           at < homework.problems.size() && activity_.asks_about(*homework.activity) && homework.counts();
           ++at) {
        if (homework.problems[at]->version.takes_answers) continue;
        score += homework.marks.marks[at].score;
        most += homework.scheme().max_score(at);
      }
    }
    Json& row = own_work_.emplace_back(student_view(student));
    row.update(own_work_view(context_, marked, student));
    row.update({{"homework", marks::points_text(score)}, {"homework_max", marks::points_text(most)}});
    const std::optional<marks::AttemptId>& attempt = marked.mark_of(problem).attempt;
    if (!attempt) return;
    const AnswerWork answered(context_, store_, activity_, problem, student);
    const course::OwnWork now = own_work_of(store_, activity_, term, student.username);
    row["is_of_earlier_program"] =
        !now.questions.empty() &&
        !std::ranges::equal(now.questions, answered.questions, {}, &Question::code, &Question::code);
  }

  Json problem_view(const course::ActivityProblem& problem, const std::vector<double>& shares) const {
    Json view = problem_link_view(context_, activity_, problem);
    view.update({{"mean", percent_of(std::accumulate(shares.begin(), shares.end(), 0.0) /
                                     static_cast<double>(shares.size()))},
                 {"items", Json::array()}});
    if (!answers_.contains(&problem)) return view;
    const auto loaded = context_.services.snapshots.get(problem.version.snapshot, store_);
    for (const Question& question : loaded->problem().questions.value().questions) {
      view["items"]
          .emplace_back(answers_.at(&problem).at(question.id).view())
          .update({{"question", question.id},
                   {"wording", report::question_html(loaded->problem(), question.text)},
                   {"key", join(question.key, " | ")}});
    }
    return view;
  }

  Json draw_view(std::size_t draw) const {
    using enum report::DrawStanding::Finding;
    Json rows = Json::array();
    for (const auto& [id, standing] : report::compare_draw(drawn_[draw])) {
      rows.emplace_back(problem_link_view(context_, activity_, *activity_.problem(id)))
          .update({{"students", standing.students},
                   {"mean", percent_of(standing.mean)},
                   {"lead", std::abs(percent_of(standing.lead))},
                   {"is_harder", standing.finding == harder},
                   {"is_easier", standing.finding == easier},
                   {"is_alike", standing.finding == alike},
                   {"is_too_few", standing.finding == too_few}});
    }
    return {{"rule", report::view_of(course::describe(activity_.draws[draw].rule))}, {"drawn", rows}};
  }

  const CourseRequest& context_;
  const tables::Store& store_;
  const course::Activity& activity_;
  int sat_ = 0;
  std::map<const course::ActivityProblem*, std::vector<double>> shares_;
  std::map<const course::ActivityProblem*, std::map<std::string, QuestionTally>> answers_;
  std::vector<std::vector<report::DrawnResult>> drawn_;
  Json own_work_ = Json::array();
};

Response analysis_page(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.open_activity(context.path[1]);
  ItemAnalysis analysis(context, store, activity);
  for (const people::Account* student : context.chosen_students()) analysis.add(*student);
  const course::AnswerGate& gate = context.marker(store).gate();
  const bool is_sealed = activity.takes_answers() && activity.feedback != marks::Feedback::immediate;
  Json view = analysis.view();
  view.update({{"statement", true},
               {"standing", standing_view(context, activity)},
               {"sections", sections_view(context)},
               {"is_sealed", is_sealed && !gate.has_closed_for_all(activity) &&
                                 (activity.contest || !gate.released_at(activity))}});
  return context.page("course/analysis.html", activity.title, view, "home");
}

}  // namespace

CourseRoutes analysis_routes() {
  return {{"GET", "/activities/*/analysis", Access::staff, for_class<analysis_page>}};
}

}  // namespace judge::web
