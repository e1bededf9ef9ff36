// Prints "FIRST SECOND SCORE" for each pair of the named C sources that has anything in common, by their
// positions. scripts/compare-with-sim reads it.

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "similarity/ranking.hpp"

int main(int argc, char** argv) {
  using namespace judge;
  std::vector<similarity::Source> programs;
  for (const std::string& file : Strings(argv + 1, argv + argc))
    programs.push_back({read_file(file, mebibytes(1))});
  for (const similarity::Pair& pair : similarity::Cohort(programs, {}).ranked(1e-9))
    fmt::print("{} {} {}\n", pair.first, pair.second, pair.score);
}
