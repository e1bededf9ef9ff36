// Pushes flow through an explicit network, one unit at a time, along shortest paths.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

using Network = std::vector<std::vector<char>>;

bool push(Network& room, int source, int sink) {
  const int size = static_cast<int>(room.size());
  std::vector<int> previous(size, -1);
  std::vector<int> queue{source};
  previous[source] = source;
  for (std::size_t at = 0; at < queue.size() && previous[sink] < 0; ++at) {
    for (int next = size - 1; next >= 0 && previous[sink] < 0; --next) {
      if (room[queue[at]][next] == 0 || previous[next] >= 0) continue;
      previous[next] = queue[at];
      queue.push_back(next);
    }
  }
  if (previous[sink] < 0) return false;
  for (int node = sink; node != source; node = previous[node])
    std::swap(room[previous[node]][node], room[node][previous[node]]);
  return true;
}

int main() {
  int rows = 0;
  int columns = 0;
  std::cin >> rows >> columns;
  std::string board;
  for (std::string row; std::cin >> row;) board += row;
  const int source = rows * columns;
  const int sink = source + 1;
  const auto is_dark = [&](int square) { return (square / columns + square % columns) % 2 == 0; };
  Network room(sink + 1, std::vector<char>(sink + 1));
  for (int from = 0; from < source; ++from) {
    if (board[from] == '#') continue;
    (is_dark(from) ? room[source][from] : room[from][sink]) = 1;
    for (int to = 0; to < source; ++to) {
      const int distance = std::abs(from / columns - to / columns) + std::abs(from % columns - to % columns);
      if (is_dark(from) && distance == 1) room[from][to] = 1;
    }
  }
  int dominoes = 0;
  while (push(room, source, sink)) ++dominoes;
  std::cout << dominoes << '\n';
  for (int pair = 0; pair < source * source; ++pair) {
    const int light = pair / source;
    const int dark = pair % source;
    if (is_dark(light) || room[light][dark] == 0) continue;
    std::cout << light / columns + 1 << ' ' << light % columns + 1 << ' ' << dark / columns + 1 << ' '
              << dark % columns + 1 << '\n';
  }
}
