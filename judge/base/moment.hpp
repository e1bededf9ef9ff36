#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

using Moment = std::chrono::sys_seconds;

/// How far a place's clocks are ahead of UTC; nothing for this machine's time zone.
using UtcOffset = std::optional<std::chrono::minutes>;

struct ZonedMoment {
  Moment moment;
  UtcOffset offset;
};

/// Reads a time that starts with the year: "2027-03-01 23:59", "2027/3/1 8:00:30", the Chinese form, or
/// "2027-03-01T14:00:00+08:00". `zone` is for one that has no offset. What is left out of the time of day is
/// zero, or with `inclusive` its greatest value, so that a deadline takes in all of its day or minute.
/// Throws InputError.
ZonedMoment parse_moment(std::string_view text, UtcOffset zone = {}, bool inclusive = false);

/// The same time on the clocks of `zone`, some days later. A day on which the clocks change is not 24 hours.
Moment days_after(Moment moment, std::int64_t days, UtcOffset zone);

/// How the clocks of `zone` stand at that moment, as "UTC+08:00".
std::string zone_name(Moment moment, UtcOffset zone);

/// "2027-03-01 23:59:00", by the clocks of `zone`.
std::string to_string(Moment moment, UtcOffset zone = {});

}  // namespace judge
