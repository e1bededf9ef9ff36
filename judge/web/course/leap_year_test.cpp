// A problem's tests, from the teacher's pages in Chromium: those that judge chooses, and those that the class
// shows to be missing.

#include "testing/course_fixture.hpp"
#include "testing/person_fixture.hpp"

namespace judge::web {
namespace {

constexpr std::string_view kLeapInC = R"(#include <stdio.h>
int main(void) {
  int y;
  if (scanf("%d", &y) != 1) return 1;
  puts(y % 4 == 0 && y % 100 != 0 || y % 400 == 0 ? "YES" : "NO");
  return 0;
}
)";
constexpr std::string_view kLeapInPython =
    "y = int(input())\nprint('YES' if y % 4 == 0 and y % 100 != 0 or y % 400 == 0 else 'NO')\n";
constexpr std::string_view kEveryFourth = "print('NO' if int(input()) % 4 else 'YES')\n";

class LeapYear : public ::testing::Test {
 protected:
  LeapYear() {
    term.serve();
    teacher.emplace(term.port, "teacher");
  }

  void check(const std::string& id, const std::string& extension, std::string_view source,
             const std::string& description) {
    teacher->go("/teacher/new-problem");
    teacher->type("[name=id]", id);
    teacher->type("[name='samples.0.in']", "2024");
    teacher->evaluate("document.querySelector('[name=reference_extension]').value = '" + extension + "'");
    teacher->type("[name=reference]", source);
    if (!description.empty()) teacher->type("[name=description]", description);
    teacher->follow("#save-and-check");
    ASSERT_TRUE(teacher->sees("#conclusion", "The problem is"));
  }

  double mark_of(const std::string& student, const std::string& id, std::string_view source) const {
    term.hand_in(student, id, id, source);
    return term.gradebook().at(student)["activities"][id]["score"];
  }

  Term term{"activities: [{id: old, assignment: old.yaml}]\n",
            {{"old.yaml", "problems: [weak]\n"},
             {"problems/weak/problem.yaml", "time_limit: 10s\nbounds: {y: 1..9999}\ninput: [y]\ntests: {}\n"},
             {"problems/weak/reference.py", std::string(kLeapInPython)},
             {"problems/weak/cases/1.in", "2023\n"},
             {"problems/weak/cases/2.in", "2024\n"},
             {"problems/weak/cases/3.in", "2000\n"}}};
  std::optional<Person> teacher;
};

TEST_F(LeapYear, ItsChosenTestsRejectEveryFourthYearAndAConstant) {
  for (const auto& [id, source] :
       {std::pair<std::string, std::string_view>("c", kLeapInC), {"py", kLeapInPython}}) {
    check(id, "." + id, source, "bounds: {y: 1..9999}\ninput: [y]");
    EXPECT_TRUE(teacher->sees("#conclusion", "The problem is ready.")) << id;
    EXPECT_TRUE(teacher->sees("#check", "The tests take every branch"));
    teacher->look("leap-check-" + id);
    teacher->follow("#assign");
    teacher->type("[name=id]", id);
    teacher->follow("#publish");
    teacher->follow("#apply");
    EXPECT_EQ(mark_of("ann", id, kLeapInPython), 100);
    EXPECT_LT(mark_of("bob", id, kEveryFourth), 95);
    EXPECT_LE(mark_of("cat", id, "print('YES')"), 60);
    EXPECT_LE(mark_of("dan", id, "print('NO')"), 60);
  }
}

TEST_F(LeapYear, WithOnlyASampleItIsNotReady) {
  check("bare", ".py", kLeapInPython, "");
  EXPECT_TRUE(teacher->sees("#conclusion", "not ready"));
  EXPECT_TRUE(teacher->sees("#check", "A program that always prints \"YES\" would earn 100%."));
  EXPECT_TRUE(teacher->sees("#check", "No test runs these lines"));
  teacher->look("leap-bare");
}

TEST_F(LeapYear, TheClassShowsAMissingTestAndOneButtonAddsIt) {
  term.hand_in("ann", "old", "weak", kLeapInPython);
  const std::string wrong = term.hand_in("bob", "old", "weak", kEveryFourth);
  term.hand_in("cat", "old", "weak", "# Mine.\n" + std::string(kEveryFourth));
  EXPECT_TRUE(eventually([&] {
    return !has_text(term.visitor("teacher").get("/activities/old").body, "still to be searched");
  }));
  EXPECT_THAT(term.visitor("bob").get("/api/course/submissions/" + wrong).body,
              Not(HasSubstr("missed-failure")));
  teacher->go("/activities/old");
  EXPECT_TRUE(teacher->sees(".missed", "fail on other inputs: 2"));
  teacher->look("leap-missed");
  teacher->follow(".add-test");
  EXPECT_TRUE(teacher->sees("#summary", "Marks that would change: 2"));
  EXPECT_THAT(term.marks_in("old"), ::testing::StartsWith("ann=100 bob=100 cat=100"));
  teacher->follow("#apply");
  EXPECT_THAT(term.marks_in("old"), ::testing::StartsWith("ann=100 bob=75 cat=75"));
}

}  // namespace
}  // namespace judge::web
