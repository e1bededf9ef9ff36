#include "archive/writer.hpp"
#include "testing/copied_program.hpp"
#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

TEST(CourseCopies, CoverEveryAttemptTheWholeTermAndEarlierYears) {
  Term term(
      "activities: [{id: one, assignment: week.yaml}, {id: two, assignment: week.yaml}, {id: three, "
      "assignment: week.yaml}]\n",
      {{"week.yaml", "problems: [sum]\nlanguages: [python3]\n"}});
  term.serve();
  for (const char* activity : {"one", "two"}) {
    for (const char* student : {"ann", "bob"}) term.hand_in(student, activity, "sum", kOwnWork);
    for (const char* student : {"bob", "cat", "dan"}) term.hand_in(student, activity, "sum", kRight);
  }
  term.hand_in("eve", "three", "sum", kOwnWork);
  const Visitor teacher = term.visitor("teacher");
  const auto settled = [&](const std::string& target) {
    teacher.get(target);
    http::Request again = teacher.request("GET", target);
    again.headers["x-refresh"] = "1";
    std::string page;
    EXPECT_TRUE(eventually([&] { return !has_text(page = teacher.send(again).body, "Comparing every"); }));
    return page;
  };
  EXPECT_THAT(
      settled("/activities/one/copies"),
      ::testing::AllOf(HasSubstr("bob Student bob is not the one that counts"), Not(HasSubstr("Student cat")),
                       HasSubstr("<mark><i class=\"c\"># &lt;b&gt;pass over")));
  EXPECT_THAT(settled("/teacher/copies"),
              ::testing::AllOf(HasSubstr("Alike in more than one"), HasSubstr("Student ann")));
  EXPECT_THAT(settled("/activities/three/copies"), HasSubstr("No two programs"));
  teacher.act("/teacher/copies",
              Term::upload({{"2026.zip", archive::zip({{"<i>old/a.py", std::string(kOwnWork)}})}},
                           {{"problem", "sum"}}));
  EXPECT_THAT(
      settled("/activities/three/copies"),
      ::testing::AllOf(HasSubstr("&lt;i&gt;old/a.py is from an earlier year"), Not(HasSubstr("<i>old"))));
  FileSet many;
  for (int program = 0; program < 20'000; ++program) many[std::to_string(program) + ".c"] = "int a;";
  EXPECT_THAT(
      teacher.post("/teacher/copies", Term::upload({{"all.zip", archive::zip(many)}}, {{"problem", "sum"}}))
          .body,
      HasSubstr("20001 earlier programs for this problem, and the limit is 20000"));
  EXPECT_EQ(list_files(term.folder / "earlier").size(), 1);
  EXPECT_EQ(term.marks_in("one"), "ann=100 bob=100 cat=100 dan=100 eve=0");
}

}  // namespace
}  // namespace judge::web
