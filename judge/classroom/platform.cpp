#include "classroom/platform.hpp"

#include <fmt/core.h>

#include <cctype>
#include <ctime>
#include <regex>

#include "base/error.hpp"

namespace judge::classroom {
namespace {

/// Each wildcard multiplies the time that a failing match can take.
constexpr std::size_t kMostWildcards = 8;
constexpr std::size_t kLongestName = 400;

std::optional<Moment> time_in(const std::string& text, UtcOffset zone) {
  // A time may be written with no separators, as 20270301-2359.
  static const std::regex compact(R"((\d{4})(\d\d)(\d\d)\D?(\d\d)\D?(\d\d)\D?(\d\d)?)");
  try {
    return parse_moment(std::regex_match(text, compact)
                            ? std::regex_replace(text, compact, "$1-$2-$3 $4:$5:$6")
                            : text,
                        zone)
        .moment;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<Origin> read_platform_name(const std::string& part, UtcOffset zone) {
  static const std::regex moodle(R"((.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*))");
  static const std::regex blackboard(R"((.+_([^_]+))_(?:attempt|尝试)_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
  static const std::regex canvas(
      R"((LATE_)?([^_]*[^_\d][^_]*)_(LATE_|late_)?(\d+)_(?:(\d{3,18})_(.+)|((?:text|link)\.html)))");
  if (part.size() > kLongestName || !has_text(part, "_")) return std::nullopt;
  std::smatch found;
  if (std::regex_match(part, found, moodle))
    return Origin{Origin::Platform::moodle, found[2], found[1], found[3]};
  if (std::regex_match(part, found, blackboard))
    return Origin{Origin::Platform::blackboard, found[2], "", found[4], {time_in(found[3], zone)}, found[1]};
  if (!std::regex_match(part, found, canvas)) return std::nullopt;
  const Timing timing{.late = found[1].matched || found[3].matched,
                      .upload = parse_number<std::int64_t>(found.str(5)).value_or(0)};
  return Origin{Origin::Platform::canvas, found[4], found[2] == "anon" ? "" : found.str(2),
                found.str(6) + found.str(7), timing};
}

std::optional<Moment> read_moodle_time(const std::string& text, UtcOffset zone) {
  static const std::regex weekday(R"(星期[^ ,\d]+,?)");
  for (const char* form : {"%A, %d %B %Y, %I:%M %p", "%A, %B %d, %Y, %I:%M %p", "%A, %d %B %Y, %H:%M"}) {
    std::tm time{};
    const char* const end = strptime(text.c_str(), form, &time);
    if (end != nullptr && *end == '\0')
      return time_in(fmt::format("{}-{}-{} {}:{}", time.tm_year + 1900, time.tm_mon + 1, time.tm_mday,
                                 time.tm_hour, time.tm_min),
                     zone);
  }
  return has_text(text, "年") ? time_in(std::regex_replace(text.substr(0, kLongestName), weekday, " "), zone)
                              : std::nullopt;
}

std::optional<Origin> read_number_and_name(std::string_view stem) {
  static const std::regex western(R"(([A-Za-z]{0,3}\d{4,})[-_+ ]+([^-_+\d][^-_+]*)(?:[-_+]+(.*))?)");
  static const std::regex chinese(R"(([A-Za-z]{0,3}\d{4,})[-_+ ]*([^ -~]+)(?:[-_+ ]*(.*))?)");
  const std::string text(stem.substr(0, kLongestName));
  std::smatch found;
  if (!std::regex_match(text, found, chinese) && !std::regex_match(text, found, western)) return std::nullopt;
  return Origin{.id = found[1], .name = std::string(trim(found.str(2))), .rest = found[3]};
}

struct Pattern::Compiled {
  std::regex expression;
  Strings fields;
};

Pattern::Pattern(const std::string& text) {
  const Strings known{"id", "name", "problem", "time"};
  Strings fields;
  std::string expression;
  std::size_t wildcards = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{') {
      const std::size_t close = std::min(text.find('}', at), text.size());
      fields.push_back(lowercase(text.substr(at + 1, close - at - 1)));
      if (close == text.size() || !contains(known, fields.back()))
        throw InputError("there is no field " + in_quotes(fields.back()) + suggestion(fields.back(), known));
      expression += fields.back() == "time" ? R"((\d{4}[-\d_.:T ]{8,15}))" : "([^/]+?)";
      at = close;
    } else if (text[at] == '*') {
      expression += "[^/]*?";
      ++wildcards;
    } else {
      expression += (std::ispunct(text[at] & 0xff) != 0 ? "\\" : "") + text.substr(at, 1);
    }
  }
  if (!contains(fields, "id") && !contains(fields, "name")) throw InputError("it needs {id} or {name}");
  if (fields.size() + wildcards > kMostWildcards || text.size() > kLongestName)
    throw InputError("it may have 400 bytes, and 8 fields and stars");
  compiled_ = std::make_shared<Compiled>(
      Compiled{std::regex(expression + R"((?:\.[a-z+]+)*(?:/.*)?)", std::regex::icase), std::move(fields)});
}

std::optional<Origin> Pattern::read(std::string_view path, UtcOffset zone) const {
  const std::string text(path.substr(0, kLongestName));
  std::smatch found;
  if (!std::regex_match(text, found, compiled_->expression)) return std::nullopt;
  Origin origin;
  for (std::size_t index = 0; index < compiled_->fields.size(); ++index) {
    const std::string& field = compiled_->fields[index];
    const std::string value(trim(found.str(index + 1)));
    if (field == "id") origin.id = value;
    if (field == "name") origin.name = value;
    if (field == "problem") origin.rest = value;
    if (field == "time") origin.timing.time = time_in(value, zone);
  }
  return origin;
}

}  // namespace judge::classroom
