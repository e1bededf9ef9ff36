#include "tables/packed.hpp"

#include <zlib.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge::tables {
namespace {

/// Anything larger is likely to be an archive, and other writers would wait while it was compressed.
constexpr Bytes kLargestPacked = mebibytes(1);

}  // namespace

Packed pack(std::string_view bytes) {
  if (bytes.size() > kLargestPacked.size()) return {std::string(bytes)};
  uLongf size = compressBound(bytes.size());
  std::string smaller(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(smaller.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
               bytes.size()) != Z_OK)
    throw Error("cannot compress a record");
  if (size >= bytes.size()) return {std::string(bytes)};
  smaller.resize(size);
  return {std::move(smaller), std::ssize(bytes)};
}

std::optional<std::string> unpack(Packed packed) {
  if (packed.full_size == 0) return std::move(packed.bytes);
  auto size = static_cast<uLongf>(packed.full_size);
  if (size > kLargestPacked.size()) return std::nullopt;
  std::string bytes(size, '\0');
  const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                reinterpret_cast<const Bytef*>(packed.bytes.data()), packed.bytes.size());
  if (status != Z_OK || size != bytes.size()) return std::nullopt;
  return bytes;
}

}  // namespace judge::tables
