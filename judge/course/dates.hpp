#pragma once

#include "course/course.hpp"
#include "store/course_tables.hpp"

namespace judge::course {

/// When an activity is open to one person, after any extension, make-up or excusal.
struct Dates {
  bool is_set_for_them = false;
  std::optional<Moment> opens{};
  /// Their own deadline, before any late days; nothing if it is the assignment's.
  std::optional<Moment> extension{};
  std::optional<Moment> closes{};
  store::Exception::Kind exception = store::Exception::Kind::none;

  bool has_opened(Moment now) const { return is_set_for_them && opens <= now; }
  bool is_excused() const { return exception == store::Exception::Kind::excusal; }
  /// A make-up starts afresh, without the hand-ins and the marks by hand from before it.
  bool is_before_make_up(Moment time) const {
    return exception == store::Exception::Kind::make_up && time < opens;
  }
  /// Whether a hand-in at this time counts. If not, it is practice.
  bool counts(Moment time) const;
  /// One that has no time counts even if it was brought in after the close.
  bool counts(const store::HandIn& hand_in) const {
    return hand_in.timing == store::HandIn::Timing::exact ? counts(hand_in.arrived)
                                                          : !is_before_make_up(hand_in.arrived);
  }
};

/// `exceptions` are the account's own, for any activity. Staff need not wait for an activity to open.
Dates dates_of(const Activity& activity, const Account& account,
               const std::vector<store::Exception>& exceptions);

}  // namespace judge::course
