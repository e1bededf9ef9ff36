#include <judge/generator.hpp>

using judge::Cell;
using judge::Grid;
using judge::Random;

constexpr std::array<Cell, 4> kSteps{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

// Lays two or more stones in a row, often up to a border.
void lay_run(Random& random, Grid& board) {
  const char stone = random.pick({'B', 'W'});
  const Cell step = random.pick(kSteps);
  const int length = random.chance(50) ? random.between(2, 3) : random.between(3, board.rows());
  const int top = random.between(0, board.rows() - 1 - step.row * (length - 1));
  const int left = random.between(0, board.rows() - 1 - std::abs(step.column) * (length - 1));
  Cell cell{top, step.column < 0 ? left + length - 1 : left};
  for (int count = 0; count < length; ++count, cell = cell + step) board[cell] = stone;
}

// Lays stones that are in a row only if the board's sides are joined.
void lay_wrapped_run(Random& random, Grid& board) {
  const int n = board.rows();
  const char stone = random.pick({'B', 'W'});
  const int stride = random.pick({1, n - 1, n, n + 1});
  const int row = random.between(0, n - 1);
  int place = row * n + random.pick({0, 1, n - 2, n - 1});
  for (int count = 0; count < 3; ++count, place = (place + stride) % (n * n))
    board[{place / n, place % n}] = stone;
}

int count_lines(const Grid& board, char stone) {
  int lines = 0;
  for (const Cell cell : board.cells_with(stone)) {
    for (const Cell step : kSteps) {
      if (!board.holds(cell - step, stone) && board.holds(cell + step, stone) &&
          board.holds(cell + step + step, stone))
        ++lines;
    }
  }
  return lines;
}

// Flips stones for as long as that does not cost one colour any lines.
Grid with_most_lines(Random& random, int n) {
  const char stone = random.pick({'B', 'W'});
  Grid board(n, n, stone);
  int best = 0;
  for (int attempt = 0; attempt < n * n * n; ++attempt) {
    Grid changed = board;
    const Cell cell = judge::random_cell(random, board);
    changed[cell] = board[cell] == 'B' ? 'W' : 'B';
    const int lines = count_lines(changed, stone);
    if (lines >= best) {
      best = lines;
      board = changed;
    }
  }
  return board;
}

Grid plan_board(Random& random, int n, const std::string& shape) {
  if (shape == "random")
    return judge::random_grid(random, n, n, random.pick({".BW", "BW", ".BBBW", ".BWWW", ".BBBB", ".WWWW"}));
  if (shape == "plain") return {n, n, random.pick({'B', 'W', '.'})};
  if (shape == "most-lines") return with_most_lines(random, n);
  Grid board(n, n);
  if (shape == "one-run") lay_run(random, board);
  if (shape == "runs") random.repeat(n, [&] { lay_run(random, board); });
  if (shape == "wrapped") random.repeat(2, [&] { lay_wrapped_run(random, board); });
  if (shape == "no-lines") {
    for (const Cell cell : board.cells()) board[cell] = (cell.row + cell.column / 2) % 2 == 0 ? 'B' : 'W';
  }
  return board;
}

int main() {
  return judge::generate([](judge::Generator& gen) {
    const int boards = gen.integer("T");
    gen.line(boards);
    gen.repeat(boards, [&] {
      const int n = gen.integer("n");
      const std::string shape =
          gen.shape({"random", "plain", "one-run", "runs", "wrapped", "no-lines", "most-lines"});
      Random planner = gen.unrecorded();
      gen.line(n);
      gen.lines(judge::editable_grid(gen, plan_board(planner, n, shape), ".BW"));
    });
  });
}
