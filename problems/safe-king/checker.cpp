#include <judge/checker.hpp>

using judge::Cell;

// Why a square is safe or is not.
judge::Text reason(const judge::Grid& board, Cell square) {
  if (board[square] != '.') return {"a piece stands there", "那里有棋子"};
  for (const char piece : {'R', 'B'}) {
    for (const Cell step : piece == 'R' ? judge::kSides : judge::kCorners) {
      Cell cell = square + step;
      while (board.holds(cell, '.')) cell = cell + step;
      if (!board.holds(cell, piece)) continue;
      return judge::say("the {} at row {}, column {} attacks it", "{}从第 {} 行第 {} 列攻击它",
                        piece == 'R' ? judge::Text("rook", "车") : judge::Text("bishop", "象"), cell.row + 1,
                        cell.column + 1);
    }
  }
  return {"no attack reaches it", "没有棋子攻击得到它"};
}

int main(int argc, char** argv) {
  return judge::check(argc, argv, [](judge::Checker& checker) {
    const judge::Grid board = checker.input.grid(8, 8);
    const judge::Grid expected = checker.answer.grid(8, 8);
    const judge::Grid got = checker.output.grid(8, 8);
    for (const Cell square : board.cells()) {
      if (got[square] == expected[square]) continue;
      judge::reject(judge::say("row {}, column {}: expected {}, got {} ({})",
                               "第 {} 行第 {} 列：应为 {}，实为 {}（{}）", square.row + 1, square.column + 1,
                               expected[square], got[square], reason(board, square)));
    }
  });
}
