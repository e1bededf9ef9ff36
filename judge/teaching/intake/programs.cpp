#include "intake/programs.hpp"

#include "base/encoding.hpp"
#include "syntax/tokens.hpp"
#include "toolchain/mentions.hpp"

namespace judge::intake {
namespace {

/// Empty unless the file may have been misread, and more than a comment depends on that.
Message doubt_about_text(const Download& download, const File& file, const toolchain::Language& language) {
  if (!is_legacy_text(file.bytes)) return {};
  const std::string shared = encoding_if_needed(file.bytes, download.encoding);
  const std::string own = encoding_if_needed(file.bytes, encoding_of(file.bytes));
  if (shared.empty() ? !own.empty() : download.names_encoding || own.empty() || own == shared) return {};
  const std::string text = to_utf8(file.bytes, shared);
  if (std::ranges::all_of(tokenise(text, language.syntax), is_ascii_text, &syntax::Token::text)) return {};
  return tr("the encoding of {} cannot be told, and its text may matter; {}", file.path,
            encoding_advice({"--encoding"}));
}

/// The folder that holds all the files, short of one that is a package which they import.
fs::path folder_around(const OwnFiles& code, const toolchain::Language& language) {
  fs::path folder = code.begin()->first.parent_path();
  const auto holds = [&](const auto& file) { return is_within(file.first, folder); };
  while (!folder.empty() && !std::ranges::all_of(code, holds)) folder = folder.parent_path();
  if (!language.is_python() || code.size() == 1) return folder;
  FileSet texts;
  for (const auto& [path, file] : code) texts[path] = file->bytes;
  const toolchain::Mentions mentions(texts, language);
  while (!folder.empty() && mentions.wants(folder.filename()) &&
         !code.contains(folder / (folder.filename().string() + ".py")))
    folder = folder.parent_path();
  return folder;
}

}  // namespace

bool has_code(const File& file, const toolchain::Language& language) {
  return !tokenise(with_unix_newlines(without_byte_order_mark(file.bytes)), language.syntax).empty();
}

std::set<const toolchain::Language*> answer_languages(
    const std::map<fs::path, const toolchain::Language*>& languages, const Problem& problem) {
  std::set<const toolchain::Language*> all;
  std::set<const toolchain::Language*> named;
  for (const auto& [path, language] : languages) {
    all.insert(language);
    if (grade::is_name_of_an_answer(path.stem().native(), problem)) named.insert(language);
  }
  return named.size() == 1 ? named : all;
}

GatheredProgram gather_program(const Download& download, const OwnFiles& code,
                               const toolchain::Language& language, const fs::path& start) {
  GatheredProgram gathered{{&language, {}}};
  toolchain::Submission& submission = gathered.submission;
  const fs::path folder = folder_around(code, language);
  for (const auto& [path, file] : code) {
    std::string name = folder.empty() ? path : path.lexically_relative(folder);
    // The teacher may have any file read as a source.
    if (!language.owns(name) && !toolchain::is_header(name)) name += language.extensions.front();
    submission.files[name] = file->bytes;
    if (path == start) submission.reading.start = name;
    if (submission.encoding.empty()) submission.encoding = encoding_if_needed(file->bytes, download.encoding);
    if (gathered.doubt.en.empty()) gathered.doubt = doubt_about_text(download, *file, language);
  }
  return gathered;
}

namespace {

/// By their paths from `folder`, and without those of `rival` if that is inside it.
std::map<fs::path, std::string_view> code_in(const fs::path& folder, const OwnFiles& files,
                                             const fs::path& rival) {
  const auto holds = [](const fs::path& outer, const fs::path& inner) {
    return outer.empty() || is_within(inner, outer);
  };
  const bool holds_rival = holds(folder, rival);
  std::map<fs::path, std::string_view> code;
  for (const auto& [path, file] : files) {
    if (file->kind != File::Kind::code || !holds(folder, path) || (holds_rival && holds(rival, path)))
      continue;
    code[folder.empty() ? path : path.lexically_relative(folder)] = file->bytes;
  }
  return code;
}

/// Empty if every copy of the project has the same code.
Message doubt_about_versions(const OwnFiles& files, const std::vector<fs::path>& tops) {
  const fs::path& built = tops.front();
  for (const fs::path& copy : std::span(tops).subspan(1)) {
    if (code_in(copy, files, built) != code_in(built, files, copy))
      return tr("it has two versions of the project, in {} and {}, and only the first was built",
                quotation(built.empty() ? "." : built.native()), quotation(copy.native()));
  }
  return {};
}

}  // namespace

GatheredProgram gather_project(const Download& download, const OwnFiles& files,
                               const toolchain::Language& language, const Project& project) {
  GatheredProgram gathered{{&language, {}}};
  toolchain::Submission& submission = gathered.submission;
  std::vector<fs::path> paths;
  for (const auto& [path, file] : files) {
    if (file->kind == File::Kind::code || file->kind == File::Kind::other) paths.push_back(path);
  }
  const std::vector<fs::path> tops = project.top_folders_of(paths);
  const fs::path& top = tops.front();
  gathered.doubt = doubt_about_versions(files, tops);
  for (const fs::path& path : paths) {
    const File& file = *files.at(path);
    const bool is_inside = top.empty() || is_within(path, top);
    const fs::path name = is_inside
                              ? fs::path(path.native().substr(top.empty() ? 0 : top.native().size() + 1))
                              : path.filename();
    const bool is_built = is_inside && !is_document(name) && !toolchain::is_left_by_a_build(name, file.bytes);
    if (!is_built) gathered.others.push_back(file.path);
    if (is_document(name)) submission.files.try_emplace(name, file.checksum);
    if (!is_built) continue;
    submission.files[name] = file.bytes;
    if (file.kind != File::Kind::code) continue;
    if (submission.encoding.empty()) submission.encoding = encoding_if_needed(file.bytes, download.encoding);
    if (gathered.doubt.en.empty()) gathered.doubt = doubt_about_text(download, file, language);
  }
  return gathered;
}

}  // namespace judge::intake
