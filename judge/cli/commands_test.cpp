#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

constexpr const char* kSum =
    "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";

class Commands : public CliFixture {
 protected:
  void SetUp() override {
    const FileSet files{{"测试 数据/1.in", "1 2\n"},
                        {"测试 数据/1.ans", "3\n"},
                        {"测试 数据/2.in", "2 2\n"},
                        {"测试 数据/2.out", "4\n"},
                        {"测试 数据/3.in", "0 0\n"},
                        {"测试 数据/3.ans", "1\n"},
                        {"求 和.c", kSum}};
    for (const auto& [name, bytes] : files) folder.write(name, bytes);
  }

  /// Runs judge through a shell, whose "$@" it is.
  Captured through_shell(const std::string& script, const Strings& arguments,
                         const Strings& wrapper = {}) const {
    Command shell = command(wrapper);
    append(shell.arguments, {"/bin/sh", "-c", script, "sh", program});
    append(shell.arguments, arguments);
    shell.program = "/usr/bin/env";
    return capture(shell, 10min);
  }
};

TEST_F(Commands, APlainFolderIsAProblemAndTheResultSaysHowItWasObtained) {
  const FileSet before = folder.snapshot();
  const nlohmann::json result =
      json_of({"run", "测试 数据/", "求 和.c", "--time-limit", "1500MS", "--memory-limit", "64m"}, 1);
  EXPECT_EQ(result["format"], 1);
  EXPECT_EQ(result["problem"], "测试 数据");
  EXPECT_EQ(result["language"], "c");
  EXPECT_EQ(result["verdict"], "WA");
  EXPECT_NEAR(result["score"], 200.0 / 3, 1e-5);
  EXPECT_EQ(result["max_score"], 100);
  EXPECT_EQ(result["compile_log"], "");
  EXPECT_TRUE(result.at("counterexample").is_null() && result.at("findings").empty());
  for (const char* key : {"name", "group", "verdict", "cpu_ms", "wall_ms", "memory_kib", "message"}) {
    EXPECT_TRUE(result["tests"][2].contains(key)) << key;
  }
  const nlohmann::json& provenance = result["provenance"];
  EXPECT_EQ(provenance["source_sha256"], sha256(kSum));
  EXPECT_EQ(provenance["time_limit_ms"], 1500);
  EXPECT_EQ(provenance["memory_limit_kib"], 65536);
  EXPECT_THAT(provenance["compile_command"].get<Strings>(),
              ::testing::IsSupersetOf({"-std=gnu11", "-O2", "-DONLINE_JUDGE", "-static", "-lm"}));
  EXPECT_EQ(folder.snapshot(), before);

  folder.write("测试 数据/3.ans", "0\n");
  EXPECT_NE(json_of({"run", "测试 数据", "求 和.c"}, 0)["provenance"]["tests_sha256"],
            provenance["tests_sha256"]);
}

TEST_F(Commands, BadInputGetsOneMessageAndChangesNothing) {
  folder.write("problems/typo/problem.yaml", "title: a\ntime_limt: 1s\n");
  folder.write("notes.docx", "");
  cache = folder / "cache";
  const FileSet before = folder.snapshot();
  const std::vector<std::pair<Strings, std::string>> mistakes{
      {{"rnu"}, "did you mean \"run\"?"},
      {{"run", "测试 数据"}, "SOURCE is required"},
      {{"run", "测试 数据", "求 和.c", "--jbos", "2"}, "did you mean \"--jobs\"?"},
      {{"run", "测试 数据", "求 和.c", "extra"}, "unexpected argument \"extra\""},
      {{"run", "测试 数据", "求 和.c", "--jobs", "0"}, "--jobs: expected a whole number"},
      {{"run", "测试 数据", "求 和.c", "--time-limit", "2"}, "--time-limit: \"2\" needs a unit"},
      {{"run", "测试 数据", "求 和.c", "--language", "cobol"}, "no language \"cobol\""},
      {{"run", "测试 数据", "求 和.c", "--encoding", "runes"}, "unknown encoding"},
      {{"run", "测试 数据", "absent.c"}, "cannot read absent.c"},
      {{"run", "测试 数据", "/dev/zero", "--language", "c"}, "not a regular file"},
      {{"run", "测试 数据", "notes.docx"}, "cannot tell the language"},
      {{"run", "tpyo", "求 和.c"}, "did you mean \"typo\"?"},
      {{"--workspace", "测试 数据", "gen"}, "is not a workspace"},
      {{"verify"}, "problem.yaml:2: time_limt: unknown key; did you mean \"time_limit\"?"},
      {{"new", "../escape"}, "cannot be an id"},
      {{"new", "typo"}, "exists already"},
      {{"init", "."}, "is a workspace already"},
      {{"init", "notes.docx"}, "cannot create"}};
  for (const auto& [arguments, message] : mistakes) {
    const Captured done = judge(arguments);
    EXPECT_EQ(done.status, 2) << join(arguments, " ");
    EXPECT_THAT(done.errors, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(done.errors, '\n'), 1) << done.errors;
    EXPECT_EQ(done.output, "");
  }
  EXPECT_EQ(folder.snapshot(), before);
  EXPECT_FALSE(fs::exists(cache));
}

TEST_F(Commands, ANewProblemVerifiesUntilALabelIsWrong) {
  enter_new_workspace();
  ASSERT_EQ(judge({"new", "求和"}).status, 0);
  EXPECT_EQ(json_of({"verify", "求和"}, 0)["problems"][0]["solutions"].size(), 3U);
  fs::rename(here / "reference/求和/wrong_answer/overflow.cpp",
             here / "reference/求和/accepted/overflow.cpp");
  const Captured failed = judge({"verify", "求和"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.output, HasSubstr("expected accepted, but: "));
}

TEST_F(Commands, EachKindOfNewProblemVerifiesAndItsLeftoversAreNamed) {
  folder.write("problems/.keep", "");
  for (const std::string& kind :
       words("program simple function calls unit-tests java project questions blanks")) {
    ASSERT_EQ(judge({"new", kind, "--kind", kind}).status, 0);
    // A busy machine can earn this one warning, by a slow start of Java.
    EXPECT_THAT(json_of({"verify", kind}, 0)["problems"][0]["warnings"].get<Strings>(),
                ::testing::Each(HasSubstr("more than half of its limit")));
  }
  EXPECT_THAT(judge({"new", "a", "--kind", "essay"}).errors, HasSubstr("expected one of program"));
  folder.write("problems/program/reference.cpp",
               "// Rewritten.\n" + folder.read("problems/program/reference.cpp"));
  folder.write("problems/program/statement.en.md", "# Mine\n\nRewritten.\n");
  EXPECT_THAT(
      json_of({"verify", "program"}, 0)["problems"][0]["warnings"].get<Strings>(),
      ElementsAre(HasSubstr("statement.zh.md is still the template's"), HasSubstr("checker.cpp is still")));
}

TEST_F(Commands, ExportsSayWhatTheyCannotCarry) {
  enter_new_workspace();
  EXPECT_THAT(judge(words("export meal-card --format hydro --out a.zip")).errors, HasSubstr("unit tests"));
  EXPECT_THAT(judge(words("export quiz-average --format kattis --out a.zip")).errors,
              HasSubstr("compare: values"));
  write_atomically(here / "problems/stone-lines/problem.yaml",
                   read_or_empty(here / "problems/stone-lines/problem.yaml") + "forbid: goto\n");
  const Captured done = judge(words("export stone-lines --format kattis --out a.zip"));
  EXPECT_THAT(done.output + done.errors, HasSubstr("forbid, require and leaks are not carried"));
}

TEST_F(Commands, AMissingToolchainIsTheJudgesError) {
  folder.write("problems/.keep", "");
  folder.write("languages.yaml", "languages: {c: {tools: no-such-gcc}}");
  const nlohmann::json result = json_of({"run", "测试 数据", "求 和.c"}, 3);
  EXPECT_EQ(result["verdict"], "JE");
  EXPECT_THAT(result["error"].get<std::string>(), HasSubstr("sudo apt install gcc"));
}

TEST_F(Commands, ProcessesShareAWorkspaceAndACache) {
  enter_new_workspace();
  ASSERT_EQ(judge({"new", "sum"}).status, 0);
  cache = folder / "cache";
  parallel_for(4, 4, [&](std::size_t, std::size_t) {
    EXPECT_EQ(json_of({"run", "sum", "reference/sum/accepted/sum.py"}, 0)["score"], 100);
  });
  EXPECT_EQ(judge({"gen", "--check", "sum"}).status, 0);
}

TEST_F(Commands, KillingTheJudgeLeavesNoProcessAndAUsableCache) {
  cache = folder / "cache";
  const std::string marker = "sleeper" + std::to_string(getpid());
  folder.write("sleep.c", "int main(int count, char** words) { if (count == 1) execl(words[0], words[0], \"" +
                              marker + "\", 0L); fork(); sleep(100); }");
  const Fd null = Fd::open("/dev/null", O_RDWR);
  const nlohmann::json doctor = json_of({"doctor", "--language", "c"}, 0);
  for (const std::string& sandbox : {doctor["sandbox"]["name"].get<std::string>(), "none"s}) {
    for (const int signal : {SIGINT, SIGKILL}) {
      // A test that was started in the background would hand on an ignored SIGINT.
      Command start = command({"--default-signal", program, "run", "测试 数据", "sleep.c", "--time-limit",
                               "100s", sandbox == "none" ? "--no-sandbox" : "--sandbox=" + sandbox});
      start.program = "/usr/bin/env";
      Process running(start, null, null, null);
      ASSERT_TRUE(eventually([&] { return count_processes(marker) >= 2; }));
      kill(running.id(), signal);
      EXPECT_EQ(running.wait(1min), 128 + signal);
      EXPECT_TRUE(eventually([&] { return count_processes(marker) == 0; }));
    }
  }
  EXPECT_EQ(json_of({"run", "测试 数据", "求 和.c"}, 1)["verdict"], "WA");
}

TEST_F(Commands, AFullDiskUnderTheCacheChangesNoVerdict) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can mount a small disk";
  cache = folder / "disk";
  fs::create_directory(cache);
  const Captured done =
      through_shell(R"(mount -t tmpfs -o size=256k small disk && "$@"; find disk -type f | wc -l;
                                         mount -o remount,size=16m disk && "$@"; find disk -type f | wc -l)",
                    {"run", "测试 数据", "求 和.c"}, {"unshare", "--mount"});
  if (has_text(done.errors, "unshare")) GTEST_SKIP() << done.errors;
  EXPECT_THAT(done.output, HasSubstr("66.66/100\n0\n"));
  EXPECT_THAT(done.output, ::testing::ContainsRegex("66.66/100\n[1-9]\n$"));
}

TEST_F(Commands, AMachineWithNoSandboxRefusesUntilToldOtherwise) {
  // A filter of the test's own makes namespaces and Landlock fail, as an old kernel or a container would.
  folder.write("deny.c", R"(#define _GNU_SOURCE
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <unistd.h>
int main(int argc, char** argv) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER));
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), seccomp_syscall_resolve_name(argv[1]), 0);
  return seccomp_load(filter) || execv(argv[2], argv + 2);
})");
  ASSERT_EQ(capture({"/usr/bin/gcc", {folder / "deny.c", "-o", folder / "deny", "-lseccomp"}}).status, 0);
  const Strings run{"run", "测试 数据", "求 和.c", "--json"};
  const Captured refused = through_shell("./deny landlock_create_ruleset \"$@\"", run);
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.errors,
              ::testing::AllOf(HasSubstr("offers no sandbox"), HasSubstr("fix:"), HasSubstr("--no-sandbox")));
  const Captured overridden = through_shell("./deny landlock_create_ruleset \"$@\" --no-sandbox", run);
  EXPECT_THAT(overridden.errors, HasSubstr("no sandbox"));
  EXPECT_EQ(nlohmann::json::parse(overridden.output)["provenance"]["sandbox"], "none");

  if (judge({"doctor", "--language", "c", "--sandbox", "landlock"}).status != 0)
    GTEST_SKIP() << "there is no Landlock here";
  const Captured doctor = through_shell("./deny acct \"$@\"", {"doctor", "--language", "c"});
  EXPECT_THAT(doctor.output, ::testing::AllOf(HasSubstr("Sandbox    landlock"), HasSubstr("weaker:"),
                                              HasSubstr("fix: allow user namespaces")));
}

TEST_F(Commands, ATerminalGetsColourAndProgress) {
  const Captured shown = through_shell(
      "TERM=xterm NO_COLOR= script -qec \"'$1' run '测试 数据' '求 和.c' --locale zh\" /dev/null", {});
  EXPECT_THAT(shown.output,
              ::testing::AllOf(HasSubstr("running tests ["), HasSubstr("\x1b[31mWA 答案错误\x1b[0m")));
  EXPECT_THAT(judge({"run", "测试 数据", "求 和.c"}).output, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace judge::cli
