#include "base/moment.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using std::chrono::minutes;

/// Removes a closing "Z", "+08", "+0800" or "-05:00".
UtcOffset take_offset(std::string& text) {
  if (text.ends_with('z')) {
    text.pop_back();
    return minutes(0);
  }
  const std::size_t sign = text.find_last_of("+-");
  if (sign == std::string::npos || text.find(':') > sign) return std::nullopt;
  const std::string digits = replace_all(text.substr(sign + 1), ":", "");
  const std::optional<int> number = parse_number<int>(digits.size() <= 2 ? digits + "00" : digits);
  if (!number || *number > 1400 || *number % 100 > 59) return std::nullopt;
  const minutes size(*number / 100 * 60 + *number % 100);
  const bool behind = text[sign] == '-';
  text.resize(sign);
  return behind ? -size : size;
}

std::tm local_time(Moment moment) {
  const std::time_t time = moment.time_since_epoch().count();
  std::tm broken{};
  localtime_r(&time, &broken);
  return broken;
}

}  // namespace

ZonedMoment parse_moment(std::string_view text, UtcOffset zone, bool inclusive) {
  std::string rest = replace_all(lowercase(trim(text)), "：", ":");
  if (const UtcOffset offset = take_offset(rest)) zone = offset;
  // Programs write fractions of a second.
  if (const std::size_t point = rest.rfind('.');
      std::ranges::count(rest, ':') == 2 && point != std::string::npos && point > rest.rfind(':'))
    rest.resize(point);
  for (const char* unit : {"年", "月", "日"}) rest = replace_all(rest, unit, " ");
  const Strings parts = split(rest, "-/.:_t ");
  std::array fields{0, 0, 0, inclusive ? 23 : 0, inclusive ? 59 : 0, inclusive ? 59 : 0};
  bool valid = parts.size() >= 3 && parts.size() != 4 && parts.size() <= fields.size();
  for (std::size_t index = 0; valid && index < parts.size(); ++index) {
    fields[index] = parse_number<int>(parts[index]).value_or(-1);
    valid = fields[index] >= 0 && fields[index] <= (index == 0 ? 9999 : 59);
  }
  const auto [year, month, day, hour, minute, second] = fields;
  const auto date = std::chrono::year(year) / month / day;
  if (!valid || year < 1970 || !date.ok() || hour * 3600 + minute * 60 > 24 * 3600)
    throw InputError("expected a time such as 2027-03-01 23:59, with the year first, not " + in_quotes(text));
  std::tm broken{};
  broken.tm_year = year - 1900;
  broken.tm_mon = month - 1;
  broken.tm_mday = day;
  broken.tm_hour = hour;
  broken.tm_min = minute;
  broken.tm_sec = second;
  broken.tm_isdst = -1;
  const Moment moment{std::chrono::seconds(zone ? timegm(&broken) : std::mktime(&broken))};
  return {moment - zone.value_or(minutes(0)), zone};
}

Moment days_after(Moment moment, std::int64_t days, UtcOffset zone) {
  if (zone) return moment + std::chrono::days(days);
  std::tm broken = local_time(moment);
  broken.tm_mday += static_cast<int>(days);
  broken.tm_isdst = -1;
  return Moment(std::chrono::seconds(std::mktime(&broken)));
}

std::string zone_name(Moment moment, UtcOffset zone) {
  const std::int64_t ahead = zone ? zone->count() : local_time(moment).tm_gmtoff / 60;
  return fmt::format("UTC{}{:02}:{:02}", ahead < 0 ? '-' : '+', std::abs(ahead) / 60, std::abs(ahead) % 60);
}

std::string to_string(Moment moment, UtcOffset zone) {
  const std::time_t time = (moment + zone.value_or(minutes(0))).time_since_epoch().count();
  std::tm broken{};
  (zone ? gmtime_r : localtime_r)(&time, &broken);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %T", &broken)};
}

}  // namespace judge
