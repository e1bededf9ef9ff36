#include "testgen/test_file.hpp"

#include <fcntl.h>

#include <array>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/test_text.hpp"

namespace judge::testgen {
namespace {

/// Decoding needs a whole file in memory.
constexpr Bytes kLargestDecoded = mebibytes(16);

/// DOS editors end a file with Ctrl-Z, after its last newline.
std::string_view without_end_mark(std::string_view text) {
  return text.ends_with("\n\x1a") ? text.substr(0, text.size() - 1) : text;
}

}  // namespace

TestFile::TestFile(fs::path path, const Cache& cache) : path_(std::move(path)) {
  const Fd file = Fd::open(path_, O_RDONLY);
  stamp_ = file.stamp();
  sha256_ = cache.sha256_of(file);
}

Fd TestFile::open() const {
  Fd file = Fd::open(path_, O_RDONLY);
  if (file.stamp() != stamp_) throw Error(path_.string() + " changed while it was in use; judge again");
  return file;
}

Fd load_test_file(const Fd& file, const Problem& problem) {
  // The parts were loaded before they were packed, and some may be binary.
  const bool raw = problem.raw_bytes || problem.packs_inputs() || problem.packs_answers();
  return load_test_file(file, raw, problem.ready_made ? problem.test_encoding : "");
}

FileSet load_data_files(const std::map<std::string, fs::path>& files, bool raw, const std::string& encoding) {
  constexpr Bytes kLargestData = mebibytes(256);
  FileSet loaded;
  Bytes total;
  for (const auto& [name, path] : files) {
    std::string& bytes = loaded[name] = read_file(path, kLargestData);
    total += Bytes(std::ssize(bytes));
    if (total > kLargestData)
      throw InputError(path.string() + " takes a run's files past " + to_string(kLargestData));
    if (!raw && !is_binary(bytes)) bytes = load_test_file(Fd::in_memory(bytes), raw, encoding).contents();
  }
  return loaded;
}

Fd load_typed_input(const TestSource& test, const Problem& problem) {
  const auto load = [&](const fs::path& file) {
    return load_test_file(file.empty() ? Fd::in_memory(test.text) : Fd::open(file, O_RDONLY),
                          problem.raw_bytes, file.empty() ? "" : problem.test_encoding);
  };
  if (!problem.packs_inputs()) return load(test.input);
  Invocation invocation = problem.has_calls() ? invocation_of(problem, test.text)
                                              : Invocation{.input = load(test.input).contents()};
  try {
    if (!test.arguments.empty()) invocation.arguments = parse_arguments(load(test.arguments).contents());
  } catch (const InputError& error) {
    throw InputError(test.arguments.string() + ": " + error.what());
  }
  invocation.files.merge(load_data_files(test.files, problem.raw_bytes, problem.test_encoding));
  return Fd::sealed(to_text(problem, invocation));
}

Fd load_test_file(const Fd& file, bool raw, const std::string& encoding) {
  Fd copy = Fd::in_memory();
  if (raw) {
    copy.copy_from(file);
    copy.seal();
    return copy;
  }
  const Bytes size = file.size();
  NewlineFilter newlines;
  std::array<char, 65536> buffer;
  for (std::int64_t offset = 0; offset < size.count(); offset += std::ssize(buffer)) {
    std::string_view piece = file.read_at(buffer, offset);
    if (size <= kLargestDecoded && !is_ascii_text(piece)) {
      const std::string bytes = file.contents();
      try {
        return Fd::sealed(
            with_unix_newlines(without_end_mark(to_utf8(bytes, has_byte_order_mark(bytes) ? "" : encoding))));
      } catch (const InputError&) {
        throw Error("a test file is not in " + encoding + ", as the others are; save them all as UTF-8");
      }
    }
    if (offset == 0 && (piece.starts_with("\xff\xfe") || piece.starts_with("\xfe\xff"))) {
      throw Error("a test file of more than " + to_string(kLargestDecoded) +
                  " is in UTF-16; save it as UTF-8");
    }
    if (offset + std::ssize(piece) == size.count()) piece = without_end_mark(piece);
    copy.write(newlines.filter(offset == 0 ? without_byte_order_mark(piece) : piece));
  }
  copy.seal();
  return copy;
}

}  // namespace judge::testgen
