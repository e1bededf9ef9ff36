// Tests with arguments and files, and projects that build themselves.

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

class Projects : public CliFixture {};

constexpr const char* kCopier = R"(import sys
try:
    text = open(sys.argv[1]).read()
except OSError:
    sys.exit(3)
open(sys.argv[1], "w").write("spoilt")
open("copy.txt", "w").write(open("heading.txt").read() + text)
print(len(text))
)";

TEST_F(Projects, ArgumentsFilesAndTheExitStatusEachDecide) {
  write_problem("copy", {{"problem.yaml", "compare_files: [copy.txt]\nexit_status: compare\n"},
                         {"reference.py", kCopier},
                         {"data/heading.txt", "Copy\n"},
                         {"cases/spaced.args", "'two $words.txt'\r\n"},
                         {"cases/spaced.files/two $words.txt", "=== a\nb"},
                         {"cases/missing.args", "none.txt"}});
  const auto with = [&](const char* from, const char* to) {
    return FileSet{{"a.py", replace_all(kCopier, from, to)}};
  };
  EXPECT_EQ(mark_of("copy", {{"a.py", kCopier}}), "AC 100");
  EXPECT_EQ(mark_of("copy", with("exit(3)", "exit(0)")), "WA 50");
  EXPECT_EQ(mark_of("copy", with("+ text)", "+ 'x')")), "WA 50");
  EXPECT_EQ(mark_of("copy", with("\"copy.txt\"", "\"other.txt\"")), "WA 50");
  EXPECT_EQ(mark_of("copy", with("    sys.exit(3)", "    open('copy.txt', 'w'); sys.exit(3)")), "WA 50");
  EXPECT_THAT(judge(words("export copy --format hydro --out a.zip")).errors, HasSubstr("arguments"));

  folder.write("problems/copy/cases/missing.args", "a > b");
  EXPECT_THAT(judge(words("verify copy")).output, HasSubstr("missing.args"));
}

TEST_F(Projects, ATypedAnswerMayLookLikeAHeadingAndTestsAreNoData) {
  write_problem("menu", {{"problem.yaml", "exit_status: compare\n"},
                         {"cases/1.in", ""},
                         {"cases/1.ans", "=== Menu ===\n===== list\n['list.txt']\n"},
                         {"data/list.txt", ""},
                         {"data/2.in", ""},
                         {"data/2.out", ""},
                         {"data/secret/3.txt", ""}});
  EXPECT_EQ(
      mark_of("menu", {{"a.py", "import os\nprint('=== Menu ===\\n===== list')\nprint(os.listdir())\n"}}),
      "AC 100");
}

FileSet greeter() {
  return {{"Makefile", "hello: main.c\n\t$(CC) -o hello main.c\n"},
          {"main.c", "#include <stdio.h>\n#include \"Word.h\"\nint main(void) { puts(WORD); }\n"},
          {"Word.h", "#define WORD \"hello\"\n"},
          {"report.pdf", "%PDF-1.4\n"}};
}

class Greeter : public Projects {
 protected:
  Greeter() {
    write_problem("hello",
                  {{"problem.yaml",
                    "languages: [c]\nbuild: make hello\nprogram: hello\nrequired: [Makefile, report.pdf]\n"},
                   {"cases/1.in", ""}});
    for (const auto& [name, text] : greeter()) folder.write("problems/hello/reference/" + name, text);
  }

  static FileSet changed(FileSet changes, const std::string& removed = "") {
    changes.merge(greeter());
    changes.erase(removed);
    return changes;
  }
};

TEST_F(Greeter, ItIsBuiltByItsOwnMakefile) {
  EXPECT_EQ(mark_of("hello", greeter()), "AC 100");
  EXPECT_EQ(mark_of("hello", changed({{"Makefile", "garbage\n"}})), "CE 0");
  // A program that came ready-made does not stand in for the sources.
  EXPECT_EQ(
      mark_of("hello", changed({{"hello", "#!/bin/sh\necho hello\n"}, {"Word.h", "#define WORD \"bye\"\n"}})),
      "WA 0");
  EXPECT_THAT(mark_of("hello", changed({}, "report.pdf")),
              ::testing::AllOf(::testing::StartsWith("JE"), HasSubstr("report.pdf")));

  folder.write("problems/hello/provided/Makefile", greeter().at("Makefile"));
  EXPECT_EQ(mark_of("hello", changed({{"Makefile", "garbage\n"}, {"makefile", "garbage\n"}})), "AC 100");
}

TEST_F(Greeter, AnExtraFolderAndAWrongLetterCaseAreForgiven) {
  FileSet nested;
  for (const auto& [name, text] : changed({{"word.h", greeter().at("Word.h")}}, "Word.h"))
    nested["第一次作业/hello/" + name] = text;
  const nlohmann::json result = result_of("hello", nested);
  EXPECT_EQ(result["verdict"], "AC");
  EXPECT_EQ(result["findings"][0]["kind"], "file-name");
  EXPECT_THAT(result["findings"][0]["message"].get<std::string>(), HasSubstr("Word.h"));
}

TEST_F(Greeter, WhatBuildsAtHomeBuildsHere) {
  const auto with_makefile = [&](const char* text) {
    return mark_of("hello", changed({{"Makefile", text}}));
  };
  EXPECT_EQ(with_makefile("hello:\n\tcc -c main.c -o obj/a.o\n\tcc obj/a.o -o bin/a\n\tcp bin/a hello\n"),
            "AC 100");
  EXPECT_EQ(with_makefile("hello: main.o\n\techo Main.c\n\tcc main.o -o hello\n"), "AC 100");
}

TEST_F(Greeter, ANewReportOrANewRequiredFileIsNoticed) {
  for (const auto& [name, text] : greeter()) folder.write("class/ann/hello/" + name, text);
  const auto ann = [&] {
    return nlohmann::json::parse(
        judge(words("grade week.yaml class --out out --json")).output)["students"][0];
  };
  folder.write("week.yaml", "problems: [hello]\nrubric: [{name: report, points: 10}]\n");
  ann();
  const Strings rows = split(folder.read("out/rubric.csv"), "\r\n");
  folder.write("out/rubric.csv", rows[0] + "\n" + rows[1].substr(0, rows[1].size() - 2) + ",7,");
  EXPECT_EQ(ann()["pending"], false);
  folder.write("class/ann/hello/report.pdf", "%PDF-1.4 finished\n");
  EXPECT_EQ(ann()["pending"], true);

  folder.write("week.yaml", "problems: [hello]\n");
  fs::remove(folder.path() / "out/rubric.csv");
  EXPECT_EQ(ann()["pending"], false);
  folder.write("problems/hello/problem.yaml",
               replace_all(folder.read("problems/hello/problem.yaml"), "report.pdf", "plan.pdf"));
  EXPECT_EQ(ann()["pending"], true);
}

TEST_F(Greeter, OfTwoVersionsTheWorseIsNoFinalMark) {
  for (const auto& [name, text] : greeter()) {
    folder.write("class/ann/hello/v1/" + name, replace_all(text, "\"hello\"", "\"bye\""));
    folder.write("class/ann/hello/v2/" + name, text);
  }
  const nlohmann::json ann =
      nlohmann::json::parse(judge(words("grade hello class --out out --json")).output)["students"][0];
  EXPECT_EQ(ann["pending"], true);
  EXPECT_THAT(judge(words("run hello class/ann")).errors, HasSubstr("two versions"));
}

TEST_F(Projects, ALoneSourceNeedNotHaveTheProgramsName) {
  write_problem("one", {{"problem.yaml", "languages: [python3]\nprogram: main.py\n"},
                        {"reference/main.py", "print(1)\n"},
                        {"cases/1.in", ""}});
  EXPECT_EQ(mark_of("one", {{"solution.py", "print(1)\n"}}), "AC 100");
}

TEST_F(Greeter, CMakeBuildsIt) {
  const std::string lists =
      "cmake_minimum_required(VERSION 3.10)\nproject(hello C)\nadd_executable(hello main.c)\n";
  folder.write("problems/hello/problem.yaml",
               "languages: [c]\nbuild: cmake -B build && cmake --build build\nprogram: build/hello\n");
  folder.write("problems/hello/reference/CMakeLists.txt", lists);
  EXPECT_EQ(mark_of("hello", changed({{"CMakeLists.txt", lists},
                                      {"build/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=C:/work\n"}})),
            "AC 100");
}

TEST_F(Greeter, AClassIsGradedWithARubricForOneProblem) {
  write_problem("one", {{"problem.yaml", ""}, {"reference.py", "print(1)\n"}, {"cases/1.in", ""}});
  folder.write("week.yaml",
               "rubric: [{name: style, points: 10}]\nproblems:\n  - one\n"
               "  - {problem: hello, rubric: [{name: style, points: 30}]}\n");
  for (const auto& [name, text] : greeter()) folder.write("class/ann/hello/" + name, text);
  folder.write("class/ann/one.py", "print(1)\n");
  const Strings grade = words("grade week.yaml class --out out --json");
  EXPECT_EQ(nlohmann::json::parse(judge(grade).output)["students"][0]["pending"], true);
  const Strings rows = split(folder.read("out/rubric.csv"), "\r\n");
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_THAT(rows[0], HasSubstr("style /10,hello: style /30"));
  const auto fill_in = [&](const char* first, const char* second) {
    const auto start = [](const std::string& row) { return row.substr(0, row.size() - 3); };
    folder.write("out/rubric.csv", join({rows[0], start(rows[1]) + first, start(rows[2]) + second}, "\n"));
    return judge(grade);
  };
  EXPECT_THAT(fill_in(",7,,", ",5,,").errors, HasSubstr("style is not in the rubric of hello"));
  const nlohmann::json ann = nlohmann::json::parse(fill_in(",7,,", ",,25,").output)["students"][0];
  EXPECT_EQ(ann["pending"], false);
  EXPECT_EQ(ann["total"], 232);
}

}  // namespace
}  // namespace judge::cli
