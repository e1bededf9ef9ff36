#include "testgen/project_sources.hpp"

#include "base/encoding.hpp"
#include "syntax/tokens.hpp"

namespace judge::testgen {
namespace {

using toolchain::Sources;

bool directs_the_build(const fs::path& file) {
  return starts_a_build(file) || contains(words(".mk .cmake .sh"), lowercase(file.extension().native()));
}

/// make prefers GNUmakefile and makefile to the teacher's Makefile.
bool takes_place_of(const fs::path& provided, const fs::path& own) {
  return lowercase(provided.native()) == lowercase(own.native()) ||
         (is_makefile(provided) && is_makefile(own) && provided.parent_path() == own.parent_path());
}

/// Without their folders.
std::set<std::string> names_that_are_wanted(const Sources& sources) {
  Strings names = split(sources.project->command + " " + sources.project->program, " \t\n/;&");
  if (has_text(sources.project->command, "cmake")) names.emplace_back("CMakeLists.txt");
  if (contains(names, "make")) names.emplace_back("Makefile");
  for (const auto& [name, text] : sources.files) {
    for (const std::string& line : directs_the_build(name) ? split(text, "\n") : Strings())
      append(names, split(line.substr(0, line.find('#')), " \t\\/:=()\"';"));
    if (syntax::grammar_of(name) != syntax::Grammar::c && syntax::grammar_of(name) != syntax::Grammar::cpp)
      continue;
    for (const fs::path included : syntax::quoted_includes(text)) names.push_back(included.filename());
  }
  return {names.begin(), names.end()};
}

void forgive_letter_case(Sources& sources, const toolchain::Language& language) {
  const std::set<std::string> wanted = names_that_are_wanted(sources);
  std::multimap<std::string, std::string> by_lower_case;
  for (const std::string& name : wanted) by_lower_case.emplace(lowercase(name), name);
  for (const fs::path own : Strings(sources.own)) {
    const std::string name = own.filename();
    const bool keeps_its_name =
        name == "makefile" || name == "Makefile" || (!own.has_extension() && !is_makefile(own));
    if (keeps_its_name) continue;
    Strings spellings;
    const auto add = [&](const std::string& key, const auto& spell) {
      for (auto [at, end] = by_lower_case.equal_range(lowercase(key)); at != end; ++at)
        spellings.push_back(spell(at->second));
    };
    add(name, [](const std::string& word) { return word; });
    // make's own rules find the source of an object file by its stem.
    if (language.owns(own) && spellings.empty())
      add(own.stem().string() + ".o",
          [&](fs::path word) { return word.replace_extension(own.extension()).string(); });
    for (const std::string& spelling : spellings) {
      const std::string other = own.parent_path() / spelling;
      if (sources.files.contains(other)) continue;
      const std::string origin = sources.origins.at(own);
      const bool is_included = toolchain::is_header(own);
      sources.add_own(other, origin, is_included ? toolchain::forwarder(other, own) : sources.files.at(own));
      sources.miscased.emplace(origin, other);
      if (is_included || contains(spellings, name)) continue;
      sources.remove_own(own);
      break;
    }
  }
}

/// A lone source, as the site's editor sends, stands for the reference's if that has only one of its own.
std::string name_for_lone(const std::string& name, const Project& project,
                          const toolchain::Language& language) {
  Strings usual = project.usual_files;
  if (usual.empty()) usual = {project.program};
  std::erase_if(usual, [&](const std::string& each) {
    return !language.owns(each) || project.provided.contains(each);
  });
  return usual.size() == 1 && language.owns(name) ? usual.front() : name;
}

}  // namespace

Sources lay_out_project(const toolchain::Submission& submission, const Project& project,
                        const FileSet& provided, bool raw) {
  const toolchain::Language& language = *submission.language;
  Sources sources{.project = toolchain::ProjectBuild{project.build, project.program}};
  for (const auto& [origin, bytes] : submission.files) {
    const std::string name = submission.files.size() == 1 ? name_for_lone(origin, project, language) : origin;
    const auto replaces_it = [&](const auto& file) { return takes_place_of(file.first, name); };
    // Otherwise make would find it up to date, whatever the sources are.
    const bool is_product = name == project.program && !language.owns(name) && !project.build.empty();
    if (std::ranges::any_of(provided, replaces_it)) {
      sources.replaced.push_back(origin);
    } else if (!is_product && !is_document(name)) {
      sources.add_own(name, origin,
                      raw || is_binary(bytes) ? bytes : with_unix_newlines(text_of(submission, origin)));
    }
  }
  for (const auto& [name, bytes] : provided)
    sources.files[name] = raw || is_binary(bytes) ? bytes : with_unix_newlines(to_utf8(bytes));
  if (!submission.reading.keeps_letter_case) forgive_letter_case(sources, language);
  if (sources.own.empty())
    throw toolchain::Unsuitable("the hand-in has no file that the problem does not provide");
  sources.compiled = sources.own;
  const auto source =
      std::ranges::find_if(sources.own, [&](const std::string& name) { return language.owns(name); });
  sources.main = source == sources.own.end() ? sources.own.front() : *source;
  return sources;
}

FileSet read_project_files(const fs::path& path) {
  constexpr Bytes kLargestFile = mebibytes(64);
  if (!fs::is_directory(path)) return {{path.filename(), read_file(path, kLargestFile)}};
  FileSet files;
  for (const fs::path& name : list_files(path)) {
    std::string bytes = is_document(name) ? "" : read_file(path / name, kLargestFile);
    if (!toolchain::is_left_by_a_build(name, bytes)) files[name] = std::move(bytes);
  }
  return files;
}

}  // namespace judge::testgen
