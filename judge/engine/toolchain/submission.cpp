#include "toolchain/submission.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"

namespace judge::toolchain {
namespace {

Submission read_folder(const fs::path& folder, const Languages& languages, const Language* wanted) {
  const std::vector<fs::path> files = list_files(folder);
  const Language* language = wanted;
  for (const fs::path& file : files) {
    const Language* const owner = languages.of_file(file);
    if (wanted || !owner) continue;
    if (language && language != owner) {
      throw InputError(fmt::format("{} holds both {} and {}; choose with --language", folder.string(),
                                   language->name, owner->name));
    }
    language = owner;
  }
  if (!language || std::ranges::none_of(files, [&](const fs::path& file) { return language->owns(file); })) {
    throw InputError(folder.string() + " holds no source file");
  }
  Submission submission{language, {}};
  for (const fs::path& file : files) {
    if (!language->owns(file) && !is_header(file)) continue;
    if (submission.files.size() == kMostSources) {
      throw InputError(fmt::format("{} holds more than {} source files", folder.string(), kMostSources));
    }
    submission.files[file] = read_file(folder / file, kLargestSource);
  }
  return submission;
}

/// Of several files, some may be UTF-8 already.
std::string encoding_for(const std::string& bytes, const Submission& submission) {
  return submission.files.size() > 1 && is_unicode_text(bytes, submission.encoding) ? ""
                                                                                    : submission.encoding;
}

}  // namespace

std::string text_of(const Submission& submission, const std::string& file) {
  // A project's pictures and data have no text.
  if (!submission.language->owns(file) && !is_header(file) && submission.files.size() > 1 &&
      is_binary(submission.files.at(file)))
    return "";
  std::string text = to_utf8(submission.files.at(file), encoding_for(submission.files.at(file), submission));
  // Old editors end a file with Ctrl-Z, or each line with a carriage return alone.
  if (text.ends_with('\x1a')) text.pop_back();
  return has_text(text, "\n") ? text : with_unix_newlines(text);
}

FileSet texts_of(const Submission& submission) {
  FileSet texts;
  for (const auto& [name, bytes] : submission.files) texts[name] = text_of(submission, name);
  return texts;
}

bool is_header(const fs::path& file) {
  return contains(Strings{".h", ".hpp", ".hh", ".hxx", ".inc", ".tpp"}, lowercase(file.extension().native()));
}

bool is_left_by_a_build(const fs::path& file, std::string_view bytes) {
  static const Strings endings = words(".o .obj .a .gch .d .class .exe .pyc");
  const auto starts_with = [&](std::string_view mark) { return bytes.starts_with(mark); };
  return contains(endings, lowercase(file.extension().native())) || file.filename() == "CMakeCache.txt" ||
         has_text(file.native(), "CMakeFiles/") ||
         std::ranges::any_of(Strings{"\177ELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, starts_with);
}

std::string Submission::sha256() const {
  if (files.size() == 1) return judge::sha256(files.begin()->second);
  std::string listing;
  for (const auto& [name, bytes] : files) listing += judge::sha256(bytes) + "  " + name + "\n";
  return judge::sha256(listing);
}

Strings Submission::sources() const {
  Strings names;
  for (const auto& [name, bytes] : files) {
    if (language->owns(name) || (files.size() == 1 && !is_header(name))) names.push_back(name);
  }
  return names;
}

Submission Submission::read_as(Reading chosen) const {
  Submission read = *this;
  read.reading = std::move(chosen);
  return read;
}

Submission read_submission(const fs::path& path, const Languages& languages, const Language* language) {
  std::error_code unreachable;
  if (fs::is_directory(path, unreachable)) return read_folder(path, languages, language);
  std::string bytes = read_file(path, kLargestSource);
  if (!language) language = languages.of_file(path);
  // Notepad adds .txt to whatever it saves.
  if (language == nullptr && lowercase(path.extension().native()) == ".txt")
    language = languages.of_file(path.stem());
  if (!language) {
    throw InputError(fmt::format("cannot tell the language of {}; name it with --language, or use one of {}",
                                 path.string(), join(languages.extensions(), " ")));
  }
  return {language, {{path.filename(), std::move(bytes)}}};
}

}  // namespace judge::toolchain
