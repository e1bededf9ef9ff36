#include "report/missed_inputs.hpp"

namespace judge::report {
namespace {

std::string shell_word(std::string_view text) {
  return "'" + replace_all(std::string(text), "'", R"('\'')") + "'";
}

std::string command_to_add(const Problem& problem, std::string_view input) {
  const bool lacks_newline = !input.ends_with('\n');
  std::string command = R"(printf '%s\n')";
  while (!input.empty()) command += " " + shell_word(take_line(input));
  return command + (lacks_newline ? " | head -c -1" : "") + " | judge add " +
         shell_word(problem.folder.native());
}

}  // namespace

std::vector<MissedInput> missed_inputs(const ClassReport& report, std::size_t task) {
  std::vector<const std::vector<grade::Finding>*> findings;
  for (const auto& row : report.rows) {
    const GradedProgram* const program = report.program_of(row.marks[task]);
    findings.push_back(program == nullptr ? nullptr : &program->summary.findings);
  }
  return missed_inputs(report.assignment.tasks[task].problem, findings);
}

std::vector<MissedInput> missed_inputs(const Problem& problem,
                                       const std::vector<const std::vector<grade::Finding>*>& findings) {
  std::map<std::pair<std::size_t, std::string>, MissedInput> by_input;
  for (std::size_t student = 0; student < findings.size(); ++student) {
    if (findings[student] == nullptr) continue;
    for (const grade::Finding& finding : *findings[student]) {
      if (finding.kind != grade::kMissedFailure && finding.kind != grade::kDisagreement) continue;
      const std::string& input = finding.input;
      const bool can_add = finding.kind == grade::kMissedFailure && !problem.package && !input.empty();
      const MissedInput first{input, finding.message, can_add ? command_to_add(problem, input) : ""};
      by_input.try_emplace({input.empty() ? SIZE_MAX : input.size(), input}, first)
          .first->second.students.push_back(student);
    }
  }
  std::vector<MissedInput> missed;
  missed.reserve(by_input.size());
  for (auto& [key, each] : by_input) missed.push_back(std::move(each));
  return missed;
}

}  // namespace judge::report
