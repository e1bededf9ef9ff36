// Questions and blanks on the command line.

#include <regex>

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

class Questions : public CliFixture {
 protected:
  Questions() { enter_new_workspace(); }

  std::string mark_for(const std::string& problem, const std::string& answers) const {
    return mark_of(problem, {{"answers.yaml", answers}});
  }
};

TEST_F(Questions, TheExamplesTakeAnswers) {
  EXPECT_EQ(mark_for("c-basics", "leave: break\nloops: [for, while]\nsize: 一\n"), "WA 60");
  const nlohmann::json result = result_of("count-passes", {{"answers.yaml", "1: nonsense\n"}});
  EXPECT_EQ(result["tests"][0]["name"], "1");
  EXPECT_EQ(result["score"], 0);
}

TEST_F(Questions, VerifyRefusesAProgramWhoseBehaviourIsUndefined) {
  write_problem("odd",
                {{"questions.yaml", "- {id: q, prints: a.c}\n"},
                 {"a.c", "#include <stdio.h>\nint main(void) { int i = 0; printf(\"%d\", i++ * i++); }\n"}});
  const Captured done = judge({"verify", "odd"});
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.output + done.errors, HasSubstr("its behaviour is undefined"));
}

TEST_F(Questions, EachAcceptedOfferIsAProblemThatVerifies) {
  const nlohmann::json offers = json_of({"offer", "score-range", "--accept", "all"}, 0)["offers"];
  ASSERT_GE(offers.size(), 3);
  for (const nlohmann::json& offer : offers)
    EXPECT_EQ(judge({"verify", offer["problem"]}).status, 0) << offer;
  EXPECT_EQ(mark_for("score-range-blanks", "1: n > index\n2: highest <= score\n3: score <= lowest\n"),
            "AC 100");
  EXPECT_THAT(judge({"offer", "score-range", "--accept", "all"}).errors, HasSubstr("exists already"));
}

TEST_F(Questions, ASheetIsImported) {
  write_atomically(here / "第一章.csv",
                   "第一章 测验\r\n题型,题目,A,B,C,答案,分值\r\n单选,哪个是循环？,if,for,case,b,2\r\n\r\n"
                   "多选,哪些是类型？,int,for,char,\"A,C\",1\r\n判断,数组下标从 0 "
                   "开始。,,,,对,1\r\n填空,逻辑或写作,,,,||,1\r\n");
  ASSERT_EQ(judge({"import", "第一章.csv"}).status, 0);
  EXPECT_EQ(mark_for("第一章", "q1: for\nq2: [char, int]\nq3: 正确\nq4: '||'\n"), "AC 100");
  EXPECT_EQ(mark_for("第一章", "q1: for\nq2: [char]\nq3: 错误\n"), "WA 40");
  write_atomically(here / "signs.csv", "question,answer\nWhat is 2*3*4 in __init__ or `a*b*c`?,24\n");
  ASSERT_EQ(judge({"import", "signs.csv"}).status, 0);
  ASSERT_EQ(judge({"handout", "signs", "--out", "given"}).status, 0);
  EXPECT_THAT(read_or_empty(here / "given/index.html"), HasSubstr("2*3*4 in __init__ or <code>a*b*c</code>"));
  write_atomically(here / "bad.csv", "question,A,B,answer\nWhich?,x,y,D\n");
  const Captured refused = judge({"import", "bad.csv"});
  EXPECT_THAT(refused.output + refused.errors, HasSubstr("row 2"));
}

TEST_F(Questions, MoodlesQuestionsAreImportedOrDeclined) {
  const auto question = [](const std::string& type, const std::string& name, const std::string& rest) {
    return fmt::format(
        "<question type='{}'><name><text>{}</text></name><questiontext format='html'><text><![CDATA[<p>Say "
        "<b>which</b></p>]]></text></questiontext>{}</question>",
        type, name, rest);
  };
  const auto answer = [](int fraction, const std::string& text) {
    return fmt::format("<answer fraction='{}'><text><![CDATA[{}]]></text></answer>", fraction, text);
  };
  write_atomically(
      here / "quiz.xml",
      "<quiz><question type='category'><category><text>$course$/top/Loops</text></category></question>" +
          question("multichoice", "one",
                   "<single>true</single>" + answer(100, "<p>i &lt; n</p>") + answer(0, "<p>i &gt; n</p>")) +
          question("shortanswer", "typed", "<usecase>1</usecase>" + answer(100, "EOF")) +
          question("shortanswer", "wild", answer(100, "E*F")) + "</quiz>");
  const Captured done = judge({"import", "quiz.xml"});
  EXPECT_THAT(done.output + done.errors, HasSubstr("wildcard"));
  EXPECT_FALSE(fs::exists(here / "problems/wild"));
  EXPECT_THAT(read_or_empty(here / "problems/one/problem.yaml"), HasSubstr("Loops"));
  EXPECT_EQ(mark_for("one", "q: i < n"), "AC 100");
  EXPECT_EQ(mark_for("typed", "q: EOF"), "AC 100");
  EXPECT_EQ(mark_for("typed", "q: eof"), "WA 0");
}

TEST_F(Questions, AHandoutHasNoKeyAndItsSheetsAreMarked) {
  write_atomically(here / "quiz.yaml", "problems: [c-basics, count-passes]\n");
  const Captured made = judge({"handout", "quiz.yaml", "--out", "given"});
  ASSERT_EQ(made.status, 0) << made.errors;
  std::string sheet;
  for (const fs::path& file : fs::recursive_directory_iterator(here / "given")) {
    if (file.filename() == "c-basics.yaml") sheet = read_or_empty(file);
    if (fs::is_regular_file(file)) {
      EXPECT_THAT(read_or_empty(file), Not(::testing::ContainsRegex(">= 60|&gt;= 60|Right answer"))) << file;
    }
  }
  write_atomically(here / "class/1001/c-basics.yaml",
                   std::regex_replace(sheet, std::regex("#( *- *\"?break)"), "$1"));
  const Captured graded = judge({"grade", "quiz.yaml", "class", "--out", "marks"});
  EXPECT_THAT(read_or_empty(here / "marks/grades.csv"), ::testing::ContainsRegex("1001,,20,,20"))
      << sheet << graded.output << graded.errors;
}

}  // namespace
}  // namespace judge::cli
