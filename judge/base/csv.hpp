#pragma once

#include <functional>

#include "base/fd.hpp"
#include "base/text.hpp"

namespace judge {

/// A table that a person saved from a spreadsheet.
struct Sheet {
  /// All of them, empty ones too, so that a position is the spreadsheet's row number less one.
  std::vector<Strings> rows;
  char separator = ',';
  /// The position of the row that names the columns.
  std::size_t header = 0;
  bool has_header = false;
  /// Whether the file was plain UTF-8, with no byte-order mark.
  bool plain = false;
};

/// Reads a file of up to 16 MiB, separated by commas, semicolons or tabs, in `encoding` or any that to_utf8
/// knows. The header is the row among the first 20 in which `is_heading` knows the most cells.
/// Throws InputError.
Sheet read_sheet(const fs::path& file, const std::function<bool(std::string_view cell)>& is_heading,
                 const std::string& encoding = "");

/// Without the marks by which people make a spreadsheet keep a number as text.
std::string plain_cell(const std::string& cell);

/// One line, ending in CRLF. A cell that a spreadsheet would take for a formula gets an apostrophe first.
std::string csv_line(const Strings& cells, char separator = ',');

/// Without it, Excel reads UTF-8 as the system's legacy encoding.
inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

}  // namespace judge
