#include "contest/accounts_file.hpp"
#include "contest/contest_file.hpp"
#include "contest/worker.hpp"
#include "testing/testing.hpp"

namespace judge::contest {
namespace {

std::vector<ListedAccount> accounts_in(const std::string& bytes) {
  const TestFolder folder({{"accounts.csv", bytes}});
  return read_accounts(folder / "accounts.csv");
}

ContestFile contest_with(const std::string& lines) {
  const TestFolder folder(
      {{"contest.yaml", "id: week-3\nproblems: [a, b]\naccounts: accounts.csv\n" + lines}});
  return read_contest_file(folder / "contest.yaml",
                           toolchain::Languages({Installation::of_this_program().languages()}));
}

TEST(AccountsFile, IsReadAsASpreadsheetSavesIt) {
  for (
      const std::string& bytes :
      {"username,name,role,password\n007,张三,team,\nli,李老师,admin,s3cret\n"s,
       "\xef\xbb\xbfWeek 3;;;\r\n\r\nName;Username;Password;Role\r\n张三;007;;\r\n;;;\r\n李老师;li;s3cret;ADMIN\r\n"s,
       "\xd1\xa7\xba\xc5\t\xd0\xd5\xc3\xfb\t\xbd\xc7\xc9\xab\t\xc3\xdc\xc2\xeb\n007\t\xd5\xc5\xc8\xfd\t\xd1"
       "\xa7\xc9\xfa\n"
       "li\t\xc0\xee\xc0\xcf\xca\xa6\t\xbd\xcc\xca\xa6\ts3cret\n"s}) {
    const std::vector<ListedAccount> accounts = accounts_in(bytes);
    ASSERT_EQ(accounts.size(), 2U);
    EXPECT_EQ(accounts[0].account, (Account{"007", "张三", false}));
    EXPECT_EQ(accounts[0].password, "");
    EXPECT_EQ(accounts[1].account, (Account{"li", "李老师", true}));
    EXPECT_EQ(accounts[1].password, "s3cret");
  }
}

TEST(AccountsFile, NamesTheRowThatIsWrong) {
  for (const auto& each :
       std::map<std::string, std::string>{{"username\nann\nANN\n", ":3: \"ANN\" is in row 2 too"},
                                          {"username,role\nann,judge\n", ":2: the role is team or admin"},
                                          {"username\n2.02601E+11\n", "the spreadsheet has rounded"},
                                          {"username\na/b\n", "cannot be a username"},
                                          {"username,name\n,Ann\n", "has no username"},
                                          {"ann,Ann\n", "no column headed username"}})
    EXPECT_THAT(error_of([&] { accounts_in(each.first); }), HasSubstr(each.second));
}

TEST(ContestFile, HasTheRules) {
  const Rules rules =
      contest_with("start: 2027-03-01T14:00:00+08:00\nduration: 2h\nfreeze: 30m\nscoring: IOI\n").rules;
  EXPECT_EQ(rules.start, std::chrono::sys_days(std::chrono::March / 1 / 2027) + 6h);
  EXPECT_EQ(rules.duration, 2h);
  EXPECT_EQ(rules.freeze, 30min);
  EXPECT_EQ(rules.scoring, Scoring::ioi);
}

TEST(ContestFile, NamesWhatIsWrong) {
  for (const auto& each :
       std::map<std::string, std::string>{{"", "duration"},
                                          {"duration: 2\n", "duration"},
                                          {"duration: 1h\nfreeze: 2h\n", "longer than the contest"},
                                          {"duration: 1h\nstart: 2027-03-01\n", "time of day"},
                                          {"duration: 1h\nlanguages: [pyton3]\n", "did you mean"},
                                          {"duration: 1h\nfreez: 1m\n", "did you mean"}})
    EXPECT_THAT(error_of([&] { contest_with(each.first); }), HasSubstr(each.second));
}

TEST(Workers, AreDoubtedWhenTheyDiffer) {
  const WorkerCard usual{"one", "1.0", "cgroup", 2, 10ms, {{"c", "gcc 12"}}};
  const auto doubts = [&](Duration pace, const std::string& compiler, const std::string& language) {
    std::string text;
    for (const Message& doubt :
         doubts_about({usual, {"two", "1.0", "cgroup", 8, pace, {{"c", compiler}}}}, {{language, language}}))
      text += doubt.en;
    return text;
  };
  EXPECT_EQ(doubts(11ms, "gcc 12", "c"), "");
  EXPECT_THAT(doubts(20ms, "gcc 12", "c"), StartsWith("two takes 2.0 times as long as one"));
  EXPECT_THAT(doubts(10ms, "gcc 14", "c"), HasSubstr("differ: gcc 12; gcc 14"));
  EXPECT_EQ(doubts(10ms, "gcc 12", "java"), "No worker has java.");
}

}  // namespace
}  // namespace judge::contest
