#include <iomanip>
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  int sum = 0;
  for (int index = 0; index < n; ++index) {
    int score = 0;
    std::cin >> score;
    sum += score;
  }
  std::cout << std::fixed << std::setprecision(2) << static_cast<double>(sum) / n << '\n';
}
