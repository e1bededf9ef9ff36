#include <iostream>

char field[10][10];

int triples(int n, char who, int di, int dj) {
  int result = 0;
  for (int i = 0; i + 2 * di < n; ++i) {
    for (int j = 0; j < n; ++j) {
      if (j + 2 * dj < 0 || j + 2 * dj >= n) continue;
      bool goes_on = i >= di && j - dj >= 0 && j - dj < n && field[i - di][j - dj] == who;
      int k = 0;
      while (k < 3 && field[i + k * di][j + k * dj] == who) ++k;
      if (k == 3 && !goes_on) ++result;
    }
  }
  return result;
}

int all_lines(int n, char who) {
  return triples(n, who, 0, 1) + triples(n, who, 1, -1) + triples(n, who, 1, 0) + triples(n, who, 1, 1);
}

int main() {
  int count, n;
  for (std::cin >> count; count != 0; --count) {
    std::cin >> n;
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < n; ++j) std::cin >> field[i][j];
    std::cout << all_lines(n, 'B') << " " << all_lines(n, 'W') << std::endl;
  }
}
