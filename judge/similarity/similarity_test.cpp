#include "similarity/ranking.hpp"
#include "testing/testing.hpp"

namespace judge::similarity {
namespace {

const char* const kGcd =
    "int gcd(int a, int b) { while (b != 0) { int t = a % b; a = b; b = t; } return a; }\n";
const char* const kMain = R"(int main() { int n, best = 0; scanf("%d", &n);
  for (int i = 2; i * i <= n; i++) { if (gcd(i, n) > best && n % 3 == 1) best = gcd(i, n) - 1; }
  printf("%d\n", best ? best : -1); })";
const char* const kDisguised = R"(#include <math.h>
int main()
{
  int count, top = 0;  // Read it.
  scanf("%d", &count);
  for (int k = 2; k * k <= count; k++)
    if (hcf(k, count) > top && count % 3 == 1) { top = hcf(k, count) - 1; }
  printf("%d\n", top ? top : -1);
}
/* Euclid */ int hcf(int x, int y) { while (y != 0) { int r = x % y; x = y; y = r; } return x; })";
const char* const kOther =
    "int main() { long x; std::cin >> x; do x /= 2; while (x & 1); std::cout << x * 7; }";

std::vector<Pair> ranked(const std::vector<Source>& programs, const std::vector<Source>& starters = {}) {
  return Cohort(programs, starters).ranked(kReportingThreshold);
}

TEST(Similarity, SeesThroughNamesLayoutCommentsAndOrder) {
  const std::vector<Source> programs{{kGcd + std::string(kMain)}, {kOther}, {kDisguised}};
  const std::vector<Pair> pairs = ranked(programs);
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(pairs[0].second, 2);
  EXPECT_EQ(pairs[0].score, ranked({programs[0], programs[1], programs[0]}).at(0).score);
  const TextRange first = Cohort(programs, {}).matches(2, 0).at(0);
  EXPECT_THAT(programs[2].text.substr(first.begin), StartsWith("int main()"));
}

TEST(Similarity, DoesTheSameForPythonAndJava) {
  const std::string f = "def f(a, b):\n    while b != 0:\n        a, b = b, a % b\n    return a * 2 - b\n";
  const std::string g = "def g(xs):\n    return [x * x for x in xs if x % 7 == 3 and x > 10][::-1]\n";
  const std::string end = "n = int(input())\nprint(f(n, 12), *g(range(n)))\n";
  const std::string renamed = replace_all(replace_all(g, "xs", "values") + "# Euclid\n" + f, "    ", "\t");
  EXPECT_EQ(ranked({{f + g + end, true}, {"import sys\n" + renamed + end, true}}).at(0).score,
            ranked({{f + g + end, true}, {f + g + end, true}}).at(0).score);
  EXPECT_EQ(ranked({{"class A { "s + kGcd + kMain + "}"}, {"class B { "s + kDisguised + "}"}}).size(), 1);
}

TEST(Similarity, AccusesNobodyOfStarterCodeIdiomsOrAShortSolution) {
  const Source whole{kGcd + std::string(kMain)};
  EXPECT_THAT(ranked({whole, whole}, {whole}), IsEmpty());
  EXPECT_THAT(ranked({whole, whole, whole, {kOther}, whole}), IsEmpty());
  const Source sum{"int main() { int a, b; std::cin >> a >> b; std::cout << a + b << std::endl; return 0; }"};
  EXPECT_THAT(ranked({sum, sum, whole, {kOther}}), IsEmpty());
}

}  // namespace
}  // namespace judge::similarity
