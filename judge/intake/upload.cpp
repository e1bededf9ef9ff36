#include "intake/upload.hpp"

#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "toolchain/tokens.hpp"

namespace judge::intake {
namespace {

/// Enough for a project's folder as an editor leaves it.
constexpr DownloadLimits kUploadLimits{.whole = {2000, mebibytes(32)}, .code = mebibytes(1)};
constexpr std::size_t kLongestFileName = 200;

/// Empty unless the file may have been misread, and more than a comment depends on that.
Message doubt_about_text(const Download& download, const File& file, const toolchain::Language& language) {
  if (!is_legacy_text(file.bytes)) return {};
  const std::string shared = encoding_if_needed(file.bytes, download.encoding);
  const std::string own = encoding_if_needed(file.bytes, encoding_of(file.bytes));
  if (shared.empty() ? !own.empty() : download.names_encoding || own.empty() || own == shared) return {};
  const std::string text = to_utf8(file.bytes, shared);
  if (std::ranges::all_of(toolchain::tokenise(text, language.owns("a.py")), is_ascii_text,
                          &toolchain::Token::text))
    return {};
  return tr("the encoding of {} cannot be told, and its text may matter; {}", file.path,
            encoding_advice({"--encoding"}));
}

Download unpack_upload(const FileSet& sent, const toolchain::Languages& languages,
                       const std::string& encoding) {
  const TemporaryFolder folder;
  for (const auto& [name, bytes] : sent) save_upload(folder, name, bytes);
  try {
    return read_download(folder.path(), languages, encoding, {}, kUploadLimits);
  } catch (const InputError&) {
    throw Refusal(Refusal::Kind::too_large, tr("That holds too much. Send only the program's source files."));
  }
}

}  // namespace

GatheredProgram gather_program(const Download& download, const ProgramFiles& program,
                               const toolchain::Language& language, const std::vector<const File*>& files) {
  GatheredProgram gathered{{&language, {}}};
  const bool needs_main = program.members.size() > 1 &&
                          (contains(language.run, "{main}") || contains(language.compile, "{main}")) &&
                          !language.entry_is_java_class;
  toolchain::Submission& submission = gathered.submission;
  for (const auto& [name, source] : program.members) {
    const File& file = *files[source];
    submission.files[source == program.root && needs_main ? "main" + language.extensions.front() : name] =
        file.bytes;
    if (submission.encoding.empty()) submission.encoding = encoding_if_needed(file.bytes, download.encoding);
    if (gathered.doubt.en.empty()) gathered.doubt = doubt_about_text(download, file, language);
  }
  return gathered;
}

fs::path save_upload(const TemporaryFolder& folder, const std::string& name, std::string_view bytes) {
  const bool is_plain = !name.empty() && name.size() <= kLongestFileName && name != "." && name != ".." &&
                        name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
  refuse_unless(is_plain, Refusal::Kind::invalid, tr("{} cannot be the name of a file.", quotation(name)));
  write_atomically(folder.path() / name, bytes);
  return folder.path() / name;
}

GatheredProgram read_upload(const FileSet& sent, const std::vector<const toolchain::Language*>& allowed,
                            const toolchain::Languages& languages, const std::string& encoding) {
  const Download download = unpack_upload(sent, languages, encoding);
  for (const File& file : download.files)
    refuse_unless(file.kind != File::Kind::broken, Refusal::Kind::invalid,
                  tr("{} cannot be read: {}", file.path, file.trouble));
  Strings names;
  for (const toolchain::Language* language : allowed) {
    names.push_back(language->name);
    std::vector<SourceFile> sources;
    std::vector<const File*> files;
    for (const File& file : download.files) {
      const fs::path path = fs::path(file.path).replace_filename(
          source_name(fs::path(file.path).filename().native(), languages));
      if (file.kind != File::Kind::code || (!language->owns(path) && !toolchain::is_header(path))) continue;
      sources.push_back({path, to_utf8(file.bytes, encoding_if_needed(file.bytes, download.encoding)),
                         language->owns(path) ? language : nullptr});
      files.push_back(&file);
    }
    std::vector<ProgramFiles> programs = assemble_programs(sources);
    if (programs.empty()) continue;
    if (std::ranges::any_of(programs, &ProgramFiles::can_start))
      std::erase_if(programs, [](const ProgramFiles& each) { return !each.can_start; });
    Strings roots;
    for (const ProgramFiles& program : programs) roots.push_back(sources[program.root].path.filename());
    refuse_unless(programs.size() == 1, Refusal::Kind::invalid,
                  tr("These are different programs: {}. Send only one.", join_list(roots)));
    return gather_program(download, programs.front(), *language, files);
  }
  throw Refusal(Refusal::Kind::invalid, tr("None of the files is a source file in {}.", join_list(names)));
}

}  // namespace judge::intake
