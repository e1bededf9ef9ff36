// Reads in two passes. The first walks the folders and archives, under limits, and keeps each name as the
// bytes that were stored. The second detects one encoding from all the names and sources that are not
// Unicode, since each is too short to tell alone, and decodes the names with it.

#include "intake/download.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <set>

#include "archive/reader.hpp"
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/names.hpp"
#include "problem/project.hpp"
#include "toolchain/submission.hpp"

namespace judge::intake {
namespace {

constexpr archive::UnpackLimits kInner{20'000, mebibytes(1024)};
constexpr Bytes kLargestText = kibibytes(64);
constexpr int kMostNesting = 4;
constexpr int kMostLevels = 32;

/// The download as a whole is past a limit, whichever archive was being read.
class TooLarge : public Error {
 public:
  using Error::Error;
};

bool is_junk_folder(const std::string& name) {
  static const Strings known = words("__macosx __pycache__ cmakefiles node_modules venv site-packages");
  return name.starts_with('.') || name.starts_with("cmake-build-") || name.ends_with(".dSYM") ||
         name.ends_with(".tlog") || name.ends_with(".xcodeproj") || contains(known, lowercase(name));
}

bool is_junk_file(const std::string& name) {
  static const Strings names = words(
      "thumbs.db desktop.ini makefile makefile.win cmakelists.txt cmakecache.txt a.out module-info.java");
  static const Strings extensions = words(
      ".bak .cbp .class .depend .dev .dsp .dsw .exe .filters .idb .ilk .iml .ipch .layout .log .ncb .o .obj "
      ".opt "
      ".pch .pdb .plg .pyc .recipe .sln .suo .swp .user .vcxproj");
  const fs::path path = lowercase(name);
  return name.starts_with('.') || name.starts_with("~$") || name.ends_with('~') ||
         contains(names, path.native()) || path.stem() == "tempcoderunnerfile" ||
         contains(extensions, path.extension().native());
}

bool is_small_text(const fs::path& name, Bytes size) {
  const std::string extension = lowercase(name.extension().native());
  return size <= kLargestText && (extension.empty() || extension == ".txt");
}

/// A file whose path is still as it was stored.
struct RawFile {
  /// One entry for each archive around it, outermost first, and one for the file itself. Each has the number
  /// of its container and its name there.
  std::vector<std::pair<std::size_t, std::string>> place;
  File file;
};

class DownloadReader {
 public:
  DownloadReader(const toolchain::Languages& languages, fs::path skipped, const DownloadLimits& limits)
      : languages_(languages), skipped_(std::move(skipped)), limits_(limits) {}

  void read_folder(const fs::path& folder, const std::string& prefix, int level) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const std::string name = prefix + entry.path().filename().native();
      count(name, Bytes());
      try {
        read_entry(entry, name, level);
      } catch (const fs::filesystem_error& error) {
        add({{{0, name}}, {}}, File::Kind::broken, error.code().message());
      } catch (const InputError& error) {
        add({{{0, name}}, {}}, File::Kind::broken, error.what());
      }
    }
  }

  void read_archive(const Fd& file, const RawFile& outer, const std::string& label) {
    const std::size_t container = legacy_.size();
    legacy_.push_back(false);
    archive::Reader reader(file, label, outer.place.empty() ? limits_.whole : kInner);
    std::set<std::string> junk;
    while (const std::optional<archive::ArchivedFile> entry = reader.next()) {
      count(entry->name, entry->size);
      RawFile found{outer.place, {.path = "", .modified = entry->modified}};
      const std::string folder = junk_folder_in(entry->name);
      found.place.emplace_back(container, folder.empty() ? entry->name : folder);
      if (!is_utf8(entry->name)) legacy_[container] = true;
      if (!folder.empty()) {
        if (junk.insert(folder).second) add(found, File::Kind::junk);
      } else if (entry->kind != archive::ArchivedFile::Kind::file) {
        add(found, File::Kind::broken, "it is a link or a device");
      } else {
        read_file(found, entry->size, [&] {
          Fd copy = Fd::in_memory();
          reader.read([&](std::string_view piece) { copy.write(piece); });
          return copy;
        });
      }
    }
  }

  Download finish(const std::string& named_encoding) && {
    const std::string sample = named_encoding.empty() ? legacy_sample() : "";
    Download download{{}, named_encoding.empty() ? encoding_of(sample) : named_encoding};
    download.names_encoding = !named_encoding.empty();
    download.sample = sample;
    for (RawFile& found : found_) {
      Strings parts;
      for (const auto& [container, name] : found.place)
        parts.push_back(decode(container, name, download.encoding));
      found.file.path = join(parts, "/");
      download.files.push_back(std::move(found.file));
    }
    std::ranges::stable_sort(download.files, natural_less, &File::path);
    return download;
  }

 private:
  void read_entry(const fs::directory_entry& entry, const std::string& name, int level) {
    RawFile found{{{0, name}}, {}};
    // The teacher may gather folders with links. A student's link could lead to the reference solution.
    if (entry.is_symlink() && (level > 0 || !entry.is_directory())) throw InputError("it is a link");
    if (entry.is_directory()) {
      std::error_code absent;
      if (fs::equivalent(entry.path(), skipped_, absent)) return;
      if (level == kMostLevels) throw InputError(fmt::format("it lies {} folders deep", kMostLevels));
      if (is_junk_folder(entry.path().filename())) {
        add(found, File::Kind::junk);
      } else {
        read_folder(entry.path(), name + "/", level + 1);
      }
      return;
    }
    struct stat status{};
    if (stat(entry.path().c_str(), &status) != 0 || !S_ISREG(status.st_mode))
      throw InputError("it is not a regular file");
    found.file.modified = Moment(std::chrono::seconds(status.st_mtime));
    read_file(found, Bytes(status.st_size), [&] {
      Fd file = Fd::try_open(entry.path(), O_RDONLY | O_NONBLOCK);
      if (!file) throw InputError(std::generic_category().message(errno));
      return file;
    });
  }

  void read_file(RawFile found, Bytes size, const std::function<Fd()>& open) {
    const std::string name = fs::path(found.place.back().second).filename();
    const bool is_of_project = limits_.projects > Bytes() && !is_document(name);
    if (is_junk_file(name) && !(is_of_project && starts_a_build(name))) {
      add(found, File::Kind::junk);
      return;
    }
    const std::string as_source = source_name(name, languages_);
    const bool is_code = languages_.of_file(as_source) != nullptr || toolchain::is_header(as_source);
    const std::size_t before = found_.size();
    try {
      if (archive::has_archive_name(name)) {
        read_inner_archive(found, size, open);
        return;
      }
      if (is_code && size > toolchain::kLargestSource)
        throw InputError("it is larger than the limit of " + to_string(toolchain::kLargestSource));
      const auto keep = [&](Bytes& total, Bytes most, const char* what) {
        total += size;
        if (total > most)
          throw TooLarge(
              fmt::format("{} takes it past the limit of {} of {}", in_quotes(name), to_string(most), what));
        found.file.bytes = open().contents();
      };
      if (is_code || is_small_text(name, size)) {
        keep(kept_, limits_.code, "code");
      } else if (is_of_project) {
        keep(of_projects_, limits_.projects, "projects' files");
      } else if (limits_.documents > Bytes()) {
        keep(documents_, limits_.documents, "documents");
      }
      if (limits_.projects > Bytes() && is_document(name))
        found.file.checksum = found.file.bytes.empty() ? sha256(open()) : sha256(found.file.bytes);
      add(found, is_code ? File::Kind::code : File::Kind::other);
    } catch (const InputError& error) {
      found_.resize(before);
      add(found, File::Kind::broken, error.what());
    }
  }

  void read_inner_archive(const RawFile& found, Bytes size, const std::function<Fd()>& open) {
    if (found.place.size() > kMostNesting)
      throw InputError(fmt::format("archives are nested more than {} deep", kMostNesting));
    if (size > kInner.size) throw InputError("it is larger than the limit of " + to_string(kInner.size));
    const std::size_t before = found_.size();
    read_archive(open(), found, "the archive");
    if (found_.size() == before) add(found, File::Kind::other);
  }

  static std::string junk_folder_in(const std::string& name) {
    for (std::size_t begin = 0, end = name.find('/'); end != std::string::npos;
         begin = end + 1, end = name.find('/', begin)) {
      if (is_junk_folder(name.substr(begin, end - begin))) return name.substr(0, end);
    }
    return "";
  }

  void add(RawFile found, File::Kind kind, std::string trouble = "") {
    found.file.kind = kind;
    found.file.trouble = std::move(trouble);
    found_.push_back(std::move(found));
  }

  void count(const std::string& name, Bytes size) {
    unpacked_ += size;
    ++entries_;
    if (entries_ > limits_.whole.entries || unpacked_ > limits_.whole.size) {
      throw TooLarge(fmt::format("{} takes it past the limit of {} files or {}", in_quotes(name),
                                 limits_.whole.entries, to_string(limits_.whole.size)));
    }
  }

  /// Joins all the legacy text in the download, since one name or comment is too short to detect its
  /// encoding.
  std::string legacy_sample() const {
    std::string sample;
    for (const RawFile& found : found_) {
      const bool is_text = found.file.kind == File::Kind::code ||
                           is_small_text(found.place.back().second, Bytes(std::ssize(found.file.bytes)));
      Strings pieces =
          is_text && is_legacy_text(found.file.bytes) ? split(found.file.bytes, "\r\n") : Strings();
      for (const auto& [container, name] : found.place) append(pieces, split(name, "/"));
      for (const std::string& piece : pieces) {
        if (!is_utf8(piece) && sample.size() < kibibytes(256).size()) sample += piece + "\n";
      }
    }
    return sample;
  }

  /// If any name in an archive is in a legacy encoding, all of them are read in it. A short name in GBK can
  /// happen to be valid UTF-8.
  std::string decode(std::size_t container, const std::string& name, const std::string& encoding) const {
    Strings parts = split(name, "/");
    for (std::string& part : parts) {
      try {
        if (!encoding.empty() && (legacy_[container] || !is_utf8(part))) part = to_utf8(part, encoding);
      } catch (const InputError&) {
        part = printable(part);  // Like any name that cannot be read.
      }
      // Old Windows tools separate folders with backslashes.
      part = printable(is_utf8(part) ? join(split(part, "\\"), "/") : part);
    }
    return join(parts, "/");
  }

  const toolchain::Languages& languages_;
  fs::path skipped_;
  DownloadLimits limits_;
  std::vector<RawFile> found_;
  /// For the folder, and then each archive: whether its names are in a legacy encoding.
  std::vector<bool> legacy_{false};
  std::size_t entries_ = 0;
  Bytes unpacked_;
  Bytes kept_;
  Bytes documents_;
  Bytes of_projects_;
};

}  // namespace

DownloadLimits DownloadLimits::for_projects(bool has_any) const {
  DownloadLimits limits = *this;
  if (has_any) limits.projects = std::min(whole.size, mebibytes(2048));
  return limits;
}

Download read_download(const fs::path& path, const toolchain::Languages& languages,
                       const std::string& encoding, const fs::path& skipped, const DownloadLimits& limits) {
  DownloadReader reader(languages, skipped, limits);
  try {
    if (fs::is_directory(path)) {
      reader.read_folder(path, "", 0);
    } else if (const Fd file = Fd::try_open(path, O_RDONLY | O_NONBLOCK)) {
      if (languages.of_file(path))
        throw InputError(path.string() + " is one source; name a folder or an archive, or use `judge run`");
      reader.read_archive(file, {}, path);
    } else {
      cannot_read(path);
    }
  } catch (const TooLarge& error) {
    throw InputError(path.string() + " is refused: " + error.what());
  } catch (const fs::filesystem_error& error) {
    cannot_read(path, error.code());
  }
  return std::move(reader).finish(encoding);
}

std::string source_name(std::string_view name, const toolchain::Languages& languages) {
  fs::path path = replace_all(replace_all(std::string(trim(name)), "。", "."), "．", ".");
  while (key_of(path.extension().native()) == "txt") path = path.stem();
  const auto is_code = [&] { return languages.of_file(path) != nullptr || toolchain::is_header(path); };
  const Words ending = words_in(path.extension().native());
  // Such as ".ｃ", or ".cpp（1）".
  if (!is_code() && !ending.empty() && ending.size() <= 2 &&
      (ending.size() == 1 || (ending[1].is_number() && !ending[1].joined)))
    path.replace_extension(ending.front().text);
  return is_code() ? path.string() : std::string(name);
}

}  // namespace judge::intake
