// Works offline: sorting brings together the moves on one square, and then the moves on one line.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

// The positions of `keys` in order of key, and of position among equal keys.
std::vector<int> sorted_positions(const std::vector<long long>& keys) {
  std::vector<int> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return keys[a] < keys[b]; });
  return order;
}

// How many lines are occupied after each move.
std::vector<int> occupied(const std::vector<long long>& lines, const std::vector<int>& effect) {
  std::vector<int> changes(lines.size());
  long long line = 0;
  int rooks = 0;
  for (const int move : sorted_positions(lines)) {
    if (lines[move] != line) rooks = 0;
    line = lines[move];
    changes[move] = std::min(rooks + effect[move], 1) - std::min(rooks, 1);
    rooks += effect[move];
  }
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  return changes;
}

int main() {
  std::ios::sync_with_stdio(false);
  long long n = 0;
  int moves = 0;
  std::cin >> n >> moves;
  std::vector<long long> rows(moves);
  std::vector<long long> columns(moves);
  std::vector<long long> squares(moves);
  for (int move = 0; move < moves; ++move) {
    std::cin >> rows[move] >> columns[move];
    squares[move] = rows[move] * n + columns[move];
  }
  std::vector<int> effect(moves);
  int previous = -1;
  for (const int move : sorted_positions(squares)) {
    effect[move] = previous >= 0 && squares[previous] == squares[move] ? -effect[previous] : 1;
    previous = move;
  }
  const std::vector<int> busy_rows = occupied(rows, effect);
  const std::vector<int> busy_columns = occupied(columns, effect);
  for (int move = 0; move < moves; ++move)
    std::cout << (n - busy_rows[move]) * (n - busy_columns[move]) << '\n';
}
