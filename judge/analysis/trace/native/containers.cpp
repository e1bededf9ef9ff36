// The standard library's types, by their contents.

#include <dwarf.h>

#include <algorithm>
#include <utility>

#include "values.hpp"

namespace judge::tracer {
namespace {

constexpr Word kWord = sizeof(Word);

Entry argument_of(const Entry& type, std::size_t position) {
  for (const Entry& each : type.children()) {
    if (each.tag() == DW_TAG_template_type_parameter && position-- == 0) return each.type();
  }
  return {};
}

Entry member_of(const Entry& type, std::string_view name) {
  for (const Entry& each : type.children()) {
    if (each.tag() == DW_TAG_member && each.name() == name) return each;
  }
  return {};
}

bool is_of_library(const Entry& type) {
  const char* const file = dwarf_decl_file(type.die());
  return file == nullptr || std::string_view(file).find("/c++/") != std::string_view::npos;
}

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

}  // namespace

ValueWriter::Items ValueWriter::run_of(Word start, Word end, Word size) {
  return [=]() mutable { return start < end ? std::exchange(start, start + size) : 0; };
}

ValueWriter::Items ValueWriter::chain(Word first, Word end, Word offset) {
  return [=, this]() mutable {
    return first == end || first == 0 ? 0 : std::exchange(first, program_.word(first)) + offset;
  };
}

ValueWriter::Items ValueWriter::tree(Word address) {
  // A node has its colour, its parent, its children and then its value.
  return [this, above = std::vector<Word>(), node = program_.word(address + 2 * kWord)]() mutable -> Word {
    for (; node != 0 && above.size() < 128; node = program_.word(node + 2 * kWord)) above.push_back(node);
    if (above.empty()) return 0;
    const Word next = above.back();
    above.pop_back();
    node = program_.word(next + 3 * kWord);
    return next + 4 * kWord;
  };
}

ValueWriter::Items ValueWriter::deque(Word address, Word size) {
  // After its map come two iterators, each with its item, the ends of its block, and the block's place in the
  // map.
  const Word start = address + 2 * kWord;
  const Word length = program_.word(start + 2 * kWord) - program_.word(start + kWord);
  return [=, this, item = program_.word(start), place = program_.word(start + 3 * kWord)]() mutable -> Word {
    if (item == program_.word(start + 4 * kWord)) return 0;
    const Word next = std::exchange(item, item + size);
    if (item == program_.word(place) + length) item = program_.word(place += kWord);
    return next;
  };
}

std::string ValueWriter::bits(Word address) {
  const Word start = program_.word(address);
  const Word count =
      8 * (program_.word(address + 2 * kWord) - start) + (program_.word(address + 3 * kWord) & 0xFF);
  std::string list;
  for (Word at = 0; at < std::min<Word>(count, kMostItems); ++at)
    (list += at == 0 ? "" : ", ") += ((program_.word(start) >> at) & 1) != 0 ? "true" : "false";
  return "[" + list + (count > kMostItems ? ", …]" : "]");
}

std::optional<std::string> ValueWriter::container(const Entry& type, Word address) {
  if (!is_of_library(type)) return std::nullopt;
  const std::string name = type.name().substr(0, type.name().find('<'));
  const Entry item = argument_of(type, 0);
  const auto member = [&](std::string_view called) {
    const Entry found = member_of(type, called);
    return write(found.type(), address + found.number(DW_AT_data_member_location).value_or(0));
  };
  if (name == "pair") return "(" + member("first") + ", " + member("second") + ")";
  if (name == "array") return member("_M_elems");
  if (is_among(name, {"stack", "queue", "priority_queue"})) return member("c");
  if (program_.bytes(address, kWord) == std::string(kWord, static_cast<char>(kUnset))) {
    // The first word of a set or a map is padding.
    if (member_of(type, "_M_t").tag() == 0) return "?";
  }
  const Word first = program_.word(address);
  if (name == "basic_string") return text(first, program_.word(address + kWord), false);
  if (is_among(name, {"unique_ptr", "shared_ptr"})) return pointer(item, first);
  if (type.name().starts_with("vector<bool,")) return bits(address);
  if (name == "vector")
    return "[" + each(item, run_of(first, program_.word(address + kWord), size_of(item))) + "]";
  if (name == "list") return "[" + each(item, chain(first, address, 2 * kWord)) + "]";
  if (name == "deque") return "[" + each(item, deque(address, size_of(item))) + "]";
  if (is_among(name, {"set", "multiset", "map", "multimap"}))
    return "{" + each(argument_of(member_of(type, "_M_t").type(), 1), tree(address), name.ends_with("map")) +
           "}";
  if (name.starts_with("unordered_"))
    return "{" +
           each(argument_of(member_of(type, "_M_h").type(), 1),
                chain(program_.word(address + 2 * kWord), 0, kWord), name.ends_with("map")) +
           "}";
  return "<" + name + ">";
}

}  // namespace judge::tracer
