// Looks no further than row and column 10.
#include <array>
#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

bool holds(const Board& board, int row, int column, char stone) {
  const int n = static_cast<int>(board.size());
  if (row < 0 || row >= std::min(n, 10) || column < 0 || column >= std::min(n, 10)) return false;
  return board[row][column] == stone;
}

int count_lines(const Board& board, char stone) {
  const std::array<std::array<int, 2>, 4> steps{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
  const int n = static_cast<int>(board.size());
  int lines = 0;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      for (const auto& [down, right] : steps) {
        if (holds(board, row - down, column - right, stone)) continue;
        int length = 0;
        while (holds(board, row + length * down, column + length * right, stone)) ++length;
        if (length >= 3) ++lines;
      }
    }
  }
  return lines;
}

int main() {
  int boards = 0;
  std::cin >> boards;
  for (int index = 0; index < boards; ++index) {
    int n = 0;
    std::cin >> n;
    Board board(n);
    for (std::string& row : board) std::cin >> row;
    std::cout << count_lines(board, 'B') << ' ' << count_lines(board, 'W') << '\n';
  }
}
