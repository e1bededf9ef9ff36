#include <fstream>
#include <iostream>

#include "table.h"

int main(int argc, char** argv) {
  const std::string name = argc > 1 ? argv[1] : "";
  std::ifstream games(name);
  if (!games) {
    std::cout << "cannot open " << name << '\n';
    return 1;
  }
  const Points points = read_games(games);
  std::ofstream table("table.txt");
  write_table(points, table);
  std::cout << points.size() << '\n';
}
