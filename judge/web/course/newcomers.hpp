#pragma once

// Enrolling people who come from the school's platform, with no change to the teacher's files.

#include "web/course/app.hpp"

namespace judge::web {

/// For the teacher's thread. Enrols these students, and those who wait in `app.newcomers`, unless the course
/// has them. Those who are `leaving` go, unless the class list has them. Throws InputError.
void enrol_from_platform(CourseApp& app, const tables::Store& store,
                         const std::vector<people::Account>& joining, const Strings& leaving = {});

/// As a student, with the name that the platform has for them.
people::Account account_for(const lti::Person& person, const std::string& username);

/// The usernames that the platform suggests for them, the likeliest first. They may have typed these
/// themselves.
Strings usernames_claimed_by(const lti::Person& person);
/// One that nobody could have chosen.
std::string made_up_username(const std::string& platform, const lti::Person& person);
/// Whatever the order of the family name and the given name.
bool is_same_name(const std::string& one, const std::string& other);

}  // namespace judge::web
