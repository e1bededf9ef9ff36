#pragma once

#include <iosfwd>
#include <map>
#include <string>

using Points = std::map<std::string, int>;

Points read_games(std::istream& games);
void write_table(const Points& points, std::ostream& table);
