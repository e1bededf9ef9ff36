#include "base/encoding.hpp"

#include <enca.h>
#include <iconv.h>

#include <array>
#include <cstdint>
#include <memory>

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

std::optional<std::string> convert(std::string_view bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError("unknown encoding " + in_quotes(encoding) + "; try utf-8, gbk, big5 or windows-1252");
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text(bytes.size() * 3, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  if (iconv(converter.get(), &from, &unread, &to, &room) == static_cast<std::size_t>(-1)) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

/// Whether this UTF-8 has letters that nobody would write, and every one of its characters could just as well
/// be one of the 3,755 commonest of GBK.
bool is_utf8_by_chance(std::string_view bytes) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kAlphabets{
      {{"¡", "ž"}, {"Α", "Ω"}, {"ά", "ώ"}, {"А", "я"}}};
  bool has_odd_letter = false;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if ((bytes[at] & 0x80) == 0) continue;
    const std::string_view letter = bytes.substr(at++, 2);
    if ((letter.front() & 0xff) > 0xd7 || (letter.back() & 0xff) < 0xa1) return false;
    has_odd_letter = has_odd_letter || std::ranges::none_of(kAlphabets, [&](const auto& alphabet) {
                       return alphabet.first <= letter && letter <= alphabet.second;
                     });
  }
  return has_odd_letter;
}

std::ptrdiff_t characters_in(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string encoding_of(std::string_view bytes) {
  const std::unique_ptr<std::remove_pointer_t<EncaAnalyser>, decltype(&enca_analyser_free)> analyser(
      enca_analyser_alloc("zh"), enca_analyser_free);
  if (!analyser) throw Error("cannot start Enca");
  enca_set_significant(analyser.get(), 1);  // A test file may be one line long.
  const EncaEncoding found =
      enca_analyse_const(analyser.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  const std::string_view name = enca_charset_name(found.charset, ENCA_NAME_STYLE_ENCA);
  if (name == "UCS-2") return (found.surface & ENCA_SURFACE_PERM_21) != 0 ? "UTF-16LE" : "UTF-16BE";
  if (name == "GBK") return "GB18030";
  // Enca also knows UTF-7 and HZ, but those are ASCII, and ordinary source code can look like them.
  return name == "BIG5" ? "BIG5" : "";
}

bool is_binary(std::string_view bytes) {
  const auto is_control = [](unsigned char byte) {
    return byte < ' ' && !is_space(byte) && byte != '\x1a' && byte != '\x1b';
  };
  return !has_byte_order_mark(bytes) && std::ranges::any_of(bytes, is_control);
}

bool is_legacy_text(std::string_view bytes) {
  return !is_utf8(bytes) && !has_byte_order_mark(bytes) && !has_text(bytes, {"\0", 1});
}

bool is_unicode_text(std::string_view bytes, const std::string& encoding) {
  if (has_byte_order_mark(bytes)) return true;
  if (!is_utf8(bytes)) return false;
  if (encoding.empty() || !is_utf8_by_chance(bytes)) return true;
  // Only an encoding with two bytes to a character gives as many characters as UTF-8 does.
  return characters_in(convert(bytes, encoding).value_or("")) != characters_in(bytes);
}

std::string encoding_if_needed(std::string_view bytes, const std::string& encoding) {
  if (encoding.empty() || is_unicode_text(bytes, encoding) || has_text(bytes, {"\0", 1})) return "";
  return convert(bytes, encoding) ? encoding : "";
}

Message guess_notice(const std::string& subject, std::string_view bytes, const std::string& encoding,
                     const std::string& place) {
  const Strings lines = split(bytes.substr(0, kibibytes(256).size()), "\r\n");
  const auto line = std::ranges::find_if_not(lines, is_utf8);
  const std::string text = line == lines.end() ? "" : convert(*line, encoding).value_or(*line);
  // Quote from a little before the first non-ASCII character, since that is where the encoding shows.
  const auto plain = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char byte) { return (byte & 0x80) != 0; }) - text.begin());
  const std::string sample = in_quotes(trim(text.substr(plain - std::min<std::size_t>(plain, 20))));
  const Message advice = encoding_advice({place});
  return tr("{} is not in UTF-8, and was read as {}, as in {}; if that is wrong, {}", subject, encoding,
            sample, advice);
}

std::optional<Message> guess_notice(const std::string& subject, std::string_view bytes,
                                    const std::string& place) {
  const std::string encoding = is_legacy_text(bytes) ? encoding_if_needed(bytes, encoding_of(bytes)) : "";
  if (encoding.empty()) return std::nullopt;
  return guess_notice(subject, bytes, encoding, place);
}

Message encoding_advice(const Message& place) {
  if (place.en.empty()) return tr("save it as UTF-8");
  return tr("name its encoding with {}: gbk or big5 for Chinese, windows-1252 for Western languages", place);
}

std::string parse_encoding(const std::string& name) {
  convert("", name);
  return name;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  const std::string name = encoding.empty() ? encoding_of(bytes) : encoding;
  const std::optional<std::string> text = name.empty() ? std::nullopt : convert(bytes, name);
  if (!text && !encoding.empty()) throw InputError("the file is not in the encoding " + in_quotes(encoding));
  return std::string(without_byte_order_mark(text ? *text : bytes));
}

bool has_byte_order_mark(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
         without_byte_order_mark(bytes) != bytes;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

std::string NewlineFilter::filter(std::string_view piece) {
  std::string filtered;
  filtered.reserve(piece.size());
  while (!piece.empty()) {
    if (after_return_ && piece.front() == '\n') piece.remove_prefix(1);
    const std::size_t end = piece.find('\r');
    after_return_ = end != std::string_view::npos;
    filtered += piece.substr(0, end);
    if (!after_return_) break;
    filtered += '\n';
    piece.remove_prefix(end + 1);
  }
  return filtered;
}

}  // namespace judge
