#include "cli/course_mirror.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "testgen/manifest.hpp"

namespace judge::cli {

CourseMirror::CourseMirror(CoursePlaces places) : places_(std::move(places)), base_(own_folder()) {
  if (!places_.workspace.empty()) {
    while (!is_within(places_.workspace, base_)) base_ = base_.parent_path();
    add_workspace(Workspace::open(places_.workspace));
  }
  add(places_.course_file);
  for (const fs::path& path : places_.named_paths) add(path);
}

void CourseMirror::add_neighbours() {
  for (const fs::path& file : fs::directory_iterator(own_folder())) {
    if (file.extension() == ".yaml" || file.extension() == ".yml") add(file);
  }
}

fs::path CourseMirror::name_of(const fs::path& path) const {
  const fs::path typed_folder = places_.course_file.parent_path();
  const fs::path plain = path.native().starts_with((typed_folder / "").native())
                             ? own_folder() / path.native().substr((typed_folder / "").native().size())
                             : path;
  const fs::path normal = plain.lexically_normal();
  return is_within(normal, base_) ? normal.lexically_relative(base_) : "elsewhere" / normal.relative_path();
}

void CourseMirror::add(const fs::path& path) {
  if (!fs::exists(path)) return;
  const fs::path name = name_of(path);
  if (*name.begin() == "elsewhere")
    warnings_.push_back(fmt::format(
        "{} lies outside the course's folder, so its copy is {}; put it back before you edit the course",
        path.string(), name.string()));
  if (fs::is_regular_file(path)) files_[name] = path;
  for (const fs::path& each : list_files(path)) files_[(name / each).lexically_normal()] = path / each;
}

void CourseMirror::add_workspace(const Workspace& workspace) {
  for (const std::string& id : workspace.problem_ids()) {
    // Tests are made again from their manifest.
    for (const fs::path& path : {workspace.problem(id), workspace.known_solutions(id),
                                 workspace.test_data(id) / testgen::kManifestFile})
      add(path);
  }
  for (const fs::path& path : {workspace.library(), workspace.earlier_years(), workspace.languages()})
    add(path);
}

bool CourseMirror::has_name_of_ours() const {
  return std::ranges::any_of(files_,
                             [](const auto& each) { return DataFolder::uses_name(*each.first.begin()); });
}

Strings CourseMirror::copy_to(const fs::path& root) const {
  Strings warnings = warnings_;
  for (const auto& [name, file] : files_) {
    if (access(file.c_str(), R_OK) != 0) {
      warnings.push_back("the copy lacks " + file.string() + ", which cannot be read");
      continue;
    }
    fs::create_directories((root / name).parent_path());
    fs::copy_file(file, root / name);
  }
  if (!places_.workspace.empty()) fs::create_directories(root / name_of(places_.workspace) / "problems");
  return warnings;
}

}  // namespace judge::cli
