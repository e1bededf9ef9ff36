#pragma once

#include <string>

#include "base/error.hpp"
#include "base/files.hpp"
#include "toolchain/harness.hpp"
#include "toolchain/language.hpp"

namespace judge::toolchain {

/// A program as its author saved it, byte for byte.
struct Submission {
  const Language* language = nullptr;
  FileSet files;
  /// The encoding that the user named; empty to detect it.
  std::string encoding{};
  /// For a problem's own programs, whose messages should name the teacher's file.
  bool keeps_name = false;

  /// The SHA-256 of the file. For several files, it is that of the listing that sha256sum prints for them.
  std::string sha256() const;
};

/// Reads a source file, or a folder of sources and headers: at most 4 MiB a file and 200 files.
/// A null `language` is told from the extensions. Throws InputError.
Submission read_submission(const fs::path& path, const Languages& languages,
                           const Language* language = nullptr);

/// What a compiler is given.
struct Sources {
  FileSet files{};
  /// Those of the files that are named on its command line.
  Strings compiled{};
  /// The one in which the program starts.
  std::string main{};
  /// The author's files that are in no encoding that could be told.
  Strings undecoded{};
  Harness harness{};
  /// The author's files, by their names here.
  Strings own{};
  /// What the problem adds to the language's flags, and to the end of its command.
  Strings flags{};
  Strings linked{};
  /// A library's header that the main file starts with, and that is worth precompiling at once; may be empty.
  std::string prelude{};
  /// The line of a main of the author's that was left out, since the teacher's starts the program; or 0.
  int line_of_own_main = 0;

  /// The file that a finding is in unless it names another: the main one, or with a grader the author's own.
  std::string own_main() const;
  /// The author's number for a line of one of the files; nothing if it is not the author's.
  std::optional<int> own_line(const std::string& name, int line) const;
  /// One of the author's files, without what the teacher put around it.
  std::string own_text(const std::string& name) const;
};

/// The problem cannot take this kind of submission, such as one in a language for which it has no grader
/// file. The student gets CE.
class Unsuitable : public InputError {
 public:
  using InputError::InputError;
};

/// Adds one of the teacher's files, which wins any clash of names.
void add_teachers_file(Sources& sources, const std::string& name, std::string text, const Language& language);

/// Lays a submission out beside the teacher's `grader` files, which win any clash of names. A single file
/// is renamed solution.EXT, so that its name neither matters nor shadows a library. Unless `raw`, text
/// becomes UTF-8. Unsuitable if the grader lacks this language; InputError if the main file cannot be told.
Sources arrange(const Submission& submission, const Languages& languages, const FileSet& grader = {},
                bool raw = false);

/// One of a submission's files, in UTF-8 if its encoding can be told.
std::string text_of(const Submission& submission, const std::string& file);

/// The main file of a C++ submission with unit tests: it includes each file of tests.
inline constexpr const char* kUnitTestsFile = "judge_unit_tests.cpp";

bool is_header(const fs::path& file);
inline constexpr Bytes kLargestSource = mebibytes(4);

}  // namespace judge::toolchain
