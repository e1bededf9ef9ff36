// Losing the disk, or part of it, and carrying on.

#include <sys/resource.h>

#include "testing/copied_program.hpp"
#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

class CourseBackup : public ::testing::Test {
 protected:
  static constexpr const char* kPlainWeek = "languages: [python3]\nhints: none\nproblems: ";

  /// Leaves nothing but `kept`.
  void lose_all_but(const std::string& kept) {
    term.server.reset();
    for (const fs::path& entry : fs::directory_iterator(term.folder.path())) {
      if (entry.filename() != kept) fs::remove_all(entry);
    }
  }
  void apply() const {
    const Visitor teacher = term.visitor("teacher");
    teacher.act("/teacher/changes", Term::choice(Term::preview(teacher), "apply"));
  }

  Term term{"activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml", kPlainWeek + std::string("[twice]\n")}}};
};

TEST_F(CourseBackup, AloneCarriesTheTermOn) {
  term.folder.write("earlier/sum/2026/last-year.py", kOwnWork);
  term.serve();
  term.hand_in("ann", "week", "twice", kSquare);
  const Captured backup = term.judge("backup --data data --out copy");
  ASSERT_THAT(backup.output, HasSubstr("judge serve copy/course.yaml --data copy\n"));
  EXPECT_EQ(backup.errors, "");
  lose_all_but("copy");
  term.serve("copy/course.yaml --data copy");
  EXPECT_EQ(term.server->errors(), "");
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=50 "));

  const Visitor teacher = term.visitor("teacher");
  const std::string editor = "/teacher/problems/twice";
  teacher.act(editor,
              {{"version", Term::field_in(teacher.get(editor).body, "version")}, {"cases.0.in", "0"}});
  teacher.act("/teacher/reload");
  apply();
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=100 "));

  teacher.act("/teacher/new-assignment", {{"id", "next"}, {"problems.0.name", "sum"}, {"hints", "none"}});
  apply();
  term.hand_in("bob", "next", "sum", kOwnWork);
  EXPECT_THAT(term.marks_in("next"), HasSubstr("bob=100 "));
  EXPECT_TRUE(eventually([&] {
    return has_text(teacher.get("/activities/next/copies").body, "last-year.py is from an earlier year");
  }));
  EXPECT_EQ(term.judge("backup --data copy --out second").errors, "");
  EXPECT_EQ(term.folder.read("second/next.yaml"), term.folder.read("copy/next.yaml"));
}

TEST_F(CourseBackup, HasTheFilesThatWereAppliedAndKeepsLaterEditsBesideThem) {
  term.serve();
  const std::string applied = term.folder.read("week.yaml") + "title: Shown\n";
  term.folder.write("week.yaml", applied);
  term.visitor("teacher").act("/teacher/reload");
  term.folder.write("week.yaml", applied + "max_attempts: 1\n");
  apply();
  ASSERT_EQ(term.judge("backup --data data --out copy").status, 0);
  EXPECT_EQ(term.folder.read("copy/week.yaml"), applied);
  EXPECT_EQ(term.folder.read("copy/week.edited-1.yaml"), term.folder.read("week.yaml"));
}

TEST_F(CourseBackup, HasWhatTheCourseNamesByItsPathUnderAnyName) {
  term.folder.write("setup/half/1.in", "4\n");
  term.folder.write("setup/half/1.ans", "2\n");
  term.folder.write("given/start.py", "n = int(input())\n");
  term.folder.write("week.yaml",
                    kPlainWeek + std::string("[{problem: setup/half, starter: given/start.py}]\n"));
  fs::rename(term.folder / "course.yaml", term.folder / "cs101.yaml");
  term.serve("cs101.yaml --data data");
  ASSERT_THAT(term.judge("backup --data data --out copy").output, HasSubstr("copy/workspace/course.yaml"));
  lose_all_but("copy");
  term.serve("copy/workspace/course.yaml --data copy");
  EXPECT_THAT(term.server->errors(), Not(HasSubstr("stored course")));
  term.visitor("teacher").act("/teacher/reload");
  apply();
  term.hand_in("ann", "week", "half", "print(int(input()) // 2)\n");
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=100 "));
}

TEST_F(CourseBackup, RemovesWhatAKilledOneLeftAndSaysWhatItLacks) {
  term.serve();
  term.folder.write("old/killed.unfinished-backup/contest.db", "half");
  term.folder.write("old/running.unfinished-backup/contest.db", "half");
  const Fd running = lock_exclusively(term.folder / "old/running.unfinished-backup");
  fs::remove_all(term.folder / "problems");
  EXPECT_THAT(term.judge("backup --data data --out old/whole").errors,
              HasSubstr("lacks the problems' folders"));
  EXPECT_EQ(list_folders(term.folder / "old"), (Strings{"running.unfinished-backup", "whole"}));
  term.serve("old/whole/course.yaml --data old/whole");
  term.hand_in("ann", "week", "twice", kTwice);
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=100 "));
}

TEST_F(CourseBackup, NoHandInIsAcknowledgedOnceTheDataIsDeleted) {
  term.serve();
  term.hand_in("ann", "week", "twice", kTwice);
  const Visitor ann = term.visitor("ann");
  fs::remove(term.folder / "data/contest.db");
  EXPECT_EQ(ann.hand_in("week", "twice", {{"a.py", std::string(kSquare)}}).status, 503);
  EXPECT_THAT(term.server->errors(), HasSubstr("has been deleted"));
}

TEST_F(CourseBackup, ALogOnTheFullDiskDoesNotEndTheServer) {
  term.serve();
  term.hand_in("ann", "week", "twice", kTwice);
  const Visitor ann = term.visitor("ann");
  rlimit limit{};
  checked(prlimit(term.server->id(), RLIMIT_FSIZE, nullptr, &limit), "read the limit");
  const rlimit full{0, limit.rlim_max};
  checked(prlimit(term.server->id(), RLIMIT_FSIZE, &full, nullptr), "fill the disk");
  const FileSet program{{"a.py", std::string(kSquare)}};
  EXPECT_THAT(ann.hand_in("week", "twice", program).status, ::testing::AnyOf(503, 507));
  checked(prlimit(term.server->id(), RLIMIT_FSIZE, &limit, nullptr), "empty the disk");
  EXPECT_EQ(ann.hand_in("week", "twice", program).status, 201);
}

TEST_F(CourseBackup, AHalfEditedTableOfLanguagesDoesNotStopTheStart) {
  term.folder.write("languages.yaml", R"(format: 1
languages:
  snake:
    extensions: [.snake]
    tools: [perl]
    version: [-e, print $^V]
    reads: [/usr/share/perl*]
    run: "{tool} {main}"
    self_test: my ($x, $y) = split ' ', <STDIN>; print $x + $y;
)");
  term.folder.write("week.yaml", "languages: [snake]\nhints: none\nproblems: [twice]\n");
  term.serve();
  for (const char* half_edited : {"languages: {snake: {exten", "format: 1\nlanguages: {}\n"}) {
    term.folder.write("languages.yaml", half_edited);
    term.serve();
    EXPECT_THAT(term.server->errors(), HasSubstr("going on with the stored languages"));
  }
  const Visitor ann = term.visitor("ann");
  ASSERT_EQ(ann.hand_in("week", "twice", {{"a.snake", "print 2 * <STDIN>;"}}, "snake").status, 201);
  EXPECT_EQ(ann.result_of("1")["verdict"], "AC");
}

}  // namespace
}  // namespace judge::web
