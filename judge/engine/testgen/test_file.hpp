#pragma once

#include <string>

#include "cache/cache.hpp"
#include "problem/problem.hpp"

namespace judge::testgen {

/// An input or an answer on disk, as it was when its digest was taken.
class TestFile {
 public:
  TestFile() = default;
  TestFile(fs::path path, const Cache& cache);

  const std::string& sha256() const { return sha256_; }
  /// Throws Error if the file has changed since, so that no mark rests on a mix of old and new tests.
  Fd open() const;

 private:
  fs::path path_;
  std::string stamp_;
  std::string sha256_;
};

/// A sealed copy in memory, as programs get it. Unless `raw`, it is as if saved on Linux: newlines are LF,
/// there is no byte-order mark or closing Ctrl-Z, and a file of up to 16 MiB is in UTF-8.
/// `encoding` is for a file with no mark; if it is empty, the file is told by itself.
Fd load_test_file(const Fd& file, bool raw, const std::string& encoding = "");

/// The same for one of a problem's prepared tests.
Fd load_test_file(const Fd& file, const Problem& problem);

/// The same for files that may be binary, which stay as they are. InputError past 256 MiB in all.
FileSet load_data_files(const std::map<std::string, fs::path>& files, bool raw, const std::string& encoding);

/// The input of a test that the teacher wrote, with its arguments and files, as test_text.hpp says.
Fd load_typed_input(const TestSource& test, const Problem& problem);

}  // namespace judge::testgen
