#pragma once

#include <string>
#include <vector>

#include "grid.hpp"
#include "sequences.hpp"

namespace judge {

/// Repeat a letter in `alphabet` to make it likelier. The first is the simplest.
inline Grid random_grid(Random& random, int rows, int columns, const std::string& alphabet) {
  std::vector<std::string> lines;
  random.repeat(rows, [&] { lines.push_back(random_string(random, columns, alphabet)); });
  return Grid(lines);
}

inline Cell random_cell(Random& random, const Grid& grid) {
  return {random.between(0, grid.rows() - 1), random.between(0, grid.columns() - 1)};
}

enum class Growth : std::uint8_t {
  /// A rounded patch.
  blob,
  /// Corridors one cell wide that never close a loop.
  branches,
  /// The same, as long and winding as they can be.
  snake,
};

/// Paints a connected region with `letter`, from `start` and over cells like it. Returns the region, which
/// has `size` cells unless it ran out of room.
inline std::vector<Cell> grow_region(Random& random, Grid& grid, Cell start, int size, char letter,
                                     Growth growth = Growth::blob) {
  const char free = grid[start];
  std::vector<Cell> region;
  std::vector<Cell> frontier{start};
  random.part([&] {
    while (static_cast<int>(region.size()) < size && !frontier.empty() && free != letter) {
      const std::size_t choices =
          growth == Growth::snake ? std::min<std::size_t>(frontier.size(), 2) : frontier.size();
      std::swap(frontier[frontier.size() - 1 - random.index(choices)], frontier.back());
      const Cell cell = frontier.back();
      frontier.pop_back();
      if (grid[cell] != free ||
          (growth != Growth::blob && !region.empty() && grid.beside({cell}, letter).size() > 1))
        continue;
      grid[cell] = letter;
      region.push_back(cell);
      for (const Cell next : grid.beside({cell}, free)) frontier.push_back(next);
    }
  });
  return region;
}

/// Returns `grid`, with each cell recorded as if it had been drawn from `alphabet`, simplest letter first.
/// A grid that was planned in some elaborate way can then be edited cell by cell in a replay.
inline Grid editable_grid(Random& random, const Grid& grid, const std::string& alphabet) {
  std::vector<std::string> lines = grid.lines();
  auto line = lines.begin();
  random.repeat(grid.rows(), [&] {
    for (char& letter : *line++)
      letter = alphabet.at(random.editable<std::size_t>(alphabet.find(letter), 0, alphabet.size() - 1));
  });
  return Grid(lines);
}

}  // namespace judge
