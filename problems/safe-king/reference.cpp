// Follows each piece's rays until they meet another piece or the border.
#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

void attack(const Board& board, Board& safe, int row, int column, int down, int right) {
  row += down;
  column += right;
  while (row >= 0 && row < 8 && column >= 0 && column < 8 && board[row][column] == '.') {
    safe[row][column] = '0';
    row += down;
    column += right;
  }
}

int main() {
  Board board(8);
  for (std::string& row : board) std::cin >> row;
  Board safe(8, std::string(8, '1'));
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 8; ++column) {
      if (board[row][column] != '.') safe[row][column] = '0';
      for (const int way : {-1, 1}) {
        if (board[row][column] == 'R') {
          attack(board, safe, row, column, way, 0);
          attack(board, safe, row, column, 0, way);
        } else if (board[row][column] == 'B') {
          attack(board, safe, row, column, way, way);
          attack(board, safe, row, column, way, -way);
        }
      }
    }
  }
  for (const std::string& row : safe) std::cout << row << '\n';
}
