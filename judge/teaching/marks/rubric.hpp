#pragma once

#include "marks/contenders.hpp"

namespace judge::marks {

/// That of one problem.
struct Rubric {
  const std::vector<Criterion>& criteria;
  Edition edition;
};

/// Adds the rubric's points, less any late penalty, to `mark`, which is that of the leader of `contenders`.
/// `given` are all that were ever given to this student for this problem, in order.
///
/// Points belong to the program that was read, and the mark is pending until the leader has all of its own.
/// But if another contender has all of its own, and more in all than the leader has or can get, that one
/// counts instead. Returns the points that stand, on the rubric's present scale.
std::vector<Adjustment> add_rubric(Mark& mark, const Contenders& contenders, const Rubric& rubric,
                                   const std::vector<const Adjustment*>& given);

/// The points on the scale of `criterion`, which they were given for.
Adjustment rescaled(Adjustment given, const Criterion& criterion);

}  // namespace judge::marks
