#pragma once

// When answers to questions and blanks count, and when their results are shown.

#include "course/dates.hpp"
#include "course/shown.hpp"
#include "tables/marking_tables.hpp"

namespace judge::course {

/// How an activity treats one person's answers just now.
enum class Answering : std::uint8_t {
  /// They are handed in on request, as a program is, and the result is shown at once.
  immediate,
  /// Each change is handed in, the last counts, and no result is shown.
  open,
  /// The time is up, and no result is shown yet.
  closed,
  /// Results are shown, so further answers are practice.
  shown,
};

inline bool is_sealed(Answering phase) {
  return phase == Answering::open || phase == Answering::closed;
}

/// For one moment and one thread. The arguments must outlive it.
class AnswerGate {
 public:
  AnswerGate(const Course& course, const ContestStatuses& contests, const tables::Store& store, Moment now)
      : course_(course), contests_(contests), store_(store), now_(now) {}

  /// `dates` are a student's.
  Answering phase_of(const Activity& activity, const Dates& dates) const;
  /// Whether nobody can still answer in it, or in another sitting of it.
  bool has_closed_for_all(const Activity& activity) const;
  /// Nothing unless it is released now.
  std::optional<Moment> released_at(const Activity& activity) const;
  /// Whether practice would tell which answers are right to a problem that someone's mark still depends on.
  bool withholds_from_practice(const ActivityProblem& problem) const;

 private:
  bool has_ended(const Activity& activity) const;

  const Course& course_;
  const ContestStatuses& contests_;
  const tables::Store& store_;
  Moment now_;
  mutable std::map<const Activity*, bool> closed_;
  mutable std::optional<std::map<std::string, tables::Release>> releases_;
  mutable std::optional<std::set<std::string>> withheld_;
};

}  // namespace judge::course
