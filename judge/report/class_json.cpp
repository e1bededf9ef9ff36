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
  for (std::size_t task = 0; task < row.marks.size(); ++task)
    problems[report.assignment.tasks[task].problem.id] = mark_json(report, row.marks[task]);
  return {{"id", report.mapping.students[index].id},
          {"name", report.mapping.students[index].name},
          {"total", number(row.total)},
          {"pending", row.is_pending()},
          {"remarks", texts(report.remarks(index))},
          {"page", report.pages[index]},
          {"problems", problems}};
}

/// Each student's marks by problem, with the total under "".
using Marks = std::map<std::string, std::map<std::string, double>>;

Marks marks_in(std::string_view text) {
  Marks marks;
  const Json document = Json::parse(text, [](int, Json::parse_event_t event, const Json& value) {
    return event != Json::parse_event_t::key || (value != "provenance" && value != "failed_tests");
  });
  for (const Json& student : document.at("students")) {
    std::map<std::string, double>& own = marks[student.at("id").get<std::string>()];
    own[""] = student.at("total").get<double>();
    for (const auto& [problem, mark] : student.at("problems").items()) {
      if (!mark.is_null()) own[problem] = mark.at("score").get<double>();
    }
  }
  return marks;
}

void compare(const std::string& student, const std::map<std::string, double>& before,
             const std::map<std::string, double>& after, std::vector<Change>& changes) {
  std::map<std::string, Change> both;
  for (const auto& [problem, score] : before) both[problem] = {student, problem, score, std::nullopt};
  for (const auto& [problem, score] : after) both[problem] = {student, problem, both[problem].before, score};
  std::erase_if(both, [](const auto& each) { return each.second.before == each.second.after; });
  for (const auto& [problem, change] : both) {
    if (!problem.empty() || both.size() == 1) changes.push_back(change);
  }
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
  document["unmatched"] = loose_files(mapping.unmatched, mapping);
  document["ignored"] = loose_files(mapping.ignored, mapping);
  document["warnings"] = texts(report.warnings);
  Json& changes = document["changes"] = Json::array();
  for (const Change& change : report.changes) {
    changes.push_back({{"student", change.student},
                       {"problem", change.problem.empty() ? Json() : Json(change.problem)},
                       {"before", optional_number(change.before)},
                       {"after", optional_number(change.after)}});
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
          {"unmatched", loose_files(mapping.unmatched, mapping)},
          {"ignored", loose_files(mapping.ignored, mapping)},
          {"warnings", texts(mapping.warnings)}};
}

std::vector<Change> changes_since(std::string_view earlier, const ClassReport& report) {
  Marks before;
  try {
    before = marks_in(earlier);
  } catch (const Json::exception&) {
    return {};
  }
  std::vector<Change> changes;
  for (std::size_t index = 0; index < report.rows.size(); ++index) {
    const classroom::Row& row = report.rows[index];
    const std::string& id = report.mapping.students[index].id;
    std::map<std::string, double> now{{"", row.total}};
    for (std::size_t task = 0; task < row.marks.size(); ++task) {
      if (row.marks[task].hand_in) now[report.assignment.tasks[task].problem.id] = row.marks[task].score;
    }
    compare(id, before[id], now, changes);
    before.erase(id);
  }
  for (const auto& [id, marks] : before) compare(id, marks, {}, changes);
  return changes;
}

}  // namespace judge::report
