#include "problem/project.hpp"

#include <fnmatch.h>

#include <set>

#include "base/yaml.hpp"

namespace judge {
namespace {

std::string read_inner_path(const Yaml& value) {
  const fs::path path = fs::path(trim(value.text())).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == ".." || path == ".")
    value.fail("expected a path within the hand-in, such as src/main.c");
  return path;
}

bool stands_for(const std::string& wanted, const std::string& path) {
  const std::string pattern = lowercase(wanted);
  const std::string name = lowercase(path);
  // A report is found wherever it lies, since no build depends on that.
  const bool lies_anywhere = is_document(wanted) && !has_text(wanted, "/");
  return name == pattern || name.starts_with(pattern.ends_with('/') ? pattern : pattern + "/") ||
         fnmatch(pattern.c_str(), (lies_anywhere ? fs::path(name).filename() : fs::path(name)).c_str(), 0) ==
             0;
}

}  // namespace

bool is_makefile(const fs::path& file) {
  return contains(words("makefile gnumakefile"), lowercase(file.filename().native()));
}

bool starts_a_build(const fs::path& file) {
  return is_makefile(file) || lowercase(file.filename().native()) == "cmakelists.txt";
}

bool is_document(const fs::path& file) {
  static const Strings endings = words(".pdf .doc .docx .odt .wps .rtf .ppt .pptx .mp4 .mov");
  return contains(endings, lowercase(file.extension().native()));
}

Strings Project::missing_from(const FileSet& files) const {
  Strings missing = required;
  std::erase_if(missing, [&](const std::string& wanted) {
    return std::ranges::any_of(files, [&](const auto& file) { return stands_for(wanted, file.first); });
  });
  return missing;
}

namespace {

/// In lower case.
std::set<std::string> names_at_the_top(const Project& project) {
  std::set<std::string> known;
  for (const Strings* names : {&project.usual_files, &project.required}) {
    for (const fs::path name : *names) {
      if (!is_document(name)) known.insert({lowercase(name.native()), lowercase(name.begin()->native())});
    }
  }
  return known;
}

}  // namespace

std::vector<fs::path> Project::top_folders_of(const std::vector<fs::path>& paths) const {
  const std::set<std::string> known = names_at_the_top(*this);
  struct Fit {
    std::set<std::string> known_names;
    std::size_t files = 0;
  };
  std::map<fs::path, Fit> fits;
  std::size_t all = 0;
  for (const fs::path& path : paths) {
    if (is_document(path)) continue;
    ++all;
    for (fs::path folder = path; !folder.empty();) {
      folder = folder.parent_path();
      const fs::path inner = lowercase((folder.empty() ? path : path.lexically_relative(folder)).native());
      Fit& fit = fits[folder];
      ++fit.files;
      for (const fs::path& name : {inner, *inner.begin()}) {
        if (known.contains(name) || (starts_a_build(name) && !name.has_parent_path()))
          fit.known_names.insert(name);
      }
    }
  }
  // With nothing to go by, it is the deepest that holds them all. Otherwise a copy lies deeper than the work.
  const auto best = std::ranges::max_element(fits, {}, [&](const auto& each) {
    const auto depth = std::distance(each.first.begin(), each.first.end());
    const Fit& fit = each.second;
    return std::tuple(fit.known_names.size(), fit.files == all, fit.known_names.empty() ? depth : -depth);
  });
  if (best == fits.end()) return {""};
  std::vector<fs::path> folders{best->first};
  const std::size_t most = best->second.known_names.size();
  for (const auto& [folder, fit] : fits) {
    if (folder != best->first && most > 0 && fit.known_names.size() == most) folders.push_back(folder);
  }
  return folders;
}

std::optional<Project> read_project(const Yaml& root, const fs::path& problem_folder) {
  const fs::path provided = problem_folder / "provided";
  if (!root.find("build") && !root.find("program")) {
    if (const auto required = root.find("required")) required->fail("this is for a project, which has build");
    if (!list_files(provided).empty()) root.fail("provided/ is for a project, which has build and program");
    return std::nullopt;
  }
  Project project{.program = read_inner_path(root.at("program"))};
  if (const auto build = root.find("build")) project.build = build->text();
  for (const Yaml& name : root.items_at("required")) project.required.push_back(read_inner_path(name));
  for (const fs::path& name : list_files(provided)) project.provided[name] = provided / name;
  for (const fs::path& name : list_files(problem_folder / "reference")) project.usual_files.push_back(name);
  for (const char* key : {"forbid", "require", "flags", "leaks"}) {
    if (const auto value = root.find(key)) value->fail("this cannot be applied to a project's own build");
  }
  if (!root.filled("languages")) root.fail("a project needs its language, as in languages: [cpp]");
  return project;
}

}  // namespace judge
