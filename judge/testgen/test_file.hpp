#pragma once

#include <string>

#include "cache/cache.hpp"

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
/// there is no byte-order mark, and a file of up to 16 MiB is in UTF-8.
Fd load_test_file(const Fd& file, bool raw);

}  // namespace judge::testgen
