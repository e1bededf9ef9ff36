#include "base/message.hpp"
#include "report/class_report.hpp"

namespace judge::report {
namespace {

Json files_json(std::span<const intake::UngradedFile> files, const std::vector<people::Student>& students) {
  Json list = Json::array();
  for (const intake::UngradedFile& ungraded : files) {
    list.push_back(
        {{"file", ungraded.file},
         {"reason", ungraded.reason.en},
         {"reason_zh", ungraded.reason.in_chinese()},
         {"student", ungraded.students.size() == 1 ? Json(students[ungraded.students.front()].id) : Json()}});
  }
  return list;
}

Json unmatched_json(std::span<const intake::UngradedFile> files, const marks::Assignment& assignment,
                    const std::vector<people::Student>& students) {
  Json list = files_json(files, students);
  for (std::size_t index = 0; index < files.size(); ++index)
    list[index]["advice"] = advice_for(files[index], assignment, students);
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

Json mark_json(const ClassReport& report, const marks::Task& task, const marks::Mark& mark) {
  const GradedProgram* const program = report.program_of(mark);
  if (program == nullptr) return nullptr;
  const marks::ResultSummary& summary = program->summary;
  Json failed = Json::array();
  for (const std::uint32_t test : summary.failed) failed.push_back(task.problem.result_name(test));
  return {{"verdict", to_string(summary.verdict)},
          {"score", number(mark.score)},
          {"max_score", number(report.assignment.max_score(task))},
          {"earned", number(mark.earned)},
          {"late", mark.lateness.late},
          {"penalty", optional_number(mark.lateness.penalty)},
          {"language", program->submission->language->id},
          {"files", program->files},
          {"message", summary.verdict == Verdict::AC ? "" : summary.complaint.en},
          {"failed_tests", failed},
          {"findings", to_json(summary.findings)},
          {"provenance", to_json(summary.provenance)}};
}

Json student_json(const ClassReport& report, std::size_t index) {
  const marks::StudentMarks& row = report.rows[index];
  Json problems = Json::object();
  Json sheet = Json::object();
  for (std::size_t task = 0; task < row.marks.size(); ++task) {
    const std::string& id = report.assignment.tasks[task].problem.id;
    const marks::Cell cell = row.marks[task].cell();
    problems[id] = mark_json(report, report.assignment.tasks[task], row.marks[task]);
    sheet[id] = cell.is_pending ? Json("pending") : optional_number(cell.score);
  }
  return {{"id", report.students[index].id},
          {"name", report.students[index].name},
          {"total", row.is_excused() ? Json() : number(row.total())},
          {"pending", row.is_pending()},
          {"remarks", texts(report.remarks(index))},
          {"page", report.pages[index]},
          {"sheet", sheet},
          {"problems", problems}};
}

void add_similar(const std::vector<SimilarGroup>& groups, Json& document) {
  std::vector<Json> pairs;
  Json list = Json::array();
  for (const SimilarGroup& group : groups) {
    Json& entry = list.emplace_back(
        Json{{"problem", group.problem}, {"students", Json::array()}, {"earlier", Json::array()}});
    for (const Author& member : group.members)
      entry[member.is_of_earlier_year ? "earlier" : "students"].push_back(member.id);
    for (const SimilarPair& pair : group.pairs) {
      pairs.push_back({{"problem", group.problem},
                       {"students", Strings{pair.sides[0].author.id, pair.sides[1].author.id}},
                       {"score", std::round(pair.score * 1000) / 1000},
                       {"evidence", texts(pair.evidence)}});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(),
                           [](const Json& pair) { return pair.at("score").get<double>(); });
  document["similar"] = pairs;
  document["similar_groups"] = list;
}

}  // namespace

Json to_json(const ClassReport& report) {
  Json document{{"format", kJsonFormat},
                {"title", report.assignment.title.en},
                {"max_total", number(report.assignment.full_marks())}};
  Json& students = document["students"] = Json::array();
  for (std::size_t index = 0; index < report.rows.size(); ++index)
    students.push_back(student_json(report, index));
  document["unmatched"] = unmatched_json(report.unmatched, report.assignment, report.students);
  document["ignored"] = files_json(report.ignored, report.students);
  document["warnings"] = texts(report.warnings);
  document["upload"] =
      report.upload ? Json{{"column", report.upload->column}, {"out_of", number(report.upload->out_of)}}
                    : Json();
  Json& changes = document["changes"] = Json::array();
  for (const Change& change : report.changes) {
    changes.push_back({{"student", change.student},
                       {"problem", change.problem ? Json(*change.problem) : Json()},
                       {"before", optional_number(change.before.score)},
                       {"after", optional_number(change.after.score)},
                       {"was_pending", change.before.is_pending},
                       {"pending", change.after.is_pending}});
  }
  add_similar(report.similar_groups, document);
  return document;
}

Json to_json(const intake::AssignmentFile& assignment, const intake::Mapping& mapping) {
  Json none = Json::object();
  for (const marks::Task& task : assignment.tasks) none[task.problem.id] = nullptr;
  Json students = Json::array();
  for (const people::Student& student : mapping.students)
    students.push_back({{"id", student.id}, {"name", student.name}, {"problems", none}});
  for (const intake::DownloadedHandIn& hand_in : mapping.hand_ins) {
    Json& entry = students[hand_in.student]["problems"][assignment.tasks[hand_in.task].problem.id];
    entry["language"] = hand_in.submission.language->id;
    for (const std::string& file : hand_in.files) entry["files"].push_back(file);
  }
  return {{"format", kJsonFormat},
          {"students", students},
          {"unmatched", unmatched_json(mapping.unmatched, assignment, mapping.students)},
          {"ignored", files_json(mapping.ignored, mapping.students)},
          {"warnings", texts(mapping.warnings)}};
}

}  // namespace judge::report
