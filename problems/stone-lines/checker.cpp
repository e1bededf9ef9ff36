#include <judge/checker.hpp>

int main(int argc, char** argv) {
  return judge::check(argc, argv, [](judge::Checker& checker) {
    const long long boards = checker.input.integer("T");
    for (int board = 1; board <= boards; ++board) {
      for (const judge::Text& colour : {judge::Text("black", "黑方"), judge::Text("white", "白方")}) {
        const judge::Text what =
            judge::say("board {}'s count for {}", "第 {} 个棋盘上{}的连线条数", board, colour);
        const long long expected = checker.answer.integer(what);
        const long long got = checker.output.integer(what);
        if (got == expected) continue;
        judge::reject(judge::say(
            expected == 1 ? "board {}: {} has {} line, not {}" : "board {}: {} has {} lines, not {}",
            "第 {} 个棋盘：{}有 {} 条连线，而不是 {} 条", board, colour, expected, got));
      }
    }
  });
}
