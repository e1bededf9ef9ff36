#pragma once

#include "base/error.hpp"
#include "base/files.hpp"
#include "toolchain/language.hpp"
#include "toolchain/reading.hpp"

namespace judge::toolchain {

/// A program as its author saved it, byte for byte.
struct Submission {
  const Language* language = nullptr;
  /// All its sources and headers, with any that turn out to be no part of the program. A project has all its
  /// files, with a checksum in place of each document.
  FileSet files;
  /// The encoding that the user named; empty to detect it.
  std::string encoding{};
  /// For a problem's own programs, whose messages should name the teacher's file.
  bool keeps_name = false;
  Reading reading{};

  /// The SHA-256 of the file. For several files, it is that of the listing that sha256sum prints for them.
  std::string sha256() const;
  /// The files that can be compiled. A lone file is one whatever its name, unless it is a header.
  Strings sources() const;
  Submission read_as(Reading chosen) const;
};

/// Reads one of a problem's programs: a source file, or a folder of sources and headers. A null `language` is
/// told from the extensions. Throws InputError.
Submission read_submission(const fs::path& path, const Languages& languages,
                           const Language* language = nullptr);

/// One of a submission's files, in UTF-8 if its encoding can be told.
std::string text_of(const Submission& submission, const std::string& file);
FileSet texts_of(const Submission& submission);

bool is_header(const fs::path& file);
/// Whether it is an object file, a program or a build's own record, which would let a build skip its work.
bool is_left_by_a_build(const fs::path& file, std::string_view bytes);
inline constexpr Bytes kLargestSource = mebibytes(4);
inline constexpr std::size_t kMostSources = 200;

}  // namespace judge::toolchain
