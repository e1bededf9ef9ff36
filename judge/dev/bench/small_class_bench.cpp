// Grading a class, beside the loop that a teacher without a judge would write.

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/process.hpp"
#include "bench/small_class.hpp"
#include "testing/output_of.hpp"

namespace judge::bench {
namespace {

/// What builds $1, in its folder, and what then runs it.
struct Loop {
  std::string build;
  /// Empty if `build` runs the tests too, and must succeed.
  std::string run{};
};

/// The mean for a problem is 6.6.
constexpr int kTestsInItsp = 6;

constexpr std::string_view kInC = R"(#include <stdio.h>
int main() {
  int n, a[100];
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      if (a[j] < a[i]) { int t = a[i]; a[i] = a[j]; a[j] = t; }
  for (int i = 0; i < n; i++) printf("%d\n", a[i]);
  return 0;
}
)";

constexpr std::string_view kWithStreams = R"(#include <iostream>
using namespace std;
int main() {
  int n, a[100];
  cin >> n;
  for (int i = 0; i < n; i++) cin >> a[i];
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      if (a[j] < a[i]) swap(a[i], a[j]);
  for (int i = 0; i < n; i++) cout << a[i] << endl;
}
)";

constexpr std::string_view kWithAVector = R"(using namespace std;
int main() {
  int n;
  cin >> n;
  vector<int> a(n);
  for (int& x : a) cin >> x;
  sort(a.begin(), a.end());
  for (int x : a) cout << x << endl;
}
)";

constexpr std::string_view kInPython = R"(n = int(input())
for x in sorted(map(int, input().split())):
    print(x)
)";

constexpr std::string_view kInJava = R"(import java.util.*;
public class sort {
  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    int[] a = new int[in.nextInt()];
    for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
    Arrays.sort(a);
    for (int x : a) System.out.println(x);
  }
}
)";

SmallClass sorting(SmallClass made, const Strings& sources, std::size_t students, int tests = 4) {
  for (std::size_t student = 0; student < students; ++student)
    made.programs.push_back({"sort", sources[student % sources.size()]});
  for (int test = 1; test <= tests; ++test) {
    made.tests[fmt::format("sort/{}.in", test)] = fmt::format("3\n99 {} 88\n", test);
    made.tests[fmt::format("sort/{}.ans", test)] = fmt::format("{}\n88\n99\n", test);
  }
  return made;
}

SmallClass class_in_cpp() {
  const std::string with_a_vector(kWithAVector);
  return sorting({"C++", ".cpp"},
                 {replace_all(std::string(kInC), "stdio.h", "cstdio"), std::string(kWithStreams),
                  "#include <iostream>\n#include <vector>\n#include <algorithm>\n" + with_a_vector,
                  "#include <bits/stdc++.h>\n" + with_a_vector},
                 32);
}

constexpr int kRounds = 3;

fs::path class_folder(const fs::path& root, int round) {
  return root / fmt::format("class-{}", round);
}

/// Writes a class for each round, and returns what grades the next one.
std::function<void()> grading(const Bench& bench, const SmallClass& graded, const fs::path& root) {
  graded.write_assignment(root);
  for (int round = 0; round <= kRounds; ++round) graded.write_hand_ins(class_folder(root, round));
  return [&bench, root, round = 0]() mutable {
    const std::string folder = class_folder(root, round++);
    bench.judge({"grade", root / "week.yaml", folder, "--out", folder + "-out"});
  };
}

/// The medians for the loop and for judge.
std::vector<Seconds> time_class(const Bench& bench, const SmallClass& graded, const Loop& commands) {
  const fs::path root = bench / graded.name;
  const std::string loop = commands.run.empty() ? R"(cd "$0" && )" + commands.build
                                                : fmt::format(R"(cd "$0" && {} 2>/dev/null || exit 0
for input in "$2"/*.in; do timeout 1 {} <"$input" | cmp -s - "${{input%.in}}.ans"; done 2>/dev/null
exit 0)",
                                                              commands.build, commands.run);
  int round = 0;
  const auto looping = [&] {
    parallel_for(physical_cores().size(), graded.programs.size(), [&](std::size_t, std::size_t student) {
      const std::string& problem = graded.programs[student].problem;
      Bench::spawn({"sh", "-c", loop, class_folder(root, round) / fmt::format("s{}", student),
                    problem + graded.extension, root / problem});
    });
    ++round;
  };
  const std::vector<Seconds> times = Bench::medians(kRounds, {grading(bench, graded, root), looping});
  return {times[1], times[0]};
}

void require_faster(Bench& bench, double target, const SmallClass& graded, const Loop& loop) {
  const std::vector<Seconds> times = time_class(bench, graded, loop);
  bench.require_at_least(
      target, fmt::format("A loop, over grading {} programs: {}", graded.programs.size(), graded.name),
      times[0] / times[1], fmt::format("{:.3g} s against {:.3g} s", times[0].count(), times[1].count()));
}

/// The one that judge uses. The loop is spared any shim, such as pyenv's, which would cost more than the
/// programs do.
std::string own_python() {
  return std::string(
      trim(output_of({find_programs("python3").at(0), {"-c", "import sys; print(sys.executable)"}})));
}

}  // namespace

void grading_c(Bench& bench) {
  const Loop loop{R"(gcc -O2 "$1" -o main -lm)", "./main"};
  require_faster(bench, 1.5, sorting({"made-up C", ".c"}, {std::string(kInC)}, 120, kTestsInItsp), loop);
  if (!has_corpus()) return;
  for (const SmallClass& real : {itsp("Lab-4"), itsp("buggy"), intro_class("digits")})
    require_faster(bench, 1.5, real, loop);
}

void grading_cpp(Bench& bench) {
  require_faster(bench, 4, class_in_cpp(), {R"(g++ -O2 "$1" -o main)", "./main"});
}

void grading_unit_tests(Bench& bench) {
  const fs::path example = bench.program().parent_path() / "../share/judge/problems/meal-card";
  SmallClass tested{"GoogleTest", ".cpp"};
  for (const fs::path& name : list_files(example))
    tested.tests["card" / name] = read_or_empty(example / name);
  const SmallClass ordinary = class_in_cpp();
  tested.programs.assign(ordinary.programs.size(), {"card", tested.tests.at("card/reference.cpp")});
  const std::vector<Seconds> times = Bench::medians(
      kRounds, {grading(bench, tested, bench / "tested"), grading(bench, ordinary, bench / "ordinary")});
  bench.require_at_most(3, "A class with GoogleTest, over an ordinary one in C++", times[0] / times[1],
                        fmt::format("{:.3g} s against {:.3g} s", times[0].count(), times[1].count()));
}

void grading_by_frameworks(Bench& bench) {
  SmallClass python{"pytest", ".py"};
  python.tests = {{"sort/problem.yaml", "languages: [python3]\n"},
                  {"sort/reference.py", "def in_order(numbers):\n    return sorted(numbers)\n"},
                  {"sort/unit_tests/test_sort.py", R"(import pytest
from solution import in_order
@pytest.mark.parametrize("first", range(10))
def test_sorts(first):
    assert in_order([99, first, 88]) == [first, 88, 99]
)"}};
  python.programs.assign(40, {"sort", python.tests.at("sort/reference.py")});
  require_faster(
      bench, 2, python,
      {R"(cp "$1" solution.py && cp "$2"/unit_tests/* . && PYTHONPATH=/usr/lib/python3/dist-packages ")" +
       own_python() + R"(" -m pytest -q >/dev/null)"});

  const fs::path example = bench.program().parent_path() / "../share/judge/problems/move-history";
  SmallClass java{"JUnit 5", ".java"};
  for (const fs::path& name : list_files(example)) java.tests["moves" / name] = read_or_empty(example / name);
  java.programs.assign(20, {"moves", java.tests.at("moves/reference.java")});
  require_faster(
      bench, 2, java,
      {R"(jars=$(printf '%s:' /usr/share/java/junit-[jp][ul]*[a-z].jar /usr/share/java/opentest4j*.jar \
  /usr/share/java/open-test-reporting-*.jar /usr/share/java/apiguardian-api.jar /usr/share/java/picocli.jar \
  /usr/share/java/univocity-parsers.jar) && javac -cp "$jars" -d . "$1" "$2"/unit_tests/* &&
  java -cp "$jars." org.junit.platform.console.ConsoleLauncher -c PlayTest -c UndoTest >/dev/null)"});
}

void grading_python(Bench& bench) {
  require_faster(bench, 4, sorting({"Python", ".py"}, {std::string(kInPython)}, 120, 10),
                 {"true", fmt::format(R"("{}" "$1")", own_python())});
}

void grading_java(Bench& bench) {
  require_faster(bench, 2.5, sorting({"Java", ".java"}, {std::string(kInJava)}, 40),
                 {R"(javac "$1")", "java sort"});
}

}  // namespace judge::bench
