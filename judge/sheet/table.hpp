#pragma once

#include "base/text.hpp"

namespace judge {

/// The rows of a spreadsheet that hold something. Empty rows cost nothing, however many there are.
class Table {
 public:
  struct Row {
    /// As the spreadsheet shows it, from 1.
    std::size_t number = 0;
    Strings cells{};

    /// Empty past the last cell.
    std::string at(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
  };

  /// Rows come in order. An empty `text` only lengthens a row that has begun. Throws InputError past 16,384
  /// columns or 4 million cells.
  void put(std::size_t row_number, std::size_t column, std::string_view text);

  std::vector<Row> rows;

 private:
  std::size_t cells_ = 0;
};

}  // namespace judge
