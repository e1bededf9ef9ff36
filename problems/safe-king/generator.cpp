#include <judge/generator.hpp>

using judge::Cell;
using judge::Grid;
using judge::Random;

Cell direction_named(const std::string& shape) {
  const auto has = [&](const char* word) { return shape.find(word) == std::string::npos ? 0 : 1; };
  return {has("south") - has("north"), has("east") - has("west")};
}

// A full board but for one square, whose neighbours are the pieces that cannot attack it. Every other
// piece would attack it if nothing blocked, or if the board's sides were joined.
Grid shelter(Cell square) {
  Grid board(8, 8);
  for (const Cell cell : board.cells()) {
    const Cell away = cell - square;
    const bool straight = away.row == 0 || away.column == 0;
    const bool adjacent = std::abs(away.row) <= 1 && std::abs(away.column) <= 1;
    board[cell] = straight == adjacent ? 'B' : 'R';
  }
  board[square] = '.';
  return board;
}

// The pieces that a shape starts from.
Grid nucleus(const std::string& shape, Cell square) {
  if (shape == "shelter") return shelter(square);
  if (shape.rfind("from-", 0) == 0) {
    Grid board = shelter(square);
    const Cell attacker = square + direction_named(shape);
    if (board.contains(attacker)) board[attacker] = board[attacker] == 'B' ? 'R' : 'B';
    return board;
  }
  Grid board(8, 8);
  if (shape == "random" || shape == "border") return board;
  const bool rook = shape.find("rook") != std::string::npos;
  board[square] = rook ? 'R' : 'B';
  const bool hemmed = shape.rfind("hemmed-", 0) == 0;
  if (!hemmed && shape.rfind("blocked-", 0) != 0) return board;
  for (const Cell step : rook ? judge::kSides : judge::kCorners) {
    const Cell blocker = hemmed ? square + step : square + step + step;
    if (board.contains(blocker)) board[blocker] = rook ? 'B' : 'R';
  }
  return board;
}

// Adds or removes pieces until there are so many.
void adjust(Random& random, Grid& board, int pieces, const std::string& shape) {
  std::string kinds = "RBB";
  if (shape == "rooks" || shape == "one-bishop") kinds = "R";
  if (shape == "bishops" || shape == "one-rook") kinds = "B";
  std::vector<Cell> cells = board.cells();
  random.shuffle(cells);
  if (shape == "border") {
    std::stable_partition(cells.begin(), cells.end(),
                          [](Cell cell) { return cell.row % 7 == 0 || cell.column % 7 == 0; });
  }
  int missing = pieces - 64 + static_cast<int>(board.cells_with('.').size());
  for (const Cell cell : cells) {
    if (missing > 0 && board[cell] == '.') {
      board[cell] = random.pick(kinds);
      --missing;
    } else if (missing < 0 && board[cell] != '.') {
      board[cell] = '.';
      ++missing;
    }
  }
}

int main() {
  return judge::generate([](judge::Generator& gen) {
    const int pieces = gen.integer("pieces");
    const Cell square{gen.integer("row") - 1, gen.integer("column") - 1};
    const std::string shape = gen.shape(
        {"random", "border", "rooks", "bishops", "one-rook", "one-bishop", "blocked-rook", "blocked-bishop",
         "hemmed-rook", "hemmed-bishop", "shelter", "from-north", "from-south", "from-west", "from-east",
         "from-north-west", "from-north-east", "from-south-west", "from-south-east"});
    Random planner = gen.unrecorded();
    Grid board = nucleus(shape, square);
    adjust(planner, board, pieces, shape);
    gen.lines(judge::editable_grid(gen, board, ".RB"));
  });
}
