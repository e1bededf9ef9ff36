// An installed copy, moved after it was installed, and used by an ordinary user.

#include <unistd.h>

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

class Installed : public CliFixture {
 protected:
  void SetUp() override {
    ASSERT_EQ(capture({JUDGE_CMAKE, {"--install", build_folder(), "--prefix", folder / "first"}}).status, 0);
    fs::rename(folder / "first", folder / "moved");
    program = folder / "moved/bin/judge";
    here = folder / "home";
    cache = here / ".cache";
    fs::create_directory(here);
    fs::permissions(folder.path(), fs::perms::owner_all | fs::perms::others_exec);
    fs::permissions(here, fs::perms::all);
  }

  Captured as_user(const Strings& arguments) const {
    Command call = command({"-i", "PATH=/usr/bin:/bin", "HOME=" + here.string()});
    if (geteuid() == 0)
      append(call.arguments, {"setpriv", "--reuid=54321", "--regid=54321", "--clear-groups"});
    call.arguments.push_back(std::exchange(call.program, "/usr/bin/env"));
    append(call.arguments, arguments);
    return capture(call, 20min);
  }
};

TEST_F(Installed, NeedsNothingOfTheCheckout) {
  const std::string checkout = fs::canonical(build_folder() / "share/judge/problems").parent_path();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "moved")) {
    EXPECT_FALSE(entry.is_symlink()) << entry.path();
    if (entry.is_regular_file()) {
      EXPECT_FALSE(has_text(read_file(entry.path(), mebibytes(256)), checkout + "/")) << entry.path();
    }
  }
  ASSERT_EQ(as_user({"init", "course"}).status, 0);
  const Captured run =
      as_user({"run", "course/problems/safe-king", "course/reference/safe-king/accepted/look_outward.py"});
  EXPECT_THAT(run.output, HasSubstr("AC accepted  100/100")) << run.errors;
  EXPECT_EQ(as_user({"new", "sum", "--workspace", "course"}).status, 0);
}

TEST_F(Installed, WorksWithNeitherAWritableWorkspaceNorACache) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can give the files to another user";
  fs::permissions(here, fs::perms::others_write, fs::perm_options::remove);
  const Captured check =
      as_user({"gen", "--check", "battleship", "--workspace", folder / "moved/share/judge"});
  EXPECT_THAT(check.output, HasSubstr("match the manifest")) << check.errors;
  EXPECT_EQ(check.status, 0);
}

TEST_F(Installed, AnOrdinaryUserGetsEveryVerdictAndLanguage) {
  const Captured doctor = as_user({"doctor", "--json"});
  ASSERT_EQ(doctor.status, 0) << doctor.output;
  const nlohmann::json report = nlohmann::json::parse(doctor.output);
  Strings verdicts;
  for (const nlohmann::json& trial : report["verdicts"]) verdicts.push_back(trial["got"]);
  EXPECT_THAT(verdicts, ElementsAre("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"));
  for (const nlohmann::json& language : report["languages"]) EXPECT_EQ(language["status"], "ok") << language;
}

TEST_F(Installed, TheSandboxSuitePassesForAnOrdinaryUser) {
  if (geteuid() != 0) GTEST_SKIP() << "it has already run as this user";
  for (const char* name : {"bin/sandbox_test", "bin/misbehave"})
    fs::copy_file(build_folder() / name, folder / "moved" / name);
  program = folder / "moved/bin/sandbox_test";
  const Captured suite = as_user({"--gtest_brief=1"});
  EXPECT_EQ(suite.status, 0) << suite.output;
  EXPECT_THAT(suite.output, Not(HasSubstr("PASSED  ] 0")));
}

}  // namespace
}  // namespace judge::cli
