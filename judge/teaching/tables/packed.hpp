#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace judge::tables {

/// A result or a program as its row holds it: compressed with zlib, where that is worth while.
struct Packed {
  std::string bytes;
  /// 0 if they are not compressed, as in every row from before schema 4.
  std::int64_t full_size = 0;
};

Packed pack(std::string_view bytes);
/// Nothing if it is damaged.
std::optional<std::string> unpack(Packed packed);

}  // namespace judge::tables
