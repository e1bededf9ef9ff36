#pragma once

#include <string>
#include <string_view>

namespace judge {

/// The one place where bytes become text: Enca names the encoding, unless `encoding` does, and iconv
/// converts. A byte-order mark is dropped. Bytes that Enca cannot name come back as they are.
/// InputError if `encoding` is given and is unknown or does not fit the bytes.
std::string to_utf8(std::string_view bytes, const std::string& encoding = "");

/// The name by which iconv knows the encoding that Enca sees; empty if there is nothing to convert, or if
/// it cannot tell. For files that belong together, and are each too short to go by.
std::string encoding_of(std::string_view bytes);

/// Returns `name`, or throws InputError if iconv does not know it.
std::string parse_encoding(const std::string& name);

/// Turns CRLF and CR into LF, across the pieces of a stream.
class NewlineFilter {
 public:
  std::string filter(std::string_view piece);

 private:
  bool after_return_ = false;
};

inline std::string with_unix_newlines(std::string_view text) {
  return NewlineFilter().filter(text);
}

/// That of UTF-8 or of UTF-16.
bool has_byte_order_mark(std::string_view bytes);
/// That of UTF-8.
std::string_view without_byte_order_mark(std::string_view text);

}  // namespace judge
