#include <set>

#include "syntax/tokens.hpp"
#include "toolchain/java.hpp"
#include "toolchain/layouts.hpp"
#include "toolchain/mentions.hpp"

namespace judge::toolchain {
namespace {

/// Gives another name to any class of the author's that is named as the teacher's main class.
std::string without_teachers_main_class(std::string text, const FileSet& grader) {
  for (const auto& [name, teachers] : grader) {
    const std::string type = fs::path(name).stem();
    const std::string other = "Own" + type;
    if (seems_to_have_main(teachers, syntax::Grammar::java))
      text = with_word_replaced(text, syntax::Grammar::java, type, other);
  }
  return text;
}

}  // namespace

namespace {

/// Takes the teacher's files out of their one package, if the author has not put the code in it.
void leave_unused_package(FileSet& teachers, const FileSet& own) {
  std::set<std::string> packages;
  for (const auto& [name, text] : teachers) {
    if (syntax::grammar_of(name) == syntax::Grammar::java) packages.insert(java_package(text));
  }
  if (packages.size() != 1 || packages.begin()->empty()) return;
  const std::string& package = *packages.begin();
  const auto needs_it = [&](const auto& file) {
    return java_package(file.second) == package || has_text(file.second, package + ".");
  };
  if (std::ranges::any_of(own, needs_it) || std::ranges::any_of(teachers, [&](const auto& file) {
        return has_text(file.second, "import " + package + ".");
      }))
    return;
  const std::string declaration = "package " + package + ";";
  for (auto& [name, text] : teachers) text = replace_all(std::move(text), declaration, "");
}

}  // namespace

void join_authors_package(FileSet& teachers, const FileSet& own) {
  Strings packages;
  for (const std::string& name : java_files_used_by(teachers, own))
    packages.push_back(java_package(own.at(name)));
  if (packages.empty()) return;
  const std::string home = contains(packages, "") ? "" : packages.front();
  leave_unused_package(teachers, own);
  std::string start = home.empty() ? "" : "package " + home + "; ";
  for (const std::string& other : std::set(packages.begin(), packages.end())) {
    if (other != home) start += "import " + other + ".*; ";
  }
  for (auto& [name, text] : teachers) {
    if (syntax::grammar_of(name) == syntax::Grammar::java && java_package(text).empty())
      text.insert(0, start);
  }
}

void lay_out_java(Layout& layout, Sources& sources) {
  const Reading& reading = layout.reading();
  const std::string& extension = layout.language().extensions.front();
  join_authors_package(layout.grader, layout.own);
  for (auto [origin, text] : layout.own) {
    if (reading.own_main == Reading::OwnMain::disarmed)
      text = without_teachers_main_class(std::move(text), layout.grader);
    std::string name = layout.is_lone() ? layout.solution_name() : origin;
    if (const auto type = public_java_type(text)) {
      name = fs::path(origin).replace_filename(*type + extension);
    } else if (reading.own_main == Reading::OwnMain::disarmed && !layout.is_lone()) {
      name = fs::path(origin).replace_filename("Own" + fs::path(origin).filename().string());
    }
    // The compiler will explain the clash.
    if (sources.files.contains(name) || (name != origin && layout.own.contains(name))) name = origin;
    sources.add_own(name, origin, std::move(text));
    if (layout.language().owns(name)) sources.compiled.push_back(name);
    if (origin == reading.start) sources.own_start = name;
  }
  sources.start_class = reading.start_class;
}

}  // namespace judge::toolchain
