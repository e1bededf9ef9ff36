#include "authoring/activity_editor.hpp"
#include "authoring/input_examples.hpp"
#include "authoring/problem_editor.hpp"
#include "authoring/strength_basis.hpp"
#include "testing/testing.hpp"

namespace judge::authoring {
namespace {

TEST(YamlText, KeepsCommentsAndAllThatIsNotChanged) {
  YamlText file(
      "# About\r\nTime-Limit: 1s   # tight\r\nodd:\r\n  'a # b': [1,   2]\r\n\r\n# rules\r\nforbid:\r\n  - "
      "goto  # always\r\n  - qsort\r\n# end\r\n",
      "a.yaml");
  file.set("time_limit", "2s");
  file.set("forbid", "");
  file.set("title", yaml_scalar("a: b # c"));
  EXPECT_EQ(file.text(),
            "# About\r\ntime_limit: 2s   # tight\r\nodd:\r\n  'a # b': [1,   2]\r\n\r\n# rules\r\n  # "
            "always\r\n# end\r\ntitle: \"a: b # c\"\r\n");
}

TEST(YamlText, ItemsKeepTheirLayoutAndTheirComments) {
  YamlText file("list:\n- id: a   # first\n  x: 1\n# second\n- {id: b,   x: 2}  # b\n- c  # c\nlast: 1\n",
                "a.yaml");
  file.set_list("list", {"{id: a, x: 1}", "{id: b, x: 3}", "c", "d"});
  EXPECT_EQ(file.text(),
            "list:\n- id: a   # first\n  x: 1\n# second\n- {id: b, x: 3}  # b\n- c  # c\n- d\nlast: 1\n");
}

TEST(YamlText, RefusesAnEditThatWouldReachOtherKeys) {
  for (const char* text : {"{a: 1, b: 2}\n", "a: &same 1\nb: *same\n"}) {
    YamlText file(text, "a.yaml");
    EXPECT_THAT(error_of([&] { file.set("a", "5"); }), HasSubstr("by hand"));
    EXPECT_EQ(file.text(), text);
  }
}

TEST(YamlText, AnyTextStaysThatText) {
  for (const std::string text :
       {"null", "~",  "- a", "a, b", "[",   "{x}", "*a", "&a", "!x", "a\nb: c", " a",
        "'",    "\"", "#",   "a #",  "? a", "a:",  "%",  "@",  "|",  "中：文",  "a\\"}) {
    YamlText file("a: 1 # one\n", "a.yaml");
    file.set("a", list_text({text}));
    file.set("b", yaml_scalar(text));
    EXPECT_THAT(file.root().at("a").texts(), ElementsAre(text));
    EXPECT_EQ(file.root().at("b").text(), text);
  }
}

class ProblemForm : public ::testing::Test {
 protected:
  ProblemEditor editor(const std::string& id = "p") const {
    return {folder / "problems" / id, {".c", ".py"}};
  }
  void save(const Form& typed) const { editor().save(typed, editor().version(), true); }

  TestFolder folder{{{"problems/p/problem.yaml",
                      "title: P  # short\nsource: a book\nbounds: {n: 1..9}  # small\ninput: [n]\n"},
                     {"problems/p/reference.py", "print(1)\r\n"},
                     {"problems/p/statement.md", "\xef\xbb\xbfText"},
                     {"problems/p/samples/a.in", "1\n"},
                     {"problems/p/samples/a.out", "1\n"},
                     {"problems/p/cases/big.in", std::string(10'000, '1')},
                     {"problems/p/.git/HEAD", "kept"},
                     {"elsewhere/1.in", "1\n"}}};
};

TEST_F(ProblemForm, SavingWhatWasShownChangesNothing) {
  const FileSet before = folder.snapshot();
  save(editor().form());
  EXPECT_EQ(folder.snapshot(), before);
  EXPECT_THAT(editor().other_files(), ElementsAre("cases/big.in"));
}

TEST_F(ProblemForm, LeavesAloneWhatItCannotShowOfAProject) {
  fs::remove(folder / "problems/p/reference.py");
  for (const char* name : {"reference/main.c", "cases/1.files/data.txt", "cases/2.args"})
    folder.write(fs::path("problems/p") / name, "1\n");
  FileSet expected = folder.snapshot();
  EXPECT_THAT(error_of([&] { save({{"reference", "print(1)"}, {"reference_extension", ".py"}}); }),
              HasSubstr("cannot show reference/"));
  save({{"cases.0.in", "7"}});
  expected["problems/p/cases/3.in"] = "7\n";
  EXPECT_EQ(folder.snapshot(), expected);
}

TEST_F(ProblemForm, WritesTheFilesThatATeacherWould) {
  FileSet expected = folder.snapshot();
  save({{"title_zh", "题"},
        {"forbid", "goto，qsort"},
        {"description", "bounds: {n: 1..99}  # small\r\ninput: [n]"},
        {"statement_en", "New"},
        {"reference", "int main() {}"},
        {"reference_extension", ".c"},
        {"samples.0.in", ""},
        {"samples.0.ans", ""},
        {"samples.1.in", "7"},
        {"cases.0.ans", "hello"}});
  for (const char* gone : {"reference.py", "samples/a.in", "samples/a.out"})
    expected.erase("problems/p/"s + gone);
  for (const auto& [name, text] : FileSet{{"problem.yaml",
                                           "title: {en: P, zh: 题}  # short\nsource: a book\nbounds: {n: "
                                           "1..99}  # small\ninput: [n]\nforbid: [goto, qsort]\n"},
                                          {"statement.md", "New\n"},
                                          {"reference.c", "int main() {}\n"},
                                          {"samples/1.in", "7\n"},
                                          {"cases/1.in", ""},
                                          {"cases/1.ans", "hello\n"}})
    expected["problems/p/" + name] = text;
  EXPECT_EQ(folder.snapshot(), expected);
}

TEST_F(ProblemForm, RefusesAndChangesNothing) {
  const std::string shown = editor().version();
  folder.write("problems/p/reference.py", "print(2)\r\n");
  fs::remove_all(folder / "problems/p/cases");
  fs::create_directory_symlink("../../elsewhere", folder / "problems/p/cases");
  const FileSet before = folder.snapshot();
  EXPECT_THAT(error_of([&] { editor().save({{"title_en", "Q"}}, shown, true); }),
              HasSubstr("has been changed since"));
  EXPECT_THAT(error_of([&] { save({{"cases.0.in", "2"}}); }), HasSubstr("is a link, or lies outside"));
  EXPECT_THAT(error_of([&] { save({{"description", "source: mine"}}); }), HasSubstr("unknown key"));
  EXPECT_THAT(error_of([&] { save({{"compare", "kindly"}}); }), StartsWith("p/problem.yaml:5: compare"));
  EXPECT_EQ(folder.snapshot(), before);
}

TEST_F(ProblemForm, KeepsAnUnfinishedProblemThatNobodyUses) {
  editor("new").save({{"statement_zh", "题面"}}, "", false);
  EXPECT_EQ(folder.read("problems/new/statement.zh.md"), "题面\n");
  EXPECT_THAT(editor("new").fault(), StartsWith("new has no tests"));
}

TEST(InputExamples, AreSmallAndNameTheTestsThatDoNotFit) {
  const InputExamples found =
      input_examples("bounds: {n: 1..1e6, a: 100..999}\ninput: [n, a * n]", {"1\n100\n", "1\n5\n"});
  ASSERT_EQ(found.examples.size(), 3);
  for (const std::string& example : found.examples)
    EXPECT_THAT(example, ::testing::MatchesRegex("[1-5]\n([0-9]{3}[ \n]){1,5}"));
  ASSERT_EQ(found.faults.size(), 1);
  EXPECT_THAT(input_examples("", {"2\n1 5\n", "3\n4 2 6\n"}).offer, HasSubstr("* n"));
  EXPECT_EQ(input_examples("input: [", {}).faults.size(), 1);
}

TEST(InputExamples, LargeInputsAreNotMadeButTheirFaultsAreStillTold) {
  const auto preview = [](const std::string& input) {
    return input_examples("bounds: {n: 1..1e6, m: 100..1e6, x: 1..1e9, d: 0..9}\ninput: " + input, {});
  };
  for (const char* input :
       {"[distinct x * 9000000]", "[tree 1000000]", "[3000 times: [3000 times: x * 0]]"}) {
    const InputExamples found = preview(input);
    EXPECT_TRUE(found.is_too_large) << input;
    EXPECT_THAT(found.faults, IsEmpty()) << input;
  }
  EXPECT_EQ(preview("[n m, graph n m]").examples.size(), 3) << "five vertices have no room for the edges";
  EXPECT_THAT(preview("[x * 20000000]").faults.at(0).en, HasSubstr("more than 10000000 values"));
  EXPECT_THAT(preview("[distinct d * 1000000]").faults.at(0).en, HasSubstr("too few values"));
}

TEST(StrengthBasis, FollowsAllButTheTitleAndTheStatements) {
  const TestFolder folder;
  folder.write("problems/p/problem.yaml", "title: One\ntime_limit: 1s\n");
  std::string compiler = "g++ 12";
  const auto basis = [&] {
    return strength_basis(
        folder / "problems/p",
        R"({"problems": [{"solutions": [{"result": {"provenance": ")" + compiler + R"("}}]}]})");
  };
  std::set<std::string> seen{basis()};
  folder.write("problems/p/problem.yaml", "time_limit: 1s  # enough\ntitle: {en: Two, zh: 二}\n");
  folder.write("problems/p/statement.zh.md", "求和");
  folder.write("reference/other/accepted/a.py", "1");
  EXPECT_TRUE(seen.contains(basis()));
  for (const char* file : {"problems/p/problem.yaml", "problems/p/reference.py", "problems/p/cases/1.in",
                           "reference/p/wrong_answer/a.py", "generators/shapes.hpp", "languages.yaml",
                           "testdata/p/manifest.yaml"}) {
    folder.write(file, "time_limit: 2s\n");
    EXPECT_TRUE(seen.insert(basis()).second) << file;
  }
  compiler = "g++ 13";
  EXPECT_FALSE(seen.contains(basis()));
}

}  // namespace
}  // namespace judge::authoring
