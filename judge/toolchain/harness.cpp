#include "toolchain/harness.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/text.hpp"

namespace judge::toolchain {
namespace {

constexpr std::string_view kTeachers = "(the teacher's code)";

/// GCC and Clang quote a line as "   12 | text". This is where the text starts, or 0.
std::size_t gutter_size(std::string_view line) {
  const std::size_t bar = line.find_first_not_of(" 0123456789");
  return bar != std::string_view::npos && bar > 1 && line[bar] == '|' ? bar + 1 : 0;
}

/// Such as "    ~~~^~~", beneath a quoted line.
bool is_underline(std::string_view text) {
  return !trim(text).empty() && text.find_first_not_of(" \t^~|") == std::string_view::npos;
}

class Translation {
 public:
  explicit Translation(const Harness& harness)
      : harness_(harness), name_(std::filesystem::path(harness.wrapped_file).filename()) {}

  void add(std::string line) {
    const std::size_t gutter = gutter_size(line);
    const std::string_view quoted = trim(std::string_view(line).substr(gutter));
    const std::optional<int> number =
        gutter > 0 ? parse_number<int>(trim(line.substr(0, gutter - 1))) : std::nullopt;
    const bool is_wrapping = number && is_in_wrapped_file_ && !own_number(*number);
    is_hiding_ = is_wrapping || harness_.lines.contains(quoted) ||
                 (is_hiding_ && (is_underline(quoted) || (gutter > 0 && !number)));
    if (is_hiding_) return;
    if (number && is_in_wrapped_file_)
      line = fmt::format("{:>{}} {}", own_number(*number).value_or(0), gutter - 2, line.substr(gutter - 1));
    if (gutter == 0) is_in_wrapped_file_ = !name_.empty() && renumber(line);
    text_ += line + "\n";
  }

  std::string text() && { return std::move(text_); }

 private:
  std::optional<int> own_number(int number) const {
    const int own = number - harness_.lines_before;
    return own >= 1 && own <= harness_.own_lines ? std::optional(own) : std::nullopt;
  }

  /// Mends each place such as solution.c:12, "solution.py", line 12 or solution.pas(12,3). Returns whether
  /// the line has any.
  bool renumber(std::string& line) const {
    bool has_place = false;
    for (const std::string_view separator : {":", "\", line ", "("}) {
      const std::string start = name_ + std::string(separator);
      for (std::size_t at = line.find(start); at != std::string::npos; at = line.find(start, at + 1)) {
        const std::size_t digits = at + start.size();
        const std::size_t size = std::min(line.find_first_not_of("0123456789", digits), line.size()) - digits;
        const std::optional<int> number = parse_number<int>(line.substr(digits, size));
        if (!number) continue;
        has_place = true;
        if (const std::optional<int> own = own_number(*number)) {
          line.replace(digits, size, std::to_string(*own));
        } else {
          line.replace(at, name_.size(), kTeachers);
        }
      }
    }
    return has_place;
  }

  const Harness& harness_;
  std::string name_;
  std::string text_;
  bool is_in_wrapped_file_ = false;
  bool is_hiding_ = false;
};

}  // namespace

void Harness::add_lines(std::string_view teachers_text) {
  for (const std::string& line : split(teachers_text, "\r\n")) {
    if (!trim(line).empty()) lines.emplace(trim(line));
  }
}

void Harness::remove_lines(std::string_view authors_text) {
  if (lines.empty()) return;
  for (const std::string& line : split(authors_text, "\r\n")) lines.erase(std::string(trim(line)));
}

std::string Harness::for_author(const std::string& messages) const {
  if (messages.empty() || (wrapped_file.empty() && lines.empty())) return messages;
  Translation translation(*this);
  for (std::string_view rest = messages; !rest.empty();
       rest.remove_prefix(std::min(first_line(rest).size() + 1, rest.size())))
    translation.add(std::string(first_line(rest)));
  return std::move(translation).text();
}

}  // namespace judge::toolchain
