// Marks stones as seen, but not liberties.
#include <iostream>
#include <vector>

using Board = std::vector<std::vector<int>>;

int flood(Board& board, int row, int column) {
  const int n = static_cast<int>(board.size());
  if (row < 0 || row >= n || column < 0 || column >= n) return 0;
  const int point = board[row][column];
  if (point == 2) return 0;
  if (point == 0) return 1;
  board[row][column] = 2;  // Like a white stone, a point that has been seen is of no more interest.
  return flood(board, row - 1, column) + flood(board, row + 1, column) + flood(board, row, column - 1) +
         flood(board, row, column + 1);
}

int main() {
  int n = 0;
  while (std::cin >> n) {
    Board board(n, std::vector<int>(n));
    for (std::vector<int>& row : board) {
      for (int& point : row) std::cin >> point;
    }
    int x = 0;
    int y = 0;
    std::cin >> x >> y;
    board[x - 1][y - 1] = 1;
    std::cout << flood(board, x - 1, y - 1) << '\n';
  }
}
