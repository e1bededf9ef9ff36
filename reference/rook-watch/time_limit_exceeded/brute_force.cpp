// Right, but it goes through every rook at every move.
#include <iostream>
#include <utility>
#include <vector>

int main() {
  long long n;
  int moves;
  std::cin >> n >> moves;
  std::vector<std::pair<int, int>> rooks;
  long long empty_rows = n, empty_columns = n;
  for (int row, column; moves-- && std::cin >> row >> column;) {
    int found = -1, in_row = 0, in_column = 0;
    for (int i = 0; i < (int)rooks.size(); i++) {
      if (rooks[i].first == row && rooks[i].second == column) found = i;
      else in_row += rooks[i].first == row, in_column += rooks[i].second == column;
    }
    if (found < 0) rooks.push_back({row, column});
    else rooks.erase(rooks.begin() + found);
    if (!in_row) empty_rows += found < 0 ? -1 : 1;
    if (!in_column) empty_columns += found < 0 ? -1 : 1;
    std::cout << empty_rows * empty_columns << '\n';
  }
}
