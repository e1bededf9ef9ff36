#include "values.hpp"

#include <dwarf.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <numeric>

namespace judge::tracer {
namespace {

constexpr std::size_t kDeepest = 24;
/// A longer array is shown only up to where the rest has been left alone.
constexpr Word kShortArray = 12;

bool is_all(std::string_view bytes, unsigned char byte) {
  return bytes.find_first_not_of(static_cast<char>(byte)) == std::string_view::npos;
}

bool is_character(const Entry& type) {
  return type.tag() == DW_TAG_base_type && type.name() == "char";
}

std::string escaped(char byte, char quote) {
  if (const std::size_t known = std::string_view("\n\t\r\0\\", 5).find(byte); known != std::string_view::npos)
    return {'\\', std::string_view("ntr0\\")[known]};
  if (byte == quote) return {'\\', byte};
  const auto code = static_cast<unsigned char>(byte);
  // In a string, the upper half is UTF-8.
  if (code >= ' ' && (code < 0x7F || (quote == '"' && code != 0x7F))) return {byte};
  constexpr std::string_view kDigits = "0123456789abcdef";
  return {'\\', 'x', kDigits[code / 16], kDigits[code % 16]};
}

template <class Number>
std::string number_in(const std::string& bytes) {
  Number value{};
  std::memcpy(&value, bytes.data(), std::min(sizeof value, bytes.size()));
  std::array<char, 64> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

std::string integer_text(Word value, Word width, bool is_signed) {
  const Word spare = 64 - std::clamp<Word>(width, 1, 64);
  return is_signed ? std::to_string(static_cast<std::int64_t>(value << spare) >> spare)
                   : std::to_string(value << spare >> spare);
}

bool has_sign(const Entry& type) {
  const Word encoding = type.number(DW_AT_encoding).value_or(DW_ATE_signed);
  return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
}

void add_item(std::string& list, const std::string& item) {
  list += list.empty() || item.empty() ? item : ", " + item;
}

}  // namespace

std::string ValueWriter::write(const Entry& type, Word address) {
  if (--left_ < 0) return "…";
  switch (type.tag()) {
    case DW_TAG_array_type:
      return array(type.type(), address, dimensions(type));
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
      return write(type.type(), program_.word(address));
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
      if (std::optional<std::string> contents = container(type, address)) return *contents;
      return "{" + fields(type, address) + "}";
    default:
      return scalar(type, address);
  }
}

std::string ValueWriter::scalar(const Entry& type, Word address) {
  const std::optional<std::string> bytes = program_.bytes(address, std::min<Word>(type.size(), 16));
  if (!bytes) return "✗";
  if (bytes->empty()) return "…";
  if (is_all(bytes->substr(0, sizeof(Word)), kUnset)) return "?";
  Word value = 0;
  std::memcpy(&value, bytes->data(), std::min(sizeof value, bytes->size()));
  if (type.tag() == DW_TAG_pointer_type) return pointer(type.type(), value);
  for (const Entry& each : type.children()) {
    if (each.number(DW_AT_const_value) == value) return each.name();
  }
  if (is_character(type)) return "'" + escaped(bytes->front(), '\'') + "'";
  if (type.number(DW_AT_encoding) == DW_ATE_boolean) return value != 0 ? "true" : "false";
  if (type.number(DW_AT_encoding) == DW_ATE_float) {
    if (bytes->size() == sizeof(float)) return number_in<float>(*bytes);
    return bytes->size() == sizeof(double) ? number_in<double>(*bytes) : number_in<long double>(*bytes);
  }
  return bytes->size() > sizeof value ? "…" : integer_text(value, 8 * bytes->size(), has_sign(type));
}

std::string ValueWriter::pointer(const Entry& target, Word address) {
  if (address == 0) return "NULL";
  if (!program_.bytes(address, 1)) return "→ ✗";
  const Word size = size_of(target);
  if (size == 0 || target.name() == "_IO_FILE" || path_.size() == kDeepest) return "→ …";
  if (std::ranges::count(path_, address) > 0) return "→ ↺";
  Word room = 0;
  for (const std::vector<Block>& blocks : {program_.heap(), arrays_}) {
    for (const Block& block : blocks) {
      if (block.size == Block::kFreed && block.start == address) return "→ ✗";
      if (block.size != Block::kFreed && address - block.start < block.size)
        room = block.start + block.size - address;
    }
  }
  if (is_character(target) && room == 0) return text(address, kMostCharacters + 1, true);
  path_.push_back(address);
  const std::string pointed =
      room >= 2 * size ? array(target, address, {room / size}) : write(target, address);
  path_.pop_back();
  return "→ " + pointed;
}

std::string ValueWriter::text(Word address, Word most, bool needs_end) {
  std::string found = "\"";
  for (Word at = 0; at < most; ++at) {
    const std::optional<std::string> byte = program_.bytes(address + at, 1);
    if (!byte) return "✗";
    if (needs_end && byte->front() == 0) break;
    if (at == kMostCharacters) return found + "\"…";
    found += escaped(byte->front(), '"');
  }
  return found + "\"";
}

std::vector<Word> ValueWriter::dimensions(const Entry& array) {
  std::vector<Word> counts;
  for (const Entry& range : array.children()) {
    const std::optional<Word> last = range.evaluate(DW_AT_upper_bound, frame_, program_);
    const Word count = last ? *last + 1 : range.evaluate(DW_AT_count, frame_, program_).value_or(0);
    counts.push_back(static_cast<std::int64_t>(count) < 0 ? 0 : count);
  }
  return counts;
}

Word ValueWriter::size_of(const Entry& type) {
  if (type.tag() != DW_TAG_array_type) return type.size();
  const std::vector<Word> counts = dimensions(type);
  return std::accumulate(counts.begin(), counts.end(), size_of(type.type()), std::multiplies<>());
}

std::string ValueWriter::array(const Entry& element, Word address, std::vector<Word> counts) {
  if (counts.empty()) return write(element, address);
  const Word count = counts.front();
  counts.erase(counts.begin());
  const Word stride = std::accumulate(counts.begin(), counts.end(), size_of(element), std::multiplies<>());
  if (counts.empty() && is_character(element)) {
    const std::string start = program_.bytes(address, std::min(count, kMostCharacters + 1)).value_or("");
    const std::size_t end = std::min(start.find('\0'), start.size());
    // Without its terminator, it is only characters.
    if (start.find(static_cast<char>(kUnset)) >= end && end < count) return text(address, count, true);
  }
  const auto is_untouched = [&](Word index) {
    const std::string bytes =
        program_.bytes(address + index * stride, std::min<Word>(stride, 256)).value_or("");
    return is_all(bytes, 0) || is_all(bytes, kUnset);
  };
  Word shown = std::min<Word>(count, kMostItems);
  while (count > kShortArray && shown > 3 && is_untouched(shown - 1) && is_untouched(shown - 2)) --shown;
  std::string list;
  Word index = 0;
  for (; index < shown && left_ > 0; ++index)
    add_item(list, array(element, address + index * stride, counts));
  if (index < count) add_item(list, "…");
  return "[" + list + "]";
}

std::string ValueWriter::bit_field(const Entry& member, Word address) {
  const Word offset = member.number(DW_AT_data_bit_offset).value_or(0);
  return integer_text(program_.word(address + offset / 8) >> (offset % 8),
                      member.number(DW_AT_bit_size).value_or(1), has_sign(member.type()));
}

std::string ValueWriter::fields(const Entry& type, Word address) {
  std::string list;
  for (const Entry& member : type.children()) {
    const Word place = address + member.number(DW_AT_data_member_location).value_or(0);
    if (member.tag() == DW_TAG_inheritance) add_item(list, fields(member.type(), place));
    if (member.tag() != DW_TAG_member || member.has(DW_AT_declaration) || member.has(DW_AT_artificial))
      continue;
    add_item(list,
             member.name() + ": " +
                 (member.has(DW_AT_bit_size) ? bit_field(member, address) : write(member.type(), place)));
  }
  return list;
}

std::string ValueWriter::each(const Entry& type, const Items& next, bool is_map) {
  std::string list;
  std::size_t count = 0;
  for (Word item = 0; (item = next()) != 0; ++count) {
    if (count == kMostItems || left_ <= 0) return list + (list.empty() ? "…" : ", …");
    if (!is_map) {
      add_item(list, write(type, item));
      continue;
    }
    std::string pair;
    for (const Entry& member : type.children()) {
      if (member.tag() == DW_TAG_member)
        pair += (pair.empty() ? "" : ": ") +
                write(member.type(), item + member.number(DW_AT_data_member_location).value_or(0));
    }
    add_item(list, pair);
  }
  return list;
}

}  // namespace judge::tracer
