#pragma once

// Drawing each student's problems from the bank.
//
// A pick stands for as long as its draw has the same tags and level. A problem belongs to one draw only, so
// that it has one worth; one that suits several goes to whichever has the fewest to choose from. Each student
// who needs a pick gets the problem that has been picked least.

#include "course/course.hpp"

namespace judge::course {

/// The draws for an activity, with picks for every student of `course`, and a record of them in
/// `course.picks`. `fixed` are the ids of its other problems. `kept` are those that may stay although the
/// bank has lost them. Throws Refusal if too few problems match.
std::vector<Draw> draw_papers(Course& course, const Activity& activity,
                              const std::vector<marks::DrawRule>& rules, const std::vector<BankEntry>& bank,
                              const std::set<std::string>& fixed, const std::set<std::string>& kept);

/// Such as "2 of: loops, level 3".
Message describe(const marks::DrawRule& rule);

/// The students who have no exam to sit when their classmates sit this one.
std::vector<const Account*> left_without_a_paper(const Course& course, const Activity& exam);

}  // namespace judge::course
