#include "cli/cli_fixture.hpp"
#include "testing/browser.hpp"

namespace judge::cli {
namespace {

using ::testing::Contains;

class PagesTest : public CliFixture {
 protected:
  void TearDown() override { EXPECT_THAT(browser.complaints(), IsEmpty()); }

  void open(const std::string& page) { browser.open("file://" + (here / page).string()); }
  std::string text() { return browser.texts("main").at(0); }
  bool fits_a_phone() {
    browser.resize(380, 800);
    return browser.evaluate("document.documentElement.scrollWidth <= innerWidth");
  }

  fs::path example = build_folder() / "share/judge/examples/class";
  Browser browser;
};

TEST_F(PagesTest, ATeacherReadsTheExampleClass) {
  enter_new_workspace();
  json_of({"grade", example / "homework.yaml", example / "submissions", "--roster", example / "roster.csv",
           "--out", "out", "--workspace", "."},
          0);
  open("out/index.html");
  EXPECT_THAT(browser.texts("#marks td:nth-child(5)"),
              ElementsAre("100", "18", "46", "60", "60", "18", "77", "40", "pending", "pending"));
  EXPECT_THAT(browser.texts("#unmatched .path"), Contains("未命名1.cpp"));
  EXPECT_THAT(browser.texts(".mistakes td"), Contains(AllOf(HasSubstr("李四"), HasSubstr("吴九"))));
  browser.click("#marks th:nth-child(5) button");
  browser.click("#marks th:nth-child(5) button");
  EXPECT_THAT(join(browser.texts("#marks td:nth-child(5)"), " "), StartsWith("100 77 60"));
  browser.click(".switch");
  EXPECT_THAT(text(), AllOf(HasSubstr("犯同一种错误的学生"), Not(HasSubstr("same mistake"))));

  browser.follow("a[href='copies.html']");
  EXPECT_THAT(browser.texts("summary"), ElementsAre(AllOf(HasSubstr("赵六"), HasSubstr("孙七"))));
  EXPECT_THAT(join(browser.texts("mark"), " "), AllOf(HasSubstr("firstSeen"), HasSubstr("look")));

  // Explaining is dear, so only two programs are.
  for (const char* wrong : {"00260103-王五-safe-king.py", "00260104-赵六/Stone_Lines.cpp.txt"})
    write_atomically(here / "two" / wrong, read_or_empty(example / "submissions" / wrong));
  json_of({"grade", example / "homework.yaml", "two", "--roster", example / "roster.csv", "--out",
           "explained", "--explain", "--workspace", "."},
          0);
  open("explained/students/00260103.html");
  EXPECT_THAT(browser.texts(".faulty"), ElementsAre(HasSubstr("while x >= 0")));
  EXPECT_EQ(browser.texts(".counterexample pre").size(), 3);
  EXPECT_THAT(text(), Not(HasSubstr("张三")));
  open("explained/students/00260104.html");
  EXPECT_THAT(browser.texts(".finding"), Contains(HasSubstr("请输入棋盘的个数")));
  EXPECT_TRUE(fits_a_phone());
}

TEST_F(PagesTest, StudentsTextStaysText) {
  const std::string attack = "<img src=x onerror=alert(1)>{{>head.html}}";
  for (const char* name : {"sum/1.in", "sum/1.ans"}) folder.write(name, "1");
  folder.write("in/" + attack + "#?.py", "print('</pre>" + attack + "')");
  folder.write("in/" + attack + ".docx", ".");
  json_of({"grade", "sum", "in", "--out", "out"}, 0);
  open("out/index.html");
  EXPECT_THAT(browser.texts("#unmatched .path"), Contains(attack + ".docx"));
  EXPECT_EQ(browser.evaluate("document.images.length"), 0);
  browser.follow("#marks a");
  EXPECT_THAT(browser.texts(".listing"), ElementsAre("print('</pre>" + attack + "')"));
  EXPECT_EQ(browser.evaluate("document.images.length"), 0);
}

TEST_F(PagesTest, AHandoutShowsMathsAndPicturesOffline) {
  folder.write("sum/problem.yaml", "title: {en: Sum, zh: 求和}");
  for (const char* name : {"sum/samples/1.in", "sum/samples/1.ans"}) folder.write(name, "\n1");
  folder.write("sum/statement.en.md",
               "# Sum\nFind $\\sum_i a_i$. ![](图%201.svg)<script>document.title = 'run'</script>");
  folder.write("sum/statement.zh.md", "求 $$a^2$$");
  folder.write("sum/图 1.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="33" height="9"/>)");
  json_of({"handout", "sum", "--out", "given"}, 0);
  open("given/index.html");
  EXPECT_THAT(browser.texts(".katex-html"), ElementsAre(HasSubstr("∑")));
  EXPECT_EQ(browser.evaluate("document.fonts.load('1em KaTeX_Math', 'a').then(fonts => fonts.length > 0)"),
            true);
  EXPECT_EQ(browser.evaluate("[document.images[0].naturalWidth, document.title, "
                             "document.querySelector('.sample pre').textContent].join()"),
            "33,Sum,\n1");
  browser.click(".switch");
  EXPECT_THAT(text(), AllOf(HasSubstr("样例输入"), Not(HasSubstr("Find"))));
  EXPECT_TRUE(fits_a_phone());
}

}  // namespace
}  // namespace judge::cli
