#pragma once

#include "contest/contest.hpp"
#include "course/course.hpp"

namespace judge::course {

/// By the ids of their activities.
using ContestStatuses = std::map<std::string, contest::Status>;

/// How much of a result someone may see, of a hand-in that they may open.
struct Shown {
  /// If this is false, they see only that it has arrived.
  bool result = true;
  /// Whether they see the score of a program that is not accepted.
  bool partial_score = true;
  marks::Disclosure disclosure{};
  /// Whether a failure is explained to them.
  bool explanation = true;

  /// Whether they see a verdict before its score is known. That tells them that some test ran out of time.
  bool early(Verdict verdict) const {
    return result && (verdict == Verdict::TLE || disclosure != marks::Disclosure::groups);
  }
};

/// The teacher's viewpoint is that of all staff.
Shown shown_in(const Activity& activity, const ContestStatuses& contests, contest::Viewpoint viewpoint);

}  // namespace judge::course
