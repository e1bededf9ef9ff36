#include "testing/course_fixture.hpp"
#include "testing/person_fixture.hpp"

namespace judge::web {
namespace {

TEST(JudgeErrors, TheTeacherIsToldOfAMissingLibraryAndJudgesAgainOnceItIsBack) {
  const std::string with_library = "import doubling\nprint(doubling.twice(int(input())))\n";
  const std::string library = "def twice(n):\n    return 2 * n\n";
  Term term("activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml", "problems: [double]\nlanguages: [python3]\nhints: none\n"},
             {"problems/double/problem.yaml", "time_limit: 20s\n"},
             {"problems/double/cases/1.in", "4\n"},
             {"problems/double/cases/1.ans", "8\n"},
             // With no reference in Python, an accepted solution stands for it.
             {"reference/double/accepted/short.py", with_library},
             {"library/doubling.py", library}});
  fs::permissions(term.folder.path(), fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
  term.folder.write("languages.yaml",
                    fmt::format("languages:\n  python3:\n    libraries: [-c, \"print('{}')\"]\n",
                                (term.folder / "library").native()));
  term.serve();
  Person teacher(term.port, "teacher");
  term.hand_in("bob", "week", "double", "print(9)");
  fs::remove(term.folder / "library/doubling.py");
  term.hand_in("cat", "week", "double", with_library);
  EXPECT_EQ(term.marks_in("week"), "ann=0 bob=0 cat=? dan=0 eve=0");
  term.hand_in("dan", "week", "double", with_library);
  EXPECT_TRUE(teacher.sees("#judge-errors", "hand-ins: 2"));
  term.visitor("teacher").act("/activities/week/students/dan/marks",
                              {{"kind", "set"}, {"problem", "double"}, {"points", "70"}, {"note", "read"}});
  EXPECT_TRUE(teacher.sees("#judge-errors", "hand-ins: 1"));
  EXPECT_TRUE(teacher.sees("#judge-errors", "short.py gets RE on the test 1"));
  EXPECT_FALSE(has_text(term.visitor("tia").get("/").body, "judge-errors")) << "cat is not in her section";
  teacher.look("course-judge-errors");

  term.folder.write("library/doubling.py", library);
  teacher.click("#retry-all");
  EXPECT_TRUE(eventually([&] { return term.marks_in("week") == "ann=0 bob=0 cat=100 dan=70 eve=0"; }));
  EXPECT_FALSE(has_text(term.visitor("teacher").get("/").body, "judge-errors"));
}

}  // namespace
}  // namespace judge::web
