#pragma once

// Enrolling people who come from the school's platform, with no change to the teacher's files.

#include "web/course/app.hpp"

namespace judge::web {

/// For the teacher's thread. Enrols these students, and those who wait in `app.newcomers`, unless the course
/// has them. Those who are `leaving` go, unless the class list has them. Throws InputError.
void enrol_from_platform(CourseApp& app, const tables::Store& store,
                         const std::vector<people::Account>& joining, const Strings& leaving = {});

/// Undoes a joining. For any thread.
void part_from_account(CourseApp& app, const tables::Store& store, tables::ClassMember member);

/// For a course that is about to be put in use. If its class list means someone else by the username that a
/// student chose on the platform, that student is parted from the account.
void part_those_displaced(CourseApp& app, const tables::Store& store, const course::Course& next);

/// As a student, with the name that the platform has for them.
people::Account account_for(const lti::Person& person, const std::string& username);

/// The usernames that the platform suggests for them, the likeliest first. They may have typed these
/// themselves.
Strings usernames_claimed_by(const lti::Person& person);
/// One that nobody could have chosen.
std::string made_up_username(const std::string& platform, const lti::Person& person);

}  // namespace judge::web
