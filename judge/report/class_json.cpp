#include "base/message.hpp"
#include "report/class_report.hpp"

namespace judge::report {
namespace {

using classroom::Mark;

Json loose_files(const std::vector<classroom::Loose>& files, const classroom::Mapping& mapping) {
  Json list = Json::array();
  for (const classroom::Loose& loose : files) {
    list.push_back({{"file", loose.file},
                    {"reason", loose.reason.en},
                    {"reason_zh", loose.reason.in_chinese()},
                    {"student", loose.students.size() == 1 ? Json(mapping.students[loose.students.front()].id)
                                                           : Json()}});
  }
  return list;
}

Json unmatched_files(const classroom::Assignment& assignment, const classroom::Mapping& mapping) {
  Json list = loose_files(mapping.unmatched, mapping);
  for (std::size_t index = 0; index < list.size(); ++index)
    list[index]["advice"] = advice_for(mapping.unmatched[index], assignment, mapping);
  return list;
}

Json texts(const std::vector<Message>& messages) {
  Json list = Json::array();
  for (const Message& message : messages) list.push_back(message.en);
  return list;
}

Json optional_number(const std::optional<double>& value) {
  return value ? number(*value) : Json();
}

Json mark_json(const ClassReport& report, const Mark& mark) {
  if (!mark.hand_in) return nullptr;
  const classroom::HandIn& hand_in = report.mapping.hand_ins[*mark.hand_in];
  const classroom::Outcome& outcome = report.judging.outcome(*mark.hand_in);
  const classroom::Task& task = report.assignment.tasks[hand_in.task];
  Json failed = Json::array();
  for (const std::uint32_t test : outcome.failed) failed.push_back(task.problem.tests[test].name);
  return {{"verdict", to_string(outcome.verdict)},
          {"score", number(mark.score)},
          {"max_score", number(task.points)},
          {"earned", number(mark.earned)},
          {"late", mark.lateness.late},
          {"penalty", optional_number(mark.lateness.penalty)},
          {"language", hand_in.submission.language->id},
          {"files", hand_in.files},
          {"message", outcome.verdict == Verdict::AC ? "" : outcome.complaint.en},
          {"failed_tests", failed},
          {"findings", to_json(outcome.findings)},
          {"provenance", to_json(outcome.provenance)}};
}

Json student_json(const ClassReport& report, std::size_t index) {
  const classroom::Row& row = report.rows[index];
  Json problems = Json::object();
  Json sheet = Json::object();
  for (std::size_t task = 0; task < row.marks.size(); ++task) {
    const std::string& id = report.assignment.tasks[task].problem.id;
    const classroom::Cell cell = row.marks[task].cell();
    problems[id] = mark_json(report, row.marks[task]);
    sheet[id] = cell.is_pending ? Json("pending") : optional_number(cell.score);
  }
  return {{"id", report.mapping.students[index].id},
          {"name", report.mapping.students[index].name},
          {"total", number(row.total)},
          {"pending", row.is_pending()},
          {"remarks", texts(report.remarks(index))},
          {"page", report.pages[index]},
          {"sheet", sheet},
          {"problems", problems}};
}

}  // namespace

Json to_json(const ClassReport& report) {
  const classroom::Mapping& mapping = report.mapping;
  Json document{{"format", kJsonFormat},
                {"title", report.assignment.title.en},
                {"max_total", number(report.assignment.full_marks())}};
  Json& students = document["students"] = Json::array();
  for (std::size_t index = 0; index < report.rows.size(); ++index)
    students.push_back(student_json(report, index));
  document["unmatched"] = unmatched_files(report.assignment, mapping);
  document["ignored"] = loose_files(mapping.ignored, mapping);
  document["warnings"] = texts(report.warnings);
  document["upload"] =
      report.upload ? Json{{"column", report.upload->column}, {"out_of", number(report.upload->out_of)}}
                    : Json();
  Json& changes = document["changes"] = Json::array();
  for (const Change& change : report.changes) {
    changes.push_back({{"student", change.student},
                       {"problem", change.problem.empty() ? Json() : Json(change.problem)},
                       {"before", optional_number(change.before.score)},
                       {"after", optional_number(change.after.score)},
                       {"was_pending", change.before.is_pending},
                       {"pending", change.after.is_pending}});
  }
  Json& similar = document["similar"] = Json::array();
  for (const classroom::Likeness& pair : report.likenesses) {
    const classroom::HandIn& first = mapping.hand_ins[pair.first.hand_in];
    const classroom::HandIn& second = mapping.hand_ins[pair.second.hand_in];
    similar.push_back(
        {{"problem", report.assignment.tasks[first.task].problem.id},
         {"students", Strings{mapping.students[first.student].id, mapping.students[second.student].id}},
         {"score", std::round(pair.score * 1000) / 1000}});
  }
  return document;
}

Json to_json(const classroom::Assignment& assignment, const classroom::Mapping& mapping) {
  Json none = Json::object();
  for (const classroom::Task& task : assignment.tasks) none[task.problem.id] = nullptr;
  Json students = Json::array();
  for (const classroom::Student& student : mapping.students)
    students.push_back({{"id", student.id}, {"name", student.name}, {"problems", none}});
  for (const classroom::HandIn& hand_in : mapping.hand_ins) {
    Json& entry = students[hand_in.student]["problems"][assignment.tasks[hand_in.task].problem.id];
    entry["language"] = hand_in.submission.language->id;
    for (const std::string& file : hand_in.files) entry["files"].push_back(file);
  }
  return {{"format", kJsonFormat},
          {"students", students},
          {"unmatched", unmatched_files(assignment, mapping)},
          {"ignored", loose_files(mapping.ignored, mapping)},
          {"warnings", texts(mapping.warnings)}};
}

}  // namespace judge::report
