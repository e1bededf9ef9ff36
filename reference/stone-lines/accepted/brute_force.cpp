// A run of k stones holds k - 2 windows of three and k - 3 windows of four, so their difference counts runs.
#include <iostream>
#include <string>
#include <vector>

int count_windows(const std::vector<std::string>& board, char stone, int length) {
  const int n = static_cast<int>(board.size());
  int windows = 0;
  for (int first = 0; first < n * n; ++first) {
    for (int last = first + 1; last < n * n; ++last) {
      const int down = last / n - first / n;
      const int right = last % n - first % n;
      if (down % (length - 1) != 0 || right % (length - 1) != 0 ||
          std::max(down, std::abs(right)) != length - 1)
        continue;
      int stones = 0;
      for (int step = 0; step < length; ++step) {
        if (board[first / n + down / (length - 1) * step][first % n + right / (length - 1) * step] == stone)
          ++stones;
      }
      if (stones == length) ++windows;
    }
  }
  return windows;
}

int main() {
  int boards = 0;
  std::cin >> boards;
  for (int n = 0; std::cin >> n;) {
    std::vector<std::string> board(n);
    for (std::string& row : board) std::cin >> row;
    for (const char stone : {'B', 'W'}) {
      std::cout << count_windows(board, stone, 3) - count_windows(board, stone, 4)
                << (stone == 'B' ? ' ' : '\n');
    }
  }
}
