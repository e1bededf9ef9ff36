#include "testgen/test_file.hpp"

#include <fcntl.h>

#include <array>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::testgen {
namespace {

/// Decoding needs a whole file in memory.
constexpr Bytes kLargestDecoded = mebibytes(16);

bool is_ascii_text(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char byte) { return static_cast<signed char>(byte) > 0; });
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

Fd load_test_file(const Fd& file, bool raw) {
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
    const std::string_view piece = file.read_at(buffer, offset);
    if (size <= kLargestDecoded && !is_ascii_text(piece)) {
      return Fd::sealed(with_unix_newlines(to_utf8(file.contents())));
    }
    if (offset == 0 && (piece.starts_with("\xff\xfe") || piece.starts_with("\xfe\xff"))) {
      throw Error("a test file of more than " + to_string(kLargestDecoded) +
                  " is in UTF-16; save it as UTF-8");
    }
    copy.write(newlines.filter(offset == 0 ? without_byte_order_mark(piece) : piece));
  }
  copy.seal();
  return copy;
}

}  // namespace judge::testgen
