#include "web/course/views.hpp"

#include <ranges>

#include "course/judging.hpp"
#include "course/papers.hpp"
#include "report/statement.hpp"
#include "report/view.hpp"

namespace judge::web {

using marks::points_text;
using report::view_of;

namespace {

/// An assistant is no member of a contest.
bool has_own_pages(const CourseRequest& context, const course::Activity& activity) {
  return activity.contest && context.account->role != people::Role::assistant;
}

Message rule_for(marks::Scoring scoring) {
  using enum marks::Scoring;
  if (scoring == icpc) return tr("A problem earns all of its points once it is solved, and otherwise none.");
  if (scoring == ioi)
    return tr(
        "For each subtask, your best score over all your submissions counts. Submitting again costs "
        "nothing.");
  return scoring == best ? tr("For each problem, your best attempt counts.")
                         : tr("For each problem, your last attempt counts.");
}

/// Attempts and rubrics: for all problems at once, unless some have their own. Problems go by their numbers.
std::vector<Message> rules_for_problems(const marks::Scheme& scheme) {
  const auto is_common = [&](const auto& own) {
    return std::ranges::none_of(scheme.problems, [&](const auto& item) { return (item.*own).has_value(); });
  };
  std::vector<Message> rules;
  if (!is_common(&marks::Scheme::Item::max_attempts)) {
    for (std::size_t item = 0; item < scheme.problems.size(); ++item) {
      if (const std::optional<int> most = scheme.max_attempts_of(item))
        rules.push_back(
            tr("Attempts for problem {}: {}. One that does not compile is not counted.", item + 1, *most));
    }
  } else if (scheme.max_attempts) {
    rules.push_back(
        tr("Attempts for each problem: {}. One that does not compile is not counted.", *scheme.max_attempts));
  }
  if (is_common(&marks::Scheme::Item::rubric)) {
    for (const marks::Criterion& each : scheme.rubric)
      rules.push_back(
          tr("Marked by hand for each problem: {}, out of {}.", each.name, points_text(each.points)));
    return rules;
  }
  for (std::size_t item = 0; item < scheme.problems.size(); ++item) {
    for (const marks::Criterion& each : scheme.rubric_of(item))
      rules.push_back(
          tr("Marked by hand for problem {}: {}, out of {}.", item + 1, each.name, points_text(each.points)));
  }
  return rules;
}

/// A drawn problem that is not on this paper gets the numbers of its draw.
std::string label_of(const course::Activity& activity, const course::ActivityProblem& problem,
                     const std::string& owner) {
  const std::size_t position = activity.position_of(problem);
  if (activity.contest) return contest::letters_for(position);
  if (activity.draws.empty()) return activity.is_practice() ? "" : std::to_string(position + 1);
  const std::vector<const course::ActivityProblem*> typical = activity.typical_paper();
  const auto first =
      std::ranges::find_if(
          typical,
          [&](const auto* each) { return problem.draw ? each->draw == problem.draw : each == &problem; }) -
      typical.begin() + 1;
  if (!problem.draw) return std::to_string(first);
  const course::Draw& draw = activity.draws[*problem.draw];
  if (!activity.is_on_paper_of(owner, problem))
    return draw.rule.count == 1 ? std::to_string(first)
                                : fmt::format("{}–{}", first, first + draw.rule.count - 1);
  return std::to_string(first + std::ranges::count_if(draw.picks.at(owner), [&](const std::string& id) {
                          return activity.problem(id) < &problem;
                        }));
}

std::vector<Message> rules_for_answers(const course::Activity& assignment) {
  std::vector<Message> rules;
  if (assignment.takes_answers() && assignment.feedback != marks::Feedback::immediate)
    rules.push_back(
        tr("Answers to questions and blanks are saved as you go, and the last ones before the deadline "
           "count. They cannot be late. You learn which were right once it has closed for everyone, or your "
           "teacher releases the marks."));
  if (assignment.understanding)
    rules.push_back(
        tr("You are asked about your own programs. If no sound question can be made, that part is left out "
           "of your mark."));
  return rules;
}

/// For a hand-in that has no judgement. Null unless its verdict is known, and the reader may see it.
Json early_verdict_view(const tables::Store& store, const course::Activity& activity,
                        const course::Shown& shown, const tables::HandIn& hand_in) {
  const std::optional<Verdict> verdict = early_verdict(store, activity, hand_in);
  if (!verdict || !shown.early(*verdict)) return nullptr;
  Json view = outcome_view(activity.scheme.scoring, *verdict, 0);
  view.update({{"score", ""}, {"is_scored", activity.scheme.scoring != marks::Scoring::icpc}});
  return view;
}

}  // namespace

std::string minute_text(const course::Course& course, std::optional<Moment> time) {
  return time ? to_minute_string(*time, course.zone) : "";
}

std::string clock_text(contest::Span span) {
  const std::chrono::hh_mm_ss time(span);
  return fmt::format("{}{}:{:02}:{:02}", time.is_negative() ? "-" : "", time.hours().count(),
                     time.minutes().count(), time.seconds().count());
}

std::string page_of(const course::Activity& activity) {
  return activity.is_practice() ? "/practice" : "/activities/" + activity.id;
}

std::string page_of(const CourseRequest& context, const course::Activity& activity,
                    const course::ActivityProblem& problem) {
  return (has_own_pages(context, activity) ? mount_of(context.course(), activity)
                                           : "/activities/" + activity.id) +
         "/problems/" + percent_encoded(problem.id);
}

std::string page_of(const CourseRequest& context, const tables::HandIn& hand_in) {
  const course::Activity& activity = *context.course().activity(hand_in.activity);
  return has_own_pages(context, activity)
             ? fmt::format("{}/submissions/{}", mount_of(context.course(), activity), hand_in.number())
             : fmt::format("/submissions/{}", hand_in.id);
}

std::string page_of(const course::Activity& activity, const people::Account& student) {
  return "/activities/" + activity.id + "/students/" + student.username;
}

std::string page_of(const people::Account& student) {
  return "/students/" + student.username;
}

std::string preview_of(const CourseRequest& context, const course::Activity& activity,
                       const course::ActivityProblem& problem, const people::Account& student) {
  return page_of(context, activity, problem) + "?" + http::encode_form({{"as", student.username}});
}

Json student_view(const people::Account& student) {
  return {{"username", student.username}, {"name", student.name},
          {"section", student.section()}, {"team", student.team},
          {"admin", student.is_admin()},  {"assistant", student.role == people::Role::assistant}};
}

std::string names_of(const CourseRequest& context, const Strings& usernames, const std::string& except) {
  Strings names;
  for (const std::string& username : usernames) {
    if (username != except) names.push_back(context.name_of(username));
  }
  return join(names, ", ");
}

Json problem_link_view(const CourseRequest& context, const course::Activity& activity,
                       const course::ActivityProblem& problem, const std::string& owner) {
  return {{"id", problem.id},
          {"label", label_of(activity, problem, owner.empty() ? context.account->username : owner)},
          {"title", view_of(problem.version.title)},
          {"link", page_of(context, activity, problem)}};
}

Json columns_view(const CourseRequest& context, const course::Activity& activity) {
  Json columns = Json::array();
  for (const course::ActivityProblem* problem : activity.typical_paper()) {
    Json column = problem_link_view(context, activity, *problem);
    if (problem->draw) column.update({{"id", ""}, {"label", columns.size() + 1}});
    columns.push_back(std::move(column));
  }
  return columns;
}

Json own_work_view(const CourseRequest& context, const course::ActivityMarks& marked,
                   const people::Account& student) {
  const course::Activity& activity = *marked.activity;
  const marks::Cell cell = marked.mark_of(activity.problems.back()).cell();
  return {{"own_excused", marked.excuses_own_work},
          {"own_score", cell.text()},
          {"own_pending", cell.is_pending},
          {"own_max", points_text(activity.scheme.problems.back().points)},
          {"own_page", preview_of(context, activity, activity.problems.back(), student)}};
}

Json left_out_view(const CourseRequest& context, const course::Activity& exam) {
  Json students = Json::array();
  const bool is_over = exam.contest ? context.contests.at(exam.id).has_ended : exam.closes < context.arrived;
  for (const people::Account* student :
       is_over ? std::vector<const people::Account*>() : left_without_a_paper(context.course(), exam)) {
    const std::vector<tables::Exception> exceptions = context.app.work.exceptions_of(student->username);
    if (context.account->may_see(*student) &&
        dates_of(exam, *student, exceptions).exception == tables::Exception::Kind::none)
      students.emplace_back(student_view(*student))["page"] = page_of(exam, *student);
  }
  return students.empty() ? Json::array()
                          : Json::array({{{"exam", view_of(exam.title)}, {"without_paper", students}}});
}

Json standing_view(const CourseRequest& context, const course::ActivityMarks& marked) {
  using Kind = tables::Exception::Kind;
  const course::Activity& activity = *marked.activity;
  const course::Course& course = context.course();
  const course::Dates& dates = marked.dates;
  const bool has_closed = !activity.is_practice() && dates.closes && dates.closes < context.arrived;
  const bool is_overdue = marked.deadline && marked.deadline < context.arrived;
  const marks::Cell cell = marked.cell();
  return {{"id", activity.id},
          {"title", view_of(activity.title)},
          {"link", page_of(activity)},
          {"front", has_own_pages(context, activity) ? mount_of(course, activity) + "/" : page_of(activity)},
          {"is_contest", activity.contest.has_value()},
          {"is_exam", activity.exam.has_value()},
          {"is_for_teams", activity.is_for_teams},
          {"is_own", !context.is_staff()},
          {"partners", names_of(context, marked.team)},
          {"opens", dates.opens > context.arrived ? minute_text(course, dates.opens) : ""},
          {"due", minute_text(course, marked.deadline)},
          {"closes", has_closed || activity.is_practice() ? "" : minute_text(course, dates.closes)},
          {"closed", has_closed},
          {"overdue", is_overdue && !has_closed},
          {"extended", dates.extension && dates.exception != Kind::make_up},
          {"make_up", dates.exception == Kind::make_up},
          {"excused", marked.is_excused()},
          {"late_days", marked.late_days > 0 ? Json(marked.late_days) : Json()},
          {"pending", cell.is_pending},
          {"score", cell.text()},
          {"is_in_hand", !marked.is_due && marked.marks.is_absent()},
          {"full", cell.score >= marked.max_score},
          {"untouched", marked.marks.is_absent()},
          {"max_score", points_text(marked.max_score)}};
}

Json standing_view(const CourseRequest& context, const course::Activity& activity) {
  course::ActivityMarks blank{&activity,
                              {.is_set_for_them = true, .opens = activity.opens, .closes = activity.closes}};
  if (activity.scheme.deadline) blank.deadline = activity.scheme.deadline->due.moment;
  Json view = standing_view(context, blank);
  for (const auto& [section, due] : activity.section_deadlines)
    view["section_deadlines"].push_back({{"section", section}, {"due", minute_text(context.course(), due)}});
  return view;
}

Json description_view(const CourseRequest& context, const course::Activity& activity) {
  const std::string html = report::note_html(activity.description.in(context.chinese()));
  // This has the page load what shows formulas.
  return {{"description_html", html}, {"statement", has_text(html, R"(class="tex)")}};
}

Json rules_view(const course::Course& course, const course::Activity& assignment,
                const marks::Scheme& scheme) {
  std::vector<Message> rules{rule_for(scheme.scoring)};
  if (scheme.scoring == marks::Scoring::last && scheme.edition != marks::Edition::first) {
    rules.push_back(tr("One that does not compile never takes the place of one that does."));
    if (scheme.deadline) rules.push_back(tr("A late one counts only if it earns more."));
  }
  if (assignment.is_for_teams)
    rules.push_back(tr(
        "One member hands in for the team, and the team shares its attempts. Late days are not used here."));
  if (scheme.deadline && scheme.deadline->penalty.share > 0) {
    const marks::Penalty& penalty = scheme.deadline->penalty;
    rules.push_back(tr("Late work loses {}%{}.", points_text(penalty.share * 100), describe_period(penalty)));
    if (course.late_days > 0 && !assignment.is_for_teams)
      rules.push_back(
          tr("Your late days are used where they raise your total most, so later work may take them over."));
  }
  append(rules, rules_for_problems(scheme));
  append(rules, rules_for_answers(assignment));
  if (assignment.exam)
    rules.push_back(
        tr("This is an exam. Take it at one computer. The rest of the course is closed until it ends."));
  rules.push_back(
      tr("Running the samples or your own input costs nothing, and does not count as a submission."));
  return report::views_of(rules);
}

Json outcome_view(marks::Scoring scoring, Verdict verdict, double points) {
  const bool is_scored = scoring != marks::Scoring::icpc;
  Json view = view_of(verdict == Verdict::PC && !is_scored ? Verdict::WA : verdict);
  view["score"] = is_scored && verdict != Verdict::JE ? points_text(points) : "";
  return view;
}

Json hand_in_view(const CourseRequest& context, const tables::Store& store,
                  const course::ActivityMarks& marked, const tables::JudgedHandIn& hand_in) {
  const course::Activity& activity = *marked.activity;
  const course::ActivityProblem& problem = *activity.problem(hand_in.problem);
  course::Shown shown = context.shown_in(activity);
  if (!context.is_staff() && marked.seals(problem)) shown.result = false;
  const std::size_t position = activity.position_of(problem);
  const tables::JudgementRow* const judgement = shown.result ? hand_in.judgement(problem.revision) : nullptr;
  const auto id = static_cast<marks::AttemptId>(hand_in.id);
  const auto late = marked.marks.late_attempts.find(id);
  const bool is_late = late != marked.marks.late_attempts.end();
  Json outcome;
  Json penalty;
  if (judgement != nullptr) {
    const double earned = judgement->share * activity.scheme.problems[position].points;
    const double lost = is_late ? late->second.penalty.value_or(0) : 0;
    const bool is_partly_right =
        problem.version.takes_answers && judgement->verdict == Verdict::WA && judgement->share > 0;
    outcome = outcome_view(activity.scheme.scoring, is_partly_right ? Verdict::PC : judgement->verdict,
                           earned * (1 - lost));
    if (earned * lost > 0) penalty = {{"earned", points_text(earned)}, {"percent", points_text(lost * 100)}};
  }
  const jobs::LanguageEntry* const language = activity.language(hand_in.language);
  const std::string name = language ? language->name : hand_in.language;
  const std::optional<marks::AttemptId>& counted = marked.mark_of(problem).attempt;
  const bool is_practice = !marked.dates.counts(hand_in);
  return {
      {"number", hand_in.number()},
      {"hand_in", hand_in.id},
      {"page", page_of(context, hand_in)},
      {"time", to_string(hand_in.arrived, context.course().zone)},
      {"sender", activity.is_for_teams ? context.name_of(hand_in.student) : ""},
      {"untimed", hand_in.timing != tables::HandIn::Timing::exact},
      {"language", problem.version.takes_answers ? "" : name},
      {"is_practice", is_practice},
      {"is_late", is_late},
      {"penalty", penalty},
      // Which of two rejected attempts counts would tell which has the higher score.
      {"counted", shown.partial_score && counted == id},
      {"passed_over", !is_practice && judgement != nullptr && counted && *counted < id && !activity.contest},
      {"sealed", !shown.result},
      {"judging", shown.result && judgement == nullptr},
      {"early", judgement == nullptr ? early_verdict_view(store, activity, shown, hand_in) : Json()},
      {"mark", outcome}};
}

Json attempts_view(const CourseRequest& context, const tables::Store& store,
                   const course::ActivityMarks& marked, const course::ActivityProblem& problem,
                   const course::StudentRecord& record) {
  Json list = Json::array();
  // A contest's journal keeps every change of an answer.
  std::set<tables::HandIn::Admission> listed;
  for (const tables::JudgedHandIn& hand_in : std::views::reverse(record.hand_ins)) {
    if (hand_in.activity == marked.activity->id && hand_in.problem == problem.id &&
        (!hand_in.is_saved_answers() || listed.insert(hand_in.admission).second))
      list.push_back(hand_in_view(context, store, marked, hand_in));
  }
  return list;
}

Json sections_view(const CourseRequest& context) {
  Strings names;
  for (const people::Account* student : context.course().students_seen_by(*context.account)) {
    if (!student->sections.empty() && !contains(names, student->section()))
      names.push_back(student->section());
  }
  const std::string chosen = context.field("section");
  Json choices = Json::array();
  for (const std::string& name : names)
    choices.push_back(
        {{"name", name}, {"query", http::encode_form({{"section", name}})}, {"current", name == chosen}});
  return {{"has_choices", names.size() > 1},
          {"choices", choices},
          {"all", chosen.empty()},
          {"chosen", chosen},
          {"query", http::encode_form({{"section", chosen}})}};
}

}  // namespace judge::web
