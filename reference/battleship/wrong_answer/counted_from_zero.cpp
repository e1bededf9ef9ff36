// Takes the rows to run from 0 to n - 1.
#include <iostream>
#include <string>

void play(int n) {
  int top = 0;
  int bottom = n - 1;
  int left = 1;
  int right = n;
  while (true) {
    const int row = (top + bottom) / 2;
    const int column = (left + right) / 2;
    std::cout << row << ' ' << column << '\n' << std::flush;
    std::string reply;
    if (!(std::cin >> reply) || reply == "HIT") return;
    if (reply.front() == 'N') bottom = row - 1;
    if (reply.front() == 'S') top = row + 1;
    if (reply.back() == 'W') right = column - 1;
    if (reply.back() == 'E') left = column + 1;
  }
}

int main() {
  int games = 0;
  std::cin >> games;
  for (int n = 0; games > 0 && std::cin >> n; --games) play(n);
}
