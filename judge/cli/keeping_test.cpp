// No command removes or alters a file that it did not write.

#include <random>

#include "cli/class_fixture.hpp"

namespace judge::cli {
namespace {

class Keeping : public ClassTest {
 protected:
  /// The folders that hold a file which is not hidden, and those files.
  std::pair<std::vector<fs::path>, std::vector<fs::path>> written_by_judge() const {
    std::vector<fs::path> folders{"."};
    std::vector<fs::path> files;
    for (const char* top : {"out", "given", "testdata", "data"}) {
      for (const fs::path& name : list_files(folder / top)) {
        folders.push_back((top / name).parent_path());
        if (name.filename() != "manifest.yaml") files.push_back(top / name);
      }
    }
    return {folders, files};
  }

  /// `edited` may have been given another name.
  void expect_all_kept(const FileSet& own, const Strings& edited, const std::string& command) const {
    const FileSet now = folder.snapshot();
    for (const auto& [name, bytes] : own) EXPECT_EQ(folder.read(name), bytes) << command;
    for (const std::string& bytes : edited)
      EXPECT_TRUE(std::ranges::any_of(now, [&](const auto& file) { return file.second == bytes; }))
          << command << ": " << bytes;
  }
};

TEST_F(Keeping, WhateverTheTeacherAddsOrEditsSurvivesEveryCommand) {
  const Strings commands{"grade sum in --out out",
                         "grade sum in --out out --fresh --roster roster.csv",
                         "grade sum in --out .",
                         "handout sum --out given",
                         "gen",
                         "gen --seed 7",
                         "verify",
                         "run sum in/bob.py",
                         "export sum --format kattis --out roster.csv",
                         "new sum",
                         "init .",
                         "import problems/sum",
                         "backup --data data --out given"};
  write({{"roster.csv", "id\nann\n"}});
  FileSet own = folder.snapshot();
  for (const std::size_t first : {0U, 3U}) ASSERT_EQ(judge(words(commands[first])).status, 0);
  Strings edited;
  std::mt19937 random(12);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  const auto any = [&](const auto& choices) { return choices[random() % choices.size()]; };
  for (std::size_t step = 0; step < 3 * commands.size(); ++step) {
    const auto [folders, files] = written_by_judge();
    const std::string text = "the teacher's, at step " + std::to_string(step);
    const std::string name =
        (any(folders) / ("notes" + std::to_string(step) + any(words(".txt .html .in .csv"))))
            .lexically_normal();
    folder.write(name, own[name] = text);
    const std::string victim = any(files);
    if (!own.contains(victim) && !contains(edited, folder.read(victim)))
      folder.write(victim, edited.emplace_back(text + ", edited"));
    const std::string& line = commands[step % commands.size()];
    EXPECT_NE(judge(words(line)).status, 3) << line;
    expect_all_kept(own, edited, line);
  }
}

TEST_F(Keeping, ResultsAreNeverWrittenAmongTheSubmissions) {
  grade();
  fs::rename(folder / "out/.judge", folder / ".judge");
  fs::rename(folder / "in", folder / "students");
  const FileSet before = folder.snapshot();
  EXPECT_THAT(judge(words("grade sum students --out .")).errors, HasSubstr("among the submissions"));
  EXPECT_EQ(folder.snapshot(), before);
}

TEST_F(Keeping, AStudentWhoLeavesTakesOnlyTheirOwnPage) {
  grade();
  write({{"out/students/notes.txt", "mine"}});
  fs::remove(folder / "in/bob.py");
  grade();
  EXPECT_THAT(list_files(folder / "out/students"), ElementsAre("ann.html", "notes.txt"));
}

}  // namespace
}  // namespace judge::cli
