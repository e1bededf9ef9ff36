#pragma once

// A hand-in belongs to those who were in the team when it came, and they are stored with it. Marks follow
// from those alone, so a later change of teams moves none.

#include "course/dates.hpp"

namespace judge::course {

/// The same for two spellings of one team's name, and not for "1-12" and "11-2".
std::string team_key(std::string_view name);

/// Class lists often number teams afresh in each section. Throws Refusal if a team may be two in that way.
void require_distinct_teams(const Course& course, const Activity& activity);

/// The usernames of those whose hand-in it would be if `author` made one now, with their own.
Strings team_for(const Course& course, const Activity& activity, const Account& author,
                 const tables::Store& store);

/// The usernames of all others who own any of these hand-ins for the activity.
Strings partners_in(const Activity& activity, const std::string& student,
                    const std::vector<tables::JudgedHandIn>& hand_ins, const tables::Store& store);

/// A student's `own` dates, with any later deadline or close that another member has: for what they hand in
/// now, and for each of their `hand_ins`.
Dates team_dates(const Dates& own, const Course& course, const Activity& activity, const Account& student,
                 const std::vector<tables::JudgedHandIn>& hand_ins, const tables::Store& store);

}  // namespace judge::course
