#include "cli/templates.hpp"

#include <fmt/format.h>

#include "base/installation.hpp"

namespace judge::cli {
namespace {

/// A template is a workspace with one problem, in which this stands for the id.
constexpr std::string_view kPlaceholder = "new-problem";

fs::path template_folder(const std::string& kind) {
  return Installation::of_this_program().data() / "examples/templates" / kind;
}

/// A statement's first line is its title, which may have been changed alone.
Strings words_after_title(const fs::path& file) {
  const std::string text = read_or_empty(file);
  return words(std::string_view(text).substr(file.extension() == ".md" ? first_line(text).size() : 0));
}

bool is_a_templates(const fs::path& file) {
  return std::ranges::any_of(words(kTemplateKinds), [&](const std::string& kind) {
    const fs::path model = template_folder(kind) / "problems" / kPlaceholder / file.filename();
    return fs::exists(model) && words_after_title(model) == words_after_title(file);
  });
}

}  // namespace

FileSet template_files(const std::string& kind, const std::string& id) {
  const fs::path model = template_folder(kind);
  FileSet files;
  for (const fs::path& name : list_files(model)) {
    files[replace_all(name, kPlaceholder, id)] =
        replace_all(read_file(model / name, mebibytes(1)), kPlaceholder, id);
  }
  return files;
}

Strings leftovers_in(const Problem& problem) {
  if (problem.package ||
      (problem.has(Role::reference) && is_a_templates(problem.programs.at(Role::reference))))
    return {};
  Strings warnings;
  for (const Statement& statement : problem.statements) {
    if (is_a_templates(statement.file))
      warnings.push_back(fmt::format("{} is still the template's; rewrite it or delete it",
                                     statement.file.filename().string()));
  }
  if (problem.has(Role::checker) && is_a_templates(problem.programs.at(Role::checker)))
    warnings.emplace_back(
        "checker.cpp is still the template's, which expects one whole number; rewrite it or delete it");
  return warnings;
}

}  // namespace judge::cli
