#include <judge/checker.hpp>

using judge::Cell;
using judge::say;

// Reads one square of a domino, and covers it.
Cell cover(judge::Tokens& from, judge::Grid& board, int domino) {
  const int row =
      from.small_integer(say("a row of domino {}", "第 {} 张骨牌的行号", domino), 1, board.rows());
  const int column =
      from.small_integer(say("a column of domino {}", "第 {} 张骨牌的列号", domino), 1, board.columns());
  const Cell square{row - 1, column - 1};
  if (board[square] != '.') {
    from.complain(say("domino {}: ({}, {}) is {}", "第 {} 张骨牌：({}, {}) {}", domino, row, column,
                      board[square] == '#' ? judge::Text("a hole", "已被挖掉")
                                           : judge::Text("covered already", "已被盖住")));
  }
  board[square] = 'x';
  return square;
}

// Reads a lawful placement and returns its size. The answer goes through this too.
int read_placement(judge::Tokens& from, judge::Grid board) {
  const int dominoes =
      from.small_integer({"the number of dominoes", "骨牌的张数"}, 0, board.rows() * board.columns() / 2);
  for (int domino = 1; domino <= dominoes; ++domino) {
    const Cell first = cover(from, board, domino);
    const Cell step = cover(from, board, domino) - first;
    if (std::abs(step.row) + std::abs(step.column) != 1) {
      from.complain(
          say("domino {}: its squares do not share a side", "第 {} 张骨牌：两个格子没有公共边", domino));
    }
  }
  from.end();
  return dominoes;
}

int main(int argc, char** argv) {
  return judge::check(argc, argv, [](judge::Checker& checker) {
    const int rows = checker.input.small_integer("rows");
    const int columns = checker.input.small_integer("columns");
    const judge::Grid board = checker.input.grid(rows, columns);
    const int best = read_placement(checker.answer, board);
    const int placed = read_placement(checker.output, board);
    if (placed > best) judge::blame_problem("the output has more dominoes than the answer");
    if (placed < best) {
      judge::give_credit(0.5 * placed / best, say("placed {}, but there is room for {}",
                                                  "摆了 {} 张，但最多可以摆 {} 张", placed, best));
    }
  });
}
