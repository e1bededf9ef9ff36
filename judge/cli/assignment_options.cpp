#include "cli/assignment_options.hpp"

namespace judge::cli {

void AssignmentOptions::declare(Arguments& arguments, const std::string& out_help) {
  arguments.required("PROBLEM-OR-ASSIGNMENT", work, "A problem, or an assignment's YAML file");
  arguments.text("--out", "DIR", out_help, out);
  declare_running(arguments);
  declare_limits(arguments);
  declare_locale(arguments);
}

Options AssignmentOptions::for_session() const {
  Options options = *this;
  if (intake::is_assignment_file(work)) options.look_for_workspace_around(work);
  return options;
}

Strings AssignmentOptions::problems() const {
  return intake::is_assignment_file(work) ? Strings() : Strings{work};
}

intake::AssignmentFile AssignmentOptions::read_assignment(Session& session, bool for_judging) const {
  const intake::ProblemReader read = [&](const std::string& typed) {
    std::vector<Problem> problems;
    for (const formats::Listed& listed : session.list_problems(typed))
      problems.push_back(for_judging ? session.read_problem(listed) : session.read_stated(listed));
    return problems;
  };
  intake::AssignmentFile assignment = intake::is_assignment_file(work)
                                          ? intake::read_assignment(work, read, session.languages())
                                          : intake::assignment_of(read(work), session.languages());
  if (!assignment.draws.empty() || assignment.tasks.empty())
    throw InputError(
        work +
        " gives each student problems of their own, which only a course's site can do; see `judge serve`");
  if (assignment.understanding)
    assignment.notices.push_back(
        tr("questions about students' own programs are asked only on a course's site, and are left out"));
  if (assignment.tasks.size() > 1 && !intake::is_assignment_file(work))
    assignment.title = {printable(fs::weakly_canonical(work).stem().native())};
  if (const toolchain::Language* const preferred = session.language()) {
    if (std::ranges::count(assignment.languages, preferred->id, &toolchain::Language::id) == 0)
      throw InputError("--language: the assignment does not allow " + preferred->name);
    std::ranges::stable_partition(assignment.languages,
                                  [&](const toolchain::Language& each) { return each.id == preferred->id; });
  }
  return assignment;
}

bool AssignmentOptions::is_chinese(const intake::AssignmentFile& assignment) const {
  return locale_is_chinese.value_or(assignment.chinese.value_or(chinese()));
}

}  // namespace judge::cli
