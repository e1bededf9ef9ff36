#include <fmt/format.h>

#include "report/class_report.hpp"

namespace judge::report {

std::string advice_for(const classroom::Loose& loose, const classroom::Assignment& assignment,
                       const classroom::Mapping& mapping) {
  const bool knows_student = loose.students.size() == 1 && !loose.is_owner_in_doubt;
  const std::string student =
      knows_student ? yaml_string(mapping.students[loose.students.front()].id) : "STUDENT";
  const std::string problem = loose.task ? yaml_string(assignment.tasks[*loose.task].problem.id) : "PROBLEM";
  const std::string path = yaml_string(loose.file);
  if (!loose.is_source) {
    return fmt::format(
        "files:\n  {}: ignore\nadjustments:\n  - {{student: {}, problem: {}, score: POINTS, note: Marked by "
        "hand}}\n",
        path, student, problem);
  }
  Strings keys;
  if (loose.students.empty() || loose.is_owner_in_doubt) keys.push_back("student: " + student);
  // Naming a problem that is known already chooses this file among several.
  if (!loose.task || (keys.empty() && loose.refused_language == nullptr))
    keys.push_back("problem: " + problem);
  if (loose.refused_language != nullptr)
    keys.push_back("language: " + yaml_string(loose.refused_language->id));
  return fmt::format("files:\n  {}: {{{}}}\n", path, join(keys, ", "));
}

}  // namespace judge::report
