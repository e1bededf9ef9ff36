// The tests that judge chooses, and what it says of slow programs.

#include "cli/cli_fixture.hpp"

namespace judge::cli {
namespace {

constexpr const char* kYears = "time_limit: 10s\nbounds: {y: 1..9999}\ninput: [y]\n";
constexpr const char* kLeap =
    "y = int(input())\nprint('YES' if y % 4 == 0 and y % 100 != 0 or y % 400 == 0 else 'NO')\n";
constexpr const char* kEveryFourth = "print('YES' if int(input()) % 4 == 0 else 'NO')\n";

class Choosing : public CliFixture {
 protected:
  void set(const FileSet& files) const {
    for (const auto& [name, bytes] : files) folder.write("problems/p/" + name, bytes);
  }

  static std::string c_main(const std::string& body) {
    return "#include <stdio.h>\nint main(void) {\n" + body + "\n}\n";
  }

  double score_of(const std::string& source, const std::string& file = "a.c") const {
    folder.write(file, source);
    return nlohmann::json::parse(judge({"run", "p", file, "--json"}).output).at("score");
  }

  /// Those that are not samples, by name.
  FileSet inputs() const {
    EXPECT_EQ(judge({"gen", "p"}).status, 0);
    FileSet found;
    for (const fs::path& file : list_files(here / "testdata/p")) {
      if (file.extension() == ".in" && !file.has_parent_path())
        found[file] = folder.read("testdata/p" / file);
    }
    return found;
  }
};

TEST_F(Choosing, RarePathsGetSeveralTestsAndNoInputComesTwice) {
  set({{"problem.yaml", kYears}, {"reference.py", kLeap}, {"samples/1.in", "2024\n"}});
  std::set<int> years{2024};
  for (const auto& [name, input] : inputs()) EXPECT_TRUE(years.insert(std::stoi(input)).second) << input;
  EXPECT_EQ(years.size(), 40U);
  EXPECT_GE(std::ranges::count_if(years, [](int year) { return year % 400 == 0; }), 3);
  EXPECT_GE(std::ranges::count_if(years, [](int year) { return year % 100 == 0 && year % 400 != 0; }), 3);
  for (const std::string answer : {"YES", "NO"}) EXPECT_LE(score_of(c_main("puts(\"" + answer + "\");")), 60);
  const nlohmann::json report = json_of({"strengthen", "p"}, 0);
  EXPECT_EQ(report["new_tests"], 0);
  EXPECT_THAT(report["unreached_branches"], IsEmpty());
}

TEST_F(Choosing, TheManifestAloneGivesTheSameTestsAndTheyFollowOnlyEditsThatMatter) {
  set({{"problem.yaml", kYears}, {"reference.py", kEveryFourth}});
  const FileSet first = inputs();
  const std::string manifest = folder.read("testdata/p/manifest.yaml");
  // A search would give other inputs than these.
  const std::string edited = replace_all(manifest, "{draws: \"9999\"}", "{draws: \"9997\"}");
  ASSERT_NE(edited, manifest);
  fs::remove_all(here / "testdata");
  folder.write("testdata/p/manifest.yaml", edited);
  set({{"reference.py", std::string("# A comment.\r\n") + kEveryFourth}});
  EXPECT_THAT(inputs(), ::testing::Contains(::testing::Pair(::testing::_, "9997\n")));
  EXPECT_EQ(judge({"gen", "--check", "p"}).status, 0);

  folder.write("testdata/p/manifest.yaml", manifest);
  set({{"reference.py", "y = int(input())\nprint('NO' if y % 4 or y == 7776 else 'YES')\n"}});
  EXPECT_EQ(judge({"gen", "--check", "p"}).status, 1);
  const FileSet more = inputs();
  EXPECT_TRUE(std::ranges::includes(more, first));
  EXPECT_THAT(more, ::testing::Contains(::testing::Pair(::testing::_, "7776\n")));

  set({{"problem.yaml", "time_limit: 10s\nbounds: {y: 1..5}\ninput: [y]\n"}});
  EXPECT_EQ(inputs().size(), 5U);
}

TEST_F(Choosing, AProblemWithRandomTestsKeepsThemUntilTheTeacherAddsMore) {
  set({{"problem.yaml",
        std::string(kYears) + "tests: {random: {count: 10}, edges: {count: 10, edges: true}}"},
       {"reference.py", kLeap}});
  const FileSet before = inputs();
  set({{"problem.yaml", kYears}});
  EXPECT_EQ(inputs(), before);
  EXPECT_EQ(score_of(kEveryFourth, "a.py"), 100);
  const nlohmann::json weak = json_of({"strengthen", "p", "--write"}, 0);
  EXPECT_EQ(weak["trick"]["output"], "NO");
  EXPECT_EQ(weak["unreached_branches"][0]["line"], 2);
  EXPECT_TRUE(std::ranges::includes(inputs(), before));
  EXPECT_LE(score_of(kEveryFourth, "a.py"), 95);
  EXPECT_LE(score_of(c_main("puts(\"NO\");")), 60);
  EXPECT_EQ(json_of({"strengthen", "p"}, 0)["new_tests"], 0);
}

TEST_F(Choosing, AnAnswerThatFewInputsHaveWeighsMore) {
  set({{"problem.yaml", "bounds: {n: 100..999}\ninput: [n]\n"},
       {"reference.c", c_main("int n, sum = 0; scanf(\"%d\", &n);\nfor (int m = n; m; m /= 10) sum += m % 10 "
                              "* (m % 10) * (m % 10);\n"
                              "puts(sum == n ? \"YES\" : \"NO\");")}});
  for (const std::string answer : {"YES", "NO"})
    EXPECT_NEAR(score_of(c_main("puts(\"" + answer + "\");")), 50, 10);
  EXPECT_EQ(score_of(folder.read("problems/p/reference.c")), 100);
  for (int number = 200; number < 260; ++number)
    set({{"cases/" + std::to_string(number) + ".in", std::to_string(number)}});
  EXPECT_NEAR(score_of(c_main("puts(\"NO\");")), 50, 10);
}

TEST_F(Choosing, NoTestHasAnAnswerThatOverflowed) {
  const auto sum = [](const std::string& type) {
    return c_main("int n, x; " + type +
                  " s = 0; scanf(\"%d\", &n);\nif (n > 99999) puts(\"never\");\n"
                  "while (n--) scanf(\"%d\", &x), s += x;\nprintf(\"%lld\", (long long)s);");
  };
  set({{"problem.yaml", "bounds: {n: 1..99999, x: 1..99999}\ninput: [n, x * n]\n"},
       {"reference.c", sum("int")}});
  EXPECT_THAT(judge({"gen", "p"}).errors, HasSubstr("an overflow"));
  EXPECT_EQ(score_of(sum("long long")), 100);
  set({{"reference.c", sum("long long")}});
  EXPECT_LT(score_of(sum("int")), 100);

  set({{"problem.yaml", "bounds: {n: 2..3, x: 2e9}\ninput: [n, x * n]\n"}, {"reference.c", sum("int")}});
  EXPECT_THAT(json_of({"gen", "p"}, 1)["problems"][0]["faults"].dump(), HasSubstr("an overflow"));
}

TEST_F(Choosing, NoTestTurnsOnRounding) {
  const auto ratio = [](const std::string& more) {
    return c_main(
        "int a, b; scanf(\"%d %d\", &a, &b);\nif (a > 9) puts(\"never\");\nprintf(\"%.2f\\n\", (double)a / "
        "b" +
        more + ");");
  };
  set({{"problem.yaml", "bounds: {a: -9..9, b: 1..400}\ninput: [a b]\n"}, {"reference.c", ratio("")}});
  for (const char* nudge : {" + 1e-11", " - 1e-11 * (a != 0)"}) EXPECT_EQ(score_of(ratio(nudge)), 100);
  const nlohmann::json unreached = json_of({"strengthen", "p"}, 0)["unreached_branches"];
  ASSERT_EQ(unreached.size(), 1U);
  EXPECT_EQ(unreached[0]["line"], 4);
  EXPECT_EQ(unreached[0]["kind"], "unreached");
}

TEST_F(Choosing, RealsMeetABoundaryOnlyWhereTheyAreExact) {
  const auto triangle = [](const std::string& test) {
    return "a, b, c = map(float, input().split())\nprint(" + test + ")\n";
  };
  set({{"problem.yaml",
        "time_limit: 10s\nbounds: {a: 0.1..20.0, b: 0.1..20.0, c: 0.1..20.0}\ninput: [a b c]\n"},
       {"reference.py", triangle("a + b > c and a + c > b and b + c > a")}});
  EXPECT_EQ(score_of(triangle("abs(a - b) < c < a + b"), "a.py"), 100);
  EXPECT_LT(score_of(triangle("abs(a - b) <= c <= a + b"), "a.py"), 100);
}

TEST_F(Choosing, ALoopThatClosesInOnARealIsNoReasonToLeaveAnInputOut) {
  set({{"problem.yaml", "compare: reals\nbounds: {x: 0..1000}\ninput: [x]\n"},
       {"reference.py",
        "x, low, high = int(input()), 0, 1000\nfor _ in range(60):\n  middle = (low + high) / 2\n"
        "  low, high = (middle, high) if middle * middle < x else (low, middle)\nprint(f'{low:.7f}')\n"}});
  EXPECT_EQ(inputs().size(), 40U);
}

TEST_F(Choosing, AConstantAnswerIsNamedEvenWithNoDescription) {
  set({{"problem.yaml", "time_limit: 10s"}, {"reference.py", kLeap}, {"samples/1.in", "2024\n"}});
  const nlohmann::json report = json_of({"strengthen", "p"}, 1);
  EXPECT_EQ(report["trick"]["percent"], 100);
  EXPECT_EQ(report["trick"]["output"], "YES");
}

TEST_F(Choosing, AnOfferLeavesOutWhatFewTestsObeyByChanceAndAsks) {
  set({{"problem.yaml", ""},
       {"reference.py", "print(1)"},
       {"samples/1.in", "3 4\n3\n1 5 9\n"},
       {"samples/2.in", "8 9\n2\n2 7\n"}});
  const nlohmann::json offer = json_of({"describe", "p"}, 0);
  for (const char* rule : {"a+1", "sorted", "distinct"}) {
    EXPECT_THAT(offer["description"].get<std::string>(), Not(HasSubstr(rule)));
    EXPECT_THAT(offer["questions"].dump(), HasSubstr(rule));
  }
  folder.write("problems/q/problem.yaml", "");
  folder.write("problems/q/reference.py", "print(1)");
  folder.write("problems/q/samples/1.in", "3\n1 2 5\n");
  folder.write("problems/q/samples/2.in", "4\n2 4 7 9\n");
  EXPECT_THAT(json_of({"describe", "q"}, 0)["description"].get<std::string>(), HasSubstr("- x * n\n"));
  set({{"samples/2.in", "8 9\n9\n1 2 3 4 5 6 7 8 9\n"}});
  EXPECT_THAT(json_of({"describe", "p"}, 0)["description"].get<std::string>(), HasSubstr("sorted x"));
}

TEST_F(Choosing, ASlowProgramIsShownItsWorstInput) {
  const auto is_prime = [&](const std::string& bound) {
    return c_main("long long n, d = 2; scanf(\"%lld\", &n);\nwhile (" + bound + " && n % d) ++d;\nputs(" +
                  bound + " ? \"NO\" : \"YES\");");
  };
  set({{"problem.yaml", "time_limit: 200ms\nbounds: {n: 2..1e10}\ninput: [n]\ntests: {}\n"},
       {"reference.c", is_prime("d * d <= n")},
       {"cases/1.in", "91\n"},
       {"cases/2.in", "97\n"}});
  folder.write("reference/p/time_limit_exceeded/all.c", is_prime("d < n"));
  const nlohmann::json blind = json_of({"verify", "p"}, 1)["problems"][0];
  EXPECT_TRUE(blind["suggested_time_limit_ms"].is_null());
  EXPECT_THAT(blind["warnings"].dump(), HasSubstr("no time limit parts"));

  const nlohmann::json slow =
      json_of({"strengthen", "p", "--against", "reference/p", "--write"}, 0)["survivors"][0];
  EXPECT_EQ(slow["verdict"], "TLE");
  EXPECT_EQ(slow["growth"]["bound"], "n");
  EXPECT_FALSE(json_of({"verify", "p"}, 0)["problems"][0]["suggested_time_limit_ms"].is_null());
}

TEST_F(Choosing, ANaiveQuicksortIsGivenAnOrderThatDefeatsIt) {
  const auto sorter = [](const std::string& function, const std::string& call) {
    return "#include <stdio.h>\n#include <stdlib.h>\nint a[200000], n;\n" + function +
           "\nint main(void) { scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n" +
           call + "printf(\"%d\\n\", a[n / 2]); }";
  };
  set({{"problem.yaml",
        "time_limit: 500ms\nbounds: {n: 1..200000, x: 1..1e9}\ninput: [n, x * n]\ntests: {random: {n: "
        "200000}}\n"},
       {"reference.c", sorter("int by(const void* l, const void* r) { return *(int*)l - *(int*)r; }",
                              "qsort(a, n, 4, by);")}});
  folder.write("class/quick.c",
               sorter("void quick(int l, int r) { if (l >= r) return; int m = l, t;\n"
                      "for (int i = l + 1; i <= r; i++) if (a[i] < a[l]) t = a[++m], a[m] = a[i], a[i] = t;\n"
                      "t = a[l], a[l] = a[m], a[m] = t; quick(l, m - 1); quick(m + 1, r); }",
                      "quick(0, n - 1);"));
  EXPECT_EQ(json_of({"strengthen", "p", "--against", "class"}, 1)["survivors"][0]["verdict"], "TLE");
}

}  // namespace
}  // namespace judge::cli
