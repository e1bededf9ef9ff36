#include <judge/checker.hpp>

int main(int argc, char** argv) {
  return judge::check(argc, argv, [](judge::Checker& checker) {
    checker.input.integer("n");
    const long long moves = checker.input.integer("the number of moves");
    for (int move = 1; move <= moves; ++move) {
      const judge::Text what = judge::say("the count after move {}", "第 {} 步之后的格子数", move);
      const long long expected = checker.answer.integer(what);
      const long long got = checker.output.integer(what);
      if (got == expected) continue;
      judge::reject(judge::say("move {}: the number of unwatched squares is {}, not {}",
                               "第 {} 步：无人警戒的格子有 {} 个，而不是 {} 个", move, expected, got));
    }
  });
}
