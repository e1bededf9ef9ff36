#include <judge/checker.hpp>

int main(int argc, char** argv) {
  return judge::check(argc, argv, [](judge::Checker& checker) {
    for (int number = 1; !checker.input.at_end(); ++number) {
      const long long n = checker.input.integer("n");
      for (long long point = 0; point < n * n; ++point) checker.input.word("a point");
      const long long x = checker.input.integer("x");
      const long long y = checker.input.integer("y");
      const judge::Text what = judge::say("the answer to case {}", "第 {} 组数据的答案", number);
      const long long expected = checker.answer.integer(what);
      const long long got = checker.output.integer(what);
      if (got == expected) continue;
      judge::reject(judge::say("case {}: the group at ({}, {}) has {} {}, not {}",
                               "第 {} 组：({}, {}) 所在的棋有 {} {}，而不是 {} 口", number, x, y, expected,
                               judge::Text(expected == 1 ? "liberty" : "liberties", "口气"), got));
    }
  });
}
