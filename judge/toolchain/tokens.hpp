#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace judge::toolchain {

struct Token {
  enum class Kind : std::uint8_t { word, number, literal, symbol };

  Kind kind = Kind::symbol;
  /// A view into the source. A literal has its quotes.
  std::string_view text;
  int line = 1;
};

/// Cuts a source in C, C++, Java or a relative into tokens, leaving out comments and white space. It is
/// rough, and never fails. With `hash_comments`, comments are Python's. Bytes past ASCII count as letters.
std::vector<Token> tokenise(std::string_view source, bool hash_comments = false);

}  // namespace judge::toolchain
