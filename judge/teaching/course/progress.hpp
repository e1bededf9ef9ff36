#pragma once

// How a student's term is going, for staff.

#include "course/term_marks.hpp"

namespace judge::course {

/// Out of 100, over those activities that are due, count and are not pending. Nothing if there are none.
struct Averages {
  std::optional<double> homework{};
  /// Contests count as exams.
  std::optional<double> exams{};
};
Averages averages_of(const TermMarks& term);

/// The later of their last visit and their last hand-in; nothing if they have never come.
std::optional<Moment> last_seen_of(const TermMarks& term, const std::string& username,
                                   const std::map<std::string, Moment>& visits);

/// Why the student seems to be falling behind; empty if they do not.
std::vector<Message> concerns_about(const TermMarks& term, std::optional<Moment> last_seen, Moment now);

}  // namespace judge::course
