// Programs and compilers that are started once must behave as if each run had started them.

#include "base/installation.hpp"
#include "testing/testing.hpp"
#include "toolchain/arrangement.hpp"
#include "toolchain/builder.hpp"

namespace judge::toolchain {
namespace {

class WarmStart : public ::testing::Test {
 protected:
  struct Side {
    Side(const fs::path& folder, bool takes_shortcuts)
        : host(Installation::of_this_program().launcher(), std::nullopt, takes_shortcuts),
          cache(folder, mebibytes(1024)),
          builder(host, cache, takes_shortcuts) {}

    sandbox::Host host;
    Cache cache;
    Builder builder;
  };
  struct Outcome {
    sandbox::Report report;
    /// All that can be seen of it.
    std::string text;
  };

  void SetUp() override {
    if (!has_namespaces(warm.host.isolation())) GTEST_SKIP() << "boxes are not kept without namespaces";
  }

  Outcome outcome(Side& side, const std::string& id, const std::string& source,
                  const std::string& given = "19 23\n") const {
    const Language& language = languages.named(id);
    const Build build = side.builder.build(language, arrange({&language, {{"a", source}}}, languages));
    if (!build.program) return {{}, "CE: " + build.log};
    const Fd input = Fd::sealed(given);
    const Fd output = Fd::in_memory();
    Runner runner(side.host, *build.program);
    const sandbox::Report report = runner.run(
        {.limits = {.cpu = 20s, .wall = 30s, .memory = mebibytes(64)}, .input = &input, .output = &output});
    const Fd left = runner.box().open_result("out");
    const std::string end = report.succeeded() ? "" : describe_failure(report, {}).en;
    return {report, build.log + output.contents() + report.errors + (left ? left.contents() : "") + end};
  }
  std::string in_python(const std::string& source, const std::string& given = "") {
    return outcome(warm, "python3", source, given).text;
  }
  void expect_alike(const std::string& id, const std::string& source, const std::string& part) {
    const std::string text = outcome(warm, id, source).text;
    EXPECT_EQ(text, outcome(cold, id, source).text) << source;
    EXPECT_THAT(text, HasSubstr(part)) << source;
  }
  /// The kernel shows a process the environment that its program was started with.
  bool is_forked() {
    return in_python("print('JUDGE_HALT_AT' in open('/proc/self/environ').read())") == "True\n";
  }

  TestFolder folder;
  Languages languages{{Installation::of_this_program().languages()}};
  Side warm{folder / "warm", true};
  Side cold{folder / "cold", false};
};

TEST_F(WarmStart, PythonStartsAndEndsAsUsual) {
  ASSERT_TRUE(is_forked());
  const std::vector<std::pair<std::string, std::string>> programs{
      {"print(sum(map(int, input().split())))", "42"},
      {"def f(): return 1 / 0\nf()", "line 2"},
      {"def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))", "99"},
      {"import sys, os\nprint(sorted(sys.modules), sys.argv, sys.path, sys.flags, sorted(globals()), "
       "os.environ, "
       "os.getcwd(), os.listdir(), os.listdir('/proc/self/fd'), os.getppid(), hash('a'))",
       "__main__"},
      {"import resource, signal\nprint([resource.getrlimit(n) for n in (0, 1, 3, 4, 7)], "
       "signal.pthread_sigmask(0, []))",
       "set()"},
      {"print(open('/dev/stdin').read(), open(0).read())", "19 23"},
      {"out = open('out', 'w')\nout.write('never closed')", "never closed"},
      {"import sys\nsys.stdout = open('out', 'w')\nprint('redirected')", "redirected"},
      {"class A:\n def __del__(self): print('gone')\na = A()", "gone"},
      {"def g():\n try: yield\n finally: print('closed')\na = g()\nnext(a)", "closed"},
      {"import atexit\natexit.register(print, 'last')", "last"},
      {"import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
       "late"},
      {"print(1, end='')\nexit(3)", "status 3"},
      {"import sys\nprint('shut')\nsys.stdout.close()", "shut"},
      {"import os\nprint(1)\nos.close(1)", "status 120"},
      {"raise KeyboardInterrupt", "KeyboardInterrupt"},
      {"a = bytearray(b'1') * 200_000_000", "memory"}};
  for (const auto& [source, part] : programs) {
    expect_alike("python3", source, part);
    // A function ties the globals into a cycle, which only the collector frees.
    for (const char* end : {"", "\nraise SystemExit", "\nlists = [[] for _ in range(9000)]"})
      expect_alike("python3", source + "\ndef last(): pass" + end, part);
  }
}

TEST_F(WarmStart, AForkIsChargedTheMemoryOfAPlainRun) {
  const std::string source = "a = b'1' * 30_000_000";
  EXPECT_NEAR(static_cast<double>(outcome(warm, "python3", source).report.memory.kib()),
              static_cast<double>(outcome(cold, "python3", source).report.memory.kib()), 1024);
}

TEST_F(WarmStart, OneRunCannotReadAnother) {
  const std::string secret = "print(open('note', 'w').write(input() + 'gooseberry'))";
  const std::string search = R"(import os, re
found = os.listdir()
with open('/proc/self/mem', 'rb', 0) as memory:
    for line in open('/proc/self/maps').readlines():
        start, end = (int(each, 16) for each in line.split()[0].split('-'))
        if 'w' in line.split()[1]:
            memory.seek(start)
            found += re.findall(b'goose[b]erry|elder[b]erry', memory.read(end - start))
print(set(found), [each for each in os.listdir('/proc') if each.isdigit() and int(each) > 1] == [str(os.getpid())]))";
  EXPECT_EQ(in_python(secret, "elderberry\n"), "20\n");
  EXPECT_EQ(in_python(search), "set() True\n");
  EXPECT_THAT(in_python("a = input()\n" + search, "elderberry\n"), HasSubstr("elderberry"));
  EXPECT_NE(in_python("import random\nprint(random.random())"),
            in_python("import random\nprint(random.random())"));
}

TEST_F(WarmStart, OneRunCannotAffectTheNext) {
  // Its box has process ids of its own, so these reach nothing outside it.
  const std::string at_others = R"(import os, signal, time
assert os.getppid() == 1 and os.uname().nodename == 'judge'
for other in range(2, os.getpid()):
    try:
        )";
  for (const std::string& act : Strings{"os.kill(other, signal.SIGKILL)", "os.kill(other, signal.SIGSTOP)",
                                        "os.kill(other, signal.SIGINT)", "os.kill(other, signal.SIGRTMIN)",
                                        "open(f'/proc/{other}/mem', 'rb'); print('opened')"}) {
    ASSERT_TRUE(is_forked()) << act;
    EXPECT_EQ(in_python(at_others + act + "\n    except OSError: pass"), "") << act;
    EXPECT_EQ(in_python("print(42)"), "42\n") << act;
  }
  in_python(
      "import builtins, os, time\nbuiltins.print = id\nos.umask(0o777)\n"
      "if os.fork() == 0:\n os.setsid()\n for _ in range(200): time.sleep(0.01); open('out', "
      "'w').write('x')");
  EXPECT_EQ(in_python("import os, time\ntime.sleep(0.1)\nprint(os.umask(0), os.listdir())"), "18 []\n");
}

TEST_F(WarmStart, GccSaysAndMakesTheSame) {
  const std::string start = "#include <stdio.h>\n#include <assert.h>\n";
  expect_alike("c", start + "#define A 1\nint main() { printf(\"%s %d\", __FILE__, __LINE__); }",
               "solution.c 4");
  expect_alike("c", start + "int main() { printf(\"%d\", A); }", "undeclared");
  expect_alike("c", start + "int main() { printf(\"%d\", abs(-1)); assert(0); }", "implicit");
  expect_alike("c", start + "int main() { puts(__BASE_FILE__); }", "solution.c");
  expect_alike("c", "// A comment.\n" + start + "#define EOF 1\nint main() {}", "previous definition");
  expect_alike("c", "int main() { return 7; }", "status 7");
  expect_alike("cpp", "#include <cstdio>\nint f() {}\nint main() { puts(\"42\"); }", "no return");
  expect_alike("cpp",
               "#include <cstdio>\nnamespace { struct A {}; }\nstruct B { A a; };\nint main() { return 7; }",
               "status 7");
}

TEST_F(WarmStart, AHeadersTemplatesMayBeUsedAndSpecialised) {
  const std::string start = "#include <iostream>\n";
  expect_alike("cpp", start + "int main() { std::cout << std::u16string(3, 'a').append(u\"b\").size(); }",
               "4");
  expect_alike(
      "cpp",
      start +
          R"(template <> const unsigned long& std::min(const unsigned long& a, const unsigned long&) { return a; }
int main() { std::cout << std::min(7ul, 2ul); })",
      "7");
}

TEST_F(WarmStart, JavacSaysAndMakesTheSameAndKeepsNothing) {
  const auto program = [](const std::string& body) {
    return "public class Main { public static void main(String[] s) { " + body + " } }\n";
  };
  expect_alike(
      "java",
      program("new java.util.ArrayList().add(B.f());") + "class B { static int f() { return 1 / 0; } }",
      "at B.f");
  EXPECT_THAT(outcome(warm, "java", program("B.f();")).text, HasSubstr("cannot find symbol"));
  expect_alike("java",
               program("System.out.print(new java.io.File(\"../program/B.class\").exists() + \" \" + "
                       "new java.io.File(\".\").list().length + \"好\");"),
               "false 0好");
  expect_alike("java", program("judge_compiler.CompilerServer.main(s);"), "does not exist");
}

TEST_F(WarmStart, AJavaRunCannotMarkTheArchiveThatOthersStartFrom) {
  EXPECT_EQ(outcome(warm, "java", R"(public class Main { public static void main(String[] s) {
    java.io.File archive = new java.io.File("../program/.archive");
    System.out.print(archive.exists() + " " + archive.setLastModified(1) + " " + archive.setReadable(false));
  } })")
                .text,
            "true false false");
}

}  // namespace
}  // namespace judge::toolchain
