// Walks towards the ship, which is enough on a small sea.
#include <iostream>
#include <string>

void play(int n) {
  int top = 1;
  int bottom = n;
  int left = 1;
  int right = n;
  while (true) {
    const int row = top;
    const int column = left;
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
