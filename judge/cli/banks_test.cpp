// CodeRunner's questions and VPL's cases.

#include <fmt/format.h>

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

class Banks : public CliFixture {
 protected:
  Banks() { folder.write("problems/.keep", ""); }
};

std::string moodle_question(const std::string& name, const std::string& type, const std::string& more = "") {
  return fmt::format(R"xml(<question type="coderunner"><name><text>{}</text></name>
<questiontext format="html"><text>Write f.</text></questiontext><coderunnertype>{}</coderunnertype>
<answer>def f(n): return 2 * n</answer>{}<testcases>
<testcase useasexample="1" mark="1"><testcode><text>print(f(2))</text></testcode><expected><text>4</text></expected></testcase>
<testcase mark="3"><testcode><text>print(f(5))</text></testcode><expected><text>10</text></expected></testcase>
</testcases></question>)xml",
                     name, type, more);
}

TEST_F(Banks, CodeRunnersQuestionsKeepTheirMarksAndTheRestAreDeclinedByName) {
  folder.write("bank.xml", "<quiz>" + moodle_question("weighted", "python3") +
                               moodle_question("strict", "python3", "<allornothing>1</allornothing>") +
                               moodle_question("matrix", "octave_function") +
                               moodle_question("pattern", "python3", "<grader>RegexGrader</grader>") +
                               "</quiz>");
  const nlohmann::json problems = json_of({"import", "bank.xml"}, 1)["problems"];
  ASSERT_EQ(problems.size(), 4U);
  EXPECT_THAT(problems[2]["error"].dump(), HasSubstr("octave_function"));
  EXPECT_THAT(problems[3]["error"].dump(), HasSubstr("RegexGrader"));
  const FileSet square{{"a.py", "def f(n): return n * n\n"}};
  EXPECT_EQ(mark_of("weighted", square), "WA 25");
  EXPECT_EQ(mark_of("strict", square), "WA 0");
  EXPECT_EQ(mark_of("strict", {{"a.py", "def f(n): return n + n\n"}}), "AC 100");
}

TEST_F(Banks, VplsCasesAreComparedAsVplDoes) {
  folder.write(
      "sum/vpl_evaluate.cases",
      "case = numbers\r\ninput = 1 2\r\noutput = 3\r\ngrade reduction = 30%\r\n"
      "Case = words\r\nInput = 0 0\r\nOutput = all zero\r\nOutput = nothing\r\nGrade reduction = 70%\r\n");
  ASSERT_EQ(judge({"import", "sum"}).status, 0);
  const auto printing = [](const char* words) {
    return FileSet{
        {"a.py",
         fmt::format("n = sum(map(int, input().split()))\nprint(f'Sum: {{n}}' if n else '{}')\n", words)}};
  };
  EXPECT_EQ(mark_of("sum", printing("They are ALL, zero!")), "AC 100");
  EXPECT_EQ(mark_of("sum", printing("Nothing")), "AC 100");
  EXPECT_EQ(mark_of("sum", printing("zero")), "WA 30");
}

}  // namespace
}  // namespace judge::cli
