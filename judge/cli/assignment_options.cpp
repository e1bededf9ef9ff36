#include "cli/assignment_options.hpp"

namespace judge::cli {

void AssignmentOptions::declare(Arguments& arguments, const std::string& out_help) {
  arguments.required("PROBLEM-OR-ASSIGNMENT", work, "A problem, or an assignment's YAML file");
  arguments.option("--out", "DIR", out_help, [this](const std::string& text) { out = text; });
  declare_running(arguments);
  declare_limits(arguments);
  declare_locale(arguments);
}

Options AssignmentOptions::for_session() const {
  Options options = *this;
  if (classroom::is_assignment_file(work)) options.look_for_workspace_around(work);
  return options;
}

Strings AssignmentOptions::problems() const {
  return classroom::is_assignment_file(work) ? Strings() : Strings{work};
}

classroom::Assignment AssignmentOptions::read_assignment(Session& session, bool for_judging) const {
  const classroom::ProblemReader read = [&](const std::string& typed) {
    std::vector<Problem> problems;
    for (const formats::Listed& listed : session.list_problems(typed))
      problems.push_back(for_judging ? session.read_problem(listed) : session.read_stated(listed));
    return problems;
  };
  classroom::Assignment assignment = classroom::is_assignment_file(work)
                                         ? classroom::read_assignment(work, read, session.languages())
                                         : classroom::assignment_of(read(work), session.languages());
  if (assignment.tasks.size() > 1 && !classroom::is_assignment_file(work))
    assignment.title = {printable(fs::weakly_canonical(work).stem().native())};
  if (const toolchain::Language* const preferred = session.language()) {
    if (std::ranges::count(assignment.languages, preferred->id, &toolchain::Language::id) == 0)
      throw InputError("--language: the assignment does not allow " + preferred->name);
    std::ranges::stable_partition(assignment.languages,
                                  [&](const toolchain::Language& each) { return each.id == preferred->id; });
  }
  return assignment;
}

bool AssignmentOptions::is_chinese(const classroom::Assignment& assignment) const {
  return locale_is_chinese.value_or(assignment.chinese.value_or(chinese()));
}

}  // namespace judge::cli
