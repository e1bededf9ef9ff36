#include "report/class_report.hpp"
#include "report/result_view.hpp"

namespace judge::report {
namespace {

using classroom::points_text;

Json task_result(const ClassReport& report, std::size_t task, std::size_t hand_in) {
  const TestInput input = [&](std::size_t test) {
    return report.judging.data(task).tests[test].input.open();
  };
  return result_view(report.assignment.tasks[task].problem, input,
                     report.mapping.hand_ins[hand_in].submission, report.judging.result(hand_in),
                     report.assignment.disclosure);
}

}  // namespace

std::string student_page(const ClassReport& report, const markup::Templates& templates, std::size_t student) {
  const classroom::Row& row = report.rows[student];
  Json tasks = Json::array();
  for (std::size_t index = 0; index < row.marks.size(); ++index) {
    const classroom::Mark& mark = row.marks[index];
    const classroom::Task& task = report.assignment.tasks[index];
    tasks.push_back(
        {{"number", index + 1},
         {"id", task.problem.id},
         {"title", view_of(task.problem.title)},
         {"score", points_text(mark.score)},
         {"points", points_text(task.points)},
         {"pending", mark.is_pending()},
         {"late", mark.is_late() ? view_of(describe(mark.lateness)) : Json()},
         {"verdict", mark.hand_in ? view_of(report.judging.outcome(*mark.hand_in).verdict) : Json()},
         {"by_hand", mark.is_set_by_hand},
         {"rescaled", task.points != task.problem.max_score()},
         {"own_points", points_text(task.problem.max_score())},
         {"result", mark.hand_in ? task_result(report, index, *mark.hand_in) : Json()}});
  }
  Json adjustments = Json::array();
  for (const classroom::Adjustment* adjustment : row.adjustments)
    adjustments.push_back(view_of(describe(*adjustment, report.assignment)));
  Json refusals = Json::array();
  for (const classroom::Loose* loose : row.refused)
    refusals.push_back(
        {{"file", fs::path(loose->file).filename().string()}, {"language", loose->refused_language->name}});
  const std::string label = report.mapping.students[student].label();
  return templates.render("student.html", {{"chinese", report.chinese},
                                           {"page_title", label},
                                           {"student", label},
                                           {"title", view_of(report.assignment.title)},
                                           {"pending", row.is_pending()},
                                           {"total", points_text(row.total)},
                                           {"full_marks", points_text(report.assignment.full_marks())},
                                           {"adjustments", adjustments},
                                           {"refusals", refusals},
                                           {"tasks", tasks}});
}

}  // namespace judge::report
