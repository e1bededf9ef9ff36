#include <judge/generator.hpp>

using judge::Cell;
using judge::Grid;

Grid plan_board(judge::Random& random, int rows, int columns, const std::string& shape) {
  if (shape == "random")
    return judge::random_grid(random, rows, columns, random.pick({"#..", "#....", "#........."}));
  Grid board(rows, columns, shape == "open" ? '.' : '#');
  if (shape == "snake" || shape == "branches") {
    judge::grow_region(random, board, {0, 0}, rows * columns, '.',
                       shape == "snake" ? judge::Growth::snake : judge::Growth::branches);
  }
  std::vector<Cell> cells = board.cells();
  random.shuffle(cells);
  for (const Cell cell : cells) {
    if (shape == "chequered" && (cell.row + cell.column) % 2 == 0) board[cell] = '.';
    // Dominoes dropped at random leave a board that can be covered completely, but hardly ever greedily.
    const Cell other = cell + random.pick(judge::kSides);
    if (shape == "planted" && board[cell] == '#' && board.holds(other, '#')) board[cell] = board[other] = '.';
  }
  return board;
}

int main() {
  return judge::generate([](judge::Generator& gen) {
    const int rows = gen.integer("rows");
    const int columns = gen.integer("columns");
    const std::string shape =
        gen.shape({"random", "open", "closed", "chequered", "snake", "branches", "planted"});
    judge::Random planner = gen.unrecorded();
    gen.line(rows, columns);
    gen.lines(judge::editable_grid(gen, plan_board(planner, rows, columns, shape), "#."));
  });
}
