#include "archive/writer.hpp"
#include "testing/copied_program.hpp"
#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

/// Opens a page, and returns it as it is once the comparison has ended.
std::string settled_page(const Visitor& teacher, const std::string& target) {
  teacher.get(target);
  http::Request again = teacher.request("GET", target);
  again.headers["x-refresh"] = "1";
  std::string page;
  EXPECT_TRUE(eventually([&] { return !has_text(page = teacher.send(again).body, "Comparing every"); }));
  return page;
}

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
  const auto settled = [&](const std::string& target) { return settled_page(teacher, target); };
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

TEST(CourseCopies, OutlastARestartAndFollowEachChange) {
  Term term("activities: [{id: one, assignment: week.yaml}]\n",
            {{"week.yaml", "problems: [sum]\nlanguages: [python3]\n"}});
  const auto groups = [&] {
    const std::string page = settled_page(term.visitor("teacher"), "/activities/one/copies");
    const std::size_t start = page.find("<section class=\"card similar");
    return start == std::string::npos ? "" : page.substr(start, page.rfind("</section>") - start);
  };
  const auto kept = [&] {
    std::map<fs::path, fs::file_time_type> times;
    const fs::path folder = term.folder / "data/comparisons";
    for (const fs::path& file : list_files(folder)) times[file] = fs::last_write_time(folder / file);
    return times;
  };
  term.serve();
  for (const char* student : {"ann", "bob"}) term.hand_in(student, "one", "sum", kOwnWork);
  const std::string before = groups();
  EXPECT_THAT(before, ::testing::AllOf(HasSubstr("a group of 2"), HasSubstr("<mark>")));
  const auto stored = kept();
  ASSERT_EQ(stored.size(), 1);

  term.serve();
  EXPECT_EQ(groups(), before);
  EXPECT_EQ(kept(), stored) << "it compared them again";
  term.hand_in("cat", "one", "sum", kOwnWork);
  EXPECT_THAT(groups(),
              ::testing::AllOf(HasSubstr("a group of 3"), Not(HasSubstr("not the one that counts"))));
  term.hand_in("bob", "one", "sum", kRight);
  const std::string after = groups();
  EXPECT_THAT(after, HasSubstr("Student bob is not the one that counts"));

  for (const auto& [file, time] : kept()) term.folder.write("data/comparisons" / file, std::string(100, '?'));
  term.serve();
  EXPECT_EQ(groups(), after);
}

}  // namespace
}  // namespace judge::web
