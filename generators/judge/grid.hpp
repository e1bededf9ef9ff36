#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace judge {

/// A place on a grid, counted from 0, or a step between places.
struct Cell {
  int row = 0;
  int column = 0;

  Cell operator+(Cell step) const { return {row + step.row, column + step.column}; }
  Cell operator-(Cell step) const { return {row - step.row, column - step.column}; }
  bool operator==(Cell other) const { return row == other.row && column == other.column; }
  bool operator!=(Cell other) const { return !(*this == other); }
};

inline constexpr std::array<Cell, 4> kSides{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};
inline constexpr std::array<Cell, 4> kCorners{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

/// A rectangle of characters.
class Grid {
 public:
  Grid(int rows, int columns, char fill = '.')
      : lines_(static_cast<std::size_t>(rows), std::string(static_cast<std::size_t>(columns), fill)) {}
  /// The lines must be equally long.
  explicit Grid(std::vector<std::string> lines) : lines_(std::move(lines)) {}

  int rows() const { return static_cast<int>(lines_.size()); }
  int columns() const { return lines_.empty() ? 0 : static_cast<int>(lines_.front().size()); }
  const std::vector<std::string>& lines() const { return lines_; }

  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows() && cell.column >= 0 && cell.column < columns();
  }
  /// Whether the cell is on the grid and has this letter.
  bool holds(Cell cell, char letter) const { return contains(cell) && (*this)[cell] == letter; }
  char& operator[](Cell cell) {
    return lines_.at(static_cast<std::size_t>(cell.row)).at(static_cast<std::size_t>(cell.column));
  }
  char operator[](Cell cell) const {
    return lines_.at(static_cast<std::size_t>(cell.row)).at(static_cast<std::size_t>(cell.column));
  }

  /// Every cell, row by row.
  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    for (int row = 0; row < rows(); ++row) {
      for (int column = 0; column < columns(); ++column) all.push_back({row, column});
    }
    return all;
  }

  std::vector<Cell> cells_with(char letter) const {
    std::vector<Cell> found = cells();
    found.erase(
        std::remove_if(found.begin(), found.end(), [&](Cell cell) { return (*this)[cell] != letter; }),
        found.end());
    return found;
  }

  /// The sets of cells with this letter that are joined through their sides.
  std::vector<std::vector<Cell>> regions(char letter) const {
    std::vector<std::vector<Cell>> found;
    Grid unseen = *this;
    const auto take = [&](Cell cell) {
      if (!unseen.holds(cell, letter)) return;
      unseen[cell] = static_cast<char>(~letter);
      found.back().push_back(cell);
    };
    for (const Cell start : cells()) {
      if (unseen[start] != letter) continue;
      found.emplace_back();
      take(start);
      for (std::size_t visited = 0; visited < found.back().size();) {
        const Cell cell = found.back()[visited++];
        for (const Cell side : kSides) take(cell + side);
      }
    }
    return found;
  }

  /// The cells with this letter that share a side with any of `region`, each once.
  std::vector<Cell> beside(const std::vector<Cell>& region, char letter) const {
    std::vector<Cell> found;
    for (const Cell cell : region) {
      for (const Cell side : kSides) {
        if (holds(cell + side, letter)) found.push_back(cell + side);
      }
    }
    std::sort(found.begin(), found.end(), [](Cell a, Cell b) {
      return std::make_pair(a.row, a.column) < std::make_pair(b.row, b.column);
    });
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

 private:
  std::vector<std::string> lines_;
};

}  // namespace judge
