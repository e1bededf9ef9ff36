#include "report/file_uses.hpp"

#include <array>

#include "problem/project.hpp"

namespace judge::report {

using toolchain::FileUse;

std::vector<FileUse> with_others(std::vector<FileUse> files, const toolchain::Submission& submission,
                                 const Strings& others) {
  if (files.empty() && !others.empty() && submission.files.size() == 1)
    files.push_back({submission.files.begin()->first});
  // A project has its documents' names too.
  if (!others.empty()) std::erase_if(files, [](const FileUse& each) { return is_document(each.name); });
  for (const std::string& name : others) files.push_back({name, FileUse::Use::kept_aside});
  return files;
}

std::vector<Message> describe_uses(const std::vector<FileUse>& files) {
  constexpr std::size_t kMostNamed = 40;
  constexpr std::array<std::pair<FileUse::Use, std::string_view>, 3> kLines{
      {{FileUse::Use::built, translatable("Built: {}")},
       {FileUse::Use::kept_aside, translatable("Kept, but not built: {}")},
       {FileUse::Use::replaced, translatable("Replaced by the teacher's file of the same name: {}")}}};
  std::vector<Message> lines;
  for (const auto& [use, line] : kLines) {
    Strings names;
    for (const FileUse& file : files) {
      if (file.use == use && names.size() <= kMostNamed)
        names.push_back(names.size() == kMostNamed ? "…" : printable(file.name));
    }
    if (!names.empty()) lines.push_back(tr(line, join_list(names)));
  }
  return lines;
}

}  // namespace judge::report
