#include <fmt/format.h>

#include <set>

#include "cli/class_fixture.hpp"
#include "testing/copied_program.hpp"

namespace judge::cli {
namespace {

constexpr const char* kOwnWorkInC = R"(#include <stdio.h>
int main(void) {
  int total = 0, value = 0, c;
  while ((c = getchar()) != EOF) {
    if (c >= '0' && c <= '9') { value = value * 10 + c - '0'; continue; }
    total += value;
    value = 0;
  }
  printf("%d\n", total + value);
})";

class CopiedCode : public ClassTest {
 protected:
  CopiedCode() { fs::remove_all(folder / "in"); }

  /// Short programs that differ.
  void add_honest(int count) const {
    for (int number = 0; number < count; ++number)
      write({{fmt::format("in/honest{}.py", number),
              fmt::format("print(sum(map(int, input().split()), {0}) - {0})\n", number)}});
  }
  void add_copies(const std::string& name, int count, std::string_view source,
                  const char* extension = "py") const {
    for (int number = 0; number < count; ++number)
      write({{fmt::format("in/{}{}.{}", name, number, extension),
              replace_all(std::string(source), "value", name + std::to_string(number % 3))}});
  }

  /// Also holds `similar` to naming everyone who is in a group.
  static std::multiset<std::size_t> sizes_in(const nlohmann::json& results) {
    std::set<std::string> paired;
    for (const nlohmann::json& pair : results["similar"])
      paired.insert({pair["students"][0].get<std::string>(), pair["students"][1].get<std::string>()});
    std::multiset<std::size_t> sizes;
    for (const nlohmann::json& group : results["similar_groups"]) {
      sizes.insert(group["students"].size());
      for (const nlohmann::json& student : group["students"])
        EXPECT_TRUE(paired.contains(student)) << student;
    }
    return sizes;
  }
};

TEST_F(CopiedCode, ALargeGroupHidesNoOther) {
  add_honest(13);
  add_copies("many", 15, kOwnWork);
  add_copies("two", 2,
             "import sys\nvalue = []\nfor word in sys.stdin.read().split():\n    if "
             "word.lstrip('-').isdigit():\n        value.append(int(word))\n"
             "while len(value) > 1:\n    value = [value[0] + value[-1]] + "
             "value[1:-1]\nsys.stdout.write('%d\\n' % value.pop())\n");
  EXPECT_THAT(sizes_in(grade()), ElementsAre(2, 15));
}

TEST_F(CopiedCode, NearlyHalfOfTheClassAndAllWhoChoseALanguage) {
  add_honest(55);
  add_copies("many", 45, kOwnWork);
  for (const char* name : {"in/c1.c", "in/c2.c", "in/c3.c"}) write({{name, kOwnWorkInC}});
  EXPECT_THAT(sizes_in(grade()), ElementsAre(3, 45));
}

TEST_F(CopiedCode, IdenticalFilesScoreInFullAndAStarterCountsForNothing) {
  std::string starter;
  for (int number = 0; number < 25; ++number)
    starter +=
        fmt::format("def helper{0}(xs):\n    return [x * {0} for x in xs if x % {1}]\n", number, number + 2);
  write({{"starter.py", starter},
         {"week.yaml", "problems: [{problem: sum, starter: starter.py}]"},
         {"in/a.py", starter + kRight},
         {"in/b.py", starter + kWrong},
         {"in/c.py", starter + std::string(kOwnWork)},
         {"in/d.py", starter + std::string(kOwnWork)}});
  const nlohmann::json similar = grade("week.yaml")["similar"];
  ASSERT_EQ(similar.size(), 1);
  EXPECT_EQ(similar[0]["score"], 1);
  EXPECT_THAT(folder.read("out/copies.html"),
              ::testing::AllOf(HasSubstr("&lt;b&gt;pass over"), Not(HasSubstr("<b>pass"))));
}

TEST_F(CopiedCode, AReplacedAttemptAndAnEarlierYearAreComparedToo) {
  const std::string own(kOwnWork);
  write({{"in/Sum_author_attempt_2027-03-01-10-00-00_a.py", own},
         {"in/Sum_copier_attempt_2027-03-01-11-00-00_a.py", own},
         {"in/Sum_copier_attempt_2027-03-01-12-00-00_a.py", kRight},
         {"in/Sum_heir_attempt_2027-03-01-12-00-00_a.c", kOwnWorkInC},
         {"earlier/sum/2026/x.c.txt", kOwnWorkInC},
         {"earlier/sum/2026/y.py", kWrong}});
  const nlohmann::json results = grade();
  EXPECT_THAT(sizes_in(results), ElementsAre(1, 2));
  EXPECT_THAT(results["similar"].dump(),
              ::testing::AllOf(HasSubstr("author handed in first, at 2027-03-01 10:00:00"),
                               HasSubstr("copier is not the one that counts"),
                               HasSubstr("earlier/sum/2026/x.c.txt is from an earlier year")));
  for (const nlohmann::json& student : results["students"]) EXPECT_EQ(student["total"], 100);
}

TEST_F(CopiedCode, TheSameRareWrongAnswerIsEvidence) {
  add_honest(6);
  add_copies("pair", 2, replace_all(std::string(kOwnWork), "- 48", "- 47"));
  EXPECT_THAT(grade()["similar"].dump(),
              HasSubstr("Both print the same wrong answer on the test sample/1. Nobody else does."));
}

TEST_F(CopiedCode, EarlierProgramsPastALimitStopNothing) {
  add_copies("pair", 2, std::string(kOwnWork));
  write({{"earlier/sum/2026/table.py", std::string(mebibytes(5).size(), '#')}});
  write({{"empty", ""}});
  for (int number = 0; number < 20'001; ++number)
    fs::create_hard_link(folder / "empty", folder / fmt::format("earlier/sum/2026/{}.java", number));
  const nlohmann::json results = grade();
  EXPECT_THAT(sizes_in(results), ElementsAre(2));
  EXPECT_THAT(results["warnings"].dump(), HasSubstr("3 of the programs in earlier/sum were not compared"));
}

}  // namespace
}  // namespace judge::cli
