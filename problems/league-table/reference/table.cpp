#include "table.h"

#include <istream>
#include <ostream>
#include <set>

Points read_games(std::istream& games) {
  Points points;
  std::string white;
  std::string black;
  std::string result;
  while (games >> white >> black >> result) {
    int for_white = 1;
    if (result == "1-0") for_white = 2;
    if (result == "0-1") for_white = 0;
    points[white] += for_white;
    points[black] += 2 - for_white;
  }
  return points;
}

void write_table(const Points& points, std::ostream& table) {
  std::set<std::pair<int, std::string>> rows;
  for (const auto& [name, total] : points) rows.emplace(-total, name);
  for (const auto& [negated, name] : rows) table << name << ' ' << -negated << '\n';
}
