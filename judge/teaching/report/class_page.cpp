#include <fmt/format.h>

#include <array>
#include <numeric>

#include "base/message.hpp"
#include "report/class_report.hpp"
#include "report/missed_inputs.hpp"
#include "report/mistakes.hpp"

namespace judge::report {
namespace {

using marks::points_text;

constexpr std::size_t kTestsShown = 5;
constexpr std::size_t kLongestExample = 200;
constexpr std::size_t kMostIgnoredShown = 2000;

int percent(double part, double whole) {
  return whole > 0 ? static_cast<int>(std::round(100 * part / whole)) : 0;
}

Json student_links(const ClassReport& report, const std::vector<std::size_t>& students, std::size_t task) {
  Json links = Json::array();
  for (const std::size_t student : students)
    links.push_back({{"label", report.students[student].label()},
                     {"link", fmt::format("{}#p{}", link_to(report.pages[student]), task + 1)}});
  return links;
}

Json rows_view(const ClassReport& report) {
  Json rows = Json::array();
  for (std::size_t index = 0; index < report.rows.size(); ++index) {
    const marks::StudentMarks& row = report.rows[index];
    Json cells = Json::array();
    for (const marks::Mark& mark : row.marks) {
      const marks::Cell cell = mark.cell();
      cells.push_back({{"number", cells.size() + 1},
                       {"order", cell.score.value_or(-1)},
                       {"pending", mark.is_pending()},
                       {"score", cell.text()},
                       {"code", mark.attempt ? to_string(report.program_of(mark)->summary.verdict) : ""}});
    }
    rows.push_back({{"id", report.students[index].id},
                    {"name", report.students[index].name},
                    {"link", link_to(report.pages[index])},
                    {"cells", cells},
                    {"pending", row.is_pending()},
                    {"order", row.total_cell().score.value_or(-1)},
                    {"total", row.total_cell().text()},
                    {"remarks", views_of(report.remarks(index))}});
  }
  return rows;
}

/// Over the totals in the gradebook, where a student who handed in nothing has 0.
Json statistics(const ClassReport& report) {
  const double full = report.assignment.full_marks();
  std::vector<double> totals;
  std::array<int, 11> counts{};
  for (const marks::StudentMarks& row : report.rows) {
    const std::optional<double> total = row.total_cell().score;
    if (!total) continue;
    totals.push_back(*total);
    ++counts[full > 0 ? std::min<std::size_t>(static_cast<std::size_t>(*total / full * 10 + 1e-9), 10) : 10];
  }
  if (totals.empty()) return nullptr;
  std::ranges::sort(totals);
  Json bins = Json::array();
  for (const int count : counts) {
    bins.push_back({{"count", count == 0 ? Json() : Json(count)},
                    {"height", percent(count, std::ranges::max(counts))},
                    {"from", bins.size() * 10}});
  }
  return {{"mean", points_text(std::accumulate(totals.begin(), totals.end(), 0.0) /
                               static_cast<double>(totals.size()))},
          {"median", points_text((totals[(totals.size() - 1) / 2] + totals[totals.size() / 2]) / 2)},
          {"counted", totals.size()},
          {"bins", bins}};
}

Json missed_view(const ClassReport& report, std::size_t task) {
  Json list = Json::array();
  for (const MissedInput& missed : missed_inputs(report, task)) {
    list.push_back({{"input", printable(missed.input)},
                    {"description", view_of(missed.message)},
                    {"command", printable(missed.command)},
                    {"students", student_links(report, missed.students, task)}});
  }
  return list.empty()
             ? Json()
             : Json{{"inputs", list}, {"inferred", !report.assignment.tasks[task].problem.generates()}};
}

/// The line at fault, from the first program in which that is known; null if it is in none.
Json example_view(const ClassReport& report, std::size_t task, const Mistake& mistake) {
  for (const std::size_t student : mistake.students) {
    const GradedProgram& program = *report.program_of(report.rows[student].marks[task]);
    const std::string line = mistake.verdict == Verdict::CE
                                 ? line_quoted_in(program.load_result().compile_log)
                                 : faulty_line_in(program.summary, report.assignment.tasks[task].problem);
    if (!line.empty())
      return {{"author", report.students[student].label()}, {"source", printable(line, kLongestExample)}};
  }
  return nullptr;
}

Json task_summary(const ClassReport& report, std::size_t index) {
  const marks::Task& task = report.assignment.tasks[index];
  int graded = 0;
  int accepted = 0;
  std::vector<const marks::ResultSummary*> results;
  for (const marks::StudentMarks& row : report.rows) {
    const GradedProgram* const program = report.program_of(row.marks[index]);
    results.push_back(program ? &program->summary : nullptr);
    if (program != nullptr) ++graded;
    if (program != nullptr && program->summary.verdict == Verdict::AC) ++accepted;
  }
  const ClassMistakes found = mistakes_in(task.problem, results);
  Json tests = Json::array();
  for (const FailedTest& test : found.failed_tests) {
    if (tests.size() == kTestsShown) break;
    tests.push_back({{"name", task.problem.result_name(test.test)},
                     {"count", test.students},
                     {"width", percent(static_cast<double>(test.students), graded)}});
  }
  Json mistakes = Json::array();
  for (const Mistake& mistake : found.mistakes) {
    mistakes.push_back({{"count", mistake.students.size()},
                        {"code", to_string(mistake.verdict)},
                        {"description", view_of(mistake.description)},
                        {"lesson", report.lessons.view(mistake.lesson, mistake.grammar)},
                        {"example", example_view(report, index, mistake)},
                        {"students", student_links(report, mistake.students, index)}});
  }
  return {{"title", view_of(task.problem.title)},
          {"graded", graded},
          {"accepted", accepted},
          {"has_lessons", !mistakes.empty()},
          {"tests", tests},
          {"missed", missed_view(report, index)},
          {"mistakes", mistakes}};
}

Json files_view(const ClassReport& report, bool are_unmatched) {
  const std::span<const intake::UngradedFile> files = are_unmatched ? report.unmatched : report.ignored;
  const std::size_t most = are_unmatched ? SIZE_MAX : kMostIgnoredShown;
  if (files.empty()) return nullptr;
  Json list = Json::array();
  for (std::size_t index = 0; index < std::min(files.size(), most); ++index)
    list.push_back(
        {{"file", files[index].file},
         {"reason", view_of(files[index].reason)},
         {"advice", are_unmatched ? advice_for(files[index], report.assignment, report.students) : ""},
         {"skip", are_unmatched ? advice_to_skip(files[index]) : ""},
         {"has_rivals", has_rivals(files[index])},
         {"urgent", files[index].relevance != intake::UngradedFile::Relevance::unlikely}});
  return {{"count", files.size()}, {"files", list}, {"is_cut", files.size() > most}};
}

Json changes_view(const std::vector<Change>& changes) {
  if (changes.empty()) return nullptr;
  Json list = Json::array();
  for (const Change& change : changes)
    list.push_back({{"student", change.label},
                    {"problem", change.problem.value_or("")},
                    {"before", view_of(describe(change.before))},
                    {"after", view_of(describe(change.after))}});
  return {{"count", changes.size()}, {"list", list}};
}

}  // namespace

std::string class_page(const ClassReport& report, const markup::Templates& templates) {
  Json tasks = Json::array();
  for (std::size_t index = 0; index < report.assignment.tasks.size(); ++index)
    tasks.push_back(task_summary(report, index));
  const auto pending = std::ranges::count_if(report.rows, &marks::StudentMarks::is_pending);
  const Message& title = report.assignment.title;
  return templates.render(
      "class.html", {{"chinese", report.chinese},
                     {"page_title", title.in(report.chinese)},
                     {"has_script", true},
                     {"title", view_of(title)},
                     {"full_marks", points_text(report.assignment.full_marks())},
                     {"student_count", report.rows.size()},
                     {"absent_count", std::ranges::count_if(report.rows, &marks::StudentMarks::is_absent)},
                     {"pending_count", pending == 0 ? Json() : Json(pending)},
                     {"similar_count", report.similar_groups.size()},
                     {"statistics", statistics(report)},
                     {"caption", view_of(report.caption)},
                     {"upload", report.upload ? view_of(describe(*report.upload)) : Json()},
                     {"warnings", views_of(report.warnings)},
                     {"rows", rows_view(report)},
                     {"tasks", tasks},
                     {"changes", changes_view(report.changes)},
                     {"unmatched", files_view(report, true)},
                     {"ignored", files_view(report, false)}});
}

}  // namespace judge::report
