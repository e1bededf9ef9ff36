#pragma once

#include "sandbox/run.hpp"
#include "toolchain/language.hpp"
#include "toolchain/sources.hpp"

namespace judge::toolchain {

/// GCC spends most of a small program's time on starting up and on the standard headers. So it is given an
/// opening file, which includes the headers that the source starts with and then the source, and is forked
/// where it opens the source.
class ForkedCompiler {
 public:
  /// Whether a source means the same, and gets the same messages from this command, when it is included.
  static bool suits(const Strings& command, const Sources& sources);

  ForkedCompiler(const Language& language, const Sources& sources, const Strings& headers);

  /// Makes the first of the driver's steps read the opening file and print its assembly, and the second read
  /// that from standard input.
  void adapt(std::vector<Strings>& steps) const;
  const FileSet& opening() const { return opening_; }
  sandbox::SharedStart shared_start() const;
  /// The compiler's messages, with no word of the opening file.
  std::string as_if_plain(std::string messages) const;

 private:
  const Language& language_;
  std::string source_;
  /// Where the source itself includes each.
  std::vector<std::ptrdiff_t> lines_of_headers_;
  FileSet opening_;
};

}  // namespace judge::toolchain
