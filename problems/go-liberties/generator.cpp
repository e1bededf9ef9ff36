#include <judge/generator.hpp>

using judge::Cell;
using judge::Grid;
using judge::Random;

constexpr char kEmpty = '0';
constexpr char kBlack = '1';
constexpr char kWhite = '2';
// The point of Black's move, until the board is printed.
constexpr char kMove = '3';

// Every third row, joined by one column: the most liberties that a group can have.
void lay_comb(Random& random, Grid& board) {
  const bool turned = random.chance(50);
  const int spine = random.between(0, board.rows() - 1);
  const int offset = random.between(0, 2);
  for (const Cell cell : board.cells()) {
    if (cell.row % 3 == offset || cell.column == spine)
      board[turned ? Cell{cell.column, cell.row} : cell] = kBlack;
  }
}

void lay_black(Random& random, Grid& board, const std::string& shape) {
  const int points = board.rows() * board.rows();
  const Cell start = judge::random_cell(random, board);
  if (shape == "comb") {
    lay_comb(random, board);
  } else if (shape == "snake") {
    judge::grow_region(random, board, start, points, kBlack, judge::Growth::snake);
  } else if (shape == "crowded") {
    judge::grow_region(random, board, start, points - random.between(1, 4), kBlack);
  } else {
    const int size = random.between(1, points / 2);
    judge::grow_region(random, board, start, size, kBlack,
                       random.pick({judge::Growth::blob, judge::Growth::branches}));
  }
}

Grid plan_position(Random& random, int n, const std::string& shape) {
  Grid board(n, n, kEmpty);
  lay_black(random, board, shape);
  std::vector<Cell> group = board.cells_with(kBlack);
  const std::vector<Cell> touching = board.beside(group, kEmpty);
  Cell move =
      shape == "lone" || random.chance(25) ? judge::random_cell(random, board) : random.pick(touching);
  if (board[move] != kEmpty) move = random.pick(board.cells_with(kEmpty));
  board[move] = kMove;
  if (shape == "smothered") {
    if (board.beside({move}, kBlack).empty()) group.clear();
    group.push_back(move);
    for (const Cell cell : board.beside(group, kEmpty)) board[cell] = kWhite;
  } else if (shape != "no-white" && shape != "comb") {
    const int percent = random.between(0, 70);
    for (const Cell cell : board.cells_with(kEmpty)) {
      if (random.chance(percent)) board[cell] = kWhite;
    }
  }
  return board;
}

// Turns any board into a lawful position, changing little, and returns the move.
Cell make_lawful(Grid& board) {
  const std::vector<Cell> moves = board.cells_with(kMove);
  const Cell move = moves.empty() ? Cell{0, 0} : moves.front();
  for (const Cell cell : moves) board[cell] = kEmpty;
  board[move] = kMove;

  const std::vector<std::vector<Cell>> groups = board.regions(kBlack);
  for (std::size_t extra = 1; extra < groups.size(); ++extra) {
    for (const Cell cell : groups[extra]) board[cell] = kEmpty;
  }
  if (groups.empty()) board[{move.row == 0 ? board.rows() - 1 : 0, 0}] = kBlack;
  const std::vector<Cell> black = board.cells_with(kBlack);
  if (board.beside(black, kEmpty).empty() && board.beside(black, kMove).empty())
    board[board.beside(black, kWhite).front()] = kEmpty;
  for (const std::vector<Cell>& white : board.regions(kWhite)) {
    if (board.beside(white, kEmpty).empty()) board[white.back()] = kEmpty;
  }
  board[move] = kEmpty;
  return move;
}

int main() {
  return judge::generate([](judge::Generator& gen) {
    gen.repeat(gen.integer("cases"), [&] {
      const int n = gen.integer("n");
      const std::string shape =
          gen.shape({"random", "no-white", "lone", "smothered", "snake", "comb", "crowded"});
      Random planner = gen.unrecorded();
      Grid board = judge::editable_grid(gen, plan_position(planner, n, shape), "0123");
      const Cell move = make_lawful(board);
      gen.line(n);
      for (const std::string& row : board.lines()) gen.line(std::vector<char>(row.begin(), row.end()));
      gen.line(move.row + 1, move.column + 1);
    });
  });
}
