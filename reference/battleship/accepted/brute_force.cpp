// Keeps every row and column that the replies still allow, and shoots at the middle one of each list.
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

std::vector<int> consistent(const std::vector<int>& candidates, int shot, bool lower, bool higher) {
  std::vector<int> kept;
  for (const int candidate : candidates) {
    if ((candidate < shot) == lower && (candidate > shot) == higher) kept.push_back(candidate);
  }
  return kept;
}

int main() {
  int games = 0;
  std::cin >> games;
  for (int n = 0; std::cin >> n;) {
    std::vector<int> rows(n);
    std::iota(rows.begin(), rows.end(), 1);
    std::vector<int> columns = rows;
    for (std::string reply; reply != "HIT" && std::cin;) {
      const int row = rows[rows.size() / 2];
      const int column = columns[columns.size() / 2];
      std::cout << row << ' ' << column << '\n' << std::flush;
      std::cin >> reply;
      rows = consistent(rows, row, reply.front() == 'N', reply.front() == 'S');
      columns = consistent(columns, column, reply.back() == 'W', reply.back() == 'E');
    }
  }
}
