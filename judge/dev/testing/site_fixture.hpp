#pragma once

// For tests of a site with two courses.

#include "testing/course_fixture.hpp"

namespace judge {

/// Puts the term's course "cs101" in a site with "ds", whose folder is "ds". There, bob is the teacher, and
/// ann, "teacher" and olga are students. Its class list has other passwords for the first three. It has the
/// homework "open" of the problem "twice". The site's admin is "head", who teaches ds too.
inline void add_second_course(const Term& term) {
  const FileSet files{
      {"site.yaml", "courses: [course.yaml, ds/course.yaml]\nadmins: [head]\n"},
      {"ds/course.yaml",
       "id: ds\nname: Structures\naccounts: accounts.csv\nactivities:\n  - {id: open, assignment: "
       "week.yaml}\n"},
      {"ds/week.yaml", "problems: [twice]\nlanguages: [python3]\nhints: none\n"},
      {"ds/accounts.csv",
       "username,name,role,password\nBOB,Bob,teacher,other\nann,Ann,student,other\nteacher,T,student,other\n"
       "olga,Olga,student,pw-olga\nhead,Head,teacher,pw-head\n"},
      {"ds/problems/twice/problem.yaml", "title: Twice\n"},
      {"ds/problems/twice/reference.py", std::string(kTwice)},
      {"ds/problems/twice/samples/1.in", "3\n"},
      {"ds/problems/twice/cases/1.in", "5\n"}};
  for (const auto& [name, text] : files) term.folder.write(name, text);
}

inline constexpr const char* kSiteLine = "site.yaml --data site-data";

}  // namespace judge
