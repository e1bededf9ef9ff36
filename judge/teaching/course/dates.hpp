#pragma once

#include "course/course.hpp"
#include "tables/course_tables.hpp"

namespace judge::course {

/// When an activity is open to one person, after any extension, make-up or excusal.
struct Dates {
  bool is_set_for_them = false;
  std::optional<Moment> opens{};
  /// Their own deadline, before any late days; nothing if it is the usual one.
  std::optional<Moment> extension{};
  std::optional<Moment> closes{};
  tables::Exception::Kind exception = tables::Exception::Kind::none;
  /// For each exception in turn, when it was made and what stood until then.
  struct Before {
    Moment until{};
    std::optional<Moment> extension{};
    std::optional<Moment> closes{};
  };
  std::vector<Before> earlier{};
  /// Whether work counts only if the activity was open when it came, since only then did its rules hold.
  bool must_have_been_open = false;
  bool is_contest = false;
  /// Their section's, or else the assignment's; nothing if it has none.
  std::optional<Moment> deadline{};
  /// In an activity for teams, each hand-in keeps to the dates of those who own it. By the owner's id.
  std::map<std::int64_t, std::shared_ptr<const Dates>> by_owner{};

  bool has_opened(Moment now) const { return is_set_for_them && opens <= now; }
  const Dates& of(const tables::HandIn& hand_in) const;
  /// Before any late days.
  std::optional<Moment> due() const { return deadline && extension ? extension : deadline; }
  /// For questions and blanks, which have no late work.
  std::optional<Moment> end_of_answers() const { return due() ? due() : closes; }
  bool is_excused() const { return exception == tables::Exception::Kind::excusal; }
  /// A make-up starts afresh, without the hand-ins and the marks by hand from before it.
  bool is_before_make_up(Moment time) const {
    return exception == tables::Exception::Kind::make_up && time < opens;
  }
  /// Whether a hand-in at this time counts. If not, it is practice.
  bool counts(Moment time) const;
  /// One that has no time counts even if it was brought in after the close.
  bool counts(const tables::HandIn& hand_in) const;
  /// Whether it was practice when it came, whatever has been extended since.
  bool was_practice(const tables::HandIn& hand_in) const;
  /// The extension and the close as they stood at a time. An exception of that very second is taken to be
  /// later, so that it cannot make a late attempt displace a better one.
  Before as_at(Moment time) const;
};

/// The scheme with the deadline of someone's section.
marks::Scheme with_deadline(marks::Scheme scheme, const Dates& dates);

/// `exceptions` are the account's own, for any activity. Staff need not wait for an activity to open.
Dates dates_of(const Activity& activity, const Account& account,
               const std::vector<tables::Exception>& exceptions);

/// How many of the times at which the reader's pages change have passed: each activity's opening, deadline
/// and close, and the ends of the late days that could follow a deadline. `exceptions` are the reader's own.
std::int64_t count_passed_dates(const Course& course, const Account& reader,
                                const std::vector<tables::Exception>& exceptions, Moment now);

}  // namespace judge::course
