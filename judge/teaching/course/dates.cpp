#include "course/dates.hpp"

namespace judge::course {
namespace {

std::optional<Moment> deadline_for(const Activity& activity, const Account& account) {
  if (!activity.scheme.deadline) return std::nullopt;
  const auto own = activity.section_deadlines.find(account.section());
  return own == activity.section_deadlines.end() ? activity.scheme.deadline->due.moment : own->second;
}

/// With the student's `latest` exception for the activity, which may be null.
Dates dates_under(const Activity& activity, const Account& student, const tables::Exception* latest) {
  using Kind = tables::Exception::Kind;
  Dates dates{.is_set_for_them = activity.is_for(student),
              .opens = activity.opens,
              .closes = activity.closes,
              .exception = latest == nullptr ? Kind::none : latest->kind};
  if (dates.exception == Kind::make_up)
    dates = {true, latest->opens, latest->due, latest->due, Kind::make_up};
  dates.deadline = deadline_for(activity, student);
  const marks::Scheme scheme =
      with_deadline({.deadline = activity.scheme.deadline, .edition = activity.scheme.edition}, dates);
  const auto excuses = [&](const marks::Adjustment& each) {
    return each.excuses && each.student == student.username;
  };
  if (std::ranges::any_of(activity.adjustments, excuses)) dates.exception = Kind::excusal;
  dates.is_contest = activity.contest.has_value();
  dates.must_have_been_open = activity.contest || (activity.exam && scheme.edition != marks::Edition::first);
  if (dates.extension) return dates;
  // The teacher may since have moved the deadline past either extension.
  if (const auto listed = activity.extensions.find(student.username);
      listed != activity.extensions.end() && scheme.is_extended_by(listed->second))
    dates.extension = listed->second;
  if (latest != nullptr && latest->kind == Kind::extension &&
      latest->due > dates.extension.value_or(dates.deadline.value_or(Moment())))
    dates.extension = latest->due;
  if (dates.closes) dates.closes = std::max({dates.closes, dates.extension, dates.deadline});
  return dates;
}

}  // namespace

bool Dates::counts(Moment time) const {
  return (!closes || time <= *closes) && !is_before_make_up(time);
}

const Dates& Dates::of(const tables::HandIn& hand_in) const {
  const auto found = by_owner.find(hand_in.owner.value_or(0));
  return found == by_owner.end() ? *this : *found->second;
}

bool Dates::counts(const tables::HandIn& hand_in) const {
  // The id of a contest that was taken out may since have been given to an assignment, or the other way
  // round.
  if (hand_in.entry.has_value() != is_contest) return false;
  if (hand_in.is_saved_answers()) {
    const bool is_in_time =
        hand_in.admission != tables::HandIn::Admission::late ||
        (!must_have_been_open && hand_in.arrived <= of(hand_in).end_of_answers().value_or(Moment::max()));
    return is_in_time && !is_before_make_up(hand_in.arrived);
  }
  // Its author had been shown which answers were right.
  if (hand_in.language == toolchain::kAnswersId && hand_in.admission == tables::HandIn::Admission::practice)
    return false;
  if (hand_in.timing != tables::HandIn::Timing::exact) return !is_before_make_up(hand_in.arrived);
  return of(hand_in).counts(hand_in.arrived) && !(must_have_been_open && was_practice(hand_in));
}

bool Dates::was_practice(const tables::HandIn& hand_in) const {
  using enum tables::HandIn::Admission;
  if (hand_in.admission != unrecorded) return hand_in.admission == practice;
  return hand_in.arrived > as_at(hand_in.arrived).closes.value_or(Moment::max());
}

Dates::Before Dates::as_at(Moment time) const {
  const auto then = std::ranges::find_if(earlier, [&](const Before& each) { return time <= each.until; });
  return then == earlier.end() ? Before{Moment::max(), extension, closes} : *then;
}

marks::Scheme with_deadline(marks::Scheme scheme, const Dates& dates) {
  if (scheme.deadline) scheme.deadline->due.moment = dates.deadline.value();
  return scheme;
}

Dates dates_of(const Activity& activity, const Account& account,
               const std::vector<tables::Exception>& exceptions) {
  if (!account.is_student())
    return {.is_set_for_them = activity.is_for(account),
            .closes = activity.closes,
            .must_have_been_open = activity.contest.has_value(),
            .is_contest = activity.contest.has_value(),
            .deadline = deadline_for(activity, account)};
  Dates dates = dates_under(activity, account, nullptr);
  std::vector<Dates::Before> earlier;
  for (const tables::Exception& each : exceptions) {
    if (each.activity != activity.id) continue;
    earlier.push_back({each.signature.made, dates.extension, dates.closes});
    dates = dates_under(activity, account, &each);
  }
  dates.earlier = std::move(earlier);
  return dates;
}

std::int64_t count_passed_dates(const Course& course, const Account& reader,
                                const std::vector<tables::Exception>& exceptions, Moment now) {
  std::int64_t count = 0;
  for (const Activity& activity : course.activities) {
    const Dates dates = dates_of(activity, reader, exceptions);
    if (!dates.has_opened(now)) continue;
    count += dates.closes && dates.closes < now ? 2 : 1;
    const Moment due = dates.due().value_or(Moment::max());
    if (due < now)
      count += std::min<std::int64_t>(std::chrono::ceil<std::chrono::days>(now - due).count(),
                                      course.late_days + 1);
  }
  return count;
}

}  // namespace judge::course
