#include "course/dates.hpp"

namespace judge::course {

bool Dates::counts(Moment time) const {
  return (!closes || time <= *closes) && !is_before_make_up(time);
}

Dates dates_of(const Activity& activity, const Account& account,
               const std::vector<store::Exception>& exceptions) {
  using Kind = store::Exception::Kind;
  Dates dates{.is_set_for_them = activity.is_for(account), .closes = activity.closes};
  if (!account.is_student()) return dates;
  dates.opens = activity.opens;
  if (activity.homework && activity.homework->extensions.contains(account.username))
    dates.extension = activity.homework->extensions.at(account.username);
  const auto latest = std::find_if(exceptions.rbegin(), exceptions.rend(), [&](const store::Exception& each) {
    return each.activity == activity.id;
  });
  if (latest != exceptions.rend()) dates.exception = latest->kind;
  if (dates.exception == Kind::make_up) return {true, latest->opens, latest->due, latest->due, Kind::make_up};
  if (dates.exception == Kind::extension) {
    // The teacher may since have moved the deadline past it.
    const std::optional<marks::Deadline>& deadline = activity.homework->scheme.deadline;
    if (latest->due > dates.extension.value_or(deadline ? deadline->due.moment : Moment()))
      dates.extension = latest->due;
  }
  if (dates.closes) dates.closes = std::max(dates.closes, dates.extension);
  return dates;
}

}  // namespace judge::course
