// Probes report how conditions went, and change nothing that a program does.

#include "testgen/engine_fixture.hpp"
#include "variants/variants.hpp"

namespace judge::variants {
namespace {

using ::testing::ElementsAre;

class Probes : public EngineFixture {
 protected:
  void SetUp() override { start_engine(); }

  void build(const std::string& language, const std::string& source) {
    probed.reset();
    testgen::ProblemPrograms& problem =
        problem_with({{"problem.yaml", "time_limit: 20s"}, {"cases/1.in", "1\n"}, {"cases/1.ans", "1\n"}});
    const toolchain::Language& row = languages.named(language);
    editable = EditableSubmission::of(problem, {&row, {{"a" + row.extensions.front(), source}}});
    probed.emplace(
        Variants::probed(*editable, SyntaxTree(editable->source(), row.syntax), Checks::thorough, budget));
  }

  std::vector<Outcome> run(const Strings& inputs) {
    std::vector<Job> jobs;
    for (const std::string& input : inputs) jobs.push_back({0, input});
    return probed->run(jobs, {10s, 1000, 5000, /*shares_process=*/true});
  }

  std::string printed(const Strings& inputs) {
    Strings outputs;
    for (const Outcome& outcome : run(inputs))
      outputs.emplace_back(std::array<std::string_view, 3>{trim(outcome.output), "failed", "stopped"}.at(
          static_cast<std::size_t>(outcome.end)));
    return join(outputs, "|");
  }

  std::set<int> lines_with_probes() const {
    std::set<int> lines;
    for (const Probe& probe : probed->probes()) lines.insert(probe.line);
    return lines;
  }

  /// For each comparison, the left less the right.
  std::vector<double> differences(const std::string& input) {
    std::vector<double> found;
    const std::vector<Outcome> outcomes = run({input});
    for (const ProbeReading& reading : outcomes.front().readings) {
      if (probed->probes().at(static_cast<std::size_t>(reading.probe)).kind == Probe::Kind::comparison)
        found.push_back(reading.gaps[1] - reading.gaps[0]);
    }
    return found;
  }

  CpuBudget budget{5min};
  std::optional<EditableSubmission> editable;
  std::optional<Variants> probed;
};

TEST_F(Probes, EachLanguageReportsHowFarApartTheSidesWere) {
  const std::map<std::string, std::string> sources{
      {"c",
       "#include <stdio.h>\nint n;\nint main(void) { int y; scanf(\"%d\", &y); while (y < 0) {}\n"
       "printf(\"%d %d\", y % 100 != 0 && 2000 > y, ++n / y); }"},
      {"python3",
       "import sys\nn = 0\ny = int(open(0).read())\nwhile y < 0: pass\nn += 1\n"
       "print(int(y % 100 != 0 and 2000 > y), n // y)\nsys.exit(0)"},
      {"java",
       "public class Leap { static int n; static int f() { while (true) return 1;\n}\npublic static void "
       "main(String[] a) {\n"
       "int y = new java.util.Scanner(System.in).nextInt(); while (y < 0) {}\n"
       "System.out.print((y % 100 != 0 && 2000 > y ? 1 : 0) + \" \" + ++n / y); System.exit(0); } }"}};
  for (const auto& [language, source] : sources) {
    build(language, source);
    EXPECT_THAT(differences("1907"), ElementsAre(1907, 7, 93)) << language;
    EXPECT_THAT(differences("1900"), ElementsAre(1900, 0)) << language;
    EXPECT_EQ(printed({"1", "0", "-1", "1", "2001"}), "1 1|failed|stopped|1 1|0 0") << language;
  }
}

TEST_F(Probes, CppKeepsItsTypesTemplatesAndPointers) {
  build("cpp", R"(#include <bits/stdc++.h>
#define int long long
struct Flags { unsigned low : 3; };
signed main() {
  std::string s; std::vector<std::pair<int, int>> v;
  for (int x; std::cin >> x;) v.push_back(std::pair<int, int>(x, std::max<int>(x, 2)));
  std::sort(v.begin(), v.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  const int* p = v.empty() ? nullptr : &v[0].first;
  if (p != 0 && s < "a" && static_cast<int>(v.size()) < std::numeric_limits<int>::max()) std::cout << std::boolalpha << (*p > 2);
  Flags flags{5};
  if (flags.low > 4) std::cout << '!';
  switch (v.size()) { case 1: std::cout << "one"; break; default: std::cout << std::min(*p, 7LL) * 4000000000000000000; }
})");
  EXPECT_EQ(printed({"3", "1 2", "1 3"}), "true!one|false!8000000000000000000|failed");
  EXPECT_THAT(lines_with_probes(), ElementsAre(6, 7, 8, 9, 12))
      << "a bit-field cannot be passed through a probe";
}

TEST_F(Probes, PythonKeepsTheValuesOfItsOperators) {
  build("python3", R"(a, b = map(int, input().split())
name = a and "some" or None
if not 0 <= a < b <= 9 and a not in (7, 8): print("odd", end=" ")
squares = {k: k * k for k, _ in enumerate(range(b)) if k % 2 if k > a}
for each in 1, 2: pass
print(name, squares, max(*(a, b)), sorted([b, a], key=lambda v: -v if v > 1 else v), a is not None)
)");
  EXPECT_EQ(printed({"0 4", "5 2"}), "None {1: 1, 3: 9} 4 [4, 0] True|odd some {} 5 [5, 2] True");
  EXPECT_THAT(lines_with_probes(), ElementsAre(2, 3, 4, 5, 6));
}

TEST_F(Probes, RunsThatShareAProcessAllStartAlike) {
  build("cpp", R"(#include <cstdlib>
#include <iostream>
#include <vector>
std::vector<int> kept(2);
thread_local int calls = 0;
int main() {
  int n = 0;
  std::cin >> n;
  kept.push_back(n);
  std::cout << kept.size() << ' ' << ++calls << ' ' << (std::rand() == 1804289383) << ' ' << 10 << std::hex;
  if (n == 1) *static_cast<volatile int*>(nullptr) = 1;
  if (n == 2) throw n;
  if (n == 3) std::exit(3);
  while (n == 4) kept.resize(1 << 20);
  if (n == 5) std::fclose(stdin), std::fclose(stdout);
}
)");
  EXPECT_EQ(printed({"0 7", "1", "0", "2", "3", "4", "", "5", "0"}),
            "3 1 1 10|failed|3 1 1 10|failed|failed|stopped|3 1 1 10|3 1 1 10|3 1 1 10");
}

}  // namespace
}  // namespace judge::variants
