// Folds the lines into a table of a million, with no regard for collisions.
#include <iostream>
#include <map>
#include <set>
#include <utility>

// How many rooks each row, or each column, holds. Empty ones are left out.
using Counts = std::map<int, int>;

void change(Counts& counts, int line, int by) {
  line %= 1000003;
  counts[line] += by;
  if (counts[line] == 0) counts.erase(line);
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  long long n = 0;
  int moves = 0;
  std::cin >> n >> moves;
  std::set<std::pair<int, int>> rooks;
  Counts rows;
  Counts columns;
  for (int move = 0; move < moves; ++move) {
    int row = 0;
    int column = 0;
    std::cin >> row >> column;
    const int by = rooks.erase({row, column}) == 1 ? -1 : 1;
    if (by == 1) rooks.emplace(row, column);
    change(rows, row, by);
    change(columns, column, by);
    const long long empty_rows = n - static_cast<long long>(rows.size());
    const long long empty_columns = n - static_cast<long long>(columns.size());
    std::cout << empty_rows * empty_columns << '\n';
  }
}
