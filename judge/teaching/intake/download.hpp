#pragma once

#include "archive/reader.hpp"
#include "base/fd.hpp"
#include "base/moment.hpp"
#include "toolchain/language.hpp"

namespace judge::intake {

struct File {
  enum class Kind : std::uint8_t {
    /// A source or a header.
    code,
    /// Anything else that a person made.
    other,
    /// What editors, compilers and archivers leave. It may be a whole folder.
    junk,
    /// An archive or a source that could not be read, or a link.
    broken,
  };

  /// From the top of the download, in UTF-8 if its encoding could be told. An archive is a folder in it.
  std::string path;
  Kind kind = Kind::other;
  /// The contents. They are kept for code, for small text files, and for documents that are asked for.
  std::string bytes{};
  Moment modified{};
  /// Why it is broken.
  std::string trouble{};
  /// Of a project's document.
  std::string checksum{};

  bool may_be_program() const { return kind == Kind::code || kind == Kind::broken; }
};

struct Download {
  /// In natural order.
  std::vector<File> files;
  /// The encoding of the names and sources that are not UTF-8, detected from all of them together. May be
  /// empty.
  std::string encoding;
  /// Whether the teacher named that encoding. If not, `sample` has the lines from which it was told.
  bool names_encoding = false;
  std::string sample{};
};

struct DownloadLimits {
  archive::UnpackLimits whole{200'000, mebibytes(16384)};
  /// The limit on all the code together, which is held in memory.
  Bytes code = mebibytes(512);
  /// The same for the other files that people made. If it is zero, only small text files are read.
  Bytes documents{};
  /// The same for the rest of what a project's build may need, such as its Makefile.
  Bytes projects{};

  /// These limits, with room for projects if there are any.
  DownloadLimits for_projects(bool has_any) const;
};

/// Reads a folder or an archive, and the archives in it, passing over the folder `skipped`. An inner archive
/// that is damaged or breaks a limit becomes one broken file. Throws InputError if the whole does.
Download read_download(const fs::path& path, const toolchain::Languages& languages,
                       const std::string& encoding = "", const fs::path& skipped = {},
                       const DownloadLimits& limits = {});

/// "a.cpp" for "a.cpp.txt", which Notepad makes of it, and for an extension typed in full width.
std::string source_name(std::string_view name, const toolchain::Languages& languages);

}  // namespace judge::intake
