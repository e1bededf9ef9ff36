// Checks only one end of a domino for a hole.
#include <iostream>
#include <string>
#include <vector>

struct Board {
  int rows = 0;
  int columns = 0;
  std::string squares;
  std::vector<int> partner;
};

std::vector<int> neighbours(const Board& board, int square) {
  std::vector<int> found;
  if (square % board.columns > 0) found.push_back(square - 1);
  if (square % board.columns + 1 < board.columns) found.push_back(square + 1);
  if (square / board.columns > 0) found.push_back(square - board.columns);
  if (square / board.columns + 1 < board.rows) found.push_back(square + board.columns);
  return found;
}

bool find_partner(Board& board, std::vector<bool>& tried, int dark) {
  for (const int light : neighbours(board, dark)) {
    if (tried[light]) continue;
    tried[light] = true;
    if (board.partner[light] < 0 || find_partner(board, tried, board.partner[light])) {
      board.partner[light] = dark;
      return true;
    }
  }
  return false;
}

int main() {
  Board board;
  std::cin >> board.rows >> board.columns;
  for (std::string row; std::cin >> row;) board.squares += row;
  const int size = board.rows * board.columns;
  board.partner.assign(size, -1);
  int dominoes = 0;
  for (int square = 0; square < size; ++square) {
    const bool dark = (square / board.columns + square % board.columns) % 2 == 0;
    std::vector<bool> tried(size);
    if (dark && board.squares[square] == '.' && find_partner(board, tried, square)) ++dominoes;
  }
  std::cout << dominoes << '\n';
  for (int light = 0; light < size; ++light) {
    const int dark = board.partner[light];
    if (dark < 0) continue;
    std::cout << dark / board.columns + 1 << ' ' << dark % board.columns + 1 << ' ';
    std::cout << light / board.columns + 1 << ' ' << light % board.columns + 1 << '\n';
  }
}
