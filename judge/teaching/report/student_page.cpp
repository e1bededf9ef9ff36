#include "report/class_report.hpp"
#include "report/disclosure.hpp"
#include "report/result_view.hpp"

namespace judge::report {
namespace {

using marks::points_text;

Json task_result(const ClassReport& report, std::size_t task, const GradedProgram& program) {
  const TestInput input = [&](std::size_t test) { return report.tests[task]->tests[test].input.open(); };
  return result_view(report.assignment.tasks[task].problem, input, *program.submission,
                     with_hints(program.load_result(), report.assignment.hints.value_or(marks::Hints::edit)),
                     report.assignment.disclosure, report.lessons);
}

}  // namespace

std::string student_page(const ClassReport& report, const markup::Templates& templates, std::size_t student) {
  const marks::StudentMarks& row = report.rows[student];
  Json tasks = Json::array();
  for (std::size_t index = 0; index < row.marks.size(); ++index) {
    const marks::Mark& mark = row.marks[index];
    const marks::Task& task = report.assignment.tasks[index];
    const GradedProgram* const program = report.program_of(mark);
    tasks.push_back({{"number", index + 1},
                     {"title", view_of(task.problem.title)},
                     {"score", row.is_excused() ? "–" : points_text(mark.score)},
                     {"points", points_text(task.points)},
                     {"max_score", points_text(report.assignment.max_score(task))},
                     {"pending", mark.is_pending()},
                     {"late", mark.is_late() ? view_of(describe(mark.lateness)) : Json()},
                     {"verdict", program ? view_of(program->summary.verdict) : Json()},
                     {"by_hand", mark.is_set_by_hand},
                     {"rescaled", task.points != task.problem.max_score()},
                     {"own_points", points_text(task.problem.max_score())},
                     {"result", program ? task_result(report, index, *program) : Json()}});
  }
  Json refusals = Json::array();
  for (const intake::UngradedFile* ungraded : report.own_unmatched[student]) {
    if (ungraded->refused_language == nullptr || ungraded->is_owner_in_doubt) continue;
    refusals.push_back({{"file", fs::path(ungraded->file).filename().string()},
                        {"language", ungraded->refused_language->name}});
  }
  const bool has_trace = std::ranges::any_of(tasks, [](const Json& task) {
    return task["result"].is_object() && task["result"].value("trace", Json()).is_object();
  });
  const std::string label = report.students[student].label();
  return templates.render("student.html", {{"chinese", report.chinese},
                                           {"has_script", has_trace},
                                           {"page_title", label},
                                           {"student", label},
                                           {"title", view_of(report.assignment.title)},
                                           {"pending", row.is_pending()},
                                           {"total", row.is_excused() ? "–" : points_text(row.total())},
                                           {"full_marks", points_text(report.assignment.full_marks())},
                                           {"adjustments", views_of(report.score_notes(student))},
                                           {"refusals", refusals},
                                           {"tasks", tasks}});
}

}  // namespace judge::report
