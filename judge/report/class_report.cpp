#include "report/class_report.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/parallel.hpp"

namespace judge::report {

using classroom::points_text;

Strings ClassReport::page_names(const std::vector<classroom::Student>& students) {
  Strings names;
  std::map<std::string, int> uses;
  for (const classroom::Student& student : students) {
    std::string name = student.id;
    std::ranges::replace_if(name, [](char byte) { return has_text("/\\:*?\"<>|\t\n", {&byte, 1}); }, '_');
    if (name.starts_with('.') || name.size() > 200) name = "student";
    ++uses[lowercase(name)];
    names.push_back(std::move(name));
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string mark =
        uses[lowercase(names[index])] > 1 ? "-" + sha256(students[index].id).substr(0, 8) : "";
    names[index] = "students/" + names[index] + mark + ".html";
  }
  return names;
}

classroom::OutcomeOf ClassReport::outcomes() const {
  return [this](std::size_t hand_in) -> const classroom::Outcome& { return judging.outcome(hand_in); };
}

std::vector<Message> ClassReport::remarks(std::size_t student) const {
  const classroom::Row& row = rows[student];
  std::vector<Message> list;
  if (row.is_absent()) list.push_back(tr("no program was handed in"));
  if (!row.ungraded.empty() && !row.is_pending() && row.total < assignment.full_marks()) {
    const std::string files = printable(join(row.ungraded, ", "), 100);
    list.push_back(tr("not graded: {}", files));
  }
  const auto add = [&](const Message& what, const std::function<bool(const classroom::Mark&)>& applies) {
    Strings problems;
    for (std::size_t task = 0; task < row.marks.size(); ++task) {
      if (applies(row.marks[task])) problems.push_back(assignment.tasks[task].problem.id);
    }
    const std::string subject = problems.size() == row.marks.size() ? "" : join(problems, ", ");
    Message remark = subject.empty() ? what : tr("{}: {}", subject, what);
    if (std::ranges::find(list, remark.en, &Message::en) == list.end()) list.push_back(std::move(remark));
  };
  for (const classroom::Mark& mark : row.marks) {
    if (mark.is_pending())
      add(tr("pending, since {}", mark.pending),
          [&](const classroom::Mark& each) { return each.pending.en == mark.pending.en; });
    const Message late = describe(mark.lateness);
    if (mark.is_late())
      add(late, [&](const classroom::Mark& each) {
        return each.is_late() && describe(each.lateness).en == late.en;
      });
  }
  for (const classroom::Adjustment* adjustment : row.adjustments)
    list.push_back(describe(*adjustment, assignment));
  return list;
}

Json view_of(const Message& message) {
  return message.en.empty() ? Json() : Json{{"en", message.en}, {"zh", message.in_chinese()}};
}

Json view_of(Verdict verdict) {
  Json view = view_of(judge::describe(verdict));
  view["code"] = to_string(verdict);
  return view;
}

Message describe(const Upload& upload) {
  const std::string points = points_text(upload.out_of);
  return tr("upload.csv has the totals in the column {}, out of {}.", in_quotes(upload.column), points);
}

Message describe(const classroom::Cell& cell) {
  if (cell.is_pending) return tr("pending");
  return {cell.score ? cell.text() : "-"};
}

Message describe(const classroom::Lateness& lateness) {
  Message text = tr("late");
  if (lateness.by) {
    const auto minutes = std::chrono::ceil<std::chrono::minutes>(*lateness.by).count();
    text = tr("{} h {} min late", minutes / 60, minutes % 60);
  }
  if (lateness.penalty.value_or(0) == 0) return text;
  const std::string percent = points_text(*lateness.penalty * 100);
  return tr("{}, {}% off", text, percent);
}

Message describe(const classroom::Adjustment& adjustment, const classroom::Assignment& assignment) {
  const std::string subject = adjustment.task ? assignment.tasks[*adjustment.task].problem.id + " " : "";
  const std::string points = points_text(std::abs(adjustment.points));
  Message verb = adjustment.points < 0 ? tr("lowered by") : tr("raised by");
  if (adjustment.replaces) verb = tr("set to");
  return tr("{}{} {}: {}", subject, verb, points, adjustment.note);
}

void stage_files(const ClassReport& report, const ResultsFolder& folder, std::size_t jobs) {
  const markup::Templates templates({Installation::of_this_program().templates()});
  parallel_for(jobs, report.rows.size(), [&](std::size_t, std::size_t student) {
    write_atomically(folder.staged(report.pages[student]), student_page(report, templates, student));
  });
  write_atomically(folder.staged("index.html"), class_page(report, templates));
  write_atomically(folder.staged("copies.html"), copies_page(report, templates));
  write_atomically(folder.staged("grades.csv"), grades_csv(report));
  write_grades_xlsx(report, folder.staged("grades.xlsx"));
  write_atomically(folder.staged("results.json"), serialise(to_json(report)));
}

std::string link_to(std::string_view path) {
  return replace_all(percent_encoded(path), "%2F", "/");
}

}  // namespace judge::report
