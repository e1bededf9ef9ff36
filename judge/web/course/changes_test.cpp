// Changing the files of a course that is in use.

#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

class CourseChange : public ::testing::Test {
 protected:
  CourseChange() {
    term.serve();
    term.hand_in("ann", "week", "twice", kSquare);
  }

  /// After this, kSquare passes every test.
  void mend_the_test() const { term.folder.write("problems/twice/cases/big/1.in", "0\n"); }
  std::string anns_mark() const { return words(term.marks_in("week")).at(0); }
  std::size_t stored_snapshots() const { return list_folders(term.folder / "data/snapshots").size() - 1; }

  Term term{"activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml", "problems: [twice]\nlanguages: [python3]\n"}}};
};

TEST_F(CourseChange, ARejudgeIsSeenBeforeItCounts) {
  const Visitor teacher = term.visitor("teacher");
  mend_the_test();
  teacher.act("/teacher/reload");
  const std::string first = Term::preview(teacher);
  EXPECT_THAT(first,
              ::testing::AllOf(HasSubstr("50 / 100"), HasSubstr("100 / 100"), HasSubstr("change: <b>1</b>")));
  EXPECT_EQ(anns_mark(), "ann=50");
  EXPECT_EQ(term.visitor("ann").result_of("1")["verdict"], "WA");
  teacher.act("/teacher/changes", Term::choice(first, "discard"));
  EXPECT_TRUE(eventually([&] { return stored_snapshots() == 1; }));

  teacher.act("/teacher/reload");
  EXPECT_EQ(teacher.post("/teacher/changes", Term::choice(first, "apply")).status, 409)
      << "from a forgotten tab";
  term.hand_in("bob", "week", "twice", kSquare);
  const std::string second = Term::preview(teacher);
  EXPECT_THAT(second, HasSubstr("change: <b>2</b>"));
  term.visitor("ann").result_of("1", true);
  term.visitor("bob").result_of("2", true);
  teacher.act("/teacher/changes", Term::choice(second, "apply"));
  EXPECT_EQ(term.marks_in("week"), "ann=100 bob=100 cat=0 dan=0 eve=0");
  EXPECT_EQ(teacher.post("/teacher/changes", Term::choice(second, "apply")).status, 409) << "a second click";
  EXPECT_TRUE(eventually([&] { return stored_snapshots() == 1; }));
  term.hand_in("cat", "week", "twice", kTwice);
  EXPECT_THAT(term.marks_in("week"), HasSubstr("cat=100"));
}

TEST_F(CourseChange, UnchangedFilesCanBeJudgedAgain) {
  const Visitor teacher = term.visitor("teacher");
  teacher.act("/activities/week/problems/twice/rejudge");
  EXPECT_THAT(Term::preview(teacher),
              ::testing::AllOf(HasSubstr("1 of 1 judged again"), HasSubstr("change: <b>0</b>")));
}

TEST_F(CourseChange, AccountsChangeOnlyOnceApplied) {
  const Visitor teacher = term.visitor("teacher");
  const Visitor ann = term.visitor("ann");
  const std::string before = term.folder.read("accounts.csv");
  const auto reload = [&](const std::string& accounts) {
    term.folder.write("accounts.csv", accounts);
    teacher.act("/teacher/reload");
    return Term::preview(teacher);
  };
  const std::string page = reload(replace_all(replace_all(before, "ann", "fay"), "pw-cat,B", "pw-cat,A"));
  EXPECT_THAT(page, ::testing::AllOf(HasSubstr("Could no longer sign in"), HasSubstr("Would be added"),
                                     HasSubstr("another section")));
  EXPECT_EQ(ann.get("/").status, 200);
  teacher.act("/teacher/changes", Term::choice(page, "apply"));
  EXPECT_EQ(ann.get("/").status, 303);
  EXPECT_EQ(term.gradebook("tia").size(), 3);
  teacher.act("/teacher/changes", Term::choice(reload(replace_all(before, "ann,S", "ANN,S")), "apply"));
  EXPECT_EQ(anns_mark(), "ann=50");
}

TEST_F(CourseChange, AFaultyFileChangesNothing) {
  const Visitor teacher = term.visitor("teacher");
  for (const auto& [activities, reason] : FileSet{
           {"[{id: week, assignment: wek.yaml}]", "course.yaml:5: assignment: there is no file"},
           {"[{id: week, assignment: week.yaml}, {id: week, assignment: week.yaml}]",
            "an earlier activity has this id"},
           {"[{id: week, contest: week.yaml}]", "cannot change between"},
           {"[{id: week, assignment: week.yaml, opens: 2027-03-02, closes: 2027-03-01}]", "before it opens"},
           {"[{id: week, assignment: week.yaml, wieght: 2}]", "did you mean"}}) {
    term.set_course("activities: " + activities);
    EXPECT_THAT(teacher.post("/teacher/reload").body, HasSubstr(reason));
  }
  for (const char* half_edited :
       {"activities: [{id: week, assignment: wek.yaml}]", "activities: [{id: we", "activites: []"}) {
    term.set_course(half_edited);
    term.serve();
    EXPECT_THAT(term.server->errors(), HasSubstr("going on with the stored course"));
    EXPECT_EQ(anns_mark(), "ann=50");
  }
}

TEST_F(CourseChange, ARestartJudgesAgainButMovesNoMark) {
  const auto restart_and_apply = [&](const std::string& marks_meanwhile) {
    term.serve();
    const Visitor teacher = term.visitor("teacher");
    const std::string preview = Term::preview(teacher);
    EXPECT_EQ(term.marks_in("week"), marks_meanwhile);
    teacher.act("/teacher/changes", Term::choice(preview, "apply"));
  };
  mend_the_test();
  term.folder.write("week.yaml", "problems: [{problem: twice, points: 10}]\nlanguages: [python3]\n");
  restart_and_apply("ann=50 bob=0 cat=0 dan=0 eve=0");
  term.set_course("activities: []\n");
  restart_and_apply("ann=10 bob=0 cat=0 dan=0 eve=0");
  term.set_course("activities: [{id: week, assignment: week.yaml}]\n");
  restart_and_apply("");
  EXPECT_EQ(anns_mark(), "ann=10");
}

}  // namespace
}  // namespace judge::web
