#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/message.hpp"
#include "base/text.hpp"

namespace judge {

/// The one place where bytes become text: Enca names the encoding, unless `encoding` does, and iconv
/// converts. A byte-order mark is dropped. Bytes that Enca cannot name come back as they are.
/// InputError if `encoding` is given and is unknown or does not fit the bytes.
std::string to_utf8(std::string_view bytes, const std::string& encoding = "");

/// Detects the encoding of the bytes, and returns iconv's name for it. Empty if they need no conversion, or
/// if Enca cannot tell. Use it on the joined text of files that are each too short to detect alone.
std::string encoding_of(std::string_view bytes);

/// Whether the bytes are no text in any encoding, as those of a picture are not.
bool is_binary(std::string_view bytes);

/// Whether the bytes are in a legacy encoding such as GBK, and not in UTF-8 or UTF-16.
bool is_legacy_text(std::string_view bytes);

/// Whether the bytes are Unicode, where other files are in `encoding`. A few words of GBK or Big5 can be
/// valid UTF-8 by chance. They are told from real UTF-8 by giving letters that no common alphabet has.
bool is_unicode_text(std::string_view bytes, const std::string& encoding);

/// Returns `encoding` if the bytes are text that is valid in it, and are not Unicode. Otherwise it returns
/// "", which makes to_utf8 detect the encoding.
std::string encoding_if_needed(std::string_view bytes, const std::string& encoding);

/// The user's choice of an encoding for the files that are not Unicode.
struct EncodingSetting {
  /// Empty if they have named none.
  std::string name{};
  /// Where they would name it, such as "--encoding". Empty if all they can do is save the file as UTF-8.
  std::string place{};
};

/// Tells the user that `subject` was read in an `encoding` that nobody named. It quotes a line of `bytes` as
/// it came out, and names the `place` of the setting.
Message guess_notice(const std::string& subject, std::string_view bytes, const std::string& encoding,
                     const std::string& place);
/// The notice for one file whose encoding to_utf8 detects. Nothing if the file is Unicode, or Enca cannot
/// tell.
std::optional<Message> guess_notice(const std::string& subject, std::string_view bytes,
                                    const std::string& place);
/// What the user can do about a file whose encoding was not detected, or was detected wrongly.
Message encoding_advice(const Message& place);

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

inline std::string with_last_newline(std::string text) {
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

/// Whether the bytes start with the byte-order mark of UTF-8 or UTF-16.
bool has_byte_order_mark(std::string_view bytes);
/// Removes a leading UTF-8 byte-order mark.
std::string_view without_byte_order_mark(std::string_view text);

}  // namespace judge
