// Takes it that the new stone always joins the old group.
#include <cstdlib>
#include <iostream>
#include <utility>
#include <vector>

using Point = std::pair<int, int>;

bool touches(Point point, const std::vector<Point>& stones) {
  int neighbours = 0;
  for (const Point& stone : stones) {
    if (std::abs(stone.first - point.first) + std::abs(stone.second - point.second) == 1) ++neighbours;
  }
  return neighbours > 0;
}

int main() {
  for (int n = 0; std::cin >> n;) {
    std::vector<Point> empty;
    std::vector<Point> group;
    for (int place = 0; place < n * n; ++place) {
      int point = 0;
      std::cin >> point;
      if (point != 2) (point == 0 ? empty : group).emplace_back(place / n + 1, place % n + 1);
    }
    Point move;
    std::cin >> move.first >> move.second;
    group.push_back(move);
    int liberties = 0;
    for (const Point& point : empty) {
      if (point != move && touches(point, group)) ++liberties;
    }
    std::cout << liberties << '\n';
  }
}
