// Tries every piece against every square, and looks at the squares between them.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

bool attacks(const std::string& board, int from, int to) {
  const int rows = std::abs(from / 8 - to / 8);
  const int columns = std::abs(from % 8 - to % 8);
  const bool in_line = board[from] == 'R' ? rows == 0 || columns == 0 : rows == columns;
  if (board[from] == '.' || !in_line) return false;
  if (from == to) return true;
  const int step = (to - from) / std::max(rows, columns);
  for (int between = from + step; between != to; between += step) {
    if (board[between] != '.') return false;
  }
  return true;
}

int main() {
  std::string board;
  for (std::string row; std::cin >> row;) board += row;
  for (int square = 0; square < 64; ++square) {
    bool safe = true;
    for (int piece = 0; piece < 64; ++piece) safe = safe && !attacks(board, piece, square);
    std::cout << (safe ? '1' : '0') << (square % 8 == 7 ? "\n" : "");
  }
}
