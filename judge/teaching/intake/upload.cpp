#include "intake/upload.hpp"

#include <ranges>

#include "archive/reader.hpp"
#include "base/refusal.hpp"
#include "rules/allowed_languages.hpp"

namespace judge::intake {
namespace {

/// Enough for a project's folder as an editor leaves it.
constexpr DownloadLimits kUploadLimits{.whole = {20'000, mebibytes(256)}, .code = mebibytes(8)};
constexpr std::size_t kLongestFileName = 200;

Download unpack_upload(const FileSet& sent, const toolchain::Languages& languages,
                       const std::string& encoding, const DownloadLimits& limits) {
  const TemporaryFolder folder;
  for (const auto& [name, bytes] : sent) save_upload(folder, name, bytes);
  try {
    return read_download(folder.path(), languages, encoding, {}, limits);
  } catch (const InputError&) {
    throw Refusal(Refusal::Kind::too_large,
                  tr("That holds too much. Unpacked, it may have {} files and {}, of which {} may be code.",
                     limits.whole.entries, to_string(limits.whole.size), to_string(limits.code)));
  }
}

fs::path own_path(const File& file, const toolchain::Languages& languages) {
  return fs::path(file.path).replace_filename(
      source_name(fs::path(file.path).filename().native(), languages));
}

/// A lone file of text with no extension is taken for a source. One with any other is a document.
void admit_nameless_source(Download& download, const toolchain::Language& language) {
  if (download.files.size() != 1) return;
  File& file = download.files.front();
  if (file.kind != File::Kind::other || fs::path(file.path).has_extension() || file.bytes.empty() ||
      has_text(file.bytes, {"\0", 1}))
    return;
  file.kind = File::Kind::code;
  file.path += language.extensions.front();
}

/// A class may be all in a header, where the teacher's code includes the author's.
const toolchain::Language* language_of_header(const Door& door) {
  if (!door.problem.calls_submissions()) return nullptr;
  const auto found = std::ranges::find(door.allowed, syntax::Grammar::cpp, &toolchain::Language::syntax);
  return found == door.allowed.end() ? nullptr : *found;
}

/// The language of each source that has code. If there is none, a header may be one.
std::map<fs::path, const toolchain::Language*> sources_in(const Download& download, const Door& door) {
  std::map<fs::path, const toolchain::Language*> sources;
  std::map<fs::path, const toolchain::Language*> headers;
  bool has_empty_source = false;
  for (const File& file : download.files) {
    if (file.kind != File::Kind::code) continue;
    const fs::path path = own_path(file, door.languages);
    const auto owner = std::ranges::find_if(door.allowed, [&](const auto* each) { return each->owns(path); });
    if (owner == door.allowed.end()) {
      const toolchain::Language* const language =
          toolchain::is_header(path) ? language_of_header(door) : nullptr;
      if (language != nullptr && has_code(file, *language)) headers[path] = language;
    } else if (has_code(file, **owner)) {
      sources[path] = *owner;
    } else {
      has_empty_source = true;
    }
  }
  if (sources.empty()) sources = std::move(headers);
  refuse_unless(!sources.empty() || !has_empty_source, Refusal::Kind::invalid, tr("The program is empty."));
  return sources;
}

const toolchain::Language& language_among(const std::map<fs::path, const toolchain::Language*>& sources,
                                          const Door& door) {
  if (contains(std::views::values(sources), door.chosen)) return *door.chosen;
  const std::set<const toolchain::Language*> found = answer_languages(sources, door.problem);
  if (found.size() == 1) return **found.begin();
  Strings names;
  for (const toolchain::Language* language : door.allowed) {
    if (found.empty() || found.contains(language)) names.push_back(language->name);
  }
  throw Refusal(Refusal::Kind::invalid,
                found.empty()
                    ? tr("None of the files is a source file in {}.", join_list(names))
                    : tr("There are sources in {}. Choose the program's language.", join_list(names)));
}

GatheredProgram project_in(const Download& download, const Door& door,
                           std::map<fs::path, const toolchain::Language*> sources) {
  // A script beside the work is no second answer.
  std::erase_if(sources,
                [&](const auto& each) { return !rules::allows(door.problem, *each.second, door.languages); });
  Door narrower = door;
  std::erase_if(narrower.allowed,
                [&](const auto* each) { return !rules::allows(door.problem, *each, door.languages); });
  OwnFiles files;
  for (const File& file : download.files) files.emplace(own_path(file, door.languages), &file);
  const toolchain::Language& language =
      sources.empty() ? language_among(sources, narrower) : *sources.begin()->second;
  return gather_project(download, files, language, *door.problem.project);
}

}  // namespace

fs::path save_upload(const TemporaryFolder& folder, const std::string& name, std::string_view bytes) {
  const bool is_plain = !name.empty() && name.size() <= kLongestFileName && name != "." && name != ".." &&
                        name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
  refuse_unless(is_plain, Refusal::Kind::invalid, tr("{} cannot be the name of a file.", quotation(name)));
  write_atomically(folder.path() / name, bytes);
  return folder.path() / name;
}

GatheredProgram program_in(const Download& download, const Door& door) {
  for (const File& file : download.files) {
    const fs::path path = own_path(file, door.languages);
    const bool may_be_needed = door.languages.of_file(path) != nullptr || toolchain::is_header(path) ||
                               archive::has_archive_name(file.path);
    refuse_unless(file.kind != File::Kind::broken || !may_be_needed, Refusal::Kind::invalid,
                  tr("{} cannot be read: {}", file.path, file.trouble));
  }
  const std::map<fs::path, const toolchain::Language*> sources = sources_in(download, door);
  if (door.problem.project) return project_in(download, door, sources);
  const toolchain::Language& language = language_among(sources, door);
  OwnFiles code;
  Strings others;
  for (const File& file : download.files) {
    const fs::path path = own_path(file, door.languages);
    const bool is_its = language.owns(path) || (language.takes_headers() && toolchain::is_header(path));
    if (file.kind != File::Kind::code || !is_its || !code.emplace(path, &file).second)
      others.push_back(file.path);
  }
  refuse_unless(code.size() <= toolchain::kMostSources, Refusal::Kind::too_large,
                tr("There are more than {} source files.", toolchain::kMostSources));
  GatheredProgram program = gather_program(download, code, language);
  program.others = std::move(others);
  if (!answer_languages(sources, door.problem).contains(&language))
    program.doubt = tr("the answer may be a file in another language than {}", language.name);
  return program;
}

GatheredProgram read_upload(FileSet sent, const Door& door, const std::string& encoding) {
  Bytes size;
  for (const auto& [name, bytes] : sent) size += Bytes(std::ssize(bytes));
  refuse_unless(size <= door.largest, Refusal::Kind::too_large,
                tr("The files are larger than {} together.", to_string(door.largest)));
  const std::optional<Project>& project = door.problem.project;
  Download download =
      unpack_upload(sent, door.languages, encoding, kUploadLimits.for_projects(project.has_value()));
  if (!project) admit_nameless_source(download, *door.allowed.front());
  GatheredProgram program = program_in(download, door);
  const Strings missing =
      project && door.wants_all_files ? project->missing_from(program.submission.files) : Strings();
  refuse_unless(missing.empty(), Refusal::Kind::invalid, tr("The hand-in must have {}.", join_list(missing)));
  if (!program.others.empty()) program.sent = std::move(sent);
  return program;
}

FileSet documents_in(const FileSet& sent, const toolchain::Languages& languages,
                     const std::string& encoding) {
  DownloadLimits limits = kUploadLimits;
  limits.documents = limits.whole.size;
  FileSet documents;
  for (File& file : unpack_upload(sent, languages, encoding, limits).files) {
    if (file.kind == File::Kind::other) documents[file.path] = std::move(file.bytes);
  }
  return documents;
}

}  // namespace judge::intake
