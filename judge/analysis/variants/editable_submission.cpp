#include "variants/editable_submission.hpp"

#include <ranges>

#include "base/encoding.hpp"

namespace judge::variants {

std::optional<EditableSubmission> EditableSubmission::of(testgen::ProblemPrograms& programs,
                                                         const toolchain::Submission& submission) {
  const Problem& problem = programs.problem();
  const toolchain::Language& language = *submission.language;
  if (language.syntax == syntax::Grammar::other || problem.has(Role::interactor) ||
      problem.protocol.passes > 1 || problem.raw_bytes || problem.project ||
      (problem.has_unit_tests() && language.entry_is_java_class))
    return std::nullopt;
  const toolchain::Sources sources = programs.arrange(submission);
  if (sources.own.empty()) return std::nullopt;
  const std::string& file = sources.origins.at(sources.own_main());
  toolchain::Submission decoded{.language = &language, .files = {}, .reading = submission.reading};
  for (const auto& [name, bytes] : submission.files)
    decoded.files[name] = with_unix_newlines(text_of(submission, name));
  return EditableSubmission(programs, std::move(decoded), file);
}

std::vector<EditableSubmission> EditableSubmission::for_each_file() const {
  std::vector all{*this};
  for (const auto& [name, origin] : sources_with(source()).origins) {
    if (!contains(all | std::views::transform(&EditableSubmission::file_), origin))
      all.push_back({*programs_, submission_, origin});
  }
  return all;
}

std::string EditableSubmission::name_in(const toolchain::Sources& sources) const {
  if (sources.origins.at(sources.own_main()) == file_) return sources.own_main();
  return std::ranges::find(sources.origins, file_, [](const auto& each) { return each.second; })->first;
}

toolchain::Submission EditableSubmission::submission_with(std::string source) const {
  toolchain::Submission changed = submission_;
  changed.files[file_] = std::move(source);
  return changed;
}

}  // namespace judge::variants
