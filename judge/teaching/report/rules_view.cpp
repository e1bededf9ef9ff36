#include "report/rules_view.hpp"

#include "rules/allowed_languages.hpp"

namespace judge::report {

void add_rules(Json& view, const Problem& problem, const toolchain::Languages& languages) {
  const Rules& rules = problem.rules;
  const auto without_recursion = [](Strings names) {
    std::erase(names, kRecursion);
    return names;
  };
  const Strings allowed = rules::allowed_names(problem, languages);
  const Strings forbidden = without_recursion(rules.forbid);
  const Strings required = without_recursion(rules.require);
  std::vector<Message> list;
  if (!allowed.empty()) list.push_back(tr("Languages: {}.", join_list(allowed)));
  for (const auto& [id, flags] : rules.flags)
    list.push_back(tr("{} is built with {}.", languages.named(id).name, join(flags, " ")));
  if (const std::optional<Project>& project = problem.project) {
    if (!project->build.empty()) list.push_back(tr("Your project is built with: {}", project->build));
    list.push_back(tr("The tests run {}.", project->program));
    if (!project->required.empty())
      list.push_back(tr("The hand-in must have {}.", join_list(project->required)));
    Strings provided;
    for (const auto& [name, file] : project->provided) provided.push_back(name);
    if (!provided.empty())
      list.push_back(tr("These are provided, and replace any of yours: {}.", join_list(provided)));
  }
  if (!problem.compared_files.empty())
    list.push_back(tr("These files are checked too: {}.", join_list(problem.compared_files)));
  if (problem.compares_exit_status()) list.push_back(tr("The exit status is checked too."));
  if (contains(rules.require, kRecursion)) list.push_back(tr("Use recursion."));
  if (!required.empty()) list.push_back(tr("You must use: {}.", join_list(required)));
  if (contains(rules.forbid, kRecursion)) list.push_back(tr("Do not use recursion."));
  if (!forbidden.empty()) list.push_back(tr("You may not use: {}.", join_list(forbidden)));
  if (rules.leaks == Rules::Leaks::reject)
    list.push_back(tr("All memory that is allocated must be freed before the program ends."));
  if (rules.can_be_broken()) list.push_back(tr("A program that breaks a rule scores 0."));
  if (problem.comparison.kind == Comparison::Kind::values)
    list.push_back(
        tr("You may print prompts and labels. The values of the answer must come last, in order."));
  view["has_rules"] = !list.empty();
  view["rules"] = views_of(list);
}

}  // namespace judge::report
